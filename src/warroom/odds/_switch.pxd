cimport cython

from warroom.arrays cimport float_array
from warroom.odds._steps cimport Steps
from warroom.odds.blitz cimport blitz_win

ctypedef Py_ssize_t n_t

cdef double _TINY, _EQUAL
cdef n_t _DEPTH

@cython.locals(width=n_t, blitzes="unsigned char[::1]", column="double[::1]", fair="double[::1]", best="double[::1]",
               row=n_t, a=n_t, d=n_t, i=n_t, kind=int, ahead=n_t, rolled=double, mixed=double, blitzed=double)
cpdef tuple best_switches(Steps steps, n_t top_a, n_t top_d)
