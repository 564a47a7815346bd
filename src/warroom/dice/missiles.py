"""What missiles do to dice that have been rolled."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache

from warroom.dice.compare import attacker_loses_pair
from warroom.dice.hands import Hand, hands
from warroom.errors import InputError, LimitError
from warroom.pace import PYTHON_STEP, spend
from warroom.rules.modifiers import Dice, attacker_wins_ties

MISSILE = 6
MOST_PAIRS = 3
MOST_FALLS = 15_000

LossGrid = tuple[tuple[int, ...], ...]
"""The attacker's losses, by the missiles that it fires and then by those of the defender."""


def refuse_missiles(attacker: Dice, defender: Dice) -> None:
    """For questions about one roll, which have no armies."""
    if attacker.missiles or defender.missiles:
        raise InputError(
            "Whether a missile is fired depends on the whole battle, so one roll alone has no "
            "answer. Drop the missiles, or ask for the battle's odds or for advice on a missile.",
            argument="attacker" if attacker.missiles else "defender",
        )


def _after_shots(hand: Hand) -> list[Hand]:
    """The dice compared after 0, 1, ... shots, each of which turns the lowest die into a 6."""
    size = len(hand)
    return [tuple(sorted(hand + (MISSILE,) * n, reverse=True)[:size]) for n in range(size + 1)]


def loss_grid(attack: Hand, defence: Hand, wins_ties: bool) -> LossGrid:
    """The hands are the dice that are compared, after all other modifiers."""
    ties, defences = [wins_ties] * len(attack), _after_shots(defence)
    return tuple(
        tuple(sum(map(attacker_loses_pair, mine, theirs, ties)) for theirs in defences)
        for mine in _after_shots(attack)
    )


@lru_cache(maxsize=64)
def loss_grids(
    attacker: Dice, attack_dice: int, defender: Dice, defence_dice: int
) -> Mapping[LossGrid, Fraction]:
    """The chance of each grid in one roll. Many falls of the dice share one."""
    pairs = min(attack_dice, defence_dice)
    attacks, defences = hands(attacker, attack_dice, pairs), hands(defender, defence_dice, pairs)
    if pairs > MOST_PAIRS or len(attacks) * len(defences) > MOST_FALLS:
        raise LimitError(
            "With missiles, these dice fall in too many ways. Use fewer dice or fewer sides: the "
            "limit is about three pairs of d8, or two pairs of d12."
        )
    spend(5 * PYTHON_STEP * len(attacks) * len(defences) * (pairs + 1) ** 2)
    wins_ties = attacker_wins_ties(attacker, defender)
    ways: Counter[LossGrid] = Counter()
    for attack, attack_ways in attacks.items():
        for defence, defence_ways in defences.items():
            ways[loss_grid(attack, defence, wins_ties)] += attack_ways * defence_ways
    total = ways.total()
    return {grid: Fraction(count, total) for grid, count in ways.items()}
