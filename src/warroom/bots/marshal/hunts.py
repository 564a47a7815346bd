"""Wiping out a rival, or meeting the goal: the planner finds the way."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean

from warroom.bots.base import Bot
from warroom.bots.marshal.battles import KILL_COST
from warroom.bots.marshal.judge import Judge
from warroom.bots.marshal.sketch import Sketch
from warroom.bots.marshal.turn import TurnPlan, best_turn, try_out
from warroom.errors import InputError
from warroom.game.moves import Occupy
from warroom.game.view import View
from warroom.plan.attack.planner import plan_attack
from warroom.plan.attack.result import Plan

PLANNING = 0.002
"""The planner's effort for each rival, where marshal's is 1."""
TRIALS = 8
LEAST_CHANCE = 0.3
FAILED = 0.4
"""The part of a position's value that is left when a plan fails."""
MOST_PREY = 30
"""A rival with more territories than this is left to the ordinary routes."""


def hunts(view: View, judge: Judge, effort: float) -> Iterator[TurnPlan]:
    """A plan to wipe out each rival who may be within reach."""
    force = view.reserve + sum([t.armies - 1 for t in view.fronts])
    for rival in view.rivals:
        land = len(rival.territories)
        if land > MOST_PREY or force < KILL_COST * rival.armies + 0.5 * land - 2:
            continue
        try:
            plan = plan_attack(
                view, eliminate=rival.seat, place=view.reserve, effort=PLANNING * effort
            )
        except InputError:  # no way leads there, or the armies are past the planner's limit
            continue
        judge.work += round(2000 * effort)
        if plan.win >= LEAST_CHANCE:
            trials = max(round(TRIALS * effort), 3)
            placement = {view[name].number: count for name, count in plan.placement.items()}
            yield TurnPlan(_price(view, judge, plan, rival.seat, trials), placement, (), plan)


def finishes(view: View, judge: Judge, effort: float) -> Iterator[TurnPlan]:
    """Ways to meet the goal in this turn that the search for routes would not find."""
    if judge.stakes is None:
        return
    start = Sketch.of(view)
    need = judge.stakes.nearest(start)
    top_up = need.top_up(start, view.me)
    if top_up and (spare := view.reserve - sum(top_up.values())) >= 0:
        filled = start.copy()
        for t, count in top_up.items():
            filled.armies[t] += count
        rest = best_turn(judge, filled, spare, 3)
        yield try_out(judge, start, dict(Counter(top_up) + Counter(rest.placement)), rest.route)
    wanted = [view.territories[t].name for t in need.missing(start, view.me)]
    force = view.reserve + sum([t.armies - 1 for t in view.fronts])
    if not 0 < len(wanted) <= MOST_PREY or force < 0.8 * need.cost(start, view.me):
        return
    try:
        plan = plan_attack(view, take=wanted, place=view.reserve, effort=PLANNING * effort)
    except InputError:  # as for a hunt
        return
    judge.work += round(2000 * effort)
    if plan.win >= LEAST_CHANCE / 2:
        placement = {view[name].number: count for name, count in plan.placement.items()}
        yield TurnPlan(plan.win + (1 - plan.win) * FAILED * judge.value(start), placement, (), plan)


def _price(view: View, judge: Judge, plan: Plan, prey: int, trials: int) -> float:
    """The trials show what success and failure look like. The plan knows how likely each is."""
    others = [None if player.seat == view.me else Bot for player in view.players]
    won: list[float] = []
    lost: list[float] = []
    for _ in range(trials):
        game = view.sample()
        seen = game.view(view.me)
        while not game.over and seen.players[prey].alive and (move := plan.next_move(seen)):
            game.play(move)
            if seen.phase == "defend":
                game.run(others)
        if seen.phase == "occupy":
            game.play(Occupy(seen.choices[-1]))
        (lost if seen.players[prey].alive else won).append(judge.value(Sketch.of(seen)))
    if not won:
        return fmean(lost)
    return plan.win * fmean(won) + (1 - plan.win) * (fmean(lost) if lost else FAILED * fmean(won))
