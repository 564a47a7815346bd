cimport cython

from warroom.dice._rng cimport Rng
from warroom.game.engine.land cimport Land
from warroom.game.engine.turns cimport Turns

cdef int CAPITAL, CLAIM, OVER, SET_UP, _ROUNDS_OF_PASSES

cdef class SetUp(Turns):
    @cython.locals(player=int)
    cpdef reset(self, seed)
    @cython.final
    @cython.locals(land=Land, size=int, holders=int, place=int, other=int, player=int, count=int)
    cdef _deal(self, Rng rng)
    @cython.final
    @cython.locals(land=Land, size=int, place=int, owner=int, player=int)
    cdef _deal_evenly(self, int holders)
    @cython.final
    @cython.locals(player=int)
    cdef claim(self, int t)
    @cython.final
    @cython.locals(player=int)
    cdef choose_capital(self, int t)
    cpdef show_capitals(self)
    cdef inline void _before_first_seat(self) noexcept
    cdef inline void _take(self, int t) noexcept
    @cython.final
    @cython.locals(living=int, seat=int, t=int)
    cdef void _pass_claim(self) except *
    @cython.final
    @cython.locals(seat=int)
    cdef bint _end_claims(self) noexcept
    @cython.locals(_=int)
    cdef void _pass_set_up(self) except *
    @cython.final
    @cython.locals(_=int)
    cdef _ask_for_capital(self)
