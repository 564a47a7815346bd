cimport cython

from warroom.evaluate.evaluator cimport Evaluator, checked_value
from warroom.evaluate.average_position cimport AveragePosition
from warroom.game.pilot cimport State

cpdef double load(AveragePosition position, Evaluator evaluator, State state) except -1
cpdef double after(AveragePosition position, Evaluator evaluator, int source, int target, double armies) except -1
@cython.locals(more="long long")
cpdef best_move_in(AveragePosition position, Evaluator evaluator, State state)
@cython.locals(t=int, source=int, target=int)
cpdef tuple best_fortify(AveragePosition position, Evaluator evaluator, State state, int stacks, posts=*)
cpdef int best_base(AveragePosition position, Evaluator evaluator, State state) except -2
cpdef double idle_armies(AveragePosition position) noexcept
