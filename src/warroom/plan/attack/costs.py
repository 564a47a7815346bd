"""Roughly what a territory costs and an elimination brings, for judging routes without dice."""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import fsum
from typing import NamedTuple

from warroom.dice.matchup import Matchup
from warroom.plan.attack.problem import Problem, Victim

_MOST_CHAINS = 3


class KillChain(NamedTuple):
    """An order of eliminations, which divide the turn into stages."""

    due: Sequence[int]
    """For each cell, the stage by which it must be taken."""
    to_place: Sequence[float]
    """The armies at the start of each stage."""


def costs(problem: Problem) -> tuple["array[float]", "array[float]"]:
    """The mean and variance of the armies that each cell takes from a large stack."""
    means, spreads = array("d"), array("d")
    for ground, armies, keep in zip(problem.ground, problem.armies, problem.keep, strict=True):
        dice = problem.tables[0][ground]
        last, last_spread = per_kill(dice, 1)
        each, each_spread = per_kill(dice, min(dice.defence_dice, max(armies, 1)))
        means.append(keep + last + (armies - 1) * each)
        spreads.append(last_spread + (armies - 1) * each_spread)
    return means, spreads


@lru_cache(maxsize=256)
def per_kill(dice: Matchup, defence_dice: int) -> tuple[float, float]:
    """The mean and variance of the attackers that one defender costs, with all attack dice."""
    outcomes = dice.outcomes(dice.attack_dice, defence_dice)
    kills = max(fsum([o.defender_loses * o.probability for o in outcomes]), 1e-4)
    rate = fsum([o.attacker_loses * o.probability for o in outcomes]) / kills
    gaps = [(o.attacker_loses - rate * o.defender_loses) ** 2 * o.probability for o in outcomes]
    return rate, fsum(gaps) / kills


def _kill_chain(problem: Problem, victims: Sequence[Victim]) -> KillChain:
    to_place, due = [float(problem.place)], dict[int, int]()
    if card_states := problem.card_states:
        card_state = card_states.start
        if card_states.due(card_state):
            due_trade = card_states.due_trades(card_state, 0, not victims)[0]
            to_place, card_state = [*to_place, due_trade.armies], due_trade.after
        for victim in victims:
            due |= dict.fromkeys(victim.land, len(to_place) - 1)
            last = victim is victims[-1]
            if last and len(due) == sum(problem.goal):
                break
            so_far, states = card_states.captures(card_state, victim.cards, 0, last)
            odds = [after - before for before, after in pairwise([0.0, *so_far])]
            due_trades = [
                card_states.due_trades(h, 0, last)[0] if card_states.due(h) else None
                for h in states
            ]
            chance = fsum([p for p, due_trade in zip(odds, due_trades, strict=True) if due_trade])
            if chance:  # counted as more than its mean, as a plan may well rest on the trade
                mean = fsum([p * d.armies for p, d in zip(odds, due_trades, strict=True) if d])
                to_place.append(mean * (1 + 1 / chance) / 2)
            usual = odds.index(max(odds))
            card_state = made.after if (made := due_trades[usual]) else states[usual]
    return KillChain([due.get(c, len(to_place) - 1) for c in range(len(problem.goal))], to_place)


def kill_chains(problem: Problem) -> list[KillChain]:
    """An order of eliminations that starts with each of the weakest victims.

    If cards do not matter, there is just one, with a single stage.
    """
    victims = problem.victims if problem.needed == sum(problem.goal) else ()
    weakest = sorted(victims, key=lambda v: sum([problem.armies[c] + 3 for c in v.land]))
    lines = [sorted(weakest, key=first.__ne__) for first in weakest[:_MOST_CHAINS]]
    return [_kill_chain(problem, line) for line in lines or [[]]]
