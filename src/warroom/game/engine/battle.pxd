cimport cython

from warroom.arrays cimport float_array
from warroom.dice._rng cimport Rng
from warroom.game.engine.board cimport Board
from warroom.game.engine.land cimport Land
from warroom.odds._lookup cimport Lookup
from warroom.odds._steps cimport Steps

ctypedef long long n_t

cdef n_t _NEVER, _LONG_BATTLE, _ROLL_WORK, _NOTED_ROLL_WORK
cdef int _WEARING_DICE, _LEAST_AFTER_BLITZ

cdef double _DRAWS, _LUCK_A_PAIR

@cython.final
cdef class Battle:
    cdef Board board
    cdef Land land
    cdef Steps plain
    cdef Rng rng
    cdef double[::1] luck
    cdef public bint counts_luck
    cdef public list rolls
    cdef readonly int source, target, defender, dice, attack_dice, defence_dice, outcome, hand
    cdef readonly n_t stop_at
    cdef readonly bint once

    cpdef void begin(self, int source, int target, n_t stop_at, int dice, bint once) noexcept
    cdef tuple snapshot(self)
    cdef restore(self, tuple snapshot)
    cdef inline bint is_blitz(self, n_t dice, bint once) noexcept
    cpdef bint is_balanced_blitz(self) noexcept
    cdef n_t least_in(self) noexcept
    @cython.locals(attackers=n_t, defenders=n_t, draw=n_t, attack_dice=n_t, defence_dice=n_t, at=Py_ssize_t, lost=n_t)
    cdef n_t roll_out(self, int source, int target, n_t stop_at) noexcept
    @cython.locals(land=Land, steps=Steps, rolls=n_t, wears=bint, kind=int)
    cdef bint fight(self) except -1
    @cython.locals(attackers=n_t, defenders=n_t, behind=n_t, attack_dice=n_t, defence_dice=n_t, kind=int)
    cdef inline int _pick_up_dice(self, Steps steps) noexcept
    @cython.locals(draw=n_t, luck=double)
    cdef inline n_t _throw(self) noexcept
    @cython.locals(seat=int, owner=int)
    cpdef list take_luck(self)
    cdef inline void _wear(self) noexcept
    @cython.locals(land=Land, attackers=n_t, defenders=n_t, left=n_t, standing=n_t)
    cdef _blitz(self, Steps steps)
    @cython.locals(land=Land, steps=Steps, kind=int, hand=int)
    cpdef bint show(self, int attack_dice, tuple faces) except -1
    @cython.locals(land=Land, lookup=Lookup, fighting=n_t)
    cpdef int best_pick(self) except -1
    @cython.locals(lookup=Lookup)
    cpdef seen(self)
    @cython.locals(steps=Steps, kind=int)
    cdef answer(self, int dice)
    cdef inline _lose(self, Steps steps, int outcome, int picked)
    cpdef note(self, n_t lost, n_t killed, int picked)
    @cython.locals(steps=Steps, kind=int)
    cpdef list possible_rolls(self)
    cpdef take(self, roll)
    cpdef tuple progress(self)
    cpdef go_back(self, tuple progress)
