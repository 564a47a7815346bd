cimport cython

from warroom.dice._rng cimport Rng
from warroom.odds._steps cimport Steps

@cython.final
cdef class RollTable:
    cdef int attack_dice, defence_dice, reach, kind
    cdef bint picking
    cdef Steps plain, best
    cdef Steps find(self, int a, int d, int dice)

@cython.final
cdef class Battlefield:
    cdef readonly object problem
    cdef readonly int size, grounds, goals, wanted, lost
    cdef readonly bint forbids, any_one, move_in_dice
    cdef int[::1] first, targets, goal, ground, start_own, start_armies, start_stack, own, armies, stack
    cdef list rolls

    @cython.locals(c=int)
    cpdef void reset(self, int[::1] placed) noexcept
    @cython.locals(c=int)
    cpdef load(self, own, armies, stack)
    cpdef int armies_on(self, int c) noexcept
    cdef RollTable rolls_for(self, int source, int target)
    cpdef int most_dice(self, int source, int target) except -1
    cpdef bint allows(self, int source, int target, int dice) except -1
    @cython.locals(rolls=RollTable, steps=Steps, a=int, d=int, dice=int, i=int)
    cdef int fight(self, int source, int target, int most, int stop_at, int down_to, Rng rng) except -1
    @cython.locals(rolls=RollTable, steps=Steps, i=int, _=int)
    cpdef roll(self, int source, int target, int dice, Rng rng, int luck)
    cpdef void take(self, int source, int target) noexcept
    cpdef void march(self, int source, int target, int armies) noexcept
