"""Choosing a turn: where the armies go, the route that they take, and the closing move."""

from math import sqrt
from typing import NamedTuple

from warroom.bots.marshal.judge import Judge
from warroom.bots.marshal.routes import STAY, Route, RouteSearch
from warroom.bots.marshal.sketch import Sketch
from warroom.plan.attack.result import Plan

Placement = dict[int, int]


class TurnPlan(NamedTuple):
    value: float
    placement: Placement
    route: Route
    plan: Plan | None = None
    """The planner's way to wipe out a rival, which is followed in place of a route."""


def try_out(judge: Judge, start: Sketch, placement: Placement, route: Route) -> TurnPlan:
    """Weighs the average position after success against that after the likeliest failure."""
    position = start.copy()
    armies = position.armies
    for t, count in placement.items():
        armies[t] += count
    least = 3 if judge.rules.conquest == "dice" else 1
    success, worst, failed = 1.0, 0.02, None
    variance: dict[int, float] = {}
    for source, target, leave in route:
        force, guard = armies[source], armies[target]
        chance, lost = judge.battles.fight(source, target, force, guard)
        # Earlier battles make the force uncertain, so it is tried a deviation either way.
        if spread := sqrt(variance.get(source, 0.0)):
            unlucky = judge.battles.fight(source, target, force - spread, guard)[0]
            chance = (unlucky + judge.battles.fight(source, target, force + spread, guard)[0]) / 2
        if success * (1 - chance) > worst:
            worst, failed = success * (1 - chance), position.copy()
            # A beaten stack is spent, and has usually killed most of the guard.
            failed.armies[source], failed.armies[target] = 1, 0.6 + 0.4 * guard
        success *= chance
        left = max(force - lost, 2)
        armies[target] = max(left - leave, min(least, left - 1))
        armies[source] = left - armies[target]
        position.conquer(judge.me, target)
        doubt = (variance.get(source, 0.0) + 1.8 * lost) * chance
        variance[source if leave == STAY else target] = doubt
    value = _value_at_end(judge, position)
    if failed is not None:
        value = success * value + (1 - success) * _value_at_end(judge, failed)
    return TurnPlan(value, placement, route)


def _value_at_end(judge: Judge, position: Sketch) -> float:
    if judge.rules.fortify != "none":
        _foresee_fortify(judge, position)
    return judge.value(position)


def _foresee_fortify(judge: Judge, position: Sketch) -> None:
    """Foresees the fortifying move: the largest idle stack joins the most threatened front."""
    me, owner, armies, borders = judge.me, position.owner, position.armies, position.borders
    stacks = [t for t, count in enumerate(armies) if count > 2 and owner[t] == me]
    idle = [t for t in stacks if all(owner[n] == me for n in borders[t])]
    if not idle:
        return
    stack = max(idle, key=armies.__getitem__)
    fronts = [t for t in borders[stack] if any(owner[n] != me for n in borders[t])]
    if fronts:
        post = max(
            fronts, key=lambda t: sum([armies[n] for n in borders[t] if owner[n] in judge.rivals])
        )
        armies[post] += armies[stack] - 1
        armies[stack] = 1


def best_turn(judge: Judge, position: Sketch, reserve: int, width: int) -> TurnPlan:
    """The best of the routes found and of staying put, for which the route is empty."""
    choices = [
        try_out(judge, position, {route[0].source: reserve} if reserve else {}, route)
        for route in RouteSearch(judge, position, reserve).routes(width, 2 * width)
    ]
    posts = _posts(judge, position, position.held[judge.me])
    for placement in [{t: reserve} for t in posts[:2]] if reserve else [{}]:
        choices.append(try_out(judge, position, placement, ()))
    choices.sort(key=worth, reverse=True)
    return max([_refine(judge, position, c) for c in choices[: 1 + width // 3]], key=worth)


def worth(choice: TurnPlan) -> float:
    return choice.value


def _posts(judge: Judge, position: Sketch, held: int) -> list[int]:
    """Where more armies may be wanted once `held` is ours: the main stack, then the guards."""
    mine = [t for t, seat in enumerate(position.owner) if seat == judge.me]
    fronts = [t for t in mine if any(not held >> n & 1 for n in position.borders[t])]
    guards = _guards(judge, held)
    main = max(fronts or mine, key=position.armies.__getitem__)
    return [main, *[t for t in fronts if t in guards and t != main][:6]]


def _guards(judge: Judge, held: int) -> set[int]:
    """The territories on either side of the ways into the continents within `held`."""
    whole = [region for region in judge.regions if held & region.mask == region.mask]
    return {t for region in whole for t in region.gates + region.doorstep}


def _refine(judge: Judge, position: Sketch, best: TurnPlan) -> TurnPlan:
    """Tries shorter routes, garrisons along the way, and armies placed elsewhere."""

    def improves(placement: Placement, route: Route) -> bool:
        nonlocal best
        choice = try_out(judge, position, placement, route)
        if choice.value <= best.value:
            return False
        best = choice
        return True

    while len(best.route) > 1 and improves(best.placement, best.route[:-1]):
        pass
    held = position.held[judge.me] | sum([1 << step.target for step in best.route])
    guards = _guards(judge, held)
    for at, step in enumerate(best.route):
        open_to_attack = any(not held >> n & 1 for n in position.borders[step.source])
        if step.leave != STAY and step.source in guards and open_to_attack:
            for leave in (3, 5, 8, 12, 18, 27):
                route = (*best.route[:at], step._replace(leave=leave), *best.route[at + 1 :])
                if not improves(best.placement, route) and leave > 3:
                    break
    if best.placement:
        [(main, reserve)] = best.placement.items()
        sources = [s.source for s in best.route if position.owner[s.source] == judge.me]
        lot = max(reserve // 4, min(reserve, 2))
        for post in dict.fromkeys(sources + _posts(judge, position, held)):
            while post != main and (moved := min(lot, best.placement[main])):
                placement = {**best.placement, post: best.placement.get(post, 0) + moved}
                placement[main] -= moved
                if not improves(placement, best.route):
                    break
    return best
