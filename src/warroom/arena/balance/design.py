"""The experiment on a map: which bots, head starts and bonuses each of its games has.

Whoever conquers a continent is often winning already, so watching games cannot tell what it is
worth. Here chance hands continents out, and also sets their bonuses.
"""

from collections.abc import Iterable
from functools import cached_property
from random import Random
from typing import Literal, NamedTuple

from warroom.arena.balance.continents import doors_of, twins_of
from warroom.bots.catalogue import NAMES
from warroom.bots.naming import built_in_name
from warroom.errors import InputError
from warroom.game.game import Game
from warroom.game.seats import MOST_PLAYERS
from warroom.game.seeds import DEALS
from warroom.maps.loading import MapLike, load_map
from warroom.maps.validation import MOST_BONUS
from warroom.odds.sampling import read_seed
from warroom.reading import Count, quote, read_count, suggest
from warroom.rules.loading import RulesLike, load_rules

FIELD = (
    *("marshal", "builder", "builder", "builder", "blob", "blob"),
    *("spoiler", "leveller", "card-hunter", "horde", "turtle", "greedy"),
)
"""Each seat's bot is drawn from these. Those that take and guard continents weigh most, and
`marshal` is rare because it takes as long as the others together."""
MOST_GAMES = 10_000_000
USUAL_PLAYERS = 4
_CLASSIC_GAMES, _CLASSIC_SIZE, _FEWEST_GAMES = 8000, 42, 200
_SHARE_HANDED_OUT = 0.7
"""Past one continent for each seat, more are handed out up to about this share of the land."""

Kind = Literal["ordinary", "worth", "bonus"]
_CYCLE: tuple[Kind, ...] = ("ordinary", "bonus", "worth", "bonus", "bonus")
"""An `ordinary` table plays the map as it is. At a `worth` table half the seats are given
continents. At a `bonus` table all buy them, and the bonuses are drawn by chance."""


class Table(NamedTuple):
    """A game for each seed, with the bots moving on by one seat each time."""

    kind: Kind
    bots: list[str]
    seeds: list[int]
    homes: list[list[int]]
    """For each seat, the continents that it starts with."""
    bonuses: list[int]


class Design:
    """The arguments of `balance`, checked, and all that follows from them."""

    def __init__(
        self,
        map: MapLike = None,
        *,
        players: Count | None = None,
        games: Count | None = None,
        seed: Count | None = None,
        rules: RulesLike = None,
        bots: Iterable[str] | None = None,
    ) -> None:
        self.map, self.rules, self.seed = load_map(map), load_rules(rules), read_seed(seed)
        size, team = len(self.map.territories), self.rules.game.team_size
        if players is None:
            players = max(min(USUAL_PLAYERS, size), 2 * team)
        self.players = read_count(
            players, "The number of players", MOST_PLAYERS, least=2, argument="players"
        )
        self.teams = self.players // team
        if games is None:
            games = _usual_games(size)
        self.games = read_count(games, "The number of games", MOST_GAMES, least=1, argument="games")
        self.tables = -(-self.games // self.players)
        self.field = FIELD if bots is None else _read_field(bots)
        Game(self.players, rules=self.rules, map=self.map, seed=0)  # refuses what cannot be played
        self.bonuses = [continent.bonus for continent in self.map.continents]
        self.sizes = [len(continent.territories) for continent in self.map.continents]
        self.doors = doors_of(self.map)

    @cached_property
    def twins(self) -> list[list[int]]:
        return twins_of(self.map, self.rules)

    @cached_property
    def total(self) -> int:
        """What the fair bonuses add up to. A map with none yet gets an army for two territories."""
        return sum(self.bonuses) if sum(self.bonuses) > 0 else len(self.map.territories) // 2

    @cached_property
    def guesses(self) -> list[float]:
        """The total shared out by size and doors, which is only where the search is centred."""
        weights = [size + 2 * doors for size, doors in zip(self.sizes, self.doors, strict=True)]
        scale = self.total / sum(weights)
        return [scale * weight for weight in weights]

    @cached_property
    def highest_tried(self) -> list[int]:
        return [min(round(2 * guess) + 2, MOST_BONUS) for guess in self.guesses]

    @cached_property
    def _buyers(self) -> list[int]:
        """A seat for each continent that a `bonus` table hands out."""
        count = len(self.sizes)
        each = max(int(_SHARE_HANDED_OUT * count / self.players), 1)
        wanted, largest = min(each * self.players, count), sorted(self.sizes, reverse=True)
        frozen = self.rules.game.blizzards + len(self.map.blizzards)
        land = len(self.map.territories) - frozen
        # Whichever are drawn, a seat that gets none must still find a territory.
        while 0 < wanted < self.players and land - sum(largest[:wanted]) < self.players - wanted:
            wanted -= 1
        return [place % self.players for place in range(wanted if count > 1 else 0)]

    def takers(self, kind: Kind) -> list[int]:
        """A seat for each continent that such a table hands out, before the seats are shuffled."""
        if kind == "worth":
            return [seat for seat in self._buyers if seat < self.teams // 2]
        return self._buyers if kind == "bonus" else []

    def table(self, number: int) -> Table:
        chance = Random(f"{self.seed} {number}")
        games = min(self.players, self.games - number * self.players)
        kind = _CYCLE[number % len(_CYCLE)]
        if games < self.players or not self._buyers:
            kind = "ordinary"
        takers, homes = self.takers(kind), [list[int]() for _ in range(self.players)]
        drawn = chance.sample(range(len(self.sizes)), len(takers))
        order = chance.sample(range(self.teams), self.teams)
        for taker, continent in zip(takers, drawn, strict=True):
            # Teams alternate round the table, so this shuffles them whole.
            homes[taker - taker % self.teams + order[taker % self.teams]].append(continent)
        bonuses = self.bonuses
        if kind == "bonus":
            bonuses = [chance.randint(0, highest) for highest in self.highest_tried]
        seeds = [chance.randrange(DEALS) for _ in range(games)]
        return Table(kind, chance.choices(self.field, k=self.players), seeds, homes, bonuses)


def _usual_games(size: int) -> int:
    """A large map gets fewer games, though it needs more, so that it answers within minutes."""
    games = _CLASSIC_GAMES * min(_CLASSIC_SIZE / size, 1)
    return max(int(round(games, -2)), _FEWEST_GAMES)


def _read_field(bots: Iterable[str]) -> tuple[str, ...]:
    given = bots.split(",") if isinstance(bots, str) else bots
    if not isinstance(given, Iterable) or not (given := list(given)):
        raise InputError("Name some built-in bots, such as builder and marshal.", argument="bots")
    field = []
    for bot in given:
        if not isinstance(bot, str) or not (name := built_in_name(bot)):
            hint = suggest(str(bot), NAMES)
            raise InputError(f"{quote(bot)} is not a built-in bot. {hint}", argument="bots")
        field.append(name)
    return tuple(field)
