cimport cython

@cython.final
cdef class Steps:
    cdef readonly object kinds
    cdef unsigned short[::1] grid
    cdef readonly Py_ssize_t rows, columns, pairs
    cdef readonly bint full
    cdef readonly double mean_kills, variance
    cdef int[::1] first, attacker_loses, defender_loses
    cdef double[::1] chance, kills
    cdef long long[::1] bound
    cpdef int kind(self, Py_ssize_t a, Py_ssize_t d) noexcept
    @cython.locals(outcome=int)
    cpdef int roll(self, int kind, long long draw) noexcept
