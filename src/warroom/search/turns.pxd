cimport cython

from warroom.arrays cimport float_array, int_array
from warroom.evaluate cimport curves
from warroom.evaluate.network cimport Judge
from warroom.evaluate.sketch cimport Sketch
from warroom.game.pilot cimport Board

cdef int _STAY, _LONGEST

@cython.final
cdef class Turn:
    cdef int[::1] source, target, leave
    cdef double[::1] placed, force
    cdef readonly int steps, kills
    cdef readonly double value, chance, won, lost

    cdef void clear(self) noexcept
    cdef void copy_from(self, Turn other) noexcept
    cpdef double value_at(self, double chance) noexcept
    cdef void add(self, int source, int target, int leave) noexcept
    @cython.locals(same=bint)
    cdef bint resembles(self, Turn other) noexcept

@cython.final
cdef class Trial:
    cdef Board board
    cdef Judge judge
    cdef readonly Sketch start, end
    cdef Sketch failed, closed
    cdef double[::1] doubt
    cdef public double standing

    cdef bint play(self, Turn turn) except -1
    cdef bint advance(self, int source, int target, int leave) noexcept
    cdef void _fail(self, int source, int target) noexcept
    cpdef double value(self, Turn turn) except -2
    cdef double _closing(self, Sketch sketch) noexcept
