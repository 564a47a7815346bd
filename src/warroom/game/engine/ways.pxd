cimport cython

from warroom.arrays cimport int_array
from warroom.game.engine.land cimport Holdings
from warroom.game.sides cimport Sides

cdef int DESTROY_TARGET, HOLD_CAPITALS, HOLD_CONTINENTS, HOLD_SHARE, HOLD_TERRITORIES

cdef class Ways:
    cdef object map, rules
    cdef Sides sides
    cdef int players, size, map_continents, share, capitals_needed
    cdef bint any_kill_counts
    cdef int[::1] capitals, killer, target, territories, armies_each, continents, named, fewest
    cdef readonly list missions
    cdef tuple arrays

    @cython.locals(seat=int)
    cdef clear(self)
    @cython.locals(place=int, named_land=int, is_named=bint, too_many=int)
    cpdef give(self, int seat, mission)
    cpdef set_capital(self, int seat, int t)

    @cython.final
    @cython.locals(target=int, hunting=bint)
    cdef int quota(self, int seat, int way, int playing) noexcept
    @cython.final
    cdef bint _is_hunting(self, int seat, int playing) noexcept
    cdef inline bint _is_friend(self, int seat, int owner) noexcept
    @cython.final
    cdef int garrison(self, int seat, int way) noexcept
    @cython.final
    cdef int places(self, int way) noexcept
    @cython.final
    cdef bint exists(self, int way, int place) noexcept
    @cython.final
    cdef bint is_required(self, int seat, int way, int place) noexcept

    @cython.final
    @cython.locals(held=int, place=int, garrison=int)
    cdef int held(self, int seat, int way, Holdings land, int playing) noexcept
    @cython.final
    @cython.locals(t=int)
    cdef bint _holds_capital(self, int seat, int place, Holdings land) noexcept
    @cython.final
    @cython.locals(lacking=int, place=int)
    cdef int _required_lacking(self, int seat, int way, Holdings land) noexcept
    @cython.final
    @cython.locals(short_by=int)
    cdef int lacking(self, int seat, int way, Holdings land, int playing) noexcept
    @cython.final
    cdef bint has_won(self, int seat, int way, Holdings land, int playing) noexcept
    @cython.final
    @cython.locals(target_is_out=bint)
    cdef bint has_met_mission(self, int seat, Holdings land, int playing) noexcept
    @cython.final
    @cython.locals(step=int, seat=int)
    cdef int mission_winner(self, int mover, Holdings land, int playing) noexcept
