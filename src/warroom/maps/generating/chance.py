"""The draws that a map is made from."""

from collections.abc import Sequence
from typing import TypeVar

from warroom.dice._rng import Rng

T = TypeVar("T")


class Chance:
    """Unlike `random.Random`, it gives the same draws in every version of Python."""

    def __init__(self, seed: int) -> None:
        self._below = Rng(seed).below

    def between(self, least: int, most: int) -> int:
        return least + self._below(most - least + 1)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self._below(len(choices))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        for last in range(len(left) - 1, 0, -1):
            other = self._below(last + 1)
            left[last], left[other] = left[other], left[last]
        return left
