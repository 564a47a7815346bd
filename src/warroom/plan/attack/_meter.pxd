cimport cython

ctypedef long long n_t

cdef n_t _STEPS_IN_A_UNIT, _FIRST_GAP, _WIDEST_GAP

@cython.final
cdef class Meter:
    cdef n_t told, due

    @cython.locals(untold=n_t)
    cdef tell(self, n_t work)
