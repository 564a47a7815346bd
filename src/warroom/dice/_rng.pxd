cimport cython

ctypedef unsigned long long u64

cdef u64 _MASK, _GAMMA, _FIRST, _SECOND

cdef u64 _mix(u64 bits) noexcept

@cython.final
cdef class Rng:
    cdef public u64 state
    cpdef u64 bits(self) noexcept
    cpdef long long draw(self) noexcept
    cpdef int below(self, unsigned int count) noexcept
    @cython.locals(state=u64, bits=u64, i=Py_ssize_t)
    cpdef void fill(self, unsigned int[::1] draws) noexcept
