cimport cython

from warroom.game._board cimport Board
from warroom.game._land cimport Land
from warroom.game._pilot cimport Pilot
from warroom.game._state cimport State

ctypedef long long n_t

cdef n_t _WORST

cdef class GreedyPilot(Pilot):
    cdef n_t merit

    @cython.locals(land=Land, held=int)
    cdef int _pull(self, State state, int continent) noexcept
    @cython.locals(land=Land, best=int, most=double, continent=int, free=int, mine=int, merit=double, at=int)
    cdef int claim(self, State state) except -1
    @cython.locals(land=Land, board=Board, best=int, most=n_t, at=int, target=int, merit=n_t)
    cdef int _prey(self, State state, int source) noexcept
    @cython.locals(land=Land, fronts=int, most=n_t, place=int, front=int)
    cdef place(self, State state)
    @cython.locals(land=Land, stronger=bint)
    cdef bint _strikes(self, State state, int source) noexcept
    @cython.locals(land=Land, last=int, place=int)
    cdef bint attack(self, State state) except -1
    @cython.locals(land=Land, stay=bint)
    cdef Py_ssize_t occupy(self, State state) except -1
    @cython.locals(land=Land, board=Board, place=int, source=int, first=int, end=int, at=int)
    cdef bint fortify(self, State state) except -1
