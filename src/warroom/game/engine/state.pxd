cimport cython

from warroom.dice._rng cimport Rng
from warroom.game.engine.battle cimport Battle
from warroom.game.engine.board cimport Board
from warroom.game.engine.cards cimport Cards
from warroom.game.engine.land cimport Land
from warroom.odds._steps cimport Steps

ctypedef long long n_t

cdef int ATTACK, CLAIM, DEFEND, OCCUPY, OVER, REINFORCE, SET_UP, _TRADE_DOWN_FROM, _TRADE_DOWN_TO, _ROUNDS_OF_PASSES

@cython.final
cdef class State:
    cdef readonly Board board
    cdef readonly Land land
    cdef readonly Cards cards
    cdef readonly Battle battle
    cdef n_t[::1] reserve
    cdef public object on_move
    cdef public tuple names
    cdef tuple arrays
    cdef readonly int phase, player, playing, winner, drawn
    cdef public int round, first_seat, passes
    cdef public n_t turns
    cdef readonly n_t moves
    cdef n_t bot_seed
    cdef public bint conquered, pictured, captured, placing

    @cython.locals(player=int)
    cpdef reset(self, seed)
    cpdef clear(self, seed)
    @cython.locals(seeds=Rng)
    cpdef reseed(self, seed)
    @cython.locals(land=Land, size=int, holders=int, place=int, other=int, player=int, count=int)
    cdef _deal(self, Rng rng)
    @cython.locals(seat=int)
    cpdef resume(self, int phase, int player, living, reserves)
    cpdef tuple snapshot(self)
    @cython.locals(cards=Cards)
    cdef tuple _as_snapshot(self, tuple arrays)
    @cython.locals(cards=Cards, arrays=tuple, place=int)
    cpdef restore(self, tuple snapshot)
    @cython.locals(state=State)
    cpdef State sample(self, int seat, seed)

    cpdef n_t reserve_of(self, int player) noexcept
    cpdef bint plays(self, int player) noexcept
    cpdef int to_move(self) noexcept
    cpdef n_t decision_seed(self) noexcept
    cpdef bint must_trade(self) noexcept
    cpdef bint may_trade(self) noexcept
    cpdef n_t most_to_place(self) noexcept
    cpdef n_t cut_placement(self, n_t armies) noexcept
    cpdef n_t least_in(self) noexcept
    cpdef n_t most_in(self) noexcept
    cdef inline _expect(self, int phase, str doing)
    cdef inline _expect_own(self, int t)
    cdef inline _expect_count(self, n_t count, n_t least, n_t most, str what)
    cdef inline _expect_spare(self, int t)
    cdef inline _expect_placing(self, str doing)
    cdef inline bint _moved(self) noexcept
    cdef _tell(self, tuple code)

    cpdef make(self, tuple code)
    cpdef make_again(self, tuple code)
    cpdef replay(self, list codes)
    @cython.locals(player=int)
    cdef claim(self, int t)
    @cython.locals(player=int)
    cdef trade(self, int first, int second, int third)
    @cython.locals(t=int)
    cdef void _picture(self, int card) noexcept
    @cython.locals(player=int)
    cdef place(self, int t, n_t armies)
    @cython.locals(player=int)
    cdef attack(self, int source, int target, n_t stop_at, n_t dice, bint once)
    @cython.locals(land=Land, steps=Steps, most=n_t)
    cdef _check_attack(self, int source, int target, n_t stop_at, n_t dice)
    @cython.locals(player=int)
    cdef defend(self, n_t dice)
    cdef occupy(self, n_t armies)
    @cython.locals(player=int)
    cdef fortify(self, int source, int target, n_t armies)
    @cython.locals(player=int)
    cdef end_turn(self)
    @cython.locals(player=int)
    cdef pass_up(self)
    @cython.locals(t=int, defending=bint)
    cdef forfeit(self, int player, reason)

    cdef inline void _march(self, int source, int target, n_t armies) noexcept
    @cython.locals(player=int)
    cdef inline int _next_player(self) noexcept
    cdef inline int _place_in_round(self, int player) noexcept
    cdef inline void _before_first_seat(self) noexcept
    cdef inline void _take(self, int t) noexcept
    @cython.locals(living=int, seat=int, t=int)
    cdef void _pass_claim(self) noexcept
    @cython.locals(seat=int)
    cdef bint _end_claims(self) noexcept
    cdef inline void _spend(self, n_t armies) noexcept
    @cython.locals(_=int)
    cdef void _pass_set_up(self) noexcept
    @cython.locals(player=int)
    cdef void _begin_turn(self) noexcept
    @cython.locals(earned=bint)
    cdef void _end_turn(self) noexcept
    cdef inline _fight(self)
    @cython.locals(land=Land, loser=int)
    cdef void _conquer(self, int source, int target) noexcept
    cdef void _after_conquest(self) noexcept
    cdef inline void _attack_if_placed(self) noexcept
    cdef bint _leave(self, int player) noexcept
