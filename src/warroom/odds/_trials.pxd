cimport cython

from warroom.dice._rng cimport Rng
from warroom.odds._steps cimport Steps

ctypedef Py_ssize_t n_t

cdef n_t _DRAWS
cdef long long _TOP

@cython.locals(lost=int, i=n_t)
cdef int _losses(unsigned int[::1] draws, n_t start, n_t rolls, unsigned int first, unsigned int second) noexcept

@cython.final
cdef class Trials:
    cdef Rng rng
    cdef unsigned int[::1] draws
    cdef n_t used, d

    @cython.locals(used=n_t, full_a=n_t, full_d=n_t, kind=int, i=n_t, lost=n_t, rolls=n_t,
                   first="long long", second="long long", draw="long long")
    cdef n_t battle(self, Steps steps, n_t floor, n_t a, n_t d) noexcept

    @cython.locals(_=n_t, a=n_t, at=n_t, place=n_t, steps=Steps)
    cpdef void play(self, n_t trials, list route, int[::1] defenders, n_t attackers, n_t floor, n_t leave,
                    long long[::1] tally)
