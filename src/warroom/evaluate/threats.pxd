cimport cython

from warroom.arrays cimport float_array, int_array
from warroom.evaluate cimport curves
from warroom.evaluate.average_position cimport AveragePosition
from warroom.game.pilot cimport Board, State

cdef double _FAR
cdef double _OCCUPYING
cdef int _SAMPLE_ATTACKERS, _SAMPLE_DEFENDERS
cdef double _SAMPLE_DIVISOR, _SIDE_STACK_KEEPS, _SIDE_STACK_HELP, _DETOUR, _DEAREST_DOOR
cdef double _REINFORCEMENTS_AT_HAND, _DICE_SPREAD, _COST_ERROR

@cython.final
cdef class Threats:
    cdef Board board
    cdef int living
    cdef int[::1] facing, queue, marked, starts, order, stack_at, holder
    cdef double[::1] price, toll, near, far, standing, arriving, closed
    cdef double[::1] total, stack, bonus, income, coming, parts, closed_for, strongest
    cdef double[::1] whole, missing, entering, force, cost, longest, on_capital

    cdef price_battles(self, State state)
    cdef inline double toll_of(self, int t, double armies) noexcept
    cdef double share_held(self, AveragePosition position, int continent) noexcept
    cdef void survey(self, AveragePosition position, int first, double reserve) noexcept
    cdef void _close_shared_continents(self, AveragePosition position) noexcept
    @cython.locals(at=Py_ssize_t, t=Py_ssize_t, member=Py_ssize_t)
    cdef void _count_land(self, AveragePosition position) noexcept
    cdef void _count_income(self, AveragePosition position, double reserve) noexcept
    cdef void _side_stacks(self, AveragePosition position) noexcept
    @cython.locals(at=Py_ssize_t, t=Py_ssize_t, source=Py_ssize_t, done=Py_ssize_t, reached=Py_ssize_t)
    cdef void _follow(self, AveragePosition position, int start) noexcept
    @cython.locals(t=Py_ssize_t, size=Py_ssize_t, starts=Py_ssize_t, member=Py_ssize_t, entering=double)
    cdef void _march(self, AveragePosition position, int seat, bint begun) noexcept
    cdef void _drop_far_prey(self, AveragePosition position, int hunter) noexcept
    @cython.locals(at=Py_ssize_t, t=Py_ssize_t, other=Py_ssize_t, done=Py_ssize_t, reached=Py_ssize_t)
    cdef void _price_eliminations(self, AveragePosition position) noexcept
    cdef double kill_chance(self, int hunter, int prey) noexcept
