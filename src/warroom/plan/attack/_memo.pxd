cimport cython

ctypedef unsigned long long u64

cdef u64 _MASK, _GOLDEN

@cython.final
cdef class Memo:
    cdef readonly Py_ssize_t count
    cdef int bits
    cdef u64[::1] keys
    cdef double[::1] values

    cdef _make(self, int bits)
    @cython.locals(slot=Py_ssize_t)
    cdef Py_ssize_t slot(self, u64 key) noexcept
    cdef put(self, u64 key, double first, double second)
    @cython.locals(slot=Py_ssize_t)
    cdef void _set(self, u64 key, double first, double second) noexcept
    @cython.locals(keys="unsigned long long[::1]", values="double[::1]", slot=Py_ssize_t)
    cdef _grow(self)
