cimport cython

from warroom.plan.attack._battles cimport Battles
from warroom.plan.attack._field cimport Battlefield
from warroom.plan.attack._policy cimport Policy

ctypedef unsigned long long u64

cdef u64 _ONE
cdef int _CHANCE, _ATTACK, _MOVE_IN, _POST

cdef class Exact(Battles):
    @cython.locals(field=Battlefield, chance=double)
    cdef double _onward(self, u64 area) except -1
    @cython.locals(field=Battlefield, reserve=int, fronts=u64, posts=u64, c=int, armies=int, best=double,
                   least_lost=double, target=int, chance=double)
    cdef double _best_post(self, u64 area) except -1
    @cython.locals(field=Battlefield, card_state=int, best=double, least_lost=double, chosen=int, n=int, chance=double, c=int)
    cdef double _best_trade(self, u64 area, list due_trades) except -1
    @cython.locals(field=Battlefield, most=int, chance=double, due_trades=list, best=double, least_lost=double, moved=int, k=int)
    cdef double _best_move_in(self, int s, int t, u64 area, int armies, int least) except -1
    @cython.locals(field=Battlefield, armies=int, defenders=int, stack=int, card_state=int, captures=tuple, chance=double,
                   lost=double, before=double, so_far=double, n=int)
    cdef double _conquest(self, int s, int t, u64 area, int least, int most) except -1
    @cython.locals(part=u64)
    cdef double _best_part(self, u64 area) except -1
    @cython.locals(field=Battlefield)
    cdef double _answer(self, int question, u64 area, int s, int t, int least) except -1
    @cython.locals(field=Battlefield, area=u64, c=int, chance=double)
    cdef double _ask(self, int question, int reserve=*, int s=*, int t=*, int least=*) except -1
    @cython.locals(field=Battlefield, c=int)
    cpdef bint covers(self, int reserve=*) except -1
    cpdef double chance(self) except -1
    cpdef bint choose(self) except -1
    cpdef int move_in(self, int source, int target, int least) except -1
    @cython.locals(field=Battlefield, c=int)
    cpdef list post(self, int reserve)
