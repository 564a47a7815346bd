"""Which seed and which seating each game of a tournament or a league has."""

from collections.abc import Iterator
from functools import lru_cache
from math import factorial

from warroom.arena.setup import Setup
from warroom.dice._rng import Rng
from warroom.game.seeds import DEALS

Seating = tuple[int, ...]
"""For each seat, the place in the list of the bot that sits there."""


class Schedule:
    """Games count from 0 here. Each deal is played once for each rotation of the seats.

    Rotation alone would keep the same neighbours for ever, and always moving just after a weak
    bot is an advantage. So each deal also draws its own order round the table. Without `rotate`,
    as from a position, the bots keep their seats and each game stands alone.

    Each of the `players` fills the `team_size` seats of a team, which alternate round the table.
    """

    def __init__(self, seed: int, players: int, *, rotate: bool = True, team_size: int = 1) -> None:
        self._players, self._team_size = players, team_size
        self._first = Rng(seed).bits() % DEALS
        self._orders = factorial(players - 1) if rotate else 1
        self.games_per_deal = players if rotate else 1

    @staticmethod
    def of(setup: Setup) -> "Schedule":
        players, size = len(setup.entrants), setup.seats_each
        if setup.seats:
            return LeagueSchedule(setup.seed, players, setup.seats, size)
        return Schedule(setup.seed, players, rotate=setup.start is None, team_size=size)

    def games(self, first: int, stop: int) -> Iterator[tuple[int, int, Seating]]:
        """The number, seed and seating of each game from `first` up to `stop`."""
        for number in range(first, stop):
            deal, rotation = divmod(number, self.games_per_deal)
            if not rotation or number == first:
                seed = (self._first + deal) % DEALS
                # The high bit keeps this draw apart from those that the game makes from the seed.
                seatings = _rotations(self._players, Rng(seed | 1 << 63).bits() % self._orders)
            yield number, seed + rotation * DEALS, seatings[rotation] * self._team_size

    def game(self, number: int) -> tuple[int, Seating]:
        return next(self.games(number, number + 1))[1:]


class LeagueSchedule(Schedule):
    """Tables drawn from a crowd. Each game has its own deal, so the games are independent.

    Nobody plays again until everybody has played. In each cycle of as many games as there are
    bots, every bot has every seat once.
    """

    def __init__(self, seed: int, players: int, seats: int, team_size: int = 1) -> None:
        super().__init__(seed, players, rotate=False, team_size=team_size)
        self._seats = seats

    def games(self, first: int, stop: int) -> Iterator[tuple[int, int, Seating]]:
        for number in range(first, stop):
            cycle, table = divmod(number, self._players)
            tables = _cycle(self._players, self._seats, (self._first + cycle) % DEALS)
            yield number, (self._first + number) % DEALS, tables[table] * self._team_size


@lru_cache(maxsize=16)
def _cycle(players: int, seats: int, seed: int) -> list[Seating]:
    """Tables filled from a queue, which all the bots join in a new order once for each seat."""
    rng = Rng(seed | 1 << 63)
    queue: list[int] = []
    for _ in range(seats):
        order = sorted(range(players), key=lambda _: rng.bits())
        waiting = queue[len(queue) - len(queue) % seats :]
        joining = [bot for bot in order if bot not in waiting][: seats - len(waiting)]
        queue += joining + [bot for bot in order if bot not in joining]
    return _seated([queue[start : start + seats] for start in range(0, len(queue), seats)])


def _seated(tables: list[list[int]]) -> list[Seating]:
    """Order the tables so that no bot has a seat twice, as in Kőnig's edge colouring."""
    seats = range(len(tables[0]))
    bot_in = [[-1 for _ in seats] for _ in tables]
    table_of = [[-1 for _ in seats] for _ in tables]
    for number, table in enumerate(tables):
        for bot in table:
            empty, unused = bot_in[number].index(-1), table_of[bot].index(-1)
            # If the bot has had the empty seat, it changes seats at that table with another bot,
            # which may then have to do the same elsewhere.
            mover = bot
            while mover >= 0:
                had = table_of[mover]
                had[empty], had[unused] = had[unused], had[empty]
                if had[unused] < 0:
                    break
                there = bot_in[had[unused]]
                there[empty], there[unused] = there[unused], there[empty]
                mover = there[empty]
            bot_in[number][empty], table_of[bot][empty] = bot, number
    return [tuple(table) for table in bot_in]


@lru_cache(maxsize=1024)
def _rotations(players: int, index: int) -> list[Seating]:
    order, left = [0], list(range(1, players))
    while left:
        index, pick = divmod(index, len(left))
        order.append(left.pop(pick))
    return [(*order[start:], *order[:start]) for start in range(players)]
