"""Improves a list of orders by small changes, each raced against the present list on equal dice.

This is where stacks learn to wear down a target together, and where move-ins find their size.
"""

from array import array
from collections.abc import Sequence

from warroom.dice._rng import Rng
from warroom.plan.attack._orders import Orders
from warroom.plan.attack.columns import KEEP, LAST_DICE, SHARES, SOFTEN, SOURCE, STOP_AT, TARGET

_FIRST_LOOK = 24
_NEAR_MISS = 0.05
_UNSEEN = 1 << 28
"""The number of the first trial that tuning never plays."""


class Tuner:
    """Improves `best` in place. `other` is a spare list of its kind.

    Races are over at most `trials`, numbered from `first`. Reinforcements may move to `posts`.
    """

    def __init__(
        self, best: Orders, other: Orders, posts: Sequence[bool], trials: int, first: int
    ) -> None:
        self.field = best.field
        self.posts = array("i", posts)
        self.rng = Rng(first)
        self.trials, self.first = trials, first % (_UNSEEN - trials)
        self.best = best
        self.other = other
        self.scores = array("d", [0.0]) * (2 * trials)  # the best list's, then the other's
        self.known = 0
        self.start = best.work + other.work

    def spent(self) -> int:
        return self.best.work + self.other.work - self.start

    def _score(self, orders: Orders, trial: int) -> float:
        """About 1 for a success and 0 for a failure. Cheap wins and near misses score more."""
        field = self.field
        if orders.trial(self.first + trial):
            return (1.0 + 0.2 / (20.0 + field.lost)) / (1.0 + orders.toll())
        left = 0
        for c in range(field.size):
            left += (field.armies[c] + 1) * field.goal[c] * (1 - field.own[c])
        return _NEAR_MISS / (1.0 + left)

    def _best_score(self, trial: int) -> float:
        if trial == self.known:
            self.scores[trial] = self._score(self.best, trial)
            self.known += 1
        return self.scores[trial]

    def offer(self, orders: Orders, margin: float) -> bool:
        """Take these orders if they do better by so many standard errors."""
        self.other.copy_from(orders)
        return self._race(margin)

    def _rescues(self, failures: int) -> bool:
        """Whether the other list wins any of the first so many trials that the best one loses."""
        trial = 0
        while failures and trial < self.trials:
            if self._best_score(trial) <= _NEAR_MISS:
                if self.other.trial(self.first + trial):
                    return True
                failures -= 1
            trial += 1
        return False

    def _race(self, margin: float) -> bool:
        total = squares = lead = 0.0
        look, trial = _FIRST_LOOK, 0
        while trial < self.trials:
            self.scores[self.trials + trial] = self._score(self.other, trial)
            gain = self.scores[self.trials + trial] - self._best_score(trial)
            total += gain
            squares += gain * gain
            trial += 1
            if trial == look:
                # One more upset might be next, so small steady gains do not settle a race early.
                lead = total * abs(total) / (squares + 0.5)
                patient = look < 4 * _FIRST_LOOK or 16 * look < self.trials
                if lead < -1.0 or lead > 12.0 or (total <= 0.0 and not patient):
                    break
                look *= 2
        ahead = total > 0.0 and total * total > margin * margin * squares
        if not ahead and (squares or self.other.count >= self.best.count):
            return False
        self.best.copy_from(self.other)
        self.known = trial if squares else self.known
        for at in range(trial):
            self.scores[at] = self.scores[self.trials + at]
        return True

    def improve(self, allowed: int, failures: int = 0) -> None:
        """Try random changes to the best list until the `allowed` work is spent.

        Most changes do nothing. So if there are `failures`, a change is raced only if it shortens
        the list or wins one of those trials.
        """
        end = self.spent() + allowed
        while self.spent() < end:
            if self.other.work >= self.other.meter.due:
                self.other.meter.tell(self.other.work)
            self.other.copy_from(self.best)
            self.other.work += 20 + self.field.size
            self._change()
            while self.rng.below(4) == 0:
                self._change()
            self.other.link()
            if not failures or self.other.count < self.best.count or self._rescues(failures):
                self._race(0.8)

    def _change(self) -> None:
        orders = self.other
        kind = self.rng.below(20) if orders.count else 0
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
            keep = keep if self.rng.below(3) else self.rng.below(2 * SHARES) - SHARES // 2
            orders.put(order, KEEP, min(max(keep, 0), SHARES))
        elif kind == 12:
            orders.put(order, SOFTEN, (orders.get(order, SOFTEN) + 1 + self.rng.below(2)) % 3)
        elif kind == 13:
            step = self.rng.below(5) - 2
            orders.put(order, STOP_AT, max(orders.get(order, STOP_AT) + step, 1) if step else 1)
        elif kind == 14:
            orders.put(order, LAST_DICE, 1 + self.rng.below(3))
        elif kind == 15 and self.field.problem.place:
            self._move_reinforcements()
        elif kind == 16:
            self._repeat(order)
        else:
            self._add_help(order)

    def _repeat(self, order: int) -> None:
        """Split an order in two: first wear the target down, and come back to it later."""
        orders = self.other
        if orders.count < orders.room:
            at = self.rng.below(order + 1) if self.rng.below(2) else order
            orders.insert(at, orders.get(order, SOURCE), orders.get(order, TARGET), 0)
            orders.put(at, SOFTEN, 1 + (self.rng.below(4) == 0))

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

    def _add_help(self, order: int) -> None:
        """Before an order, wear its target down from elsewhere, or take it if that fails."""
        orders = self.other
        if orders.count == orders.room:
            return
        source, target = orders.get(order, SOURCE), orders.get(order, TARGET)
        late = self.rng.below(2)
        if late:
            at = order + 1 + self.rng.below(orders.count - order)
        else:
            at = self.rng.below(order + 1) * self.rng.below(2)
        orders.insert(at, source, target, SHARES * late)
        self._reroute(at)
        if not late:
            orders.put(at, SOFTEN, 1 + self.rng.below(2))
            orders.put(at, STOP_AT, 1 + self.rng.below(3))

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
    """Count the trials, the successes and their losses, on dice that tuning never saw."""
    end = orders.work + allowed
    trials = wins = lost = 0
    while trials < most and (trials < least or orders.work < end):
        if orders.trial(_UNSEEN + trials):
            wins += 1
            lost += orders.field.lost
        trials += 1
    return trials, wins, lost


def trial_work(orders: Orders) -> int:
    """About the work that one trial takes."""
    before = orders.work
    measure(orders, 0, 8, 8)
    return (orders.work - before) // 8 + 1
