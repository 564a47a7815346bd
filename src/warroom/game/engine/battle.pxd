cimport cython

from warroom.dice._rng cimport Rng
from warroom.game.engine.board cimport Board
from warroom.game.engine.land cimport Land
from warroom.odds._lookup cimport Lookup
from warroom.game.engine.rolls cimport RollTables

ctypedef long long n_t

cdef n_t _NEVER

@cython.final
cdef class Battle:
    cdef Board board
    cdef RollTables tables
    cdef Land land
    cdef Rng rng
    cdef public list rolls
    cdef readonly int source, target, dice, attack_dice, defence_dice, slot, hand
    cdef n_t stop_at
    cdef bint once

    cdef void begin(self, int source, int target, n_t stop_at, int dice, bint once) noexcept
    cdef void copy_from(self, Battle other) noexcept
    @cython.locals(draw=n_t)
    cdef int _roll(self, int slot) noexcept
    @cython.locals(land=Land, tables=RollTables, table=int, most_attack=n_t, most_defence=n_t, attack_dice=n_t,
                   defence_dice=n_t, roll=n_t, first=int)
    cdef bint fight(self) except -1
    @cython.locals(land=Land, lookup=Lookup, fighting=n_t)
    cpdef int best_pick(self) except -1
    @cython.locals(lookup=Lookup)
    cpdef seen(self)
    cdef answer(self, int dice)
    cdef _lose(self, int slot, int picked)
    cdef _note(self, int slot, int picked)
