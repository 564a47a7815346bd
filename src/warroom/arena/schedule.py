"""Which seed and which seating each game of a tournament has."""

from functools import lru_cache
from math import factorial

from warroom.dice._rng import Rng
from warroom.game.engine.state import DEALS

Seating = tuple[int, ...]
"""For each seat, the place in the list of the bot that sits there."""


class Schedule:
    """Games count from 0 here. Each deal is played once for each rotation of the seats.

    Rotation alone would keep the same neighbours for ever, and always moving just after a weak
    bot is an advantage. So each deal also draws its own order round the table.
    """

    def __init__(self, seed: int, players: int) -> None:
        self.players = players
        self._first = Rng(seed).bits() % DEALS
        self._orders = factorial(players - 1)

    def deal(self, number: int) -> tuple[int, list[Seating]]:
        """The seed of a deal's first game, and the seating of each of its games."""
        seed = (self._first + number) % DEALS
        # The high bit keeps this draw apart from those that the game makes from the same seed.
        return seed, _rotations(self.players, Rng(seed | 1 << 63).bits() % self._orders)

    def game(self, number: int) -> tuple[int, Seating]:
        deal, rotation = divmod(number, self.players)
        seed, seatings = self.deal(deal)
        return seed + rotation * DEALS, seatings[rotation]


@lru_cache(maxsize=1024)
def _rotations(players: int, index: int) -> list[Seating]:
    order, left = [0], list(range(1, players))
    while left:
        index, pick = divmod(index, len(left))
        order.append(left.pop(pick))
    return [(*order[start:], *order[:start]) for start in range(players)]
