cimport cython

from warroom.arrays cimport float_array, int_array
from warroom.evaluate cimport curves
from warroom.evaluate.network cimport Judge
from warroom.search.routes cimport Router
from warroom.evaluate.sketch cimport Sketch
from warroom.search.turns cimport Trial, Turn
from warroom.game.pilot cimport Board, State

cdef int _STAY, _LONGEST

cdef double _hope(Turn turn) noexcept

@cython.final
cdef class TurnSearch:
    cdef Board board
    cdef Judge judge
    cdef readonly Trial trial
    cdef Router router
    cdef readonly list best
    cdef readonly Turn hunt
    cdef readonly double hoped
    cdef Turn trying, base, champion
    cdef int[::1] fronts, prizes
    cdef double[::1] merit
    cdef int count, most_fronts, variants, refined

    @cython.locals(turn=Turn)
    cpdef Turn search(self, State state, bint trade)
    cdef void _list_fronts(self, Sketch start) noexcept
    @cython.locals(rival=Turn, kept=Turn)
    cdef double _offer(self, Turn turn) except -2
    cdef _stand(self)
    cdef _single_conquests(self, Sketch start)
    cdef bint _may_win(self, double force, Sketch sketch, int target) noexcept
    @cython.locals(paying=bint)
    cdef _prizes(self, Turn base)
    @cython.locals(breaking=bint, inside=bint)
    cdef _go_for(self, Turn base, int prize)
    cdef _go_for_goal(self, Turn base)
    cdef _lengthen(self, Turn turn)
    cdef _chain(self, Turn turn)
    cdef bint _improves(self, Turn turn) except -1
    cdef _refine(self, Turn turn)
    cdef _spread(self, Turn turn)
