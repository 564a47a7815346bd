cimport cython

from warroom.dice._rng cimport Rng
from warroom.plan.attack._field cimport Battlefield
from warroom.plan.attack._orders cimport Orders

cdef int _OUT
cdef double _FORK, _FAR

@cython.final
cdef class Forest:
    cdef Battlefield field
    cdef Rng rng
    cdef int place
    cdef readonly long long work
    cdef int[::1] parent, kept, best, root, children, came_from, placed, posts
    cdef double[::1] cost, spread, need, variance, distance, noise

    @cython.locals(field=Battlefield, missing=int, c=int, root=int)
    cdef int _tally(self) noexcept
    cdef double _uniform(self) noexcept
    @cython.locals(field=Battlefield, c=int, root=int, slack=double, short=double, best=double, end=int, changed=bint,
                   at=int, t=int, toll=double, through=double)
    cdef void _grow(self) noexcept
    @cython.locals(field=Battlefield, _=int, c=int, other=int, changed=bint, idle=bint)
    cdef void _tear(self) noexcept
    @cython.locals(slack=double, z=double)
    cdef double _risk(self, int root, int placed) except? -1
    cdef double _gain(self, int root, int more) except? -1
    @cython.locals(field=Battlefield, left=int, c=int, some=int, best=int, most=double, gain=double, score=double)
    cdef double _score(self) except? -1
    @cython.locals(field=Battlefield, start="long long", present=double, least=double, c=int, most_noise=double,
                   score=double, heat=double, accepted=bint, record=bint)
    cpdef Orders search(self, long long allowed)
    @cython.locals(field=Battlefield, orders=Orders, c=int, above=int)
    cdef Orders _orders(self)
