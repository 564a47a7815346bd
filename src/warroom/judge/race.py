"""A race between turn plans: all get a few short trials, and the leaders get more and longer ones.

A plan's worth is the sum of three parts, each dearer to measure than the last: where its own dice
leave it, what the rivals' replies change, and what the next round changes. All plans meet the same
hidden cards and the same dice, so a few trials tell most of them apart.
"""

from collections.abc import Callable, Iterable, Sequence
from math import fsum, sqrt
from statistics import fmean

from warroom.judge.look_ahead import LookAhead
from warroom.judge.turn_plans import AS_MARSHAL, TurnPlan

_HEATS = ((0.34, 8), (0.33, 4), (0.33, 1))
"""For each heat, its share of the work, and the runners that go on from it."""
_FIRST_THROWS, _THROWS, _MOST_THROWS, _THROWS_SHARE = 4, 12, 96, 0.25
_THROWN_TO = 0.006
"""A plan's own dice are thrown until the error that they leave is this, if the work allows."""
_LEAST_TRIALS = 4
_HEAD_START = 0.015
"""For marshal's own turn, among rivals who are all unlike the marshals of the trials."""
_REPLIES_DOUBT, _LATER_DOUBT = 3.0, 8.0
"""The mean of so few trials counts for half."""
_CLEAR_LEAD, _LEAST_SPREAD = 3.0, 0.05
"""A runner drops out when it trails by so many standard errors, of at least this spread."""
_ALIKE = 0.003


def _variance(values: Sequence[float]) -> float:
    mean = fmean(values)
    return fmean([(value - mean) * (value - mean) for value in values])


class Runner:
    """By seed: the viewer's chance as the turn `ends`, and what `replies` and `later` turns add."""

    def __init__(self, plan: TurnPlan, head_start: float) -> None:
        self.plan, self._head_start = plan, head_start
        self.ends: list[float] = []
        self.replies: list[float] = []
        self.later: list[float] = []

    @property
    def worth(self) -> float:
        replies = fsum(self.replies) / (len(self.replies) + _REPLIES_DOUBT)
        later = fsum(self.later) / (len(self.later) + _LATER_DOUBT)
        return self._head_start + fmean(self.ends) + replies + later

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

    def is_twin_of(self, other: "Runner") -> bool:
        """Whether the two fared alike in every trial, so that one may stand for both."""
        pairs = zip(self.replies + self.later, other.replies + other.later, strict=True)
        return len(self.replies) > 1 and all(abs(a - b) < _ALIKE for a, b in pairs)


class Race:
    """It may go on `until` the look-ahead has done so much work, with seeds from `first_seed` on.

    `tell` is called whenever the runners have all had another trial.
    """

    def __init__(
        self,
        ahead: LookAhead,
        until: float,
        first_seed: int = 0,
        tell: Callable[[], None] = lambda: None,
    ) -> None:
        self._ahead, self._until, self._first_seed, self._tell = ahead, until, first_seed, tell
        # Trials that end the game at once take next to no work, so their number needs a limit.
        self._most_trials = until / (_LEAST_TRIALS * ahead.usual_work_of_replies())

    def ranking(self, plans: Iterable[TurnPlan]) -> list[TurnPlan]:
        """The plans that ran, with the winner first."""
        ranked = runners = self._enter(plans)
        ahead, left = self._ahead, 1.0
        for number, (share, going_on) in enumerate(_HEATS):
            if len(runners) < 2 or (number and ahead.work > self._until):
                break
            self._heat(runners, ahead.work + (self._until - ahead.work) * share / left, number > 0)
            leader, *others = sorted(runners, key=lambda runner: -runner.worth)
            ranked = [*dict.fromkeys([leader, *others, *ranked])]
            runners = [leader]
            for other in others:
                if not other.trails(leader) and not any(map(other.is_twin_of, runners)):
                    runners.append(other)
            runners = runners[:going_on]
            left -= share
        return [runner.plan for runner in ranked]

    def _enter(self, plans: Iterable[TurnPlan]) -> list[Runner]:
        """Plans enter in their order, for as long as there is work enough to try them all."""
        ahead, seen = self._ahead, set[TurnPlan]()
        by_ends: dict[tuple[float, ...], Runner] = {}
        for plan in plans:
            if plan in seen:
                continue
            seen.add(plan)
            runner = Runner(plan, _HEAD_START * ahead.stand_ins.strangeness * (plan == AS_MARSHAL))
            while len(runner.ends) < _FIRST_THROWS:
                self._throw(runner)
            by_ends.setdefault(tuple(runner.ends), runner)  # other orders may come to the same
            needed = _LEAST_TRIALS * len(by_ends) * ahead.usual_work_of_replies()
            if len(by_ends) > 1 and ahead.work + needed > self._until:
                break
        return [*by_ends.values()]

    def _heat(self, runners: Sequence[Runner], until: float, far: bool) -> None:
        """Give all the same further trials, and at least one."""
        ahead = self._ahead
        self._throw_more(runners, ahead.work + _THROWS_SHARE * (until - ahead.work), far)
        for _ in range(max(round(self._most_trials / len(_HEATS)), 1)):
            before = ahead.work
            for runner in runners:
                self._try(runner, far)
            self._tell()
            if ahead.work + (ahead.work - before) / 2 > until:
                break

    def _throw(self, runner: Runner) -> None:
        runner.ends += self._ahead.outlook(self._first_seed + len(runner.ends), runner.plan, 0)

    def _throw_more(self, runners: Sequence[Runner], until: float, is_late: bool) -> None:
        def is_unsure(runner: Runner) -> bool:
            if is_late and len(runner.ends) < _THROWS:
                return True
            return len(runner.ends) < _MOST_THROWS and runner.own_variance > _THROWN_TO * _THROWN_TO

        while self._ahead.work < until and (runners := [*filter(is_unsure, runners)]):
            for runner in runners:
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
