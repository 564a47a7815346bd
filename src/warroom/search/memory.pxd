cimport cython

from warroom.arrays cimport float_array
from warroom.evaluate.average_position cimport AveragePosition
from warroom.evaluate.evaluator cimport Evaluator, checked_value
from warroom.game.pilot cimport Board, State

cdef int _SLOTS

@cython.final
cdef class ValueMemory:
    cdef Board board
    cdef Evaluator evaluator
    cdef double[::1] row, rows, checksums, values
    cdef int width, stored
    cdef readonly long long recalled

    cpdef prepare(self, State state)
    @cython.locals(slot=int, at=int)
    cpdef double value(self, AveragePosition position) except -1
    @cython.locals(at=int, checksum=double)
    cdef double _write_row(self, AveragePosition position) noexcept
    @cython.locals(at=int)
    cdef bint _holds_row(self, int slot) noexcept
