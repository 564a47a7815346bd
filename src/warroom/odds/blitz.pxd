cimport cython

ctypedef Py_ssize_t n_t

cdef double _SURE, _WIN_POWER, _TAIL, _OUTCOME_POWER
cdef object _CERTAIN

@cython.locals(raised=double, rest=double)
cdef double _sharpened(double win) noexcept

cpdef double blitz_win(double win) noexcept

@cython.locals(total=double, i=n_t)
cdef double _total(double[::1] chances) noexcept

@cython.locals(kept=dict, count=n_t, i=n_t, at=n_t, scale=double, after=double, inner=double)
cdef dict _reshaped(n_t low, double[::1] chances, bint wins, double before, double share, double total)

@cython.locals(fair=double, sharp=double, win=double)
cpdef tuple blitz_battle(steps, n_t attackers, n_t defenders, double cutoff)
