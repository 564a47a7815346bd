cimport cython

from warroom.game.engine.board cimport Board
from warroom.odds._steps cimport Steps

ctypedef long long n_t

cdef object _ZERO, _NO_ARMIES

@cython.final
cdef class Land:
    cdef Board board
    cdef readonly int neutral, nobody, owners
    cdef int[::1] owner, hostile, stack, count, bonus, held, lists, listed, found
    cdef n_t[::1] armies
    cdef tuple arrays

    @cython.locals(board=Board, t=int, owner=int, continent=int)
    cdef void clear(self) noexcept
    cpdef void put(self, int t, int owner, n_t armies, int stack) noexcept
    @cython.locals(board=Board, old=int, last=int, owner=int, continent=int, row=int, whole=int, hostile=int, at=int, other=int)
    cdef void give(self, int t, int new) noexcept
    cpdef int income(self, int player) noexcept
    @cython.locals(total=n_t, t=int)
    cpdef n_t total(self, int owner) noexcept
    @cython.locals(owner=int, whole=bint)
    cdef int holder(self, int continent) noexcept
    @cython.locals(total=n_t, at=int, other=int)
    cdef n_t pressure(self, int t) noexcept
    @cython.locals(count=int, first=int, at=int, t=int)
    cdef int gather(self, int owner, n_t armies, int hostile) noexcept
    @cython.locals(board=Board, t=int, at=int, other=int)
    cpdef list reach(self, int source)
    cpdef int table(self, int source, int target) noexcept
    @cython.locals(steps=Steps)
    cdef Steps steps(self, int source, int target)
    cdef bint may_roll(self, int source, int target) noexcept
    @cython.locals(t=int)
    cpdef list holdings(self)
