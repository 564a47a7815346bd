"""Choosing the best few turns: many candidates run a race, and its leaders are then priced."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from statistics import fmean
from typing import NamedTuple

from warroom.bots.tactics import main_stack
from warroom.game.moves import Fortify, Pass, Place, Trade
from warroom.game.pieces import Territory
from warroom.game.view import View
from warroom.judge import pricing
from warroom.judge.candidates import CandidateFinder
from warroom.judge.look_ahead import SECOND, LookAhead, Trial
from warroom.judge.pricing import Contender
from warroom.judge.race import Race
from warroom.judge.rehearsal import Rehearsal
from warroom.judge.samples import Samples
from warroom.judge.turn_plans import AS_MARSHAL, TurnPlan, attacks_in
from warroom.pace import Progress

DO_NOTHING: TurnPlan = (Pass(),)
"""The board stays as it is, so what the rivals then do is what they threaten now."""

_WORK = 2.1 * SECOND
_THREATS_BY, _RACE_BY, _SECOND_CUT_BY = 0.08, 0.45, 0.65
"""The parts of the work that have been used when each stage ends."""
_LEAST_TRIALS, _MOST_TRIALS = 4, 300
_SURELY_TAKEN = 0.6
"""A trial is expected to take at least this share of the work of the cheapest one so far."""
_FIRST_RUNS, _RUNS, _FINAL_RUNS = 12, 40, 160
_ENTRANTS = 20
_RACE_SEED = 2**20
"""The prices come from other dice than those on which the finalists were chosen."""
_PLAYERS_BREADTH = 2.0
"""With a second's work, `best_turn` looks for candidates at this effort."""
_MOST_ATTACKS = 5
"""A longer list of orders seldom survives the dice, so `best_turn` leaves sweeps to marshal."""
_SHARP_THROWS, _SHARP_SPREAD, _SHARP_GAIN = 4, 0.15, 0.2
_GRAVE_THREAT = 0.15
_MANY_CONQUESTS = 3
_DECISIVE = ("win", "eliminate")
_LONG_SHOT = 0.1
"""A turn that succeeds less often is worth showing only if it wins the game."""


class Kind(NamedTuple):
    """What a turn is about. Two turns of one kind are not both worth showing."""

    trades: bool
    aim: str
    about: frozenset[object] = frozenset()


class Choice(NamedTuple):
    turns: list[Contender]
    """The best first."""
    if_nothing_is_done: list[Trial]
    ahead: LookAhead


def kind_of(rehearsal: Rehearsal, posts: Sequence[Territory] = ()) -> Kind:
    hoped = rehearsal.hoped_for()
    start = hoped.start
    trades = any(isinstance(order, Trade) for order in rehearsal.plan)
    if hoped.won:
        return Kind(trades, "win")
    if hoped.out:
        return Kind(trades, "eliminate", hoped.out)
    changed = [
        c for c in hoped.view.continents if c.bonus > 0 and c.owner != start.continent(c.name).owner
    ]
    if changed:
        return Kind(trades, "continents", frozenset(c.name for c in changed))
    aim = "expand" if len(hoped.taken) >= _MANY_CONQUESTS else "raid" if hoped.taken else "stand"
    helped = {
        str(order.territory if isinstance(order, Place) else order.target)
        for order in rehearsal.plan
        if isinstance(order, Place | Fortify)
    }
    guarded = [post.name for post in posts if post.name in helped]
    held = [name for name in guarded if hoped.view[name].armies > start[name].armies + 1]
    return Kind(trades, aim, frozenset(held))


def _capitals(view: View) -> list[Territory]:
    return [t for t in view.capitals if t.owner == view.me]


def _posts(view: View, trials: Sequence[Trial]) -> list[Territory]:
    """The viewer's territories that are worth guarding, the most urgent first."""
    blows = [blow for trial in trials for blow in trial.blows]

    def often(kind: str, target: object) -> bool:
        count = sum(blow.kind == kind and blow.target == target for blow in blows)
        return count > _GRAVE_THREAT * len(trials)

    posts = sorted(_capitals(view), key=lambda t: not often("win", t.name))
    if often("eliminate", view.me) or often("win", None):
        posts += sorted(view.mine, key=lambda t: t.pressure / 4 - t.armies)[:2]
    for continent in sorted(view.players[view.me].continents, key=lambda c: -c.bonus):
        doors = [t for t in view.choke_points(continent) if t.pressure or t.enemies]
        if doors and often("break", continent.name):
            posts.append(max(doors, key=lambda t: t.pressure - t.armies))
    return [*dict.fromkeys(posts)]


def _plans(finder: CandidateFinder, posts: Sequence[Territory]) -> Iterator[TurnPlan]:
    """The likeliest first, since a small race has no room for all."""
    yield from finder.attacking()
    yield from finder.varying()
    yield from finder.guarding(posts)


class _Contest:
    def __init__(self, view: View | Samples, effort: float, progress: Progress | None) -> None:
        self.ahead, self._effort, self._progress = LookAhead(view, effort), effort, progress
        self._most = _MOST_TRIALS * effort
        self._trials_work: list[float] = []

    def runs(self, usual: int) -> int:
        return max(round(usual * min(self._effort, 10) ** 0.5), _LEAST_TRIALS)

    def _tell(self) -> None:
        if self._progress:
            self._progress(min(round(100 * self.ahead.work / (_WORK * self._effort)), 100), 100)

    def _has_time(self, share: float, done: int) -> bool:
        self._tell()
        in_budget = self.ahead.work < share * _WORK * self._effort and done < share * self._most
        return done < _LEAST_TRIALS * (2 if share == 1 else 1) or in_budget

    def threats(self) -> list[Trial]:
        trials: list[Trial] = []
        while self._effort and self._has_time(_THREATS_BY, len(trials)):
            trials.append(self.ahead.trial(len(trials), DO_NOTHING, self.ahead.round))
        return trials

    def race(self, contenders: list[Contender]) -> list[Contender]:
        """The best first, and last those that the race had no room for."""
        until = _RACE_BY * _WORK * self._effort
        if until <= self.ahead.work:
            self.stage(contenders, _RUNS, _RACE_BY)
            return contenders
        by_plan = {contender.plan: contender for contender in contenders}
        ranking = Race(self.ahead, until, _RACE_SEED, self._tell).ranking(by_plan)
        return [by_plan[plan] for plan in dict.fromkeys([*ranking, *by_plan])]

    def _foresee(self, contenders: list[Contender]) -> None:
        """On a vast board even the least trials are past a page's limit, which shows after two."""
        owed = sum(max(_LEAST_TRIALS - len(contender.trials), 0) for contender in contenders)
        if owed and len(self._trials_work) > 1:
            self.ahead.foresee(owed * _SURELY_TAKEN * min(self._trials_work))

    def stage(self, contenders: list[Contender], runs: int, until: float) -> None:
        """Price the contenders with the work that is left of a share, and put the best first."""
        for contender in contenders:
            contender.rehearsal.add(self.runs(runs))
        if self._effort:
            done = max(len(contender.trials) for contender in contenders)
            for contender in contenders:
                contender.add_trials(self.ahead, done)
            while self._has_time(until, done):
                done += 1
                for contender in contenders:
                    self._foresee(contenders)
                    before = self.ahead.work
                    contender.add_trials(self.ahead, done)
                    self._trials_work.append(self.ahead.work - before)
            pricing.price(contenders)
        else:
            pricing.guess_prices(contenders)
        contenders.sort(key=lambda contender: (-contender.win, -contender.rehearsal.sureness))


def _best_of_each(
    contenders: Sequence[Contender], kind: Callable[[Contender], object], most: int
) -> list[Contender]:
    """The best of each kind, from the best on, and then the next best if there is room."""
    firsts = {kind(contender): contender for contender in reversed(contenders)}.values()
    return sorted(contenders, key=lambda contender: contender not in firsts)[:most]


def _entrants(found: list[Contender], kinds: dict[Contender, Kind], most: int) -> list[Contender]:
    """The network does not see the next turn, so kills and guards enter whatever it guesses."""

    def prey(contender: Contender) -> frozenset[int | None]:
        start = contender.rehearsal.start
        return frozenset(start[name].owner for name in contender.rehearsal.targets)

    def is_sharp(contender: Contender) -> bool:
        kind = kinds[contender]
        return kind.aim in _DECISIVE or (kind.aim != "continents" and bool(kind.about))

    def promise(contender: Contender) -> tuple[float, float, float]:
        return -contender.rehearsal.wins, -contender.win, -contender.rehearsal.sureness

    found = sorted(found, key=promise)
    sharp = [contender for contender in found if is_sharp(contender)]
    entrants = [found[0], *_best_of_each(sharp, kinds.__getitem__, most // 2)]
    entrants += _best_of_each(found, lambda contender: kinds[contender].trades, 2)
    entrants += _best_of_each(found, lambda contender: (kinds[contender], prey(contender)), most)
    return [*dict.fromkeys(entrants)][:most]


def _finalists(ranked: list[Contender], kinds: dict[Contender, Kind], most: int) -> list[Contender]:
    """The best of the best kinds, among them the best turn that trades and that keeps the set."""
    firsts = {kinds[contender]: contender for contender in reversed(ranked)}.values()
    different = [contender for contender in ranked if contender in firsts]
    other = [c for c in different if kinds[c].trades != kinds[different[0]].trades][:1]
    # Where the kinds are few, turns that take other land are still worth comparing.
    by_land = {(kinds[c].trades, frozenset(c.rehearsal.targets)): c for c in reversed(ranked)}
    more = [c for c in ranked if c in by_land.values() and kinds[c].aim not in _DECISIVE]
    return [*dict.fromkeys([different[0], *other, *different, *more])][:most]


def price_alone(view: View | Samples, effort: float, plan: TurnPlan) -> Choice:
    """A turn that is chosen already, so no work goes into finding others."""
    contest = _Contest(view, effort, None)
    baseline, turn = contest.threats(), Contender(Rehearsal(plan, contest.ahead, 1))
    contest.stage([turn], _FINAL_RUNS, 1.0)
    return Choice([turn], baseline, contest.ahead)


def choose(
    view: View | Samples,
    effort: float,
    shown: int,
    tries: Sequence[TurnPlan] = (),
    progress: Progress | None = None,
) -> Choice:
    """The best `shown` turns for the viewer, who is to move, with the `tries` beside them."""
    contest = _Contest(view, effort, progress)
    ahead, baseline = contest.ahead, contest.threats()
    finder, posts = CandidateFinder(ahead, effort), _posts(ahead.view, baseline)
    plans = dict.fromkeys(_plans(finder, posts)) or {(): None}
    found = [Contender(Rehearsal(plan, ahead, contest.runs(_FIRST_RUNS))) for plan in plans]
    kinds = {contender: kind_of(contender.rehearsal, posts) for contender in found}
    found = [c for c in found if c.rehearsal.success > _LONG_SHOT or kinds[c].aim == "win"] or found
    entrants = _entrants(found, kinds, max(round(_ENTRANTS * min(effort, 2) ** 0.5), shown, 3))
    entrants = contest.race(entrants)
    entrants = [*dict.fromkeys([*entrants[:2], *_finalists(entrants, kinds, shown + 1)])]
    contest.stage(entrants, _RUNS, _SECOND_CUT_BY)
    finalists = _finalists(entrants, kinds, shown)
    finalists += [Contender(Rehearsal(plan, ahead, 1), tried=True) for plan in tries]
    contest.stage(finalists, _FINAL_RUNS, 1.0)
    return Choice(finalists, baseline, ahead)


def _is_sharp(ahead: LookAhead, first_seed: int) -> bool:
    """Whether much hangs on the dice of marshal's own turn, as when it goes for a kill.

    Marshal adapts to each roll, which fixed orders cannot. A few trials of those would pick the
    luckiest, and not the best.
    """
    ends = [ahead.outlook(first_seed + n, AS_MARSHAL, 0)[0] for n in range(_SHARP_THROWS)]
    gain = fmean(ends) - ahead.if_stopping()[0][ahead.view.me]
    return max(ends) - min(ends) > _SHARP_SPREAD or gain > _SHARP_GAIN


def best_turn(ahead: LookAhead, work: float, first_seed: int) -> TurnPlan:
    """The winner of the race, for a player who needs no prices and has only so much work."""
    if _is_sharp(ahead, first_seed):
        return AS_MARSHAL
    finder = CandidateFinder(ahead, _PLAYERS_BREADTH * work / SECOND)
    posts = [*dict.fromkeys([*_capitals(ahead.view), main_stack(ahead.view)])]
    plans = (plan for plan in _plans(finder, posts) if len(attacks_in(plan)) <= _MOST_ATTACKS)
    return Race(ahead, work, first_seed).ranking(chain([AS_MARSHAL], plans))[0]
