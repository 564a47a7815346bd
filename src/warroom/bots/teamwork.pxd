cimport cython

from warroom.bots.chase cimport ChasingPilot
from warroom.game.pilot cimport Board, Pilot, State

ctypedef long long n_t

cdef object _UNSEEN
cdef n_t _FAR
cdef int _PATIENCE, _CLEAR_LEAD, _FAR_STRONGER

cdef inline bint _is_teammate(State state, int owner) noexcept
@cython.locals(most=int, seat=int)
cdef int _held_by_teammate(State state, int continent) noexcept
cdef bint _is_left_alone(State state, int t) noexcept
@cython.locals(best=int, t=int, is_front=bint)
cdef int _teammates_stack(State state) noexcept

cdef class TeamPilot(ChasingPilot):
    cdef Pilot suited(self, Board board)
    @cython.locals(best=int, most=n_t, place=int, row=int, lead=n_t, merit=n_t)
    cdef int claim(self, State state) except -1
    cdef place(self, State state)
    cdef bint _has_own_need(self, State state) except -1
    cdef bint attack(self, State state) except -1
    @cython.locals(most=n_t, place=int, at=int, lead=n_t)
    cdef bint _attack_elsewhere(self, State state) except -1
    cdef bint fortify(self, State state) except -1
    @cython.locals(onward="int[::1]", done=int, reached=int, t=int, at=int)
    cdef _march_to_any_front(self, State state)
    @cython.locals(most=n_t, place=int, at=int)
    cdef _hand_over(self, State state)
