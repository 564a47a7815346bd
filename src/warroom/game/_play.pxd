cimport cython

from warroom.game.pieces cimport Pieces, Territory
from warroom.game.pilot cimport Pilot
from warroom.game.engine.state cimport State
from warroom.game.view cimport View

ctypedef long long n_t

cdef Py_ssize_t _whole(value, str what) except? -1
cdef list _card_codes(State state, cards)

@cython.locals(state=State, source=int, target=int, dice=n_t, armies=n_t, seat=n_t)
cpdef play(Pieces pieces, move)

cpdef as_move(str decision, answer)

@cython.locals(state=State, all=tuple)
cpdef advice(Pilot pilot, str decision, View view)
