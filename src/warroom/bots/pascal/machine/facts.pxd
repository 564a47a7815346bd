cimport cython

from warroom.bots.pascal.host cimport Host

cdef Py_ssize_t _SPAN, _SEATS, _CONTINENTS, _OWNER, _ARMIES, _IS_MINE, _IS_FRONT, _FRONTS, _HOLDER
cdef Py_ssize_t _ACTIVE, _ALIVE, _ARMIES_OF, _LANDS_OF, _CONQUEST, _PLAYERS, _LIVING, _ME, _FIXED_VALUES

@cython.locals(table=int, n=int, t=int, c=int, border=int, bordering=int, member=int, entry=int, outside=int)
cpdef write_map(Host host, long long[::1] cells)
@cython.locals(t=int, c=int, p=int, fronts=int, is_mine=bint)
cpdef void write_owners(Host host, long long[::1] cells) noexcept
@cython.locals(t=int, p=int, living=int, is_alive=bint)
cpdef void write_armies(Host host, long long[::1] cells) noexcept
