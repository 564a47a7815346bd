cimport cython

ctypedef Py_ssize_t n_t

cdef double _SMALL, _EQUAL
cdef int _NOTHING
cdef n_t _ROWS

@cython.final
cdef class DiceOptions:
    cdef n_t count, hands, options
    cdef unsigned short kind
    cdef int[::1] attacker_loses, defender_loses, first, ends
    cdef double[::1] seen, chance, mixed
    cdef unsigned char[::1] picks

    @cython.locals(changed=bint, hand=n_t, best=n_t, dice=n_t, reply=n_t, i=n_t, least=double, value=double)
    cdef bint pick(self, double[::1] values, double sign) noexcept

    @cython.locals(hand=n_t, reply=n_t, i=n_t)
    cdef void mix(self) noexcept

@cython.final
cdef class _Chances:
    cdef n_t width
    cdef double[::1] value, ahead
    cdef int[::1] depth
    cdef int ahead_depth

    @cython.locals(at=n_t)
    cdef void put(self, n_t a, n_t d, double value, int depth) noexcept

    @cython.locals(depth=int, deeper=int, i=n_t, row=n_t, at=n_t, total=double)
    cdef double look_ahead(self, DiceOptions choice, n_t a, n_t d) noexcept

    @cython.locals(i=n_t, total=double)
    cdef void settle(self, DiceOptions choice, n_t a, n_t d) noexcept

@cython.locals(width=n_t, grid="unsigned short[::1]", wins=_Chances, holds=_Chances, most_attack=n_t,
               most_defence=n_t, a=n_t, d=n_t, attack_dice=n_t, defence_dice=n_t, row=list, choice=DiceOptions,
               changed=bint)
cpdef tuple solve(list choices, n_t floor, n_t top_a, n_t top_d)
