cimport cython

from warroom.dice._rng cimport Rng
from warroom.odds._steps cimport Steps
from warroom.plan.attack._ledger cimport Ledger
from warroom.plan.attack._rolls cimport BlitzEnds, RollTable

cdef int _WEARING_DICE, _LEAST_AFTER_BLITZ

@cython.final
cdef class Battlefield(Ledger):
    cdef readonly int grounds, lost, trades, least, start_card_state
    cdef long long draw
    cdef readonly bint forbids, move_in_dice, slider, balanced
    cdef int[::1] ground, start_own, start_armies, start_stack, start_uses, stack, uses
    cdef list rolls

    @cython.locals(c=int)
    cpdef void lay_out(self, int[::1] placed) noexcept
    cpdef reset(self, int[::1] placed)
    @cython.locals(c=int)
    cpdef load(self, own, armies, stack, uses)
    @cython.locals(rolls=RollTable)
    cdef RollTable rolls_for(self, int source, int target)
    @cython.locals(spare=int)
    cpdef int most_dice(self, int source, int target) except -1
    cpdef bint allows(self, int source, int target, int dice) except -1
    cdef int wear(self, int target, int dice) noexcept
    cdef int least_after_blitz(self, int armies) noexcept
    @cython.locals(keep=int, safe=bint)
    cpdef bint is_blitz(self, int source, int target, int dice) except -1
    cdef bint can_fight(self, int source, int target, int most, int stop_at, int down_to) except -1
    @cython.locals(rolls=RollTable, steps=Steps, ends=BlitzEnds, blitz=bint, behind=int, armies=int, d=int, dice=int, i=int)
    cpdef int fight(self, int source, int target, int most, int stop_at, int down_to, Rng rng) except -1
    @cython.locals(rolls=RollTable, steps=Steps, i=int, _=int)
    cpdef roll(self, int source, int target, int dice, Rng rng, int luck)
    cpdef take(self, int source, int target)
    @cython.locals(spare=int)
    cpdef int moving(self, int source, int target, int armies, int least) noexcept
    cpdef move(self, int source, int target, int armies)
    @cython.locals(c=int)
    cpdef reinforce(self, int[::1] posted)
    cpdef march(self, int source, int target, int armies)
    @cython.locals(due_trades=list, c=int)
    cdef _trade_if_due(self)
