cimport cython

from warroom.arrays cimport float_array, int_array
from warroom.evaluate cimport curves
from warroom.evaluate.evaluator cimport Evaluator, checked_value
from warroom.evaluate.average_position cimport AveragePosition
from warroom.evaluate.threats cimport Threats
from warroom.game.pilot cimport Board, State

cdef int _STAY, _LONGEST

@cython.final
cdef class CandidateTurn:
    cdef int[::1] source, target, leave
    cdef double[::1] placed, force
    cdef readonly int steps, kills
    cdef readonly double value, chance, won, lost

    cdef void clear(self) noexcept
    cdef void copy_from(self, CandidateTurn other) noexcept
    cpdef double value_at(self, double chance) noexcept
    cdef void add(self, int source, int target, int leave) noexcept
    @cython.locals(same=bint)
    cdef bint resembles(self, CandidateTurn other) noexcept

@cython.final
cdef class TurnSimulator:
    cdef Board board
    cdef Evaluator evaluator
    cdef Threats threats
    cdef readonly AveragePosition start, end
    cdef AveragePosition failed, closed
    cdef double[::1] doubt
    cdef public double standing

    cpdef load(self, State state)
    cdef bint play(self, CandidateTurn turn) except -1
    cdef bint advance(self, int source, int target, int leave) noexcept
    cdef void _fail(self, int source, int target) noexcept
    cpdef double value(self, CandidateTurn turn) except -2
    cdef double _closing(self, AveragePosition position) except -1
