"""Roughly what each territory costs to take, for judging a route without dice."""

from array import array
from functools import lru_cache

from warroom.dice.matchup import Matchup
from warroom.plan.attack.problem import Problem


def costs(problem: Problem) -> tuple["array[float]", "array[float]"]:
    """The mean and variance of the armies that each cell takes from a large stack."""
    means, spreads = array("d"), array("d")
    for ground, armies in zip(problem.ground, problem.armies, strict=True):
        dice = problem.tables[0][ground]
        last, last_spread = per_kill(dice, 1)
        each, each_spread = per_kill(dice, min(dice.defence_dice, max(armies, 1)))
        means.append(1.0 + last + (armies - 1) * each)
        spreads.append(last_spread + (armies - 1) * each_spread)
    return means, spreads


@lru_cache(maxsize=256)
def per_kill(dice: Matchup, defence_dice: int) -> tuple[float, float]:
    """The mean and variance of the attackers that one defender costs, with all attack dice."""
    outcomes = dice.outcomes(dice.attack_dice, defence_dice)
    kills = max(sum([o.defender_loses * o.probability for o in outcomes]), 1e-4)
    rate = sum([o.attacker_loses * o.probability for o in outcomes]) / kills
    gaps = [(o.attacker_loses - rate * o.defender_loses) ** 2 * o.probability for o in outcomes]
    return rate, sum(gaps) / kills
