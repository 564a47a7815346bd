"""Which seed and which seating each game of a tournament has."""

from collections.abc import Iterator
from functools import lru_cache
from math import factorial
from typing import Self

from warroom.arena.setup import Setup
from warroom.dice._rng import Rng
from warroom.game.bulk import DEALS

Seating = tuple[int, ...]
"""For each seat, the place in the list of the bot that sits there."""


class Schedule:
    """Games count from 0 here. Each deal is played once for each rotation of the seats.

    Rotation alone would keep the same neighbours for ever, and always moving just after a weak
    bot is an advantage. So each deal also draws its own order round the table. Without `rotate`,
    as from a position, the bots keep their seats and each game stands alone.
    """

    def __init__(self, seed: int, players: int, *, rotate: bool = True) -> None:
        self._players = players
        self._first = Rng(seed).bits() % DEALS
        self._orders = factorial(players - 1) if rotate else 1
        self.games_per_deal = players if rotate else 1

    @classmethod
    def of(cls, setup: Setup) -> Self:
        return cls(setup.seed, len(setup.entrants), rotate=setup.start is None)

    def games(self, first: int, stop: int) -> Iterator[tuple[int, int, Seating]]:
        """The number, seed and seating of each game from `first` up to `stop`."""
        for number in range(first, stop):
            deal, rotation = divmod(number, self.games_per_deal)
            if not rotation or number == first:
                seed = (self._first + deal) % DEALS
                # The high bit keeps this draw apart from those that the game makes from the seed.
                seatings = _rotations(self._players, Rng(seed | 1 << 63).bits() % self._orders)
            yield number, seed + rotation * DEALS, seatings[rotation]

    def game(self, number: int) -> tuple[int, Seating]:
        return next(self.games(number, number + 1))[1:]


@lru_cache(maxsize=1024)
def _rotations(players: int, index: int) -> list[Seating]:
    order, left = [0], list(range(1, players))
    while left:
        index, pick = divmod(index, len(left))
        order.append(left.pop(pick))
    return [(*order[start:], *order[:start]) for start in range(players)]
