"""What each decision of a turn was worth when it was made, and what the dice then added.

A decision's worth is the chance after it, over all the dice that it could have met, less the
chance with the best play instead. The dice that it did meet count only as luck.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from math import fsum, hypot, sqrt
from statistics import fmean
from typing import NamedTuple

from warroom.bots.base import Bot
from warroom.game.game import Game
from warroom.game.history import Event
from warroom.game.moves import Attack, Defend, EndTurn, Forfeit, Fortify, Move, Pass, Place, Trade
from warroom.game.view import View
from warroom.judge import playouts, telling
from warroom.judge.analysis import trials_at
from warroom.judge.chances import with_a_hand
from warroom.judge.estimator import network_noise
from warroom.judge.playouts import Playout, dice_noise, play_out
from warroom.judge.turn_finder import TurnFinder, TurnPlan
from warroom.pace import spend

_BATTLES, _ROLLS, _LEAST_BATTLES, _STRATA = 96, 36, 24, 4
_BATTLE_WORK = 2_000
"""For each territory."""
_FIRST_TRIALS, _TRIALS = 8, 24
_SUSPECTS, _DOUBLINGS = 3, 2
_LEEWAY = 1.5
_ROUGHNESS = 0.5
"""The part of a cost that may be error, where only the quick search has found it."""
_KINDS = {Trade: Place, Pass: Place, EndTurn: Fortify, Defend: Attack}


class Decision(NamedTuple):
    """One attack or move-in, a run of trades and placings, or the moves that end the turn."""

    at: int
    """The moves of the game before it."""
    before: View
    last: View
    """The game before the last of its moves, which is `move`."""
    move: Move
    best: float
    """The chance with the best play in its place."""
    cost: float
    suspicion: float
    """The cost, if the planner could make an elimination surer."""
    luck: float = 0.0
    noise: float = 0.0
    better: Sequence[Playout] = ()
    """Playouts of the best play, if the cost has been put to that test."""


def _spans(events: Sequence[Event], first: int) -> Iterator[tuple[int, int, int, Move]]:
    """For each decision, the moves before it, before its last choice and after it; and that."""
    starts: list[int] = []
    kinds = [_KINDS.get(type(event.move), type(event.move)) for event in events]
    for n, event in enumerate(events):
        if not n or kinds[n] is not kinds[n - 1] or isinstance(event.move, Attack):
            starts.append(n)
    for start, end in zip(starts, [*starts[1:], len(events)], strict=True):
        last = start if kinds[start] is Attack else end - 1
        if not isinstance(events[last].move, Forfeit | Defend):
            yield first + start, first + last, first + end, events[last].move


def _battle_ends(view: View, move: Attack, seeds: range, strata: float) -> list[tuple[float, View]]:
    """A few ends that stand for all that the attack may have, each with its chance."""
    ends = []
    for seed in seeds:
        spend(_BATTLE_WORK * len(view.territories))
        game = view.sample(seed)
        game.play(move)
        own = game.view(view.me)
        while own.phase == "defend":
            game.play(Defend(Bot().defend(game.view())))
        source, target = own[move.source], own[move.target]
        taken = target.owner == view.me
        ends.append((taken, source.armies + (target.armies if taken else -target.armies), own))
    ends.sort(key=lambda end: end[:2])
    views, chances = {end[:2]: end[2] for end in ends}, defaultdict[tuple[bool, int], float](float)
    for (taken, _), stratum in groupby(
        enumerate(ends), lambda end: (end[1][0], int(end[0] * strata / len(ends)))
    ):
        leads = [lead for _, (_, lead, _) in stratum]
        # The two ends on either side of the mean share the stratum, so as to keep that mean.
        mean = fmean(leads)
        low, high = max(n for n in leads if n <= mean), min(n for n in leads if n >= mean)
        upper = (mean - low) / (high - low or 1)
        chances[taken, low] += (1 - upper) * len(leads) / len(ends)
        chances[taken, high] += upper * len(leads) / len(ends)
    return [(chance, views[end]) for end, chance in chances.items()]


def screened(
    game: Game, first: int, events: Sequence[Event], seat: int, finder: TurnFinder, effort: float
) -> Iterator[Decision]:
    """The decisions among a turn's `events`, valued by the quick search."""
    prospect = cache(lambda moves: finder.prospect(with_a_hand(game.at(moves).view(seat))))
    for start, last, end, move in _spans(events, first):
        before, chosen, played = (game.at(moves) for moves in (start, last, end))
        view, after = with_a_hand(chosen.view(seat)), played.view(seat)
        if before.mover != seat or after.phase == "defend" or before.player != seat:
            continue
        if isinstance(move, Trade) and game.dice == "real":  # a sample may lack those cards
            continue
        best, luck = prospect(start), 0.0
        if isinstance(move, Attack):
            count = max(trials_at(effort, _ROLLS if move.once else _BATTLES), _LEAST_BATTLES)
            seeds = range(start * count, (start + 1) * count)
            ends = _battle_ends(view, move, seeds, _STRATA * sqrt(max(effort, 0.25)))
            weighed = [[chance * value for value in finder.prospect(end)] for chance, end in ends]
            win, hoped = map(fsum, zip(*weighed, strict=True))
            luck = prospect(end).win - win
        elif isinstance(move, Fortify | EndTurn):
            win = hoped = playouts.wins(view, TurnPlan((move,)), range(1), finder.estimator)[0]
        else:
            win, hoped = prospect(end)
        cost = best.win - win
        suspicion = max(cost, best.hoped - hoped)
        yield Decision(
            start, with_a_hand(before.view(seat)), view, move, best.win, cost, suspicion, luck
        )


def played_out(decision: Decision, finder: TurnFinder, effort: float) -> Decision:
    """The decision with its cost from real dice, which are thrown until that is clear enough."""
    view, estimator, me = decision.before, finder.estimator, decision.before.me
    first_trials = trials_at(effort, _FIRST_TRIALS)
    [turn_plan] = playouts.shortlist(view, [*finder.turn_plans(view)], first_trials, 1, estimator)
    better, played = list[Playout](), list[float]()
    for doubling in range(_DOUBLINGS + 1):
        seeds = range(len(played), trials_at(effort, _TRIALS) << doubling)
        better += [play_out(view, turn_plan, seed, estimator, True) for seed in seeds]
        played += playouts.wins(decision.last, TurnPlan((decision.move,)), seeds, estimator)
        gaps = [run.chances[me] - win for run, win in zip(better, played, strict=True)]
        best, cost, noise = fmean(run.chances[me] for run in better), fmean(gaps), dice_noise(gaps)
        if cost + noise < network_noise(best, best - cost) or noise < cost / 5:
            break
    if turn_plan != TurnPlan() and not isinstance(decision.move, Fortify | EndTurn):
        # Marshal plays on after the move, and what it then overlooks is not this move's fault.
        cost = min(cost, _LEEWAY * max(decision.suspicion, 0))
    return decision._replace(best=best, cost=max(cost, 0), noise=noise, better=better)


def verdict(decisions: Sequence[Decision]) -> tuple[float, float]:
    """A turn's cost, and what the trials' dice and the network's errors may account for.

    The quick search errs both ways, so the decisions that only it has valued may offset each other.
    """
    rough = max(sum(decision.cost for decision in decisions if not decision.better), 0.0)
    best = max(decisions, key=lambda decision: decision.cost).best
    cost = rough + sum(decision.cost for decision in decisions if decision.better)
    error = network_noise(best, max(best - cost, 0))
    return cost, hypot(error, _ROUGHNESS * rough, *[decision.noise for decision in decisions])


def confirmed(decisions: list[Decision], finder: TurnFinder, effort: float) -> list[Decision]:
    """If the turn may be a mistake, its most suspect decisions are priced again by playouts."""
    suspects = sorted(decisions, key=lambda decision: -decision.suspicion)[:_SUSPECTS]
    worst = suspects[0]
    noise = network_noise(worst.best, max(worst.best - worst.suspicion, 0))
    if max(verdict(decisions)[0], worst.suspicion) < 0.8 * noise:
        return decisions
    chosen = {d.at for d in suspects if d.suspicion >= max(noise, worst.suspicion / 2) / 2}
    return [played_out(d, finder, effort) if d.at in chosen else d for d in decisions]


def fork(decisions: Sequence[Decision], cost: float) -> Decision:
    """Where a costly turn went wrong: its first dear decision, or where small costs set in."""
    dear = [d for d in decisions if d.better and d.cost >= cost / 4]
    rough = [d for d in decisions if not d.better]
    if dear or not rough:
        return dear[0] if dear else max(decisions, key=lambda decision: decision.cost)
    return next(
        d for d in rough if d.cost >= max(other.cost for other in rough) / 2 or d is rough[-1]
    )


def better_turn(
    decision: Decision, finder: TurnFinder, names: Sequence[str]
) -> tuple[str, tuple[telling.TurnStep, ...]]:
    """The best play in place of a decision that has been played out, in a sentence and in steps."""
    view = decision.before
    shown, start = (
        telling.typical(decision.better, view.me),
        finder.estimator.stopping(view)[view.me],
    )
    return telling.summary(shown, view, names), telling.steps(shown, decision.better, start, names)
