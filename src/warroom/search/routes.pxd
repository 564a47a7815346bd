cimport cython

from warroom.arrays cimport float_array, int_array
from warroom.evaluate cimport curves
from warroom.search.turns cimport TurnSimulator, CandidateTurn
from warroom.dice._rng cimport Rng
from warroom.game.pilot cimport Board

cdef int _STAY, _LONGEST
cdef double _FAR, _OCCUPYING
cdef double _MOST_ARMIES, _MARGIN, _COST_OF_PLACING, _COST_OF_LACKING, _SAME_STACK, _PER_ARMY
cdef double _LARGE_STACK, _PER_WANTED_NEIGHBOUR, _NOISE
cdef int _PASSES

@cython.final
cdef class Router:
    cdef Board board
    cdef TurnSimulator simulator
    cdef Rng rng
    cdef int[::1] wanted, home, passable
    cdef double[::1] way, toll, onward
    cdef double spare, noise
    cdef int source, target, at

    @cython.locals(stale=bint, stays=bint)
    cdef bint extend(self, CandidateTurn turn, int most, int leave, int variant) except -1
    cdef inline double _toll(self, int t) noexcept
    @cython.locals(least=double)
    cdef bint _choose_next_door(self) noexcept
    @cython.locals(count=Py_ssize_t, changed=bint)
    cdef void _find_ways(self) noexcept
    cdef inline void _set_way(self, int t, double way) noexcept
    @cython.locals(count=int)
    cdef int _beside(self, int t, int besides) noexcept
    @cython.locals(best=double, spare=double, merit=double, stack=double)
    cdef bint _choose(self) noexcept
    cdef bint _stays(self, int source, int target) noexcept
    @cython.locals(lacking=double, drawn=double)
    cdef _attack(self, CandidateTurn turn, int leave)
    cdef void _share_spare(self, CandidateTurn turn) noexcept
