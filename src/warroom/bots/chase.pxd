cimport cython

from warroom.arrays cimport long_array
from warroom.bots.greedy cimport GreedyPilot
from warroom.game.pilot cimport Board, Land, Needs, Pilot, State

ctypedef long long n_t

cdef n_t _FAR
cdef int _ANY_LAND, _CLOSE_PERCENT, _MARCH
cdef int DESTROY_TARGET, HOLD_CAPITALS, HOLD_CONTINENTS, HOLD_SHARE, HOLD_TERRITORIES

@cython.locals(cost=n_t, at=int)
cdef n_t _continent_cost(Land land, Board board, int player, int continent) noexcept

@cython.locals(land=Land, board=Board, best=int, most=int, place=int, front=int, prizes=int, force=n_t, at=int, t=int)
cdef int _trench_post(State state) noexcept

@cython.locals(land=Land, board=Board, source=int, spare=n_t, work=n_t, shares=n_t, at=int, t=int, is_front=bint)
cdef n_t _trench_share(State state) except -2

@cython.locals(land=Land, board=Board, owner=int, seat=int)
cdef bint _is_spared(State state, int t) noexcept

cdef class ChasingPilot(GreedyPilot):
    cdef Board board
    cdef Needs needs
    cdef n_t[::1] toll
    cdef int goal, quota
    cdef n_t cost, short_by, each

    cdef Pilot suited(self, Board board)
    @cython.locals(board=Board, cost=n_t, way=int, marked=int)
    cdef bint _survey(self, State state) except -1
    @cython.locals(needs=Needs, land=Land, board=Board, place=int, t=int, to_take=bint, cost=n_t, way=int, extra=int)
    cdef n_t _price(self, State state) noexcept
    @cython.locals(needs=Needs, board=Board, way=int, is_open=bint)
    cdef n_t _price_any_land(self, State state) noexcept
    @cython.locals(held=int)
    cdef int _thin(self, State state) noexcept
    @cython.locals(land=Land, board=Board, t=int, changed=bint, toll=n_t)
    cdef void _find_tolls(self, State state) noexcept
    @cython.locals(board=Board, least=n_t, at=int)
    cdef n_t _nearest(self, State state, int t) noexcept
    @cython.locals(land=Land, force=n_t, place=int, front=int)
    cdef bint _is_near(self, State state) noexcept
    @cython.locals(own=int, seat=int, close=bint)
    cdef int _threatened_capital(self, State state) noexcept
    @cython.locals(land=Land, best=int, most=n_t, place=int, t=int, merit=n_t)
    cdef int choose_capital(self, State state) except -1
    @cython.locals(land=Land, post=int, near=bint, thin=int, capital=int, most=n_t, place=int, front=int, merit=n_t)
    cdef place(self, State state)
    @cython.locals(land=Land, best=int, place=int, t=int, fuller=bint)
    cdef int _fullest_thin(self, State state, int beside) noexcept
    cdef bint attack(self, State state) except -1
    @cython.locals(land=Land, board=Board, most=n_t, place=int, source=int, at=int, target=int, lead=n_t, is_prey=bint)
    cdef bint _attack_another(self, State state) except -1
    @cython.locals(land=Land, near=bint)
    cdef bint _choose_attack(self, State state) except -1
    @cython.locals(land=Land, board=Board, most=n_t, place=int, source=int, at=int, target=int, lead=n_t, worthwhile=bint, merit=n_t)
    cdef bint _advance(self, State state, bint near) noexcept
    @cython.locals(land=Land, board=Board, share=int, close=int, most=n_t, place=int, source=int, at=int, target=int, rival=int, lead=n_t, is_rival=bint, close_rival=bint)
    cdef bint _hinder(self, State state) except -1
    @cython.locals(board=Board, onward=n_t, at=int)
    cdef n_t _appeal(self, State state, int target) noexcept
    @cython.locals(share=n_t, armies=n_t, least=n_t, most=n_t, source=int, target=int, near=bint, behind=n_t, ahead=n_t)
    cdef Py_ssize_t occupy(self, State state) except -1
    @cython.locals(land=Land, source=int)
    cdef bint fortify(self, State state) except -1
