cimport cython

from warroom.game.engine.board cimport Board
from warroom.game.engine.land cimport Land
from warroom.game.sight cimport Sight
from warroom.game.engine.state cimport State

ctypedef long long n_t

@cython.final
cdef class Pieces:
    cdef State state
    cdef Land land
    cdef Sight sight
    cdef object sides
    cdef tuple territories, continents, players, programs

    cdef tuple some(self, numbers)
    @cython.locals(state=State, t=int)
    cdef capital(self, int owner)
    @cython.locals(land=Land, found=list, t=int)
    cdef list owned(self, int owner, int hostile)
    @cython.locals(board=Board, inside=bytearray, ends=bytearray, t=int, at=int)
    cdef list gates(self, region, bint outer)
    @cython.locals(territory=Territory)
    cpdef int number_of(self, where) except -1

@cython.final
cdef class Territory:
    cdef Pieces _pieces
    cdef Land _land
    cdef int _number
    cdef tuple _neighbours

    @cython.locals(land=Land, board=Board, found=list, at=int)
    cdef list _around(self, bint friendly)
    cdef bint _is(self, Territory other) noexcept

@cython.final
cdef class Continent:
    cdef Pieces _pieces
    cdef Land _land
    cdef int _number
    cdef tuple _territories

    @cython.locals(land=Land, held=int)
    cpdef double share(self, int seat)
    @cython.locals(t=Territory)
    cpdef list missing(self, int seat)

@cython.final
cdef class Player:
    cdef Pieces _pieces
    cdef int _seat
