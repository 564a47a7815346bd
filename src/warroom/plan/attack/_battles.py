"""The chance of a state, by the best roll, blitz and move-in. Each state is solved once."""

from array import array
from collections.abc import Sequence

from warroom.errors import TooMuchWorkError
from warroom.plan.attack._areas import Areas
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack._memo import Memo

_MASK = 0xFFFFFFFFFFFFFFFF
_ONE = 1
_TIE = 1e-13
_DEEPEST = 24
_HEAD = 6


class TooDeepError(Exception):
    """The search has to `catch_up`."""


class Battles(Areas):
    """Each method that returns a chance also sets `lost`: the mean of armies lost, with 0 for a
    failure. Between equal chances, the play that loses fewer is taken.

    A line of play is as long as the armies, but the call stack must stay small. So each state under
    way is noted on the `trail`. When that is full, its states are solved, the last one first.

    A `rough` search moves in all or as few as it may, unless the two ends go separate ways, and
    holds dice back only against a last defender.
    """

    def __init__(self, field: Battlefield, ways: Sequence[Sequence[int]], allowed: int) -> None:
        Areas.__init__(self, field, ways)
        self.memo = Memo()
        self.memos: dict[int, Memo] = {}
        self.allowed = allowed
        self.rough = False
        self.lost = 0.0
        self.moved = self.depth = self.area = self.key = 0
        self.width = _HEAD + self.field.size
        self.trail = array("Q", [0]) * ((_DEEPEST + 1) * self.width)

    # The trail

    def _note(self, area: int, key: int) -> None:
        field, at = self.field, self.depth * self.width
        self.trail[at], self.trail[at + 1], self.trail[at + 2] = area, key, self.own
        self.trail[at + 3], self.trail[at + 4] = field.card_state, self.reserve
        self.trail[at + 5] = self.tangled
        for c in range(field.size):
            cell = field.uses[c]
            self.trail[at + _HEAD + c] = (cell << 16 | field.stack[c]) << 32 | field.armies[c]

    def _return_to(self, notes: "array[int]", at: int) -> None:
        field = self.field
        self.area, self.key, self.own = notes[at], notes[at + 1], notes[at + 2]
        field.card_state, self.reserve = notes[at + 3], notes[at + 4]
        self.tangled = notes[at + 5] != 0
        for c in range(field.size):
            cell = notes[at + _HEAD + c]
            field.uses[c], field.stack[c] = cell >> 48, (cell >> 32) & 0xFFFF
            field.armies[c], field.own[c] = cell & 0xFFFFFFFF, (self.own >> c) & 1

    def catch_up(self) -> None:
        """Solve the states on the trail, last first, and then return to the first of them."""
        waiting = array("Q", bytes(self.trail[self.width :]))
        while len(waiting):
            self._return_to(waiting, len(waiting) - self.width)
            del waiting[len(waiting) - self.width :]
            self.depth = 0
            try:
                self._value(self.area, self.key)
            except TooDeepError:
                self.work += 2_000
                waiting.frombytes(bytes(self.trail[self.width :]))
        self._return_to(self.trail, 0)

    # Chances

    def _join(self, chance: float, lost: float, other: float) -> float:
        """The chance of winning two parts. On entry, `self.lost` has the other part's losses."""
        if self.any_one:
            self.lost = lost + self.lost * (1.0 - chance)
            return chance + other * (1.0 - chance)
        self.lost = lost * other + self.lost * chance
        return chance * other

    def _nothing(self) -> float:
        self.lost = 0.0
        return 0.0 if self.any_one else 1.0

    def _parts(self, area: int) -> float:
        chance = self._nothing()
        while area and (chance or self.any_one):
            part = self._part(area & ~(area - 1), area)
            area &= ~part
            lost = self.lost
            other = self._value(part, self._key(part))
            chance = self._join(chance, lost, other)
        return chance

    def _memo_for(self, source: int) -> Memo:
        """The table of results for the present cards.

        It holds the move-ins from `source`, or whole states if `source` is -1.
        """
        number = ((self.field.card_state + 1) * self.tangled << 6) + source + 1
        memo = self.memos.get(number)
        if memo is None:
            self.work += 200
            memo = self.memos[number] = Memo()
        return memo

    def _value(self, area: int, key: int) -> float:
        if not area and not self.tangled:
            return self._nothing()
        self.work += 1
        memo = self._memo_for(-1) if self.tangled else self.memo
        slot = memo.slot(key)
        if memo.keys[slot]:
            self.lost = memo.values[2 * slot + 1]
            return memo.values[2 * slot]
        self.work += 8 + self.field.size // 2
        if self.work > self.allowed:
            raise TooMuchWorkError
        if self.work >= self.meter.due:
            self.meter.tell(self.work)
        if self.depth == _DEEPEST:
            self.work += 4_000  # for unwinding the calls
            raise TooDeepError
        self.depth += 1
        self._note(area, key)
        chance = self._best_post(area) if self.reserve else self._best_attack(area, key)
        self.depth -= 1
        memo.put(key, chance, self.lost)
        return chance

    def _best_post(self, area: int) -> float:
        """Only a tangled state has armies to place."""
        raise NotImplementedError

    def _better(self, chance: float, lost: float, best: float, least_lost: float) -> bool:
        if chance > best * (1.0 + _TIE):
            return True
        return chance >= best * (1.0 - _TIE) and lost < least_lost * (1.0 - 1e-9)

    def _best_attack(self, area: int, key: int) -> float:
        """The chance of the best attack, which becomes the policy's choice."""
        field = self.field
        best, least_lost, source, target, dice, stop_at = 0.0, 0.0, 0, 0, 0, 0
        hopeless = self._hopeless(area)
        for s in range(field.size):
            if hopeless or not self._strikes(s, area):
                continue
            for at in range(field.first[s], field.first[s + 1]):
                t = field.targets[at]
                if not ((self.ways[s] & area) >> t) & 1:
                    continue
                if field.balanced and not field.uses[t]:
                    chance = self._best_blitz(s, t, area, key)
                    if self._better(chance, self.lost, best, least_lost):
                        best, least_lost, source, target = chance, self.lost, s, t
                        dice, stop_at = field.most_dice(s, t), self.stop_at
                chance = self._best_roll(s, t, area, key)
                if self._better(chance, self.lost, best, least_lost):
                    best, least_lost, source, target = chance, self.lost, s, t
                    dice, stop_at = self.dice, 0
        self.lost, self.source, self.target, self.dice = least_lost, source, target, dice
        self.once, self.stop_at = not stop_at, max(stop_at, 1)
        return best

    def _best_blitz(self, s: int, t: int, area: int, key: int) -> float:
        """The chance of a Balanced Blitz with the best slider, which it sets as `stop_at`."""
        field = self.field
        rolls, memo = field.rolls_for(s, t), self._memo_for(s)
        armies, d = field.armies[s], field.armies[t]
        rest = (key - self._own_key(s)) & _MASK
        best, least_lost, slider = 0.0, 0.0, 1
        for behind in range(field.keep[s], armies):
            ends = rolls.blitz(armies - behind, d)
            self.work += 12 + ends.count
            chance = lost = 0.0
            for i in range(ends.count):
                left = field.armies[s] = behind + ends.left[i]
                after = (rest + self._own_key(s) - self.weight[t] * (d - ends.standing[i])) & _MASK
                slot = memo.slot(after)
                if ends.standing[i]:
                    field.armies[t] = ends.standing[i]
                    ahead = self._value(area, after)
                elif memo.keys[slot]:
                    ahead, self.lost = memo.values[2 * slot], memo.values[2 * slot + 1]
                else:
                    ahead = self._conquest(s, t, area, field.least_after_blitz(left), left - 1)
                    memo.put(after, ahead, self.lost)
                field.armies[s], field.armies[t] = armies, d
                chance += ends.chance[i] * ahead
                lost += ends.chance[i] * (self.lost + (armies - left) * ahead)
            if self._better(chance, lost, best, least_lost):
                best, least_lost, slider = chance, lost, behind
        self.lost, self.stop_at = least_lost, slider
        return best

    def _best_roll(self, s: int, t: int, area: int, key: int) -> float:
        """The chance of attacking `t` from `s` with the best number of `dice`, which it sets."""
        field = self.field
        rolls = field.rolls_for(s, t)
        a, d = field.armies[s] - 1, field.armies[t]
        rest = (key - self._own_key(s)) & _MASK
        best, least_lost, best_dice = 0.0, 0.0, 0
        won, won_lost, tried = 0.0, 0.0, a + 1
        for dice in range(min(a + 1 - field.keep[s], rolls.attack_dice), 0, -1):
            steps = rolls.find(a, d, dice)
            kind, wear = rolls.kind, field.wear(t, dice)
            least = dice if field.move_in_dice else 1
            chance = lost = 0.0
            for i in range(steps.first[kind], steps.first[kind + 1]):
                loses, kills = steps.attacker_loses[i], steps.defender_loses[i]
                if kills < d:
                    field.armies[s], field.armies[t] = a + 1 - loses, d - kills
                    after = (rest + self._own_key(s) - self.weight[t] * kills) & _MASK
                    field.uses[t] -= wear
                    ahead = self._value(area, (after - self._use_weight(t) * wear) & _MASK)
                    field.uses[t] += wear
                    field.armies[s], field.armies[t] = a + 1, d
                else:  # a roll that conquers costs nothing, and fewer dice only add choices
                    if least < tried:
                        ahead = self._conquest(s, t, area, least, a if self.tangled else tried - 1)
                        tried = least
                        if self._better(ahead, self.lost, won, won_lost):
                            won, won_lost = ahead, self.lost
                    ahead, self.lost = won, won_lost
                chance += steps.chance[i] * ahead
                lost += steps.chance[i] * (self.lost + loses * ahead)
            if self._better(chance, lost, best, least_lost):
                best, least_lost, best_dice = chance, lost, dice
            if self.rough and d > 1:
                break
        self.lost, self.dice = least_lost, best_dice
        return best

    def _conquest(self, s: int, t: int, area: int, least: int, most: int) -> float:
        """The best of moving from `least` to `most` into `t`. Also sets `moved`."""
        field = self.field
        area &= ~(_ONE << t)
        if not area & self.goals or (self.any_one and (self.goals >> t) & 1):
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
            if self.rough and ahead == behind and least < k < most:
                continue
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
