cimport cython

from warroom.dice._rng cimport Rng
from warroom.game.pilot cimport Board, Land, Pilot, State

ctypedef long long n_t

cdef n_t _MOST_DRAWN

cdef class RandomPilot(Pilot):
    cdef Rng rng

    cdef void _seed(self, State state, int decision) noexcept
    cdef n_t _up_to(self, n_t most) noexcept
    @cython.locals(land=Land, board=Board, chosen=int, seen=int, at=int, other=int, allowed=bint, is_enemy=bint)
    cdef int _neighbour(self, State state, int source, bint own) noexcept
    cdef int claim(self, State state) except -1
    @cython.locals(count=int)
    cdef place(self, State state)
    @cython.locals(count=int)
    cdef bint attack(self, State state) except -1
    cdef int defend(self, State state) except -1
    cdef Py_ssize_t occupy(self, State state) except -1
    @cython.locals(count=int)
    cdef bint fortify(self, State state) except -1
