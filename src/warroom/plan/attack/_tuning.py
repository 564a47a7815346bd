"""Improves a list of orders by small changes, each raced against the present list on equal dice.

This is where stacks learn to help each other: to wear down a target together, or to carry on into
another's route.
"""

from array import array
from collections.abc import Sequence

from warroom.dice._rng import Rng
from warroom.pace import spend
from warroom.plan.attack._orders import Orders
from warroom.plan.attack.columns import KEEP, LAST_DICE, SHARES, SOFTEN, SOURCE, STOP_AT, TARGET

_FIRST_LOOK = 24


class Tuner:
    """`best` and `other` are two empty lists of one kind. Reinforcements may move to `posts`."""

    def __init__(
        self, best: Orders, other: Orders, posts: Sequence[bool], trials: int, seed: int
    ) -> None:
        self.field = best.field
        self.posts = array("i", posts)
        self.rng = Rng(seed)
        self.trials = trials
        self.best = best
        self.other = other
        self.scores = array("d", [-9.0]) * (2 * trials)  # the best list's, then the other's

    def spent(self) -> int:
        return self.other.work

    def _score(self, trial: int) -> float:
        """About 1 for a success and 0 for a failure. Cheap wins and near misses score more."""
        field = self.field
        if self.other.trial(trial):
            return (1.0 + 0.2 / (20.0 + field.lost)) / (1.0 + self.other.toll())
        left = 0
        for c in range(field.size):
            left += (field.armies[c] + 1) * field.goal[c] * (1 - field.own[c])
        return 0.05 / (1.0 + left)

    def offer(self, orders: Orders) -> None:
        """Take these orders if they do better."""
        self.other.copy_from(orders)
        self._race()

    def _race(self) -> None:
        total = squares = 0.0
        look, trial = _FIRST_LOOK, 0
        for trial in range(self.trials):
            self.scores[self.trials + trial] = self._score(trial)
            gain = self.scores[self.trials + trial] - self.scores[trial]
            total += gain
            squares += gain * gain
            if trial + 1 == look:
                behind = total < 0.0 and total * total > 1.5 * squares
                if behind or (look >= 8 * _FIRST_LOOK and total <= 0.0):
                    break
                look *= 2
        shorter = self.other.count < self.best.count and squares == 0.0
        if trial + 1 < self.trials and shorter:
            self.best.copy_from(self.other)
        elif trial + 1 == self.trials and (total > 0.0 or shorter):
            self.best.copy_from(self.other)
            for trial in range(self.trials):
                self.scores[trial] = self.scores[self.trials + trial]

    def improve(self, allowed: int) -> None:
        end = self.other.work + allowed
        while self.other.work < end:
            spend(0)
            self.other.copy_from(self.best)
            self.other.work += 20 + self.field.size
            self._change()
            while self.rng.below(3) == 0:
                self._change()
            self.other.link()
            self._race()

    def _change(self) -> None:
        orders = self.other
        kind = self.rng.below(16) if orders.count else 0
        order = self.rng.below(orders.count)
        if kind < 4:
            self._add_walk()
        elif kind < 6:
            self._reroute(order)
        elif kind < 8:
            orders.remove(order)
        elif kind < 10:
            self._move(order)
        elif kind < 12:
            keep = orders.get(order, KEEP) + self.rng.below(13) - 6
            orders.put(order, KEEP, min(max(keep, 0), SHARES))
        elif kind == 12:
            orders.put(order, SOFTEN, (orders.get(order, SOFTEN) + 1 + self.rng.below(2)) % 3)
        elif kind == 13:
            orders.put(order, STOP_AT, 1 + self.rng.below(3))
        elif kind == 14:
            orders.put(order, LAST_DICE, 1 + self.rng.below(3))
        else:
            self._move_reinforcements()

    def _any_source(self) -> int:
        """A stack, or a cell that some order takes."""
        orders = self.other
        if orders.count and self.rng.below(2):
            return orders.get(self.rng.below(orders.count), TARGET)
        c = self.rng.below(self.field.size)
        while not self.field.start_own[c]:
            c = c + 1 if c + 1 < self.field.size else 0
        return c

    def _add_walk(self) -> None:
        field = self.field
        source, before = self._any_source(), -1
        at = self.rng.below(self.other.count + 1) * (self.rng.below(4) > 0)
        keep, soften = self.rng.below(SHARES) * self.rng.below(2), self.rng.below(3) == 0
        for _ in range(1 + self.rng.below(2) * self.rng.below(4)):
            ways = field.first[source + 1] - field.first[source]
            if not ways or self.other.count == self.other.room:
                return
            target = field.targets[field.first[source] + self.rng.below(ways)]
            if target != before:
                self.other.insert(at, source, target, keep)
                before, source, at, keep = source, target, at + 1, 0
        if soften and before >= 0:
            self.other.put(at - 1, SOFTEN, 1 + self.rng.below(2))

    def _reroute(self, order: int) -> None:
        """Attack the same target from elsewhere."""
        field = self.field
        target = self.other.get(order, TARGET)
        for _ in range(8):
            source = self._any_source()
            for at in range(field.first[source], field.first[source + 1]):
                if field.targets[at] == target and source != self.other.get(order, SOURCE):
                    self.other.put(order, SOURCE, source)
                    return

    def _move(self, order: int) -> None:
        """Move an order up or down the list, with the chain of orders that follows from it."""
        orders = self.other
        end = order + 1
        while end < orders.count and orders.get(end, SOURCE) == orders.get(end - 1, TARGET):
            end += 1
        if self.rng.below(2):
            end = order + 1
        to = self.rng.below(orders.count - (end - order) + 1)
        while order > to:
            for at in range(order, end):
                orders.swap(at - 1, at)
            order, end = order - 1, end - 1
        while order < to:
            for at in range(end, order, -1):
                orders.swap(at - 1, at)
            order, end = order + 1, end + 1

    def _move_reinforcements(self) -> None:
        orders = self.other
        giver, taker = self.rng.below(self.field.size), self._any_source()
        for _ in range(self.field.size):
            if not orders.placed[giver]:
                giver = giver + 1 if giver + 1 < self.field.size else 0
        if self.posts[taker] and orders.placed[giver]:
            some = 1 + self.rng.below(1 + self.rng.below(orders.placed[giver]))
            some = orders.placed[giver] if self.rng.below(4) == 0 else some
            orders.placed[giver] -= some
            orders.placed[taker] += some


def measure(orders: Orders, allowed: int, least: int, most: int) -> tuple[int, int, int]:
    """Trials, successes and the armies lost in those, on dice that tuning never saw."""
    end = orders.work + allowed
    trials = wins = lost = 0
    while trials < most and (trials < least or orders.work < end):
        if orders.trial((1 << 28) + trials):
            wins += 1
            lost += orders.field.lost
        trials += 1
        if trials & 1023 == 0:
            spend(0)
    return trials, wins, lost
