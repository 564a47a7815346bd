cimport cython

from warroom.evaluate.average_position cimport AveragePosition
from warroom.evaluate.territories cimport TerritoryFeatures
from warroom.evaluate.threats cimport Threats
from warroom.game.pilot cimport Board, State

cdef int _WIDTH
cdef double _TURN_NOT_BEGUN

@cython.final
cdef class FeatureColumns:
    cdef readonly Board board
    cdef AveragePosition position
    cdef Threats threats
    cdef TerritoryFeatures features

    @cython.locals(at=Py_ssize_t, row=Py_ssize_t, column=Py_ssize_t, reserve=double)
    cdef write(self, State state, int seat, float[::1] out, Py_ssize_t start, int width)
