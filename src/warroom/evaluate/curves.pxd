cimport cython

cdef int truncate(double x) noexcept
@cython.locals(guess=double)
cdef double root(double x) noexcept
@cython.locals(y=double)
cdef double exp(double x) noexcept
cdef double logistic(double x) noexcept
cdef double upper_hand(double ours, double theirs) noexcept
cdef double relative_gap(double ours, double theirs) noexcept
