cimport cython

from warroom.arrays cimport long_array

@cython.final
cdef class Memory:
    cdef object store
    cdef long long[::1] cells
    cdef double[::1] reals
    cdef list saved
    cdef dict shelves
    cdef long long fixed, room, top, allocated, shelved

    cdef _hold(self, store)
    cdef start_turn(self)
    cdef count(self, long long values)
    cdef Py_ssize_t _take(self, long long size) except -1
    @cython.locals(n=Py_ssize_t)
    cdef void zero(self, Py_ssize_t start, Py_ssize_t stop) noexcept
    @cython.locals(n=Py_ssize_t)
    cdef void _copy(self, Py_ssize_t target, Py_ssize_t source, Py_ssize_t size) noexcept
    @cython.locals(new=Py_ssize_t, kept=Py_ssize_t)
    cdef Py_ssize_t resized(self, Py_ssize_t old, long long length, int stride, int values) except -1
    @cython.locals(shelf=Py_ssize_t)
    cdef save(self, list frame)
    cdef Py_ssize_t redirected(self, pointer) except -1
    @cython.locals(shelf=Py_ssize_t)
    cdef restore(self)
