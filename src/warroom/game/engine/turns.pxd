cimport cython

from warroom.dice._rng cimport Rng
from warroom.game.engine.battle cimport Battle
from warroom.game.engine.board cimport Board
from warroom.game.engine.cards cimport Cards
from warroom.game.engine.land cimport Land
from warroom.game.engine.goals cimport Goals
from warroom.odds._steps cimport Steps

ctypedef long long n_t

cdef int ATTACK, DEFEND, FORTIFY, OCCUPY, OVER, REINFORCE, SET_UP, _TRADE_DOWN_TO, _UNKNOWN
cdef n_t _LONG_BATTLE
cdef int BY_CAPITALS, BY_CONQUEST, BY_MISSION, BY_PERCENT, BY_ROUND_LIMIT, HOLD_CAPITALS, HOLD_SHARE

cdef class Turns:
    cdef readonly Board board
    cdef readonly Land land
    cdef readonly Cards cards
    cdef readonly Battle battle
    cdef readonly Goals goals
    cdef n_t[::1] reserve
    cdef public object on_move, result, fog
    cdef public tuple names
    cdef public tuple arrays
    cdef readonly int phase, player, playing, winner, reason, drawn
    cdef public int round, first_seat, passes, fortified
    cdef public n_t turns
    cdef readonly n_t moves
    cdef n_t bot_seed
    cdef public bint conquered, pictured, captured, placing

    cpdef clear(self, seed)
    @cython.locals(seeds=Rng)
    cpdef reseed(self, seed)

    cpdef n_t reserve_of(self, int player) noexcept
    cpdef bint plays(self, int player) noexcept
    @cython.locals(paid=bint, more=int)
    cpdef int income(self, int player) noexcept
    @cython.locals(least=int)
    cpdef bint must_trade(self) noexcept
    cpdef bint may_trade(self) noexcept
    cpdef n_t most_to_place(self) noexcept
    cpdef n_t cut_placement(self, n_t armies) noexcept
    cdef inline int _expect(self, int phase, str doing) except -1
    cdef inline int _expect_own(self, int t) except -1
    cdef inline int _expect_friendly(self, int t) except -1
    cdef inline int _expect_count(self, n_t count, n_t least, n_t most, str what) except -1
    cdef inline int _expect_spare(self, int t) except -1
    cdef inline int _expect_placing(self, str doing) except -1
    cdef inline int _expect_ending(self, str doing) except -1
    cdef inline bint _moved(self) noexcept
    @cython.final
    cdef _tell(self, tuple code)

    @cython.final
    @cython.locals(player=int)
    cdef trade(self, int first, int second, int third)
    @cython.final
    @cython.locals(t=int)
    cdef void _picture(self, int card) noexcept
    @cython.final
    @cython.locals(player=int, most=n_t)
    cdef place(self, int t, n_t armies)
    @cython.final
    @cython.locals(player=int)
    cdef attack(self, int source, int target, n_t stop_at, n_t dice, bint once)
    @cython.final
    cdef _fight_long(self, int source, int target, n_t stop_at, n_t dice)
    @cython.final
    @cython.locals(land=Land, steps=Steps, most=n_t, behind=n_t)
    cdef _check_attack(self, int source, int target, n_t stop_at, n_t dice, bint once)
    @cython.final
    @cython.locals(player=int)
    cdef defend(self, n_t dice)
    @cython.final
    @cython.locals(source=int, target=int, least=n_t)
    cdef occupy(self, n_t armies)
    @cython.final
    @cython.locals(player=int)
    cdef fortify(self, int source, int target, n_t armies)
    @cython.final
    @cython.locals(player=int)
    cdef end_turn(self)

    @cython.final
    @cython.locals(moving_in=n_t)
    cdef void attack_unchecked(self, int source, int target, n_t stop_at) noexcept
    @cython.final
    cdef void occupy_unchecked(self, n_t armies) noexcept

    @cython.locals(target=int)
    cdef inline void _move_in(self, n_t armies) noexcept
    cdef inline void _march(self, int source, int target, n_t armies) noexcept
    @cython.locals(player=int)
    cdef inline int _next_player(self) noexcept
    cdef inline int _place_in_round(self, int player) noexcept
    cdef inline int _spend(self, n_t armies) except -1
    cdef void _pass_set_up(self) except *
    @cython.final
    @cython.locals(player=int)
    cdef void _begin_turn(self) noexcept
    @cython.final
    @cython.locals(earned=bint)
    cdef void _end_turn(self) noexcept
    cdef inline _fight(self)
    @cython.locals(loser=int)
    cdef inline void _conquer(self, int source, int target, n_t moving_in) noexcept
    @cython.final
    cdef bint _wiped_out(self, int loser) noexcept
    @cython.final
    cdef bint _eliminate(self, int loser) noexcept
    cdef inline void _after_conquest(self) noexcept
    cdef inline void _attack_if_placed(self) noexcept
    @cython.final
    @cython.locals(survivor=int)
    cdef bint _leave(self, int player) noexcept
    @cython.locals(winner=int)
    cdef inline bint _goal_met(self) noexcept
    @cython.final
    cdef bint _holds_enough(self) noexcept
    cpdef void finish(self, int winner, int reason) noexcept
    cdef inline bint _has_won(self, int way) noexcept
