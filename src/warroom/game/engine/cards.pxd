cimport cython

from warroom.arrays cimport int_array, long_array
from warroom.dice._rng cimport Rng
from warroom.game.engine.board cimport Board
from warroom.game.engine.land cimport Land

ctypedef long long n_t

cdef int _UNKNOWN, _SURE_OF_A_SET, _WILD, _MOST_TRIED

@cython.locals(pictured=int)
cdef int _merit(Land land, int player, int card) noexcept

@cython.final
cdef class Cards:
    cdef Board board
    cdef Rng rng
    cdef int room
    cdef readonly int fresh, spent, first, second, third
    cdef int[::1] hands, held, traded, pile, aside
    cdef bint thinned
    cdef public bint real
    cdef public int named, in_use
    cdef n_t[::1] worth
    cdef tuple arrays

    @cython.locals(player=int, t=int)
    cdef reset(self)
    cpdef void set_scale(self, int player, int traded, n_t worth) noexcept
    cpdef tuple scale(self, int player)
    cdef int card(self, int player, int place) noexcept
    @cython.locals(first=int, at=int)
    cpdef list hand(self, int player)
    @cython.locals(count=int, place=int)
    cpdef int unknown(self, int player) noexcept
    cdef void add(self, int player, int card) noexcept
    @cython.locals(place=int)
    cpdef list discards(self)
    cpdef deal(self, list hands, list discards, list aside)
    cpdef fill(self, counts)
    @cython.locals(place=int)
    cdef void set_aside(self, int t) noexcept
    @cython.locals(place=int, mask=int)
    cdef int _take_like(self, int card) except -1
    cdef void _pair_like(self, int card) except *
    @cython.locals(card=int)
    cdef int _take(self, int place) noexcept
    @cython.locals(card=int, t=int)
    cpdef int draw(self, int player) noexcept
    cdef int _draw_named(self, int player) noexcept
    @cython.locals(fixed=int)
    cpdef n_t value(self, int player, int first, int second, int third) noexcept
    @cython.locals(held=int, i=int, j=int, k=int, a=int, b=int, c=int)
    cdef bint has_set(self, int player) noexcept
    cdef bint may_have_set(self, int player) noexcept
    @cython.locals(held=int, best=n_t, merit=n_t, i=int, j=int, k=int, a=int, b=int, c=int)
    cdef bint find_best_set(self, int player, Land land) noexcept
    cdef inline int _cards_worth_trying(self, int player) noexcept
    @cython.locals(place=int, card=int)
    cdef bint holds(self, int player, int first, int second, int third) noexcept
    @cython.locals(value=n_t, traded=int, other=int)
    cdef n_t trade(self, int player, int first, int second, int third) noexcept
    @cython.locals(place=int, at=int)
    cdef void _discard(self, int player, int card) noexcept
    @cython.locals(place=int)
    cdef void capture(self, int winner, int loser) noexcept
    @cython.locals(place=int)
    cdef void return_to_deck(self, int player) noexcept
    @cython.locals(place=int)
    cpdef set_hand(self, int player, list known, int count)
    @cython.locals(place=int)
    cpdef set_discards(self, list cards)
    @cython.locals(held=int, first=int, at=int, place=int)
    cpdef void forget(self, int player) noexcept
    @cython.locals(player=int, held=int, first=int, place=int, _=int)
    cpdef deal_unknown(self)
    @cython.locals(fresh=list, place=int)
    cdef _sort_fresh(self)
    cdef _gather_deck(self)
