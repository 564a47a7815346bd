cimport cython

from warroom.arrays cimport float_array
from warroom.evaluate cimport curves
from warroom.evaluate.goal cimport Goal
from warroom.evaluate.average_position cimport AveragePosition
from warroom.evaluate.threats cimport Threats
from warroom.game.pilot cimport Board

cdef int _WIDTH, _IDLE, _BONUS_HELD, _PERIL, _HAS_GOAL

@cython.final
cdef class Features:
    cdef Board board
    cdef Threats threats
    cdef readonly Goal goal
    cdef readonly double[::1] table, players
    cdef double[::1] spared
    cdef double scale, land, urgency
    cdef readonly int winner
    cdef int rounds_left

    cdef void measure(self, AveragePosition position, int first, double reserve) noexcept
    @cython.locals(counts=bint)
    cdef void _table(self, AveragePosition position) noexcept
    @cython.locals(late=bint, turns=int)
    cdef void _holdings(self, AveragePosition position, int place) noexcept
    cdef void _borders(self, AveragePosition position) noexcept
    @cython.locals(danger=double, near=double, far=double)
    cdef void _continents(self, AveragePosition position) noexcept
    cdef void _hunts(self, AveragePosition position) noexcept
    cdef void _goals(self, AveragePosition position) noexcept
