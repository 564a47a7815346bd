cimport cython

from warroom.arrays cimport float_array, int_array
from warroom.evaluate cimport curves
from warroom.evaluate.average_position cimport AveragePosition
from warroom.evaluate.layers cimport Layer, LayerWeights
from warroom.evaluate.territories cimport TerritoryFeatures
from warroom.evaluate.threats cimport Threats
from warroom.game.pilot cimport Board

cdef Py_ssize_t _WIDTH
cdef double _PARTS_OF_AN_ARMY, _MOST_ARMIES

@cython.final
cdef class LandSums:
    cdef Board board
    cdef readonly TerritoryFeatures features
    cdef Layer layer
    cdef Py_ssize_t count
    cdef double[::1] by_land, by_army, units, armies
    cdef int[::1] owner

    @cython.locals(t=Py_ssize_t, at=Py_ssize_t)
    cdef void update(self, AveragePosition position, Threats threats) noexcept
    @cython.locals(at=Py_ssize_t, own=Py_ssize_t, row=Py_ssize_t)
    cdef inline void _add(self, Py_ssize_t t, double sign) noexcept
