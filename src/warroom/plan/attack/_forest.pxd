cimport cython

from warroom.dice._rng cimport Rng
from warroom.plan.attack._field cimport Battlefield
from warroom.plan.attack._meter cimport Meter
from warroom.plan.attack._outlook cimport Outlook

cdef int OUT
cdef double _FAR

@cython.final
cdef class Forest:
    cdef Battlefield field
    cdef Rng rng
    cdef Meter meter
    cdef Outlook outlook
    cdef bint picks
    cdef list chains, risks
    cdef int[::1] parent, kept, best, came_from, first, sources
    cdef double[::1] distance, noise, true_cost

    cdef double _uniform(self) noexcept
    cdef int _stack_of(self, int c) noexcept
    @cython.locals(at=int, t=int)
    cdef int _child_of(self, int c, int besides) noexcept
    @cython.locals(field=Battlefield, outlook=Outlook, c=int, root=int, slack=double, short=double, best=double, end=int,
                   changed=bint, at=int, t=int, toll=double, through=double)
    cdef void _grow(self) noexcept
    @cython.locals(c=int)
    cdef _fill(self, double most_noise)
    @cython.locals(_=int, c=int)
    cdef int _any_conquest(self) noexcept
    @cython.locals(_=int, c=int)
    cdef _regrow(self)
    @cython.locals(above=int, higher=int)
    cdef void _turn_round(self, int c) noexcept
    @cython.locals(_=int, source=int)
    cdef int _any_source(self, int c) noexcept
    @cython.locals(c=int, source=int)
    cdef bint _graft(self) noexcept
    @cython.locals(field=Battlefield, outlook=Outlook, start="long long", present=double, least=double, c=int, whole=bint,
                   risk=double, left=double, heat=double, accepted=bint)
    cdef double _anneal(self, long long allowed, double doubt) except? -1
    @cython.locals(c=int, stage=int)
    cdef _follow(self, int chain)
    @cython.locals(c=int)
    cdef void _copy(self, int[::1] forest, int[::1] into) noexcept
