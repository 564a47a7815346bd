cimport cython

from warroom.dice._rng cimport Rng
from warroom.game.engine.cards cimport Cards
from warroom.game.engine.set_up cimport SetUp

cdef int BY_CONQUEST, BY_ROUND_LIMIT, CAPITAL, CLAIM, DEFEND, OCCUPY, OVER, REINFORCE, SET_UP

@cython.final
cdef class State(SetUp):
    cpdef int to_move(self) noexcept
    cpdef long long decision_seed(self) noexcept
    cpdef long long least_in(self) noexcept
    cpdef long long most_in(self) noexcept
    @cython.locals(seat=int)
    cpdef resume(self, int phase, int player, living, reserves)
    cpdef tuple snapshot(self)
    @cython.locals(cards=Cards)
    cdef tuple _as_snapshot(self, tuple arrays)
    @cython.locals(cards=Cards, arrays=tuple, place=int)
    cpdef restore(self, tuple snapshot)
    cpdef copy_from(self, State other)
    cpdef deal_missions(self)
    cpdef make(self, tuple code)
    cdef _make_with(self, tuple code, result)
    cdef _try_with(self, tuple code, result)
    cpdef replay(self, list codes)
    @cython.locals(player=int)
    cdef pass_up(self)
    @cython.locals(t=int, defending=bint)
    cdef forfeit(self, int player, reason)
