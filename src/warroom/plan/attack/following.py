"""A policy's next move in a real game."""

from collections.abc import Sequence

from warroom.game.moves import Attack, Move, Occupy, Place
from warroom.game.pieces import Territory
from warroom.game.view import View
from warroom.plan.attack.problem import MOST_ARMIES
from warroom.plan.attack.search import BestPlay


class OffPlanError(Exception):
    """The game is in a state that the policy cannot have led to."""


def _place(found: BestPlay, view: View, cells: Sequence[Territory]) -> Move:
    before = found.policy.field.problem.armies
    for territory, armies, placed in zip(cells, before, found.placed, strict=True):
        if placed and territory.owner == view.me and territory.armies < armies + placed:
            return Place(territory, min(armies + placed - territory.armies, view.reserve))
    raise OffPlanError


def next_move(found: BestPlay, view: View) -> Move | None:
    """For the player whose turn it is, with armies to place, an attack to make or a move-in."""
    policy = found.policy
    field = policy.field
    problem = field.problem
    every = view.territories
    cells = [every[t] for t in problem.territories]
    me, phase = view.me, view.phase
    own = [territory.owner == me for territory in cells]
    if phase == "reinforce":
        if tuple(own) != problem.own:
            raise OffPlanError
        return _place(found, view, cells)
    armies = [territory.armies for territory in cells]
    stacks = [0] * len(cells)
    if len(problem.kinds) > 1:
        kinds = {kind: number for number, kind in enumerate(problem.kinds)}
        stacks = [kinds.get(territory.stack_modifiers, 0) for territory in cells]
    if phase == "occupy" and view.battle is not None:
        source, target = view.battle
        if source not in cells or target not in cells:
            return Occupy(view.choices[-1 if target in cells else 0])
        s, t = cells.index(source), cells.index(target)
        armies[s], armies[t] = armies[s] + armies[t], 0
    if sum(armies) > MOST_ARMIES:
        raise OffPlanError
    field.load(own, armies, stacks)
    if not policy.covers():
        raise OffPlanError
    if phase == "occupy":
        return Occupy(policy.move_in(s, t, view.choices[0]))
    if not policy.choose():
        return None
    s, t = policy.source, policy.target
    dice = policy.dice if policy.dice < field.most_dice(s, t) else None
    return Attack(cells[s], cells[t], policy.stop_at, dice, policy.once)
