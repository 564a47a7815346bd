cimport cython

from warroom.game.pilot cimport Board, Land, Pilot, State

ctypedef long long n_t

cdef n_t _SPAN, _WORST
cdef object _UNSEEN

@cython.locals(continent=int)
cdef n_t _eighths(Land land, Board board, int player, int t) noexcept

@cython.locals(best=n_t, at=int, target=int, merit=n_t)
cdef int _prey(Land land, Board board, int player, int source) noexcept

@cython.locals(target=int)
cdef int _strike(Land land, Board board, int player, int source) noexcept

cdef bint _is_compact(Board board) noexcept

@cython.locals(work=n_t, done=int, reached=int, near=int, far=int, at=int)
cdef n_t _work_beyond(Land land, Board board, int start, int[::1] seen) noexcept

@cython.locals(land=Land, seen="int[::1]", ahead=n_t, behind=n_t, most=n_t, enough=n_t)
cdef n_t _share(State state) except -1

cdef class GreedyPilot(Pilot):
    @cython.locals(land=Land, board=Board, best=int, most=int, continent=int, free=int, mine=int, merit=int, at=int)
    cdef int claim(self, State state) except -1
    @cython.locals(land=Land, board=Board, fronts=int, best=n_t, merit=n_t, place=int, front=int)
    cdef place(self, State state)
    @cython.locals(land=Land, last=int, strong=bint, place=int)
    cdef bint attack(self, State state) except -1
    @cython.locals(land=Land, behind=int, ahead=int)
    cdef Py_ssize_t occupy(self, State state) except -1
    cdef bint fortify(self, State state) except -1
    @cython.locals(land=Land, board=Board, onward="int[::1]", done=int, reached=int, near=int, far=int, at=int)
    cdef bint _march(self, State state) except -1
    @cython.locals(land=Land, board=Board, source=int, first=int, end=int, at=int)
    cdef bint _wander(self, State state) except -1
