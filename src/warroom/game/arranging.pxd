cimport cython

from warroom.game.engine.board cimport Board
from warroom.game.engine.cards cimport Cards
from warroom.game.engine.state cimport State

@cython.locals(board=Board, cards=Cards, known=list, scales=list)
cpdef dict position_fields(State state, viewer=*)
