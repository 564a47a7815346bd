cimport cython

from warroom.game.engine.board cimport Board
from warroom.game.engine.cards cimport Cards
from warroom.game.engine.land cimport Land
from warroom.game.engine.goals cimport Goals
from warroom.game.engine.needs cimport Needs
from warroom.game.engine.state cimport State
from warroom.game.view cimport View

ctypedef long long n_t

cdef class Pilot:
    cdef int source, target, dice, first, second, third
    cdef n_t armies
    cdef bint once

    cdef Pilot suited(self, Board board)
    cdef int claim(self, State state) except -1
    @cython.locals(land=Land, best=int, t=int)
    cdef int choose_capital(self, State state) except -1
    @cython.locals(cards=Cards)
    cdef bint trade(self, State state) except -1
    cdef place(self, State state)
    cdef bint attack(self, State state) except -1
    cdef int defend(self, State state) except -1
    cdef Py_ssize_t occupy(self, State state) except -1
    cdef bint fortify(self, State state) except -1
    @cython.final
    cdef bint fortifies(self, State state) except -1

@cython.locals(state=State, all=tuple)
cpdef advice(Pilot pilot, str decision, View view)

cpdef Board board_of(View view)
cpdef State sampled_state(View view)
