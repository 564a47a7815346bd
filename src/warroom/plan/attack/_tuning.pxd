cimport cython

from warroom.dice._rng cimport Rng
from warroom.plan.attack._field cimport Battlefield
from warroom.plan.attack._orders cimport Orders

ctypedef long long n_t

cdef int KEEP, LAST_DICE, SHARES, SOFTEN, SOURCE, STOP_AT, TARGET, _FIRST_LOOK, _UNSEEN
cdef double _NEAR_MISS

@cython.final
cdef class Tuner:
    cdef Battlefield field
    cdef Rng rng
    cdef int trials, first, known
    cdef n_t start
    cdef readonly Orders best
    cdef Orders other
    cdef double[::1] scores
    cdef int[::1] posts

    cpdef n_t spent(self) noexcept
    @cython.locals(field=Battlefield, left=int, c=int)
    cdef double _score(self, Orders orders, int trial) except -1
    cpdef bint offer(self, Orders orders, double margin) except -1
    cdef double _best_score(self, int trial) except -1
    @cython.locals(trial=int)
    cdef bint _rescues(self, int failures) except -1
    @cython.locals(total=double, squares=double, lead=double, look=int, trial=int, gain=double, patient=bint, ahead=bint, at=int)
    cdef bint _race(self, double margin) except -1
    @cython.locals(end=n_t)
    cpdef improve(self, n_t allowed, int failures=*)
    @cython.locals(orders=Orders, kind=int, order=int, keep=int, step=int)
    cdef void _change(self) noexcept
    @cython.locals(orders=Orders, c=int)
    cdef int _any_source(self) noexcept
    @cython.locals(field=Battlefield, source=int, before=int, at=int, keep=int, soften=bint, _=int, ways=int, target=int)
    cdef void _add_walk(self) noexcept
    @cython.locals(orders=Orders, at=int)
    cdef void _repeat(self, int order) noexcept
    @cython.locals(orders=Orders, source=int, target=int, late=int, at=int)
    cdef void _add_help(self, int order) noexcept
    @cython.locals(field=Battlefield, target=int, _=int, source=int, at=int)
    cdef void _reroute(self, int order) noexcept
    @cython.locals(orders=Orders, end=int, to=int, at=int)
    cdef void _move(self, int order) noexcept
    @cython.locals(orders=Orders, giver=int, taker=int, _=int, some=int)
    cdef void _move_reinforcements(self) noexcept

@cython.locals(end=n_t, trials=n_t, wins=n_t, lost=n_t)
cpdef tuple measure(Orders orders, n_t allowed, n_t least, n_t most)
