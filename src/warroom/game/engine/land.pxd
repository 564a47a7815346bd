cimport cython

from warroom.arrays cimport int_array, long_array
from warroom.game.engine.board cimport Board
from warroom.odds._lookup cimport Lookup
from warroom.odds._steps cimport Steps

ctypedef long long n_t


cdef class Holdings:
    cdef readonly int owners
    cdef int[::1] owner, count, held, sizes
    cdef n_t[::1] armies

@cython.final
cdef class Land(Holdings):
    cdef Board board
    cdef readonly int neutral, nobody
    cdef int[::1] hostile, stack, bonus, lists, listed, found, ground, uses, is_capital, taken
    cdef n_t[::1] arrived
    cdef tuple arrays

    @cython.locals(board=Board, t=int, owner=int, continent=int)
    cdef void clear(self) noexcept
    @cython.locals(t=int)
    cdef void rest(self) noexcept
    cpdef n_t movable(self, int t) noexcept
    cpdef void arrive(self, int t, n_t armies) noexcept
    cpdef void note_conquest(self, int t) noexcept
    cpdef bint may_attack_from(self, int t) noexcept
    cdef void crown(self, int t) noexcept
    cdef void wear(self, int t) noexcept
    cdef void mend(self, int t, int uses) noexcept
    cdef void _settle_ground(self, int t) noexcept
    @cython.locals(board=Board)
    cpdef tuple modifiers(self, int t, bint as_capital)
    cpdef void put(self, int t, int owner, n_t armies, int stack) noexcept
    @cython.locals(old=int, place=int, continent=Py_ssize_t, size=Py_ssize_t, row=Py_ssize_t, left=int, count=int, last=int, whole=int, bonus=int, had=int, has=int, first=int, end=int, foreign=int, hostile=int, at=Py_ssize_t, other=Py_ssize_t)
    cdef void give(self, Py_ssize_t t, int new) noexcept
    cdef int income(self, int player, int more) noexcept
    @cython.locals(seat=int)
    cdef int leader(self) except -2
    @cython.locals(count=int, other=int)
    cdef int team_count(self, int seat) noexcept
    @cython.locals(total=n_t, t=int)
    cpdef n_t total(self, int owner) noexcept
    @cython.locals(owner=int, whole=bint)
    cdef int holder(self, int continent) noexcept
    @cython.locals(total=n_t, at=int, other=int, is_player=bint)
    cdef n_t pressure(self, int t) noexcept
    @cython.locals(count=Py_ssize_t, first=Py_ssize_t, at=Py_ssize_t, t=Py_ssize_t)
    cdef int gather(self, int owner, n_t armies, int hostile) noexcept
    @cython.locals(board=Board, t=int, at=int, other=int)
    cpdef list reach(self, int source)
    cpdef int table(self, int source, int target) noexcept
    @cython.locals(steps=Steps)
    cdef Steps steps(self, int source, int target)
    @cython.locals(lookup=Lookup)
    cpdef Lookup lookup(self, int source, int target)
    cpdef bint is_balanced(self, int target) noexcept
    cdef bint may_roll(self, int source, int target) noexcept
    @cython.locals(t=int)
    cpdef list holdings(self)
