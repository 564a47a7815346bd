cimport cython

from warroom.dice._rng cimport Rng
from warroom.game.engine.board cimport Board
from warroom.game.engine.land cimport Land
from warroom.game.engine.ways cimport Ways

@cython.final
cdef class Goals(Ways):
    cdef Board board
    cdef Land land

    cdef tuple snapshot(self)
    cdef restore(self, tuple snapshot)
    cpdef list capital_list(self)
    cdef list show_capitals(self)
    @cython.locals(held=int, place=int)
    cdef int capitals_held(self, int seat) noexcept
    cpdef deal(self, Rng rng, known, int playing)
