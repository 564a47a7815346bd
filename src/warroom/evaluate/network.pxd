cimport cython

from warroom.arrays cimport float_array
from warroom.evaluate cimport curves
from warroom.evaluate.capitals cimport CapitalWatch
from warroom.evaluate.evaluator cimport Evaluator
from warroom.evaluate.features cimport Features
from warroom.evaluate.average_position cimport AveragePosition
from warroom.game.pilot cimport Board, State

cdef int _WIDTH, _SHARED
cdef double _EARNED_CARD, _TEAM_STRENGTH
cdef double _TURN_NOT_BEGUN

@cython.final
cdef class Network:
    cdef int units
    cdef double[::1] from_table, from_player, direct, preferences, bias, out

cdef class NetworkEvaluator(Evaluator):
    cdef Board board
    cdef Network network
    cdef readonly Features features
    cdef readonly CapitalWatch watch
    cdef readonly double[::1] chances
    cdef double[::1] shared, fired
    cdef bint choosing
    cdef public long long work

    cpdef prepare(self, State state)
    cpdef double value(self, AveragePosition position) except? -1
    cpdef double weigh(self, AveragePosition position, int first, double reserve) noexcept
    cdef void _share_by_player(self, double best) noexcept
    cdef void _share_by_team(self, double best) noexcept
    cdef void _add_preferences(self, AveragePosition position) noexcept
    @cython.locals(cell=Py_ssize_t, at=Py_ssize_t, unit=Py_ssize_t)
    cdef double _score(self, int row) noexcept
