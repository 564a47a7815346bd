cimport cython

from warroom.arrays cimport int_array
from warroom.evaluate.average_position cimport AveragePosition
from warroom.evaluate.threats cimport Threats
from warroom.game.pilot cimport Board

cdef double _FAR, _MARCH

@cython.final
cdef class Goal:
    cdef Board board
    cdef int[::1] wanted, trying, chosen
    cdef public bint ignored
    cdef double cost, force
    cdef int short_by, each

    cdef bint price(self, AveragePosition position, Threats threats, int seat) noexcept
    cdef bint _offer(self, double cost, double force) noexcept
    @cython.locals(thin=int, force=double, cost=double)
    cdef void _land(self, AveragePosition position, Threats threats, int seat, int needed, int each) noexcept
    cdef void _player(self, AveragePosition position, Threats threats, int seat, int target) noexcept
    @cython.locals(merit=double, least=double, cost=double)
    cdef void _capitals(self, AveragePosition position, Threats threats, int seat) noexcept
    cdef void _continents(self, AveragePosition position, Threats threats, int seat) noexcept
