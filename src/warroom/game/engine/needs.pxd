cimport cython

from warroom.arrays cimport float_array, int_array
from warroom.game.engine.board cimport Board
from warroom.game.engine.ways cimport Ways

cdef int DESTROY_TARGET, HOLD_CAPITALS, HOLD_CONTINENTS

@cython.final
cdef class Needs:
    cdef Board board
    cdef Ways ways
    cdef int seat, way
    cdef readonly int quota, garrison, target
    cdef readonly double[::1] price
    cdef readonly int[::1] chosen, wanted
    cdef int[::1] optional

    cpdef bint find(self, Ways ways, int seat, int way, int playing) noexcept
    @cython.locals(t=int, count=int, n=int, place=int, at=int)
    cpdef int choose(self, int[::1] owner) noexcept
    @cython.locals(t=int)
    cdef void want_any_land(self, int seat, int[::1] owner) noexcept
    @cython.locals(count=int, left=int, place=int, at=int)
    cdef int _choose_places(self) noexcept
