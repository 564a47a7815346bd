cimport cython

from warroom.arrays cimport float_array
from warroom.odds._steps cimport Steps

ctypedef Py_ssize_t n_t


@cython.final
cdef class Front:
    cdef Steps steps, worn
    cdef n_t uses, wearing
    cdef public n_t defenders, attackers, falls_at

@cython.locals(other_low=n_t, others="double[::1]", start=n_t, into="double[::1]", new="double[::1]", i=n_t)
cdef _merge(dict rows, tuple key, n_t low, chances)

@cython.final
cdef class Rolling:
    cdef list fronts
    cdef n_t floor, pairs, attackers, defenders
    cdef double cutoff
    cdef readonly object losses, kills, wins
    cdef readonly double finished, unfinished
    cdef readonly bint whole

    @cython.locals(losses="double[::1]", kills="double[::1]", wins="double[::1]", ahead="double[::1]", width=n_t,
                   place=n_t, front=Front, at=n_t, chance=double, killed=n_t, lost=n_t, a=n_t, d=n_t, steps=Steps,
                   kind=int, lot=n_t, i=n_t, falls=n_t, row=n_t, start=n_t, end=n_t)
    cdef roll_row(self, n_t gone, n_t wear, n_t low, double[::1] chances, dict later, bint last)
