cimport cython

from warroom.dice._rng cimport Rng
from warroom.game.pilot cimport Board, Land, Pilot, State

ctypedef long long n_t

cdef n_t _WORST, _LOW_32, _STIR
cdef object _UNSEEN

cdef inline n_t _ranked(n_t merit, Py_ssize_t number) noexcept
cdef inline Py_ssize_t _number(n_t ranked) noexcept

@cython.locals(continent=Py_ssize_t, held=n_t)
cdef inline n_t _eighths(State state, Py_ssize_t t) noexcept

@cython.locals(best=n_t, at=Py_ssize_t, target=Py_ssize_t, merit=n_t, friendly=bint)
cdef inline Py_ssize_t _prey(State state, Py_ssize_t source) noexcept

@cython.locals(target=Py_ssize_t)
cdef inline int _strike(State state, Py_ssize_t source) noexcept

@cython.locals(size=int)
cdef inline bint _is_compact(State state) noexcept

@cython.locals(work=n_t, done=int, reached=int, near=int, far=int, at=int)
cdef n_t _work_beyond(Land land, Board board, int start, int[::1] seen) noexcept

@cython.locals(land=Land, seen="int[::1]", ahead=n_t, behind=n_t, most=n_t, enough=n_t)
cdef n_t _share(State state) except -1

cdef class GreedyPilot(Pilot):
    cdef Rng rng

    cdef inline n_t _draw(self, State state) noexcept
    @cython.locals(land=Land, board=Board, best=n_t, draw=n_t, whim=n_t, skipped=n_t, continent=Py_ssize_t, free=n_t, mine=n_t, merit=n_t, at=Py_ssize_t)
    cdef int claim(self, State state) except -1
    @cython.locals(land=Land, best=n_t, merit=n_t, shuffle=Py_ssize_t, first=Py_ssize_t, at=Py_ssize_t, t=Py_ssize_t)
    cdef place(self, State state)
    @cython.locals(last=Py_ssize_t, first=Py_ssize_t, at=Py_ssize_t)
    cdef bint attack(self, State state) except -1
    cdef inline bint _aim(self, State state, Py_ssize_t source) noexcept
    @cython.locals(behind=int, ahead=int)
    cdef Py_ssize_t occupy(self, State state) except -1
    cdef bint fortify(self, State state) except -1
    @cython.locals(land=Land, board=Board, onward="int[::1]", done=int, reached=int, near=int, far=int, at=int)
    cdef bint _march(self, State state) except -1
    @cython.locals(land=Land, board=Board, best=n_t, idle=n_t, last=Py_ssize_t, source=Py_ssize_t, first=Py_ssize_t, end=Py_ssize_t, at=Py_ssize_t)
    cdef bint _wander(self, State state) except -1
