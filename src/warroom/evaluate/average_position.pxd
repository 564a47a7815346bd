cimport cython
# Only in this form does Cython see that it must compile again when the inlined curves change.
cimport warroom.evaluate.curves as curves

from warroom.arrays cimport float_array, int_array
from warroom.game.pilot cimport Board, State

cdef double _LARGEST
cdef double _SET_IN_THREE, _SLOWER_PAST_THREE, _SET_IN_FOUR, _NO_SET_IN_FOUR, _FOURTH_COMPLETES
cdef double _AMPLE_RATIO, _AMPLE_MARGIN, _LEAST_VARIANCE, _BLITZ_CUTOFF, _BLITZ_RANGE

cpdef double set_chance(double cards) noexcept

@cython.final
cdef class AveragePosition:
    cdef Board board
    cdef State state
    cdef readonly int[::1] owner, count, traded
    cdef readonly double[::1] armies, cards, worth
    cdef readonly double chance, left, reserve
    cdef readonly int me, own_set, keep
    cdef readonly bint conquered, knows_mission

    cpdef load(self, State state, int me)
    cpdef hide_secrets(self, bint knows_hand, bint knows_mission)
    cpdef add(self, int t, double armies)
    cdef void copy_from(self, AveragePosition other) noexcept
    cdef bint is_front(self, int t) noexcept
    cdef inline bint may_attack_from(self, int t) noexcept
    cdef double hand(self, int seat) noexcept
    cdef double sets(self, int seat) noexcept
    cdef double rise(self, int seat) noexcept
    cdef void trade(self, double chance) noexcept
    cdef bint conquer(self, int target) noexcept
    cdef void _trade_captured(self) noexcept
    cpdef fight(self, int source, int target, double variance)
