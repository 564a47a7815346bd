"""Which bot is best: many games, with the seats rotating over each deal."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from warroom.arena import report
from warroom.arena.guard import HANG_LIMIT, HangLimit
from warroom.arena.intervals import Share, share_of
from warroom.arena.log import MOST_GAMES, Log
from warroom.arena.slate import NOBODY
from warroom.arena.table import Forfeit
from warroom.bots.loading import BotLike
from warroom.maps.loading import MapLike
from warroom.pace import Progress
from warroom.reading import Count, FilePath, read_count
from warroom.rules.loading import RulesLike
from warroom.show.report import Report, Result

if TYPE_CHECKING:
    from warroom.game.game import Game

_UNFINISHED_LISTED = 5


class Standing(NamedTuple):
    """One bot's results. `share` is of all games, and `low` to `high` is its 95% interval."""

    bot: str
    wins: int
    share: float
    low: float
    high: float
    forfeits: int


class Lengths(NamedTuple):
    """The turns in a game. Nine games in ten are from `low` to `high`."""

    mean: float
    shortest: int
    low: int
    median: int
    high: int
    longest: int


class Tournament(Result):
    """The results of `tournament`. Games are numbered from 1; bots and seats from 0."""

    def __init__(self, log: Log, planned: int) -> None:
        self._log = log
        self._planned = planned

    @property
    def games(self) -> int:
        """How many were played."""
        return len(self._log)

    @property
    def interrupted(self) -> bool:
        """Whether Ctrl-C, or a lost cluster, ended it early."""
        return self._log.interrupted

    @property
    def seed(self) -> int:
        return self._log.setup.seed

    @cached_property
    def players(self) -> tuple[Standing, ...]:
        """In the order given."""
        log, winners = self._log, self._log.winners()
        return tuple(
            Standing(entrant.name, *share_of(winners, player, log.players), forfeits)
            for player, (entrant, forfeits) in enumerate(
                zip(log.setup.entrants, log.forfeit_counts(), strict=True)
            )
        )

    @cached_property
    def seats(self) -> tuple[Share, ...]:
        """For each seat its `wins`, `share`, `low` and `high`. Seat 0 moves first."""
        winners, size = self._log.winning_seats(), self._log.players
        return tuple(share_of(winners, seat, size) for seat in range(size))

    @property
    def unfinished(self) -> int:
        """The games that nobody won."""
        return self.games - sum(player.wins for player in self.players)

    @cached_property
    def _lengths(self) -> list[tuple[int, int]]:
        return sorted(self._log.lengths().items())

    @property
    def turns(self) -> int:
        """The players' turns in all games."""
        return sum(turns * games for turns, games in self._lengths)

    @property
    def lengths(self) -> Lengths | None:
        """The mean and quantiles of the turns in a game. None if no game was played."""
        if not self.games:
            return None
        up_to = list(accumulate(100 * games for _, games in self._lengths))
        places = (bisect_left(up_to, percent * self.games) for percent in (0, 5, 50, 95, 100))
        return Lengths(self.turns / self.games, *(self._lengths[place][0] for place in places))

    @property
    def faults(self) -> tuple[Forfeit, ...]:
        """Each bot's first three forfeits, with `game`, `player`, `reason` and `traceback`."""
        return tuple(self._log.forfeits)

    def _first_unfinished(self) -> list[int]:
        winners, numbers = self._log.winners(), [0]
        for _ in range(min(self.unfinished, _UNFINISHED_LISTED)):
            numbers.append(winners.index(NOBODY, numbers[-1]) + 1)
        return numbers[1:]

    def each_game(self) -> Iterator[dict[str, Any]]:
        """For each game its number (`game`), `seed`, `turns`, `seating`, `winner` and `forfeits`.

        The last three hold places in the list of bots. `winner` is None if nobody won.
        """
        for game, outcome in enumerate(self._log):
            seed, seating = self._log.schedule.game(game)
            yield {
                "game": game + 1,
                "seed": seed,
                "seating": list(seating),
                "winner": None if outcome.winner == NOBODY else outcome.winner,
                "turns": outcome.turns,
                "forfeits": [bot for bot in range(len(seating)) if outcome.forfeits >> bot & 1],
            }

    def replay(self, game: Count, *, save: FilePath | None = None) -> "Game":
        """Play the game with that number again, and write its record to `save` if given."""
        return replay(self._log, read_number(game), save)

    def to_dict(self) -> dict[str, Any]:
        log, lengths = self._log, self.lengths
        return {
            "games": self.games,
            "unfinished": self.unfinished,
            "turns": self.turns,
            "players": [player._asdict() for player in self.players],
            "seats": [{"seat": seat} | share._asdict() for seat, share in enumerate(self.seats)],
            "lengths": lengths and lengths._asdict(),
            "faults": [
                fault._asdict()
                | {
                    "bot": self.players[fault.player].bot,
                    "seed": log.schedule.game(fault.game - 1)[0],
                    "command": log.command(fault.game - 1),
                }
                for fault in self.faults
            ],
            "first_unfinished": self._first_unfinished(),
            "interrupted": self.interrupted,
            "seed": self.seed,
            "rules": log.setup.rules.name,
            "map": log.setup.map.name,
        }

    def to_csv(self) -> str:
        """A row for each bot, in the order given."""
        from warroom.show.sheet import records_as_csv

        whole = {"games": self.games, "unfinished": self.unfinished, "seed": self.seed}
        return records_as_csv([player._asdict() | whole for player in self.players])

    def _report(self) -> Report:
        return report.of_tournament(self)


def read_number(game: Count) -> int:
    return read_count(game, "The game's number (--game)", MOST_GAMES, least=1)


def replay(log: Log, number: int, save: FilePath | None) -> "Game":
    from warroom.arena.single import finish, new_game

    setup = log.setup
    seed, seating = log.schedule.game(number - 1)
    seated = [setup.entrants[player] for player in seating]
    game = new_game(seated, setup.rules, setup.map, seed)
    return finish(game, seated, setup.hang_limit, save, apart=True)


def tournament(
    bots: Iterable[BotLike],
    *,
    games: Count = 1000,
    seed: Count | None = None,
    rules: RulesLike = None,
    map: MapLike = None,
    jobs: Count = 1,
    scheduler: str | None = None,
    hang_limit: HangLimit = HANG_LIMIT,
    progress: Progress | None = None,
) -> Tournament:
    """Play `games` games among 2 to 10 `bots`: names, files or classes, as for `load_bot`.

    The seed fixes every game, whatever `jobs` (processes, or `"all"`) or the Dask `scheduler` at
    an address. Bots of your own play in other processes, and forfeit a game if one decision takes
    longer than `hang_limit` seconds. With `hang_limit=None` and one job they play in this one.

    Ctrl-C is not raised: it returns the games so far, with `interrupted` set.
    `progress(done, games)` is called as it goes.
    """
    count = read_count(games, "The number of games (--games)", MOST_GAMES, least=1)
    log = Log(bots, rules, map, seed, hang_limit)
    log.fill(count, jobs, scheduler, progress)
    return Tournament(log, count)
