"""Wiping out rivals, or meeting the goal: the planner finds a surer way than a plain route."""

from warroom.errors import InputError
from warroom.game.view import View
from warroom.plan.attack.planner import plan_attack
from warroom.plan.attack.result import Plan
from warroom.search.turns import CandidateTurn

PLANNING = 0.002
"""The planner's effort, where marshal's is 1."""
SURE = 0.96
"""A route with a better chance than this leaves the planner too little to add."""


def planned(view: View, hunt: CandidateTurn, effort: float) -> Plan | None:
    """The planner's way to the eliminations or the win that `hunt` makes, if it may be surer."""
    if hunt.chance > SURE:
        return None
    taken = {target for _, target, _, _ in hunt.conquests()}
    prey = [p.seat for p in view.rivals if all(t.number in taken for t in p.territories)]
    try:
        if hunt.won == 1 and len(prey) < len(view.rivals):
            return plan_attack(view, mission=True, effort=PLANNING * effort)._on_best_guess()
        return plan_attack(view, eliminate=prey, effort=PLANNING * effort)._on_best_guess()
    except InputError:  # the armies are past the planner's limit, or the last round decides
        return None
