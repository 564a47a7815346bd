cimport cython

from warroom.evaluate.average_position cimport AveragePosition
from warroom.game.pilot cimport State

cdef class Evaluator:
    cpdef prepare(self, State state)
    cpdef double value(self, AveragePosition position) except? -1

@cython.locals(value=double)
cpdef double checked_value(Evaluator evaluator, AveragePosition position) except -1
