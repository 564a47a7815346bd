"""What a turn's decisions cost, once its suspects have been played out against the best turn."""

from collections.abc import Sequence
from dataclasses import replace
from math import fsum, hypot, sqrt
from typing import NamedTuple

from warroom.game.game import Game
from warroom.game.moves import Attack, EndTurn, Fortify
from warroom.judge.choosing import Choice, choose
from warroom.judge.decisions import Decision, view_at
from warroom.judge.pricing import Contender, gap_noise
from warroom.judge.turn_plans import Conquer, PlayOn, TurnPlan, plan_of

_LEAST_NOISE, _NETWORK_NOISE = 0.015, 0.25
"""The quick search may be out by this much of p(1 - p), for a chance p, and by 1.5 points."""
_CHART_NOISE = 0.2
"""A fall in the chart of this times the root of p(1 - p) may be the chart's own noise."""
_FIRST_LOOK, _SECOND_LOOK = 0.12, 0.35
"""The effort of an analysis that tests a suspect, and of another if that leaves it open."""
_WORTH_A_SECOND_LOOK = 0.6
"""The part of its noise that a cost must come to."""


class Verdict(NamedTuple):
    cost: float
    noise: float
    fork: int = 0
    """The moves of the game before the decisions that were played out."""
    better: tuple[Contender, Choice] | None = None
    """The best turn from there, if they were."""


def verdict(
    game: Game, decisions: Sequence[Decision], before: float, fall: float, effort: float
) -> Verdict:
    """`before` is the mover's chance as the turn began, and `fall` its fall but for the dice."""
    # The quick search errs both ways, so its costs may offset each other.
    rough = max(fsum(decision.cost for decision in decisions), 0.0)
    suspicion = max(rough, *[decision.suspicion for decision in decisions])
    spread = before * (1 - before)
    noise = hypot(_NETWORK_NOISE * spread, _LEAST_NOISE)
    unseen = fall - _CHART_NOISE * sqrt(spread)
    if max(suspicion, unseen) < noise:
        return Verdict(rough, noise)
    suspects = _from_the_fork(decisions) if 2 * suspicion >= unseen else decisions
    found = _played_out(game, suspects, effort * _FIRST_LOOK)
    if effort and _WORTH_A_SECOND_LOOK * found.noise < found.cost < 2 * found.noise:
        found = _played_out(game, suspects, effort * _SECOND_LOOK)
    return found


def _from_the_fork(decisions: Sequence[Decision]) -> Sequence[Decision]:
    """The rest of the turn from its first decision that seems to cost much."""
    worst = max(decision.suspicion for decision in decisions)
    first = next(
        n
        for n, decision in enumerate(decisions)
        if decision.suspicion >= worst / 2 or decision.suspicion == worst
    )
    return decisions[first:]


def _played_out(game: Game, suspects: Sequence[Decision], effort: float) -> Verdict:
    fork = suspects[0].start
    seat = game.at(fork).mover
    choice = choose(view_at(game, fork, seat), effort, 1, [_as_played(game, suspects, seat)])
    best = next(turn for turn in choice.turns if not turn.tried)
    played = next(turn for turn in choice.turns if turn.tried)
    noise = hypot(gap_noise(best, played), _LEAST_NOISE)
    return Verdict(max(best.win - played.win, 0.0), noise, fork, (best, choice))


def _as_played(game: Game, decisions: Sequence[Decision], seat: int) -> TurnPlan:
    """The decisions as a plan for any dice.

    Nobody knows what the player would have done after other results, so `marshal` takes over as
    soon as a battle ends otherwise than it did. Bad dice are then never held against them.
    """
    plan: TurnPlan = ()
    for decision in decisions:
        events = game.history[decision.start : decision.end]
        if isinstance(decision.move, Attack):
            taken = any(event.took for event in events)
            order = Conquer(decision.move, if_held="play on" if taken else "go on")
            plan += (
                order
                if taken and decision is not decisions[-1]
                else replace(order, if_taken="play on"),
            )
            continue
        views = (game.at(moves).view(seat) for moves in range(decision.start, decision.end))
        plan = plan_of(events, views, plan)
    return plan if isinstance(decisions[-1].move, Fortify | EndTurn) else (*plan, PlayOn())
