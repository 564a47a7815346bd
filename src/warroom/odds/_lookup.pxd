cimport cython

from warroom.odds._steps cimport Steps

ctypedef long long n_t

@cython.final
cdef class Lookup:
    cdef readonly object dice
    cdef list picks
    cdef Steps steps
    cdef bint picking, wears, has_losses
    cdef n_t rows, width, largest
    cdef double[::1] wins, losses

    cdef bint _covers(self, n_t a, n_t d) except -1
    cdef _fill(self, n_t rows, n_t width)
    @cython.locals(last=n_t)
    cdef Py_ssize_t _within(self, n_t a, n_t d) except -1
    cpdef double win(self, n_t a, n_t d) except -1
    cpdef double loss(self, n_t a, n_t d) except? -1
    cpdef int pick(self, n_t a, n_t d, int hand) except -1

@cython.locals(cells="double[::1]", a=n_t, d=n_t, i=n_t, kind=int, lost=n_t, mean=double, ahead=double)
cdef _mean_losses(Steps steps, n_t rows, n_t width)
