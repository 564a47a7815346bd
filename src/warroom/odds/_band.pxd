cimport cython

from warroom.arrays cimport float_array
from warroom.odds._steps cimport Steps

ctypedef Py_ssize_t n_t

cdef object _ONE
cdef n_t _WORTH_JUMPING, _WORTH_REPORTING

@cython.locals(i=n_t)
cdef void _add(double[::1] into, n_t at, double[::1] row, n_t start, n_t count, double times) noexcept

@cython.locals(values="double[::1]", start=n_t, end=n_t)
cpdef tuple trim(n_t low, chances, double cutoff)

@cython.locals(left="double[::1]", right="double[::1]", into="double[::1]", squaring=bint, count=n_t, i=n_t)
cpdef convolve(first, second)

@cython.locals(low=n_t, bit=n_t, values="double[::1]", total=double, i=n_t)
cdef tuple _power(Steps steps, n_t rolls, double cutoff)

@cython.locals(low=n_t, high=n_t, rolls=n_t, spare=double, bound=double)
cdef n_t _safe_rolls(n_t room, double mean, Steps steps, double surprise) noexcept

@cython.final
cdef class _Fight:
    cdef Steps steps
    cdef object memory
    cdef double[::1] cells
    cdef double cutoff
    cdef n_t floor, full_a, full_d, size_a, size_d, by_d, band, spare

    cdef inline void drop(self, n_t a, n_t d, double chance) noexcept

    @cython.locals(pairs=n_t, start=n_t, count=n_t, spare=n_t, killed=n_t, i=n_t,
                   none=double, one=double, two=double)
    cdef void roll_band(self, double[::1] cells, n_t low, n_t high) noexcept

    @cython.locals(cells="double[::1]", pairs=n_t, band=n_t, low=n_t, high=n_t, work=n_t)
    cdef void sweep(self, double[::1] start, n_t i, n_t diagonal, n_t low_d, double[::1] jump)

    @cython.locals(steps=Steps, kind=int, i=n_t)
    cdef inline void roll_edge(self, n_t a, n_t d, double chance) noexcept

    @cython.locals(cells="double[::1]", a=n_t, d=n_t, strip=n_t)
    cdef void finish_edges(self) noexcept

    @cython.locals(low=n_t)
    cdef tuple strip(self, n_t at, n_t size)

@cython.locals(starts="double[::1]", spread="double[::1]", count=n_t, pairs=n_t, top_a=n_t, top_d=n_t, rolls=n_t,
               room_a=n_t, fewest=n_t, diagonal=n_t, i=n_t, surprise=double, state=_Fight)
cpdef tuple fight(Steps steps, n_t floor, n_t low_a, start, n_t defenders, double cutoff)
