cimport cython

from warroom.evaluate.network cimport Judge
from warroom.evaluate.sketch cimport Sketch
from warroom.game.pilot cimport State

cpdef double load(Sketch sketch, Judge judge, State state) except -1
cpdef double after(Sketch sketch, Judge judge, int source, int target, double armies) noexcept
@cython.locals(more="long long")
cpdef best_move_in(Sketch sketch, Judge judge, State state)
@cython.locals(t=int, source=int, target=int)
cpdef tuple best_fortify(Sketch sketch, Judge judge, State state, int stacks)
cpdef int best_base(Sketch sketch, Judge judge, State state) except -2
cpdef double idle_armies(Sketch sketch) noexcept
