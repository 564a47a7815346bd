cimport cython

ctypedef Py_ssize_t n_t

cdef double _SMALL, _EQUAL
cdef int _NOTHING

cdef int _common_scale(int low, int high) noexcept

@cython.final
cdef class ScaledChances:
    cdef double[::1] value
    cdef int[::1] scale

    @cython.locals(sign=int)
    cdef inline void put(self, n_t at, double value, int scale) noexcept
    @cython.locals(own=int, finer=int, value=double)
    cpdef double on_scale(self, n_t at, int scale) noexcept
    @cython.locals(own=int)
    cpdef double win(self, n_t at) noexcept

@cython.final
cdef class FlatTree:
    cdef object tree
    cdef dict kinds
    cdef bytearray picked
    cdef n_t ends, throws, choices
    cdef unsigned short kind
    cdef int[::1] lost, killed, drop, usual, other, first, term
    cdef long long[::1] at
    cdef double[::1] side, chance, worth
    cdef unsigned char[::1] picks

    @cython.locals(low=int, high=int, scale=int, i=n_t, at=n_t)
    cdef inline int look_ahead(self, ScaledChances states, n_t d) noexcept
    @cython.locals(total=double, i=n_t)
    cdef inline double mean(self, n_t which) noexcept
    @cython.locals(i=n_t, at=n_t, changed=bint, pick=bint, usual=double, other=double)
    cdef inline bint choose(self, double sign) noexcept

@cython.final
cdef class Solver:
    cdef readonly object layers
    cdef readonly list policies
    cdef readonly ScaledChances states, entries
    cdef readonly unsigned short[::1] grid
    cdef readonly long long[::1] starts
    cdef list trees
    cdef long long[::1] fewest, missiles
    cdef n_t count, floor, top_a, width, kept_rows, most_attack, most_defence

    cpdef n_t row(self, n_t layer, n_t a) noexcept
    @cython.locals(states=ScaledChances, rows=n_t, blank=n_t, used=n_t, a=n_t, layer=n_t, row=n_t,
                   at=n_t, low=n_t, d=n_t)
    cpdef solve(self, ScaledChances prizes, n_t leave, double[::1] table)
    @cython.locals(states=ScaledChances, tree=FlatTree, row=n_t, at=n_t, d=n_t, i=n_t, start=n_t,
                   scale=int)
    cdef solve_run(self, n_t layer, n_t a, n_t low, n_t end)
    cdef name_kind(self, FlatTree tree)
