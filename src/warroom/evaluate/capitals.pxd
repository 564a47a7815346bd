cimport cython

from warroom.arrays cimport float_array
from warroom.evaluate cimport curves
from warroom.evaluate.average_position cimport AveragePosition
from warroom.evaluate.threats cimport Threats
from warroom.game.pilot cimport Board, Needs

cdef double _STAKE, _SHARED_FORCE
cdef int HOLD_CAPITALS

cdef double _falls(double force, double toll) noexcept

@cython.final
cdef class CapitalWatch:
    cdef Board board
    cdef Needs needs
    cdef double[::1] wins, kept

    cdef void survey(self, AveragePosition position, Threats threats) noexcept
    @cython.locals(lacking=int, row=int, t=int, tolls=double)
    cdef void _follow(self, AveragePosition position, Threats threats, int rival) noexcept
