cimport cython

@cython.locals(size=Py_ssize_t)
cdef double _blocking(region, list owners, side) except -1
@cython.locals(mine=Py_ssize_t, theirs=Py_ssize_t, rival=Py_ssize_t, size=Py_ssize_t, free=Py_ssize_t, cost=double)
cdef double _promise(region, list owners, me, side) except? -1
@cython.locals(beside=int, worth=double, block=double)
cpdef best_claim(view)
