cimport cython

from warroom.odds._steps cimport Steps

@cython.final
cdef class BlitzEnds:
    cdef int count
    cdef double[::1] chance
    cdef int[::1] left, standing
    @cython.locals(rest=double, end=int)
    cdef int pick(self, long long draw) noexcept

@cython.final
cdef class RollTable:
    cdef int attack_dice, defence_dice, reach, kind
    cdef bint picking
    cdef Steps plain, best
    cdef RollTable worn
    cdef Steps find(self, int a, int d, int dice)
    cdef BlitzEnds blitz(self, int a, int d)
