cimport cython

from warroom.arrays cimport int_array
from warroom.evaluate.average_position cimport AveragePosition
from warroom.evaluate.threats cimport Threats
from warroom.game.pilot cimport Board, Needs

cdef double _FAR, _MARCH
cdef int DESTROY_TARGET, HOLD_CAPITALS, HOLD_CONTINENTS, HOLD_SHARE

@cython.final
cdef class GoalPrice:
    cdef Board board
    cdef int[::1] wanted
    cdef Needs needs
    cdef public bint ignored
    cdef double cost, force
    cdef int short_by, each

    @cython.locals(way=int, last_way=int, knows_mission=bint)
    cdef bint price(self, AveragePosition position, Threats threats, int seat) noexcept
    cdef bint _offer(self, AveragePosition position, double cost, double force) noexcept
    @cython.locals(held=int, thin=int, force=double, cost=double)
    cdef void _land(self, AveragePosition position, Threats threats, int seat) noexcept
    cdef void _target(self, AveragePosition position, Threats threats, int seat) noexcept
    @cython.locals(to_take=bint, cost=double)
    cdef void _capitals(self, AveragePosition position, Threats threats, int seat) noexcept
    cdef void _continents(self, AveragePosition position, Threats threats, int seat) noexcept
    @cython.locals(wanted=int, beside=int)
    cdef bint _is_next_door(self, Threats threats, int seat) noexcept
