"""A race between turn plans: all get a few short trials, and the leaders get more and longer ones.

A plan's worth is the sum of three parts, each dearer to measure than the last: where its own dice
leave it, what the rivals' replies change, and what the next round changes. All plans meet the same
hidden cards and the same dice, so a few trials tell most of them apart.
"""

from collections.abc import Iterable, Sequence
from math import fsum, sqrt
from statistics import fmean

from warroom.judge.look_ahead import LookAhead
from warroom.judge.turn_plans import TurnPlan

_HEATS = ((0.34, 8), (0.33, 4), (0.33, 1))
"""For each heat, its share of the work, and the runners that go on from it."""
_FIRST_THROWS, _THROWS, _MOST_THROWS, _THROWS_SHARE = 4, 12, 96, 0.25
_THROWN_TO = 0.006
"""A plan's own dice are thrown until the error that they leave is this, if the work allows."""
_LEAST_TRIALS, _MOST_TRIALS = 4, 400
_REPLIES_DOUBT, _LATER_DOUBT = 0.3, 2.0
"""The mean of so few trials counts for half."""
_CLEAR_LEAD, _LEAST_SPREAD = 3.0, 0.03
"""A runner drops out when it trails by so many standard errors, of at least this spread."""


def _variance(values: Sequence[float]) -> float:
    mean = fmean(values)
    return fmean([(value - mean) * (value - mean) for value in values])


class Runner:
    """By seed: the viewer's chance as the turn `ends`, and what `replies` and `later` turns add."""

    def __init__(self, plan: TurnPlan) -> None:
        self.plan = plan
        self.ends: list[float] = []
        self.replies: list[float] = []
        self.later: list[float] = []

    @property
    def worth(self) -> float:
        replies = fsum(self.replies) / (len(self.replies) + _REPLIES_DOUBT)
        return fmean(self.ends) + replies + fsum(self.later) / (len(self.later) + _LATER_DOUBT)

    @property
    def own_variance(self) -> float:
        return _variance(self.ends) / len(self.ends)

    def trails(self, leader: "Runner") -> bool:
        """Whether more trials could hardly bring it level."""
        pairs = [*zip(self.replies, leader.replies, strict=True)]
        variance = (_variance([a - b for a, b in pairs]) + _LEAST_SPREAD**2) / len(pairs)
        if pairs := [*zip(self.later, leader.later, strict=True)]:
            spread = _variance([a - b for a, b in pairs]) + _LEAST_SPREAD**2
            variance += spread * len(pairs) / (len(pairs) + _LATER_DOUBT) ** 2
        variance += self.own_variance + leader.own_variance
        return leader.worth - self.worth > _CLEAR_LEAD * sqrt(variance)


class Race:
    """It may go on `until` the look-ahead has done so much work, with seeds from `first_seed` on.

    Plans enter in their order, for as long as there is work enough to try them all.
    """

    def __init__(
        self, ahead: LookAhead, plans: Iterable[TurnPlan], until: float, first_seed: int = 0
    ) -> None:
        self._ahead, self._until, self._first_seed = ahead, until, first_seed
        entered: set[TurnPlan] = set()
        by_ends: dict[tuple[float, ...], Runner] = {}
        for plan in plans:
            if plan not in entered:
                entered.add(plan)
                runner = Runner(plan)
                while len(runner.ends) < _FIRST_THROWS:
                    self._throw(runner)
                by_ends.setdefault(tuple(runner.ends), runner)  # other orders may come to the same
            needed = _LEAST_TRIALS * len(by_ends) * ahead.usual_work_of_replies()
            if len(by_ends) > 1 and ahead.work + needed > until:
                break
        self.runners = [*by_ends.values()]
        """The best first, after any heat."""

    def run(self) -> TurnPlan:
        """The winner, once that is clear or the work is done."""
        left, until = 1.0, self._until
        for number, (share, going_on) in enumerate(_HEATS):
            if len(self.runners) > 1 and (not number or self._ahead.work < until):
                work = self._ahead.work
                self.heat(work + (until - work) * share / left, far=number > 0)
                leader, *others = self.runners[:going_on]
                self.runners = [leader, *[other for other in others if not other.trails(leader)]]
            left -= share
        return self.runners[0].plan

    def heat(self, until: float, far: bool) -> None:
        """Give all the same further trials, and at least one."""
        ahead = self._ahead
        self._throw_more(ahead.work + _THROWS_SHARE * (until - ahead.work), far)
        while len(self.runners[0].replies) < _MOST_TRIALS:
            before = ahead.work
            for runner in self.runners:
                self._try(runner, far)
            if ahead.work + (ahead.work - before) / 2 > until:
                break
        self.runners.sort(key=lambda runner: -runner.worth)

    def _throw(self, runner: Runner) -> None:
        runner.ends += self._ahead.outlook(self._first_seed + len(runner.ends), runner.plan, 0)

    def _throw_more(self, until: float, is_late: bool) -> None:
        def are_unsure(runners: Sequence[Runner]) -> list[Runner]:
            return [
                runner
                for runner in runners
                if len(runner.ends) < (_THROWS if is_late else 0)
                or (len(runner.ends) < _MOST_THROWS and runner.own_variance > _THROWN_TO**2)
            ]

        unsure = self.runners
        while self._ahead.work < until and (unsure := are_unsure(unsure)):
            for runner in unsure:
                for _ in range(_FIRST_THROWS):
                    self._throw(runner)

    def _try(self, runner: Runner, far: bool) -> None:
        ahead, done = self._ahead, len(runner.replies)
        replies = max(ahead.round - 1, 1)
        turns = replies + (ahead.further if far else 0)
        end, *stops = ahead.outlook(self._first_seed + done, runner.plan, turns)
        if done == len(runner.ends):
            runner.ends.append(end)
        runner.replies.append(stops[replies - 1] - end)
        if far:
            runner.later.append(fmean(stops[replies:]) - stops[replies - 1])
