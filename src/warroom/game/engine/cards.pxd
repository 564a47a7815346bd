cimport cython

from warroom.dice._rng cimport Rng
from warroom.game.engine.board cimport Board

cdef int _INFANTRY, _CAVALRY, _ARTILLERY, _WILD
cdef object _ZERO

@cython.locals(a=int, b=int, c=int)
cpdef bint is_set(int first, int second, int third) noexcept

@cython.locals(kinds=int, wilds=int)
cdef int _fixed_value(int first, int second, int third) noexcept

@cython.final
cdef class Cards:
    cdef Board board
    cdef Rng rng
    cdef int room
    cdef readonly int fresh, spent
    cdef int[::1] hands, held, traded, pile

    @cython.locals(player=int)
    cdef reset(self)
    cdef copy_from(self, Cards other)
    cdef int card(self, int player, int place) noexcept
    @cython.locals(place=int)
    cpdef list hand(self, int player)
    cdef void add(self, int player, int card) noexcept
    @cython.locals(place=int)
    cpdef deal(self, int player, int card)
    @cython.locals(card=int)
    cdef int _take(self, int place) noexcept
    @cython.locals(card=int)
    cpdef int draw(self, int player) noexcept
    @cython.locals(held=int, a=int, b=int, c=int, d=int)
    cdef bint has_set(self, int player) noexcept
    @cython.locals(board=Board, traded=int, last=int)
    cdef int next_value(self, int player) noexcept
    cdef int value(self, int player, int first, int second, int third) noexcept
    cdef bint makes_set(self, int first, int second, int third) noexcept
    @cython.locals(place=int, card=int)
    cdef bint holds(self, int player, int first, int second, int third) noexcept
    @cython.locals(value=int)
    cdef int trade(self, int player, int first, int second, int third) noexcept
    @cython.locals(place=int, at=int)
    cdef void _discard(self, int player, int card) noexcept
    @cython.locals(place=int)
    cdef void capture(self, int winner, int loser) noexcept
    @cython.locals(place=int)
    cdef void return_to_deck(self, int player) noexcept
    @cython.locals(place=int, player=int)
    cpdef list unseen(self, int seat)
    @cython.locals(place=int, player=int, held=int, _=int)
    cpdef redeal(self, int seat)
