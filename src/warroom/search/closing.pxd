cimport cython

from warroom.evaluate.network cimport NetworkEvaluator
from warroom.evaluate.average_position cimport AveragePosition
from warroom.game.pilot cimport State

cpdef double load(AveragePosition position, NetworkEvaluator evaluator, State state) except -1
cpdef double after(AveragePosition position, NetworkEvaluator evaluator, int source, int target, double armies) noexcept
@cython.locals(more="long long")
cpdef best_move_in(AveragePosition position, NetworkEvaluator evaluator, State state)
@cython.locals(t=int, source=int, target=int)
cpdef tuple best_fortify(AveragePosition position, NetworkEvaluator evaluator, State state, int stacks)
cpdef int best_base(AveragePosition position, NetworkEvaluator evaluator, State state) except -2
cpdef double idle_armies(AveragePosition position) noexcept
