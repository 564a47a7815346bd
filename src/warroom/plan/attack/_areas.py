"""The states of the exact search: the land still to play for, its parts, and their keys.

Two things keep the number of states down. Armies that can no longer reach a goal drop out of the
state. And what is left often falls into parts that share no stack and no border, whose chances
multiply. An area is a set of enemy cells, as bits.
"""

from array import array
from collections.abc import Sequence

from warroom.dice._rng import Rng
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack._policy import Policy
from warroom.plan.attack.aims import is_plain

_MASK = 0xFFFFFFFFFFFFFFFF
_ONE = 1


class Areas(Policy):
    """The goal is `plain` if it is to take all of `goals`, or `any_one`. While it is not, or while
    cards matter, the state is `tangled`: nothing drops out, and the `reserve` is part of it.

    A state's key adds up a code for each cell, times that cell's weight. Where the weights can be
    place values, no two states share a key, and `sure` is true. Otherwise they are random, and two
    of a million states share a key about once in 30 million searches.
    """

    def __init__(self, field: Battlefield, ways: Sequence[Sequence[int]]) -> None:
        Policy.__init__(self, field)
        problem, aims = field.problem, field.problem.aims
        self.ways = array("Q", [sum([1 << target for target in row]) for row in ways])
        self.plain = not aims or (len(aims) == 1 and is_plain(aims[0]))
        goals = [c for c, goal in enumerate(problem.goal) if goal]
        self.any_one = problem.any_one
        if aims and self.plain:
            goals, self.any_one = list(aims[0][0].among), aims[0][0].need == 1
        self.goals = sum([1 << c for c in goals])
        self.each = array("i", [1]) * self.field.size
        for among, _, armies in [quota for aim in aims for quota in aim]:
            for c in among:
                self.each[c] = max(self.each[c], armies)
        stacks = [a for a, own in zip(problem.armies, problem.own, strict=True) if own]
        self.span = max(stacks, default=1) + problem.place + problem.gain
        self.enemy_code = self.span * len(problem.tables)
        weights, weight = [], 1
        for armies, own, uses in zip(problem.armies, problem.own, problem.uses, strict=True):
            weights.append(weight)
            weight *= self.enemy_code + (1 if own else (armies + 1) * (uses + 1))
        weights.append(weight)  # for the reserve
        self.sure = (
            weight * (1 if self.plain and not problem.card_states else problem.gain + 2) <= 2**64
        )
        rng = Rng(0)
        self.weight = array("Q", [w % 2**64 if self.sure else rng.bits() | 1 for w in weights])
        self.own = self.reserve = 0
        self.tangled = False

    def _useful(self, area: int) -> int:
        """The cells of an area from which a goal in it can be reached."""
        useful, before = area & self.goals, 0
        while useful != before:
            before = useful
            self.work += self.field.size // 4
            for c in range(self.field.size):
                if self.ways[c] & useful:
                    useful |= area & (_ONE << c)
        return useful

    def _strikes(self, c: int, area: int) -> bool:
        return (self.own >> c) & 1 == 1 and self.field.armies[c] > 1 and self.ways[c] & area != 0

    def _part(self, part: int, area: int) -> int:
        """All of an area that is tied to `part` by a border or a stack."""
        before = 0
        while part != before and part != area:
            before = part
            self.work += self.field.size // 3
            for c in range(self.field.size):
                bit = _ONE << c
                if part & bit or (area & bit and self.ways[c] & part) or self._strikes(c, part):
                    part |= (self.ways[c] | bit) & area
        return part

    def _hopeless(self, area: int) -> bool:
        if self.tangled:
            return not self.field.card_state and self.field.shortfall(True) > 0
        reach, before, spare, goals = 0, 0, 0, 0
        for c in range(self.field.size):
            goals += ((area & self.goals) >> c) & 1
            if self._strikes(c, area):
                reach |= self.ways[c] & area
                spare += self.field.armies[c] - 1
        if self.any_one:
            return not spare
        while reach != before and reach != area:
            before = reach
            for c in range(self.field.size):
                if (reach >> c) & 1:
                    reach |= self.ways[c] & area
        return spare < goals or area & self.goals & ~reach != 0

    def _own_key(self, c: int) -> int:
        armies = self.field.armies[c]
        code = armies - 1 + self.span * self.field.stack[c] if armies > 1 or self.tangled else 0
        return (self.weight[c] * code) & _MASK

    def _use_weight(self, c: int) -> int:
        """What each use left of the cell's fortification adds to a key."""
        return (self.weight[c] * (self.field.start_armies[c] + 1)) & _MASK

    def _key(self, area: int) -> int:
        field = self.field
        key = (self.weight[field.size] * (self.reserve + 1)) & _MASK if self.tangled else 0
        for c in range(field.size):
            if (area >> c) & 1:
                key += (self.weight[c] * (self.enemy_code + field.armies[c])) & _MASK
                key += (self._use_weight(c) * field.uses[c]) & _MASK
            elif not self.tangled:
                key += self._own_key(c) if self._strikes(c, area) else 0
            elif self.ways[c] & area:
                key += self._own_key(c)
            else:
                key += (self.weight[c] * (min(field.armies[c], self.each[c]) - 1)) & _MASK
        return key & _MASK
