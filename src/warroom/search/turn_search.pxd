cimport cython

from warroom.arrays cimport float_array, int_array
from warroom.evaluate cimport curves
from warroom.evaluate.goal cimport GoalPrice
from warroom.search.routes cimport Router
from warroom.evaluate.average_position cimport AveragePosition
from warroom.search.turns cimport TurnSimulator, CandidateTurn
from warroom.game.pilot cimport Board, State

cdef int _STAY, _LONGEST
cdef double _MOST_ARMIES, _OWN_CONTINENT, _PER_GUARD, _STRONG_GUARD, _TO_SPARE, _LUCK
cdef double _CONTINENT_LUCK, _KILL_IN_REACH, _GOAL_IN_REACH, _SURE_ENOUGH, _FIRST_GARRISON_PARTS
cdef double _LOTS, _PLANNER_GAIN
cdef int _STEPS_REINFORCED

cdef double _hope(CandidateTurn turn) noexcept

@cython.final
cdef class TurnSearch:
    cdef Board board
    cdef readonly GoalPrice goal
    cdef readonly TurnSimulator simulator
    cdef Router router
    cdef readonly list best
    cdef readonly CandidateTurn hunt
    cdef readonly double hoped
    cdef CandidateTurn trying, base, champion
    cdef int[::1] fronts, prizes
    cdef double[::1] merit
    cdef int front_count, most_fronts, variants, refined

    @cython.locals(turn=CandidateTurn)
    cpdef CandidateTurn search(self, State state, bint trade)
    cdef void _list_fronts(self, AveragePosition start) noexcept
    @cython.locals(stack=int, t=int, is_larger=bint)
    cdef void _list_teammates_stacks(self, AveragePosition start) noexcept
    @cython.locals(rival=CandidateTurn, kept=CandidateTurn)
    cdef double _offer(self, CandidateTurn turn) except -2
    cdef _no_conquest(self)
    cdef _single_conquests(self, AveragePosition start)
    cdef bint _may_win(self, double force, AveragePosition position, int target) noexcept
    @cython.locals(paying=bint)
    cdef _prizes(self, CandidateTurn base)
    @cython.locals(breaking=bint, inside=bint)
    cdef _go_for(self, CandidateTurn base, int prize)
    cdef _go_for_goal(self, CandidateTurn base)
    cdef _lengthen(self, CandidateTurn turn)
    cdef _chain(self, CandidateTurn turn)
    cdef bint _improves(self, CandidateTurn turn) except -1
    cdef _refine(self, CandidateTurn turn)
    cdef _spread(self, CandidateTurn turn)
