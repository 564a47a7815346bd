cimport cython

from warroom.arrays cimport float_array, int_array
from warroom.evaluate.average_position cimport AveragePosition
from warroom.evaluate.threats cimport Threats
from warroom.game.pilot cimport Board

cdef int _WIDTH, _UNKNOWN
cdef int _FEW_ARMIES, _MANY_ARMIES, _FRONT, _HOSTILE, _NEIGHBOURS, _RIVALS, _OVER_STRONGEST
cdef int _OVER_WEAKEST, _OVER_ALL, _SUPPORT, _MARCHED_ON, _DOOR, _CONTINENT_SHARE
cdef int _CONTINENT_BONUS, _INTRUDER, _BESIDE_BONUS
cdef double _GARRISON, _STACK, _USUAL_NEIGHBOURS, _FAR

@cython.final
cdef class TerritoryFeatures:
    cdef Board board
    cdef readonly double[::1] rows
    cdef double[::1] armies, far, toll
    cdef int[::1] owner, is_stale, stale, held
    cdef readonly int changed

    cdef void update(self, AveragePosition position, Threats threats) noexcept
    cdef inline void _mark_around(self, int t) noexcept
    @cython.locals(row=int, bonus_moves=bint)
    cdef void _change_hands(self, int t, int owner) noexcept
    cdef inline double _bonus_of(self, int continent, int owner) noexcept
    @cython.locals(row=Py_ssize_t, at=Py_ssize_t, most=int)
    cdef void _describe(self, AveragePosition position, Threats threats, int t) noexcept
    @cython.locals(row=Py_ssize_t, enemies=int, rivals=int, seen=int, neighbours=int, is_door=bint)
    cdef void _describe_borders(self, AveragePosition position, int t) noexcept
