cimport cython

cdef int whole(double x) noexcept
@cython.locals(guess=double)
cdef double root(double x) noexcept
@cython.locals(y=double)
cdef double exp(double x) noexcept
cdef double logistic(double x) noexcept
cdef double edge(double ours, double theirs) noexcept
cdef double lead(double ours, double theirs) noexcept
