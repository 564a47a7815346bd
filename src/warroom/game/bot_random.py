"""A `random.Random` that is cheap to seed, so that each decision can have its own."""

from random import Random
from typing import Any

from warroom.dice._rng import Rng


class BotRandom(Random):
    def __init__(self) -> None:
        self.rng = Rng(0)
        self.gauss_next = None

    def start_at(self, state: int) -> None:
        self.rng.state = state
        self.gauss_next = None

    def seed(self, a: Any = None, version: int = 2) -> None:
        self.start_at(Random(a).getrandbits(64))

    def random(self) -> float:
        return (self.rng.bits() >> 11) * 2.0**-53

    def getrandbits(self, k: int) -> int:
        bits = 0
        for _ in range(0, k, 64):
            bits = bits << 64 | self.rng.bits()
        return bits >> (-k % 64)

    def getstate(self) -> tuple[Any, ...]:
        return (self.rng.state,)

    def setstate(self, state: tuple[Any, ...]) -> None:
        self.start_at(*state)
