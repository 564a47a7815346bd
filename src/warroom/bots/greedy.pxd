cimport cython

from warroom.game.pilot cimport Board, Land, Pilot, State

ctypedef long long n_t

cdef n_t _SPAN, _WORST

@cython.locals(continent=int)
cdef n_t _eighths(Land land, Board board, int player, int t) noexcept

@cython.locals(best=n_t, at=int, target=int, merit=n_t)
cdef int _prey(Land land, Board board, int player, int source) noexcept

@cython.locals(target=int)
cdef int _strike(Land land, Board board, int player, int source) noexcept

cdef class GreedyPilot(Pilot):
    @cython.locals(land=Land, board=Board, best=int, most=int, continent=int, free=int, mine=int, merit=int, at=int)
    cdef int claim(self, State state) except -1
    @cython.locals(land=Land, board=Board, fronts=int, best=n_t, merit=n_t, place=int, front=int)
    cdef place(self, State state)
    @cython.locals(land=Land, last=int, place=int)
    cdef bint attack(self, State state) except -1
    @cython.locals(land=Land, stay=bint)
    cdef Py_ssize_t occupy(self, State state) except -1
    @cython.locals(land=Land, board=Board, place=int, source=int, first=int, end=int, at=int)
    cdef bint fortify(self, State state) except -1
