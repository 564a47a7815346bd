cimport cython

from warroom.arrays cimport float_array
from warroom.odds._steps cimport Steps

ctypedef Py_ssize_t n_t

cdef double _TINY, _ROUNDING
cdef n_t _DEPTH

@cython.locals(total=double, i=n_t, ahead=n_t)
cdef double _mean_ahead(Steps steps, double[::1] cells, n_t at, n_t width, int kind) noexcept

@cython.locals(none=double, one=double, two=double, tiny=double, older=double, newer=double, value=double, at=n_t)
cdef void _usual_row(Steps steps, double[::1] cells, n_t start, n_t end, n_t width) noexcept

@cython.locals(width=n_t, cells="double[::1]", a=n_t, d=n_t, row=n_t, usual=bint, one_by_one=n_t)
cpdef win_chances(Steps steps, n_t floor, n_t top_a, n_t top_d, n_t blank)

@cython.locals(width=n_t, top_a=n_t, won="double[::1]", failed="double[::1]", cells="double[::1]",
               a=n_t, d=n_t, i=n_t, row=n_t, below=n_t, chance=double, kind=int)
cpdef tuple fight(Steps steps, n_t floor, n_t low_a, double[::1] start, n_t defenders, double cutoff)

@cython.locals(width=n_t, rolls="unsigned char[::1]", gains="double[::1]", wins="double[::1]", gain=double,
               win=double, row=n_t, a=n_t, d=n_t, i=n_t, kind=int, lost=n_t, killed=n_t, ahead=n_t, rolling=bint)
cpdef tuple best_stops(Steps steps, n_t top_a, n_t top_d, double worth)
