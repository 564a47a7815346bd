cimport cython

from warroom.arrays cimport float_array, int_array
from warroom.evaluate cimport curves
from warroom.evaluate.average_position cimport AveragePosition
from warroom.evaluate.threats cimport Threats
from warroom.game.pilot cimport Board, State
from warroom.search.guard cimport CapitalGuard
from warroom.search.memory cimport ValueMemory

cdef int _STAY, _LONGEST
cdef double _HOPELESS, _NEARLY_SURE, _AFTER_A_SURPRISE, _VARIANCE_PER_LOSS, _SURVIVORS
cdef double _SURVIVING_SHARE, _LEAST_PRICE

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
    cdef readonly ValueMemory memory
    cdef Threats threats
    cdef readonly CapitalGuard guard
    cdef readonly AveragePosition start, end
    cdef AveragePosition failed, closed
    cdef double[::1] variance
    cdef public double value_of_passing

    cpdef load(self, State state)
    cdef bint play(self, CandidateTurn turn) except -1
    cdef bint advance(self, int source, int target, int leave) noexcept
    cdef void _fail(self, int source, int target) noexcept
    cpdef double value(self, CandidateTurn turn) except -2
    cdef double value_above(self, CandidateTurn turn, double least) except -2
    cdef double _closing(self, AveragePosition position) except -1
    cdef double _moving_up(self, AveragePosition position) except -1
