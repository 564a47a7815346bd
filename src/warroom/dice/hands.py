"""What one side can hold after a roll, with all of its modifiers applied."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

from warroom.rules.modifiers import Dice

Hand = tuple[int, ...]
"""The values that a side compares, highest first."""

_Die = tuple[int, int]
"""A face, and the sides of the die that shows it."""

_Roll = tuple[tuple[_Die, ...], int]
"""Some dice, and the ways to roll them."""


def dice_rolled(dice: Dice, kept: int) -> dict[int, int]:
    """How many dice are rolled with each number of sides."""
    big = [dice.big_die] * bool(dice.big_die)
    each = dice.own_sides or [dice.sides or 6] * (kept + dice.bonus_dice - len(big)) + big
    return {sides: each.count(sides) for sides in each}


def sorted_rolls(dice: Dice, kept: int) -> int:
    """How many rolls `hands` has to look at."""
    return prod(comb(n + sides - 1, n) for sides, n in dice_rolled(dice, kept).items())


@lru_cache(maxsize=32)
def hands(dice: Dice, kept: int, compared: int) -> Mapping[Hand, int]:
    """The ways to hold each run of `compared` highest values, of `kept` dice."""
    ways: defaultdict[Hand, int] = defaultdict(int)
    for roll, weight in _rolls(list(dice_rolled(dice, kept).items()), dice.reroll_ones):
        # Of two dice that show the same face, the one with more sides counts as higher.
        best = sorted(roll, reverse=True)[:kept]
        values = [face + dice.each + bool(dice.fortification) for face, _ in best]
        values[0] += dice.high
        values[-1] += dice.low
        if dice.clamp or dice.fortification:
            values = [min(max(v, 1), sides) for v, (_, sides) in zip(values, best, strict=True)]
        ways[tuple(sorted(values, reverse=True)[:compared])] += weight
    return dict(ways)


def _faces(sides: int, reroll_ones: bool) -> dict[_Die, int]:
    """The ways to end on each face. A re-rolled 1 takes two rolls, and only 1, 1 stays a 1."""
    others = sides + 1 if reroll_ones else 1
    return {(face, sides): 1 if face == 1 else others for face in range(1, sides + 1)}


def _rolls_alike(sides: int, rolled: int, reroll_ones: bool) -> Iterator[_Roll]:
    faces = _faces(sides, reroll_ones)
    for roll in combinations_with_replacement(faces, rolled):
        weight = factorial(rolled)
        for die in set(roll):
            times = roll.count(die)
            weight = weight // factorial(times) * faces[die] ** times
        yield roll, weight


def _rolls(sizes: list[tuple[int, int]], reroll_ones: bool) -> Iterator[_Roll]:
    """`sizes` has each number of sides, with the number of such dice."""
    first = _rolls_alike(*sizes[0], reroll_ones)
    if len(sizes) == 1:
        return first
    others = list(_rolls(sizes[1:], reroll_ones))
    return ((roll + rest, weight * ways) for roll, weight in first for rest, ways in others)
