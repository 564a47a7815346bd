cimport cython

from warroom.evaluate cimport curves
from warroom.evaluate.average_position cimport AveragePosition
from warroom.evaluate.threats cimport Threats
from warroom.game.pilot cimport Board, Needs

cdef double _STAKE, _SHARED_FORCE, _SUREST
cdef int HOLD_CAPITALS

cdef double _falls(double force, double toll) noexcept

@cython.final
cdef class CapitalWatch:
    cdef Board board
    cdef Needs needs
    cdef public bint ignored

    @cython.locals(safety=double)
    cdef double safety(self, AveragePosition position, Threats threats) noexcept
    @cython.locals(lacking=int, row=int, t=int, tolls=double, wins=double, kept=double)
    cdef double _safety_from(self, AveragePosition position, Threats threats, int rival) noexcept
