"""How a crowd of bots ranks: many tables, and ratings from who won at each."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING, Any, NamedTuple

from warroom.arena import league_report
from warroom.arena.candidates import Candidates, short_names
from warroom.arena.played import PlayedSeries
from warroom.arena.pool import read_jobs
from warroom.arena.report import assumptions
from warroom.arena.series import Series, read_games
from warroom.arena.setup import Setup, flags_for
from warroom.bots.hang_limit import HANG_LIMIT, HangLimit, read_hang_limit
from warroom.bots.naming import BotLike
from warroom.errors import InputError
from warroom.game.game import Game
from warroom.game.seats import MOST_PLAYERS
from warroom.maps.loading import MapLike, load_map
from warroom.pace import Progress
from warroom.reading import Count, FilePath, quote, read_count, suggest
from warroom.rules.loading import RulesLike, load_rules
from warroom.show.report import Report

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_LEAGUE_GAMES = 1_000_000


class RatedBot(NamedTuple):
    """One bot's results in a league. `low` to `high` is the 95% interval of its `rating`.

    A bot that is 400 points above another wins ten times as often at a table that they share.
    """

    bot: str
    games: int
    wins: int
    rating: float
    low: float
    high: float
    forfeits: int


class HeadToHead(NamedTuple):
    """Of the `games` that two bots shared, `bot` won `wins` and `other` won `losses`."""

    bot: str
    other: str
    games: int
    wins: int
    losses: int


class _Tally:
    """The games, counted by each bot's place in the list."""

    def __init__(self, games: Iterable[dict[str, Any]]) -> None:
        self.played, self.forfeits = Counter[int](), Counter[int]()
        self.met, self.beat = Counter[tuple[int, ...]](), Counter[tuple[int, int]]()
        self.tables: list[list[int]] = []
        self.winners: list[int] = []
        for game in games:
            table, winner = list(dict.fromkeys(game["seating"])), game["winner"]
            self.played.update(table)
            self.forfeits.update(game["forfeits"])
            self.met.update(combinations(sorted(table), 2))
            if winner is not None:
                self.beat.update((winner, other) for other in table)
                self.tables.append(table)
                self.winners.append(winner)


class League(PlayedSeries):
    """The results of `league`. Games are numbered from 1."""

    def __init__(self, series: Series, left_out: dict[str, str]) -> None:
        super().__init__(series)
        self._left_out = left_out

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A short, distinct name for each bot, in the order given."""
        return short_names(self._series.setup.entrants)

    @property
    def seats(self) -> int:
        """How many bots sat at each table. With teams, each of them filled several seats."""
        return self._series.setup.seats or 0

    @property
    def left_out(self) -> dict[str, str]:
        """The files of folders that did not load, each with the reason."""
        return dict(self._left_out)

    @cached_property
    def _tally(self) -> _Tally:
        return _Tally(self.each_game())

    @cached_property
    def players(self) -> tuple[RatedBot, ...]:
        """Each bot's results, best first."""
        from warroom.arena.ratings import rate

        tally = self._tally
        wins, ratings = Counter(tally.winners), rate(len(self.names), tally.tables, tally.winners)
        rows = []
        for place, name in enumerate(self.names):
            rating, low, high = (round(points, 1) for points in ratings[place])
            games, forfeits = tally.played[place], tally.forfeits[place]
            rows.append(RatedBot(name, games, wins[place], rating, low, high, forfeits))
        return tuple(sorted(rows, key=lambda row: -row.rating))

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.names)}

    def head_to_head(self, bot: str, other: str) -> HeadToHead:
        """Return how two bots did in the games that they shared.

        Raises `InputError` unless they are two different ones of `names`.
        """
        for name in (bot, other):
            if name not in self._places:
                hint = suggest(str(name), self.names)
                raise InputError(f"The league has no bot {quote(name)}. {hint}")
        if bot == other:
            raise InputError(f"Name two different bots, not {quote(bot)} twice.")
        a, b, tally = self._places[bot], self._places[other], self._tally
        games = tally.met[min(a, b), max(a, b)]
        return HeadToHead(bot, other, games, tally.beat[a, b], tally.beat[b, a])

    def plot(self, file: FilePath | None = None, *, ax: "Axes | None" = None) -> "Figure":
        """Return a figure of the ratings with their intervals, best at the top.

        It is drawn on the Matplotlib axes `ax` if given, and saved if given a PNG or SVG `file`.
        Of more than 100 bots, it shows the best 100.
        """
        from warroom.arena.ratings import PAR
        from warroom.show.plots import plot_ratings

        rows = [(p.bot, p.rating, p.low, p.high, p.wins > 0) for p in self.players]
        return plot_ratings(rows, PAR, league_report.extent(self), assumptions(self), file, ax)

    def to_dict(self) -> dict[str, Any]:
        pairs = (self.head_to_head(a.bot, b.bot) for a, b in combinations(self.players, 2))
        return {
            "caveats": list(self.caveats),
            "games": self.games,
            "unfinished": self.unfinished,
            "seats": self.seats,
            "players": [player._asdict() for player in self.players],
            "head_to_head": [pair._asdict() for pair in pairs if pair.games],
            "left_out": [{"bot": bot, "problem": why} for bot, why in self._left_out.items()],
        } | self._circumstances()

    def to_csv(self) -> str:
        """A row for each bot, best first."""
        from warroom.show.sheet import records_as_csv

        return records_as_csv([player._asdict() | {"seed": self.seed} for player in self.players])

    def _bot(self, place: int) -> str:
        return self.names[place]

    def _report(self) -> Report:
        return league_report.of_league(self)


def unplayed_league(
    bots: Iterable[BotLike],
    games: Count,
    seats: Count,
    seed: Count | None,
    rules: RulesLike,
    map: MapLike,
    jobs: Count,
    hang_limit: HangLimit,
    progress: Progress | None = None,
) -> League:
    """Check the arguments, and only then try the files of folders, which `progress` counts."""
    limit, candidates = read_hang_limit(hang_limit), Candidates(bots)
    most = read_count(seats, "The number of seats", MOST_PLAYERS, least=2, argument="seats")
    planned = read_games(games, MOST_LEAGUE_GAMES)
    board = load_map(map)  # a game's own map has one seed's weather on it
    table = load_rules(rules)
    each = table.game.team_size
    if most % each or most < 2 * each:
        raise InputError(
            f"A table of {most} seats does not divide into two or more teams of {each}.",
            argument="seats",
        )
    game = Game(2 * each, rules=table, map=board, seed=seed)
    entrants = candidates.admit(limit, read_jobs(jobs), progress)
    size = min(most // each, len(entrants))
    Game(size * each, rules=game.rules, map=board)  # the rules or the map may not seat so many
    flags = flags_for(rules, map, limit)
    setup = Setup(entrants, board, game.rules, game.seed, limit, flags, seats=size, seats_each=each)
    return League(Series(setup, planned), candidates.left_out)


def league(
    bots: Iterable[BotLike],
    *,
    games: Count = 1000,
    seats: Count = 6,
    seed: Count | None = None,
    rules: RulesLike = None,
    map: MapLike = None,
    jobs: Count = 1,
    scheduler: str | None = None,
    hang_limit: HangLimit = HANG_LIMIT,
    progress: Progress | None = None,
) -> League:
    """Play `games` games in all among 2 to 1,000 `bots`, and rate each by the games that it wins.

    Each table has `seats` bots, or all of them if they are fewer. A bot is anything that
    `tournament` takes, and a folder stands for the `.py` and `.trp` files in it. Such a file is
    left out if it does not load, and the result's `left_out` says why. Under rules with teams,
    each bot fills the seats of one team, so `seats` must be a multiple of their size.

    The other arguments and the errors are as in `tournament`. So is Ctrl-C, once the files of
    folders have been tried. Before that it is raised.
    """
    result = unplayed_league(bots, games, seats, seed, rules, map, jobs, hang_limit)
    result._series.play(jobs, scheduler, progress)
    return result
