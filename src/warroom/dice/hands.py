"""What one side can hold after a roll, with all of its modifiers applied."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial

from warroom.rules.modifiers import Dice

Hand = tuple[int, ...]
"""The values that a side compares, highest first."""

_Die = tuple[int, int]
"""A face, and the sides of the die that shows it."""


def sorted_rolls(dice: Dice, kept: int) -> int:
    """How many rolls `hands` has to look at."""
    plain = kept + dice.bonus_dice - bool(dice.big_die)
    return comb(plain + (dice.sides or 6) - 1, plain) * (dice.big_die or 1)


@lru_cache(maxsize=32)
def hands(dice: Dice, kept: int, compared: int) -> Mapping[Hand, int]:
    """The ways to hold each run of `compared` highest values, of `kept` dice."""
    ways: defaultdict[Hand, int] = defaultdict(int)
    for roll, weight in _rolls(dice, kept + dice.bonus_dice):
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


def _rolls(dice: Dice, rolled: int) -> Iterator[tuple[tuple[_Die, ...], int]]:
    faces = _faces(dice.sides or 6, dice.reroll_ones)
    big_faces = _faces(dice.big_die, dice.reroll_ones)
    plain = rolled - bool(big_faces)
    for roll in combinations_with_replacement(faces, plain):
        weight = factorial(plain)
        for die in set(roll):
            times = roll.count(die)
            weight = weight // factorial(times) * faces[die] ** times
        if big_faces:
            for die, ways in big_faces.items():
                yield (*roll, die), weight * ways
        else:
            yield roll, weight
