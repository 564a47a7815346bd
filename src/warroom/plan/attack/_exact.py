"""The best play over every roll, number of dice and move-in, along a given set of borders.

It is a memoised search of states. Two things keep their number down. Armies that can no longer
reach a goal drop out of the state. And what is left often falls into parts that share no stack and
no border, whose chances multiply. An area is a set of enemy cells, as bits.
"""

from array import array
from collections.abc import Sequence

from warroom.dice._rng import Rng
from warroom.errors import TooMuchWorkError
from warroom.pace import spend
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack._memo import Memo
from warroom.plan.attack._policy import Policy

MOST_CELLS = 62
_MASK = 0xFFFFFFFFFFFFFFFF
_ONE = 1
_TIE = 1e-13


class Exact(Policy):
    """Each method that returns a chance also sets `lost`: the mean of armies lost, with 0 for a
    failure. Between equal chances, the play that loses fewer is taken.

    A state's key adds up a code for each cell, times that cell's weight. Where the weights can be
    place values, no two states share a key, and `sure` is true. Otherwise they are random, and two
    of a million states share a key about once in 30 million searches.
    """

    def __init__(self, field: Battlefield, ways: Sequence[Sequence[int]], allowed: int) -> None:
        Policy.__init__(self, field)
        problem = field.problem
        self.ways = array("Q", [sum([1 << target for target in row]) for row in ways])
        self.goals = sum([1 << c for c, goal in enumerate(problem.goal) if goal])
        self.span = max([a for a, own in zip(problem.armies, problem.own, strict=True) if own])
        self.span += problem.place
        self.enemy_code = self.span * len(problem.tables)
        weights, weight = [], 1
        for armies, own in zip(problem.armies, problem.own, strict=True):
            weights.append(weight)
            weight *= self.enemy_code + 1 + (0 if own else armies)
        self.sure = weight <= 2**64
        rng = Rng(0)
        self.weight = array("Q", weights if self.sure else [rng.bits() | 1 for _ in weights])
        self.memo = Memo()
        self.work = 0
        self.allowed = allowed
        self.own = 0
        self.lost = 0.0
        self.moved = 0

    # Areas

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
        reach, before, spare, goals = 0, 0, 0, 0
        for c in range(self.field.size):
            goals += ((area & self.goals) >> c) & 1
            if self._strikes(c, area):
                reach |= self.ways[c] & area
                spare += self.field.armies[c] - 1
        if self.field.any_one:
            return not spare
        while reach != before and reach != area:
            before = reach
            for c in range(self.field.size):
                if (reach >> c) & 1:
                    reach |= self.ways[c] & area
        return spare < goals or area & self.goals & ~reach != 0

    # Keys

    def _own_key(self, c: int) -> int:
        armies = self.field.armies[c]
        code = armies - 1 + self.span * self.field.stack[c] if armies > 1 else 0
        return (self.weight[c] * code) & _MASK

    def _key(self, area: int) -> int:
        key = 0
        for c in range(self.field.size):
            if (area >> c) & 1:
                key += (self.weight[c] * (self.enemy_code + self.field.armies[c])) & _MASK
            elif self._strikes(c, area):
                key += self._own_key(c)
        return key & _MASK

    # Chances

    def _join(self, chance: float, lost: float, other: float) -> float:
        """The chance of two parts together. `self.lost` comes in as the other's."""
        if self.field.any_one:
            self.lost = lost + self.lost * (1.0 - chance)
            return chance + other * (1.0 - chance)
        self.lost = lost * other + self.lost * chance
        return chance * other

    def _nothing(self) -> float:
        self.lost = 0.0
        return 0.0 if self.field.any_one else 1.0

    def _parts(self, area: int) -> float:
        chance = self._nothing()
        while area and (chance or self.field.any_one):
            part = self._part(area & ~(area - 1), area)
            area &= ~part
            lost = self.lost
            other = self._value(part, self._key(part))
            chance = self._join(chance, lost, other)
        return chance

    def _value(self, area: int, key: int) -> float:
        if not area:
            return self._nothing()
        self.work += 1
        slot = self.memo.slot(key)
        if self.memo.keys[slot]:
            self.lost = self.memo.values[2 * slot + 1]
            return self.memo.values[2 * slot]
        self.work += 8 + self.field.size // 2
        if self.work > self.allowed:
            raise TooMuchWorkError
        if self.memo.count & 0xFFFF == 0xFFFF:
            spend(0)
        chance = self._best_attack(area, key)
        self.memo.put(key, chance, self.lost)
        return chance

    def _better(self, chance: float, lost: float, best: float, least_lost: float) -> bool:
        if chance > best * (1.0 + _TIE):
            return True
        return chance >= best * (1.0 - _TIE) and lost < least_lost * (1.0 - 1e-9)

    def _best_attack(self, area: int, key: int) -> float:
        """The chance of the best attack, whose `source`, `target` and `dice` it sets."""
        best, least_lost, source, target, dice = 0.0, 0.0, 0, 0, 0
        for s in range(0 if self._hopeless(area) else self.field.size):
            if not self._strikes(s, area):
                continue
            for at in range(self.field.first[s], self.field.first[s + 1]):
                t = self.field.targets[at]
                if ((self.ways[s] & area) >> t) & 1:
                    chance = self._best_roll(s, t, area, key)
                    if self._better(chance, self.lost, best, least_lost):
                        best, least_lost, source, target, dice = chance, self.lost, s, t, self.dice
        self.lost, self.source, self.target, self.dice = least_lost, source, target, dice
        return best

    def _best_roll(self, s: int, t: int, area: int, key: int) -> float:
        """The chance of attacking `t` from `s` with the best number of `dice`, which it sets."""
        field = self.field
        rolls = field.rolls_for(s, t)
        a, d = field.armies[s] - 1, field.armies[t]
        rest = (key - self._own_key(s)) & _MASK
        best, least_lost, best_dice = 0.0, 0.0, 0
        won, won_lost, tried = 0.0, 0.0, a + 1
        for dice in range(min(a, rolls.attack_dice), 0, -1):
            steps = rolls.find(a, d, dice)
            kind = rolls.kind
            least = dice if field.move_in_dice else 1
            chance = lost = 0.0
            for i in range(steps.first[kind], steps.first[kind + 1]):
                loses, kills = steps.attacker_loses[i], steps.defender_loses[i]
                if kills < d:
                    field.armies[s], field.armies[t] = a + 1 - loses, d - kills
                    after = (rest + self._own_key(s) - self.weight[t] * kills) & _MASK
                    ahead = self._value(area, after)
                    field.armies[s], field.armies[t] = a + 1, d
                else:  # a roll that conquers costs nothing, and fewer dice only add choices
                    if least < tried:
                        ahead = self._conquest(s, t, area, least, tried - 1)
                        tried = least
                        if self._better(ahead, self.lost, won, won_lost):
                            won, won_lost = ahead, self.lost
                    ahead, self.lost = won, won_lost
                chance += steps.chance[i] * ahead
                lost += steps.chance[i] * (self.lost + loses * ahead)
            if self._better(chance, lost, best, least_lost):
                best, least_lost, best_dice = chance, lost, dice
        self.lost, self.dice = least_lost, best_dice
        return best

    def _conquest(self, s: int, t: int, area: int, least: int, most: int) -> float:
        """The best of moving from `least` to `most` into `t`. Also sets `moved`."""
        field = self.field
        area &= ~(_ONE << t)
        if not area & self.goals or (field.any_one and field.goal[t]):
            self.lost, self.moved = 0.0, most
            return 1.0
        armies, defenders, stack, own = field.armies[s], field.armies[t], field.stack[t], self.own
        field.stack[t] = field.stack[s]
        self.own |= _ONE << t
        chance = self._best_split(s, t, self._useful(area), armies, least, most)
        field.armies[s], field.armies[t], field.stack[t], self.own = armies, defenders, stack, own
        return chance

    def _best_split(self, s: int, t: int, area: int, armies: int, least: int, most: int) -> float:
        field = self.field
        field.armies[s] = field.armies[t] = 2
        behind = self._part(self.ways[s] & area, area)
        ahead = behind if self.ways[t] & behind else self._part(self.ways[t] & area, area)
        field.armies[s] = field.armies[t] = 1
        behind_key = self._key(behind) if behind else 0
        ahead_key = self._key(ahead) if ahead and ahead != behind else 0
        self.work += 4 + field.size // 2
        if not ahead and behind:
            most = least
        elif not behind:
            least = most
        best, least_lost, moved = 0.0, 0.0, most
        for k in range(most, least - 1, -1):
            field.armies[s], field.armies[t] = armies - k, k
            if ahead == behind:
                key = (behind_key + self._own_key(s) + self._own_key(t)) & _MASK
                chance = self._value(behind, key)
            else:
                chance = self._value(behind, (behind_key + self._own_key(s)) & _MASK)
                lost = self.lost
                other = self._value(ahead, (ahead_key + self._own_key(t)) & _MASK)
                chance = self._join(chance, lost, other)
            if self._better(chance, self.lost, best, least_lost):
                best, least_lost, moved = chance, self.lost, k
        other = self._parts(area & ~behind & ~ahead)
        self.moved = moved
        return self._join(best, least_lost, other)

    # The policy

    def _look(self) -> int:
        """Read the field's owners, and return the area still to play for."""
        self.own = area = 0
        for c in range(self.field.size):
            if self.field.own[c]:
                self.own |= _ONE << c
            else:
                area |= _ONE << c
        return self._useful(area)

    def covers(self) -> bool:
        field = self.field
        for c in range(field.size):
            if field.armies[c] > (self.span if field.own[c] else field.start_armies[c]):
                return False
        return Policy.covers(self)

    def chance(self) -> float:
        """The chance of reaching the goal from the field's state."""
        if not self.field.wanted:
            self.lost = 0.0
            return 1.0
        return min(self._parts(self._look()), 1.0)

    def choose(self) -> bool:
        if not self.field.wanted or not self.chance():
            return False
        area = self._look()
        while True:
            part = self._part(area & ~(area - 1), area)
            if self._best_attack(part, self._key(part)):
                return True
            area &= ~part

    def move_in(self, source: int, target: int, least: int) -> int:
        armies = self.field.armies[source]
        if not self.field.wanted:
            return armies - 1
        self._best_split(source, target, self._look(), armies, least, armies - 1)
        self.field.armies[source], self.field.armies[target] = armies, 0
        return self.moved
