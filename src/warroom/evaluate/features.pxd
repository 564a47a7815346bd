cimport cython

from warroom.arrays cimport float_array
from warroom.evaluate cimport curves
from warroom.evaluate.goal cimport Goal
from warroom.evaluate.sketch cimport Sketch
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

    cdef void measure(self, Sketch sketch, int first, double reserve) noexcept
    @cython.locals(counts=bint)
    cdef void _table(self, Sketch sketch) noexcept
    @cython.locals(late=bint, turns=int)
    cdef void _holdings(self, Sketch sketch, int place) noexcept
    cdef void _borders(self, Sketch sketch) noexcept
    @cython.locals(danger=double, near=double, far=double)
    cdef void _continents(self, Sketch sketch) noexcept
    cdef void _hunts(self, Sketch sketch) noexcept
    cdef void _goals(self, Sketch sketch) noexcept
