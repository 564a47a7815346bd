"""Turns played under a policy, to see what it usually does."""

from array import array
from dataclasses import dataclass

from warroom.dice._rng import Rng
from warroom.plan.attack._policy import Policy
from warroom.plan.attack.search import BestPlay

_RUNS = 200
_ENOUGH_WINS = 25
_LEAST_ROLLS, _MOST_ROLLS = 15_000, 150_000


@dataclass
class Assault:
    """All that one run does between one source and one target, from one conquest to the next."""

    armies: int
    defenders: int
    ended_with: int = 0
    dice: int = 0
    held_back: bool = False
    slider: int = 1
    """The armies that a blitz left out."""
    moved: int = 0
    least: bool = False


Run = dict[tuple[int, int, int], Assault]
"""One turn's assaults, by source, target, and the number of conquests made before."""


def _roll(policy: Policy, attack: Assault, rng: Rng, luck: int) -> int:
    """Make the attack that the policy has chosen, and count its rolls."""
    field, s, t, most = policy.field, policy.source, policy.target, policy.dice
    rolls = 0
    while True:
        attack.dice = min(most, field.most_dice(s, t))
        attack.held_back = most < field.most_dice(s, t)
        field.roll(s, t, attack.dice, rng, luck)
        rolls += 1
        if policy.once or field.armies_on(s) <= policy.stop_at or not field.armies_on(t):
            return rolls
        if not field.allows(s, t, min(most, field.most_dice(s, t))):
            return rolls


def _trade(policy: Policy) -> None:
    field = policy.field
    if field.wanted and field.due_trades():
        field.reinforce(array("i", policy.post(field.trade(policy.due_trade()))))


def _run(found: BestPlay, rng: Rng, luck: int) -> tuple[Run, int]:
    """The attacks of one turn, none if it failed, and its number of rolls."""
    policy = found.policy
    field = policy.field
    field.lay_out(array("i", found.placed))
    _trade(policy)
    run: Run = {}
    rolls = conquests = 0
    while policy.choose():
        s, t, most = policy.source, policy.target, policy.dice
        begun = Assault(field.armies_on(s), field.armies_on(t))
        attack = run.setdefault((s, t, conquests), begun)
        if luck == 1 and not policy.once and field.balanced and field.is_blitz(s, t, most):
            attack.slider = policy.stop_at
            field.fight(s, t, most, policy.stop_at, 0, rng)
            rolls += 1
        else:
            rolls += _roll(policy, attack, rng, luck)
        if not field.armies_on(t):
            field.take(s, t)
            conquests += 1
            attack.moved = field.moving(s, t, policy.move_in(s, t, field.least), field.least)
            attack.least = attack.moved == field.least
            field.move(s, t, attack.moved)
        attack.ended_with = field.armies_on(s)
        _trade(policy)
    return ({} if field.wanted else run), rolls


def winning_runs(found: BestPlay, effort: float) -> list[Run]:
    """Some turns that succeeded. For a long shot, the dice favour the attacker until some do."""
    rng, rolls = Rng(0), 0
    most = min(max(effort * _MOST_ROLLS, _LEAST_ROLLS), _MOST_ROLLS)
    runs: list[Run] = []
    for luck in (1, 2, 3, 5, 10, 40):
        for _ in range(_RUNS):
            run, count = _run(found, rng, luck)
            runs += [run] if run else []
            rolls += count * luck
            if rolls > most and (runs or count * luck * 50 > most):
                break
        if len(runs) >= _ENOUGH_WINS or (runs and rolls > most):
            break
    return runs
