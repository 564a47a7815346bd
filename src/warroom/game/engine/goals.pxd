cimport cython

from warroom.arrays cimport int_array
from warroom.dice._rng cimport Rng
from warroom.game.engine.board cimport Board
from warroom.game.engine.land cimport Land

cdef int _SEATS

@cython.final
cdef class Goals:
    cdef Board board
    cdef Land land
    cdef int[::1] capitals, killer, target, territories, each, in_all, wanted
    cdef readonly list missions
    cdef readonly int needed
    cdef tuple arrays

    @cython.locals(seat=int)
    cdef clear(self)
    cdef tuple snapshot(self)
    cdef restore(self, tuple snapshot)
    cpdef set_capital(self, int seat, int t)
    cpdef list capital_list(self)
    cdef list show_capitals(self)
    @cython.locals(held=int, at=int)
    cdef int capitals_held(self, int seat) noexcept
    @cython.locals(own=int)
    cdef bint holds_capitals(self, int seat) noexcept
    @cython.locals(board=Board, continent=int)
    cpdef give(self, int seat, mission)
    cpdef deal(self, Rng rng, known, int playing)
    @cython.locals(target=int, gone=bint)
    cdef bint has_met(self, int seat, int playing) noexcept
    @cython.locals(land=Land, count=int, first=int, at=int)
    cdef bint _holds_territories(self, int seat) noexcept
    @cython.locals(count=int, continent=int)
    cdef bint _holds_continents(self, int seat) noexcept
    @cython.locals(step=int, seat=int)
    cdef int mission_winner(self, int mover, int playing) noexcept
