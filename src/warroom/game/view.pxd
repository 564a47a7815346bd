cimport cython

from warroom.game.engine.board cimport Board
from warroom.game.engine.land cimport Land
from warroom.odds._lookup cimport Lookup
from warroom.game.pieces cimport Pieces, Territory
from warroom.game.sight cimport Sight
from warroom.game.engine.state cimport State

ctypedef long long n_t

cdef int SPECTATOR

@cython.final
cdef class View:
    cdef Pieces _pieces
    cdef State _state, _sampled
    cdef Sight _sight
    cdef Land _land
    cdef int _seat
    cdef object _game, _random, _witness
    cdef dict _slips
    cdef n_t _seeded

    @cython.locals(s=int, t=int, win=cython.double, lookup=Lookup)
    cpdef double odds(self, source, target, armies=*, defenders=*) except -1
    @cython.locals(s=int, t=int, a=Py_ssize_t, d=Py_ssize_t, lookup=Lookup)
    cpdef double losses(self, source, target, armies=*, defenders=*) except? -1
    cdef Py_ssize_t _count(self, int t, armies) except -1
    @cython.locals(land=Land, board=Board, all=tuple, found=list, place=int, source=int, at=int, target=int)
    cdef list _attacks(self)
    cdef list _hand(self)
    cdef State _sampled_state(self)
