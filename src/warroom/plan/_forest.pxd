cimport cython

from warroom.dice._rng cimport Rng
from warroom.plan._field cimport Field
from warroom.plan._orders cimport Orders

cdef int _OUT
cdef double _FORK, _FAR

@cython.final
cdef class Forest:
    cdef Field field
    cdef Rng rng
    cdef int place
    cdef readonly long long work
    cdef int[::1] parent, kept, best, root, children, came_from, placed, posts
    cdef double[::1] cost, spread, need, variance, distance, whim

    @cython.locals(field=Field, missing=int, c=int, root=int)
    cdef int _tally(self) noexcept
    cdef double _uniform(self) noexcept
    @cython.locals(field=Field, c=int, root=int, slack=double, short=double, best=double, end=int, changed=bint,
                   at=int, t=int, toll=double, through=double)
    cdef void _grow(self) noexcept
    @cython.locals(field=Field, _=int, c=int, other=int, changed=bint, idle=bint)
    cdef void _tear(self) noexcept
    @cython.locals(slack=double, z=double)
    cdef double _risk(self, int root, int placed) except? -1
    cdef double _gain(self, int root, int more) except? -1
    @cython.locals(field=Field, left=int, c=int, some=int, best=int, most=double, gain=double, score=double)
    cdef double _score(self) except? -1
    @cython.locals(field=Field, start="long long", present=double, least=double, c=int, loudness=double,
                   score=double, heat=double, accepted=bint, record=bint)
    cpdef Orders search(self, long long allowed)
    @cython.locals(field=Field, orders=Orders, c=int, above=int)
    cdef Orders _orders(self)
