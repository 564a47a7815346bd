cimport cython

from warroom.arrays cimport float_array
from warroom.evaluate cimport curves
from warroom.evaluate.average_position cimport AveragePosition
from warroom.evaluate.evaluator cimport Evaluator
from warroom.evaluate.features cimport Features
from warroom.evaluate.land_sums cimport LandSums
from warroom.evaluate.layers cimport Layer, LayerWeights
from warroom.game.pilot cimport Board, State

cdef Py_ssize_t _WIDTH, _SHARED
cdef double _TURN_NOT_BEGUN, _CARD_MARGIN, _LONG_GAME

@cython.final
cdef class Network:
    cdef LayerWeights territory, player, rivalry
    cdef double[::1] direct, score, stalemate
    cdef readonly double[::1] preferences
    cdef double stalemate_bias

cdef class NetworkEvaluator(Evaluator):
    cdef Board board
    cdef Network network
    cdef readonly Features features
    cdef readonly LandSums land
    cdef Layer player, rivalry
    cdef public double[::1] preferences
    cdef readonly double[::1] chances
    cdef readonly double stalemate
    cdef double[::1] units, team_units, team_weights
    cdef bint choosing
    cdef public long long work

    cpdef prepare(self, State state)
    cpdef double value(self, AveragePosition position) except? -1
    cpdef double weigh(self, AveragePosition position, int first, double reserve) noexcept
    @cython.locals(at=Py_ssize_t, seat=Py_ssize_t, cell=Py_ssize_t, sums=Py_ssize_t)
    @cython.locals(own=Py_ssize_t, team=Py_ssize_t, everyone=Py_ssize_t)
    cdef void _read_players(self) noexcept
    @cython.locals(at=Py_ssize_t, own=Py_ssize_t, team=Py_ssize_t, everyone=Py_ssize_t, enemies=int)
    cdef void _score(self, Py_ssize_t seat) noexcept
    @cython.locals(liking=double, earned=bint)
    cdef void _add_preferences(self, AveragePosition position) noexcept
    cdef void _share_out(self) noexcept
