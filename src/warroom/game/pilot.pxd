cimport cython

from warroom.game.engine.cards cimport Cards
from warroom.game.engine.state cimport State

ctypedef long long n_t

cdef class Pilot:
    cdef int source, target, dice, first, second, third
    cdef n_t armies
    cdef bint once

    cdef int claim(self, State state) except -1
    @cython.locals(cards=Cards, player=int, held=int, best=n_t, merit=n_t, i=int, j=int, k=int, a=int, b=int, c=int)
    cdef bint trade(self, State state) except -1
    @cython.locals(pictured=int)
    cdef int _merit(self, State state, int card) noexcept
    cdef place(self, State state)
    cdef bint attack(self, State state) except -1
    cdef int defend(self, State state) except -1
    cdef Py_ssize_t occupy(self, State state) except -1
    cdef bint fortify(self, State state) except -1
