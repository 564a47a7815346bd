"""Turns played under a policy, to see what it usually does."""

from array import array
from dataclasses import dataclass

from warroom.dice._rng import Rng
from warroom.plan.attack.search import BestPlay

_RUNS = 200
_ENOUGH_WINS = 25
_MOST_ROLLS = 150_000


@dataclass
class Assault:
    """All that one run does between one source and one target, from one conquest to the next."""

    armies: int
    defenders: int
    ended_with: int = 0
    dice: int = 0
    held_back: bool = False
    moved: int = 0
    least: bool = False


Run = dict[tuple[int, int, int], Assault]
"""One turn's assaults, by source, target, and the number of conquests made before."""


def _run(found: BestPlay, rng: Rng, luck: int) -> tuple[Run, int]:
    """The attacks of one turn, none if it failed, and its number of rolls."""
    policy = found.policy
    field = policy.field
    field.reset(array("i", found.placed))
    run: Run = {}
    rolls = conquests = 0
    while policy.choose():
        s, t, most = policy.source, policy.target, policy.dice
        begun = Assault(field.armies_on(s), field.armies_on(t))
        attack = run.setdefault((s, t, conquests), begun)
        while True:
            attack.dice = min(most, field.most_dice(s, t))
            attack.held_back = most < field.most_dice(s, t)
            field.roll(s, t, attack.dice, rng, luck)
            rolls += 1
            if policy.once or field.armies_on(s) <= policy.stop_at or not field.armies_on(t):
                break
            if not field.allows(s, t, min(most, field.most_dice(s, t))):
                break
        if not field.armies_on(t):
            least = attack.dice if field.move_in_dice else 1
            field.take(s, t)
            conquests += 1
            attack.moved = policy.move_in(s, t, least)
            attack.least = attack.moved == least
            field.march(s, t, attack.moved)
        attack.ended_with = field.armies_on(s)
    return ({} if field.wanted else run), rolls


def winning_runs(found: BestPlay) -> list[Run]:
    """Some turns that succeeded. For a long shot, the dice favour the attacker until some do."""
    rng, rolls = Rng(0), 0
    runs: list[Run] = []
    for luck in (1, 2, 3, 5, 10, 40):
        for _ in range(_RUNS):
            run, count = _run(found, rng, luck)
            runs += [run] if run else []
            rolls += count * luck
            if rolls > _MOST_ROLLS and (runs or count * luck * 50 > _MOST_ROLLS):
                break
        if len(runs) >= _ENOUGH_WINS or (runs and rolls > _MOST_ROLLS):
            break
    return runs
