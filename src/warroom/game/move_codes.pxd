cimport cython

from warroom.game.engine.battle cimport Battle
from warroom.game.engine.board cimport Board
from warroom.game.engine.state cimport State
from warroom.game.pieces cimport Pieces, Territory

ctypedef long long n_t

cdef Py_ssize_t _whole(value, str what) except? -1
cpdef list card_codes(State state, cards)

@cython.locals(state=State, source=int, target=int, dice=n_t, armies=n_t, seat=n_t, player=int, stop_at=n_t)
cpdef tuple code_of(Pieces pieces, move)

@cython.locals(names=tuple)
cpdef move_of(Board board, tuple code)

@cython.locals(battle=Battle)
cpdef event_of(State state, tuple code, turn)

cpdef as_move(str decision, answer)
