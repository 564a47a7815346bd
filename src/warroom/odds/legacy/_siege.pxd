cimport cython

from warroom.arrays cimport float_array
from warroom.dice._rng cimport Rng

ctypedef Py_ssize_t n_t

cdef n_t _WORTH_REPORTING

@cython.final
cdef class Siege:
    cdef readonly object layers, kinds
    cdef unsigned short[::1] grid
    cdef long long[::1] starts
    cdef n_t count, kept_rows, rows, columns
    cdef int[::1] missiles, entry, first, lost, killed, drop
    cdef double[::1] chance

    @cython.locals(start=n_t)
    cpdef int kind(self, n_t layer, n_t a, n_t d) noexcept

    @cython.locals(stacks=n_t, width=n_t, onward="double[::1]", won="double[::1]", failed="double[::1]",
                   cells="double[::1]", lows="long long[::1]", highs="long long[::1]", spared=double,
                   chance=double, lowest=n_t, work=n_t, stack=n_t, a=n_t, d=n_t, ring=n_t, left=n_t,
                   row=n_t, layer=n_t, kind=int, i=n_t, to=n_t, ahead=n_t)
    cpdef tuple fight(self, n_t floor, double[::1] arrived, n_t leave, n_t defenders, double cutoff)

@cython.locals(siege=Siege, _=n_t, missiles=n_t, a=n_t, at=n_t, place=n_t, layer=n_t, d=n_t, kind=int,
               i=n_t, draw=double)
cpdef play(Rng rng, n_t trials, list sieges, int[::1] defenders, n_t attackers, n_t floor, n_t leave,
           long long[::1] tally)
