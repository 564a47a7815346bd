"""The search for a list of orders, as rounds in which challengers meet a champion.

No round depends on the effort, which only says when to stop. So a search with more effort passes
through the very champion that one with less would return, and gives it up only for orders that
clearly beat it on fresh dice.
"""

from itertools import cycle

from warroom.plan.attack._field import Battlefield
from warroom.plan.attack._forest import Forest
from warroom.plan.attack._orders import Orders
from warroom.plan.attack._tuning import Tuner, trial_work

_CLEARLY = 2.0
"""The standard errors by which a new champion must lead."""
_FAILURES = 30
SURE_TRIALS = 3_000


def _written(orders: Orders) -> tuple[object, ...]:
    return (*orders.rows(), *orders.placement())


class Contest:
    """The `leader` is the list being tuned, which may be ahead of the `champion` or just lucky."""

    def __init__(self, field: Battlefield) -> None:
        self.field = field
        self.forest = Forest(field)
        self.champion = self.forest.search(150 * field.size * min(field.size, 20), 0.0)
        self.leader, self.spare = self._copy(self.champion), Orders(field)
        self.rivals: list[Orders] = []
        self.seen = {_written(self.champion)}
        self.spent = self.forest.spent()
        self.dealt = 0
        self.per_trial = trial_work(self.champion)
        self.doubts = cycle((0.0, 0.2, 0.4, 0.6))

    def _copy(self, orders: Orders) -> Orders:
        copy = Orders(self.field)
        copy.copy_from(orders)
        return copy

    def _tuner(self, orders: Orders, work: int) -> Tuner:
        """A tuner with dice of its own, whose longest race takes about so much work."""
        trials = min(max(work // self.per_trial, 48), 40_000)
        self.dealt += trials
        return Tuner(orders, self.spare, self.field.problem.posts, trials, self.dealt - trials)

    def _beats(self, challenger: Orders, holder: Orders, work: int, margin: float) -> None:
        """Copy the challenger over the holder, if it wins a race by the margin."""
        tuner = self._tuner(holder, work // 2)
        tuner.offer(challenger, margin)
        self.spent += tuner.spent()

    def _tune(self, orders: Orders, work: int) -> None:
        tuner = self._tuner(orders, min(work // 10, 2_000 * self.per_trial))
        tuner.improve(work, _FAILURES)
        self.spent += tuner.spent()

    def _newcomer(self, work: int) -> Orders | None:
        """The best of some forests that have not been tried before."""
        tuner, end = None, self.spent + work
        longest = min(work // 2, 400 * self.field.size**2)
        while self.spent < end:
            before = self.forest.spent() + (tuner.spent() if tuner else 0)
            orders = self.forest.search(longest, next(self.doubts))
            if (written := _written(orders)) not in self.seen:
                self.seen.add(written)
                if tuner is None:
                    tuner = self._tuner(orders, min(work // 4, 1_000 * self.per_trial))
                else:
                    tuner.offer(orders, 0.0)
            self.spent += 3_000 + self.forest.spent() + (tuner.spent() if tuner else 0) - before
        return tuner.best if tuner else None

    def _round(self, work: int) -> None:
        tunes = work > 600 * self.per_trial  # with fewer trials, new forests gain more
        if newcomer := self._newcomer(work * (3 if tunes else 7) // 10):
            if tunes:
                self._tune(newcomer, work * 3 // 10)
            self._beats(newcomer, self.leader, work // 4, 0.5)
            self.rivals.append(newcomer)
        if tunes:
            self._tune(self.leader, work * 3 // 10)
        if _written(self.leader) != _written(self.champion):
            self._beats(self.leader, self.champion, work // 2, _CLEARLY)

    def is_sure(self, allowed: int) -> bool:
        """Whether the champion all but never fails, if so much work can show that."""
        affordable = SURE_TRIALS * self.per_trial <= allowed
        return affordable and all(map(self.champion.trial, range(SURE_TRIALS)))

    def run(self, allowed: int) -> Orders:
        """The champion after the last round that fits in so much work."""
        while True:
            work = max(self.spent // 3, 300 * self.per_trial, 5_000 * self.field.size)
            if self.spent + work > allowed:
                return self.champion
            self._round(work)
