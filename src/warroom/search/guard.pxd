cimport cython

from warroom.arrays cimport int_array
from warroom.evaluate.average_position cimport AveragePosition
from warroom.evaluate.threats cimport Threats
from warroom.game.pilot cimport Board

cdef double _WORTH_A_GUARD

@cython.final
cdef class CapitalGuard:
    cdef Board board
    cdef Threats threats
    cdef int[::1] queue, marked
    cdef int post
    cdef double danger
    cdef public bint ignored

    cdef load(self, AveragePosition start)
    cdef bint is_needed(self, AveragePosition position) noexcept
    @cython.locals(source=int, t=int, done=int, reached=int, spare=double)
    cdef void fortify(self, AveragePosition position) noexcept
