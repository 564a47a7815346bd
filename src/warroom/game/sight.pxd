cimport cython

from warroom.game.engine.state cimport State

cdef int CAPITAL

@cython.final
cdef class Sight:
    cdef readonly int viewer
    cdef int friends
    cdef bint secret_capitals

    cpdef bint is_friend(self, int seat) noexcept
    cpdef bint sees_cards(self, int owner) noexcept
    cpdef bint sees_mission(self, int owner) noexcept
    cpdef bint sees_capital(self, int owner, int phase) noexcept
    @cython.locals(owner=int)
    cdef hide(self, State copy)
    cpdef sample_into(self, State copy, State state, seed)
