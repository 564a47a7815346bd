"""Which bot is best: many games, from new deals or from one position."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from warroom.arena import report
from warroom.arena.batches import NOBODY
from warroom.arena.entrants import labels
from warroom.arena.intervals import Share, share_of
from warroom.arena.lengths import Lengths, lengths_of
from warroom.arena.played import PlayedSeries
from warroom.arena.series import Series
from warroom.arena.setup import read_setup
from warroom.bots.hang_limit import HANG_LIMIT, HangLimit
from warroom.bots.naming import BotLike
from warroom.game.sides import Sides
from warroom.maps.loading import MapLike
from warroom.pace import Progress
from warroom.reading import Count
from warroom.rules.loading import RulesLike
from warroom.show.report import Report

if TYPE_CHECKING:
    from warroom.formats.loading import PositionLike

_UNFINISHED_LISTED = 5


class Standing(NamedTuple):
    """One bot's results. `share` is of all games, and `low` to `high` is its 95% interval."""

    bot: str
    wins: int
    share: float
    low: float
    high: float
    forfeits: int


class Tournament(PlayedSeries):
    """The results of `tournament`. Games are numbered from 1; bots and seats from 0."""

    @property
    def names(self) -> tuple[str, ...]:
        """A distinct name for each of `players`: the position's players, or else the bots."""
        start = self._series.setup.start
        return start.labels if start else tuple(labels([player.bot for player in self.players]))

    @cached_property
    def players(self) -> tuple[Standing, ...]:
        """Each bot's results, in the order given."""
        series, winners, size = (
            self._series,
            self._series.winners(),
            self._series.schedule.games_per_deal,
        )
        team = series.setup.winning_with
        return tuple(
            Standing(entrant.name, *share_of(winners, team(player)[0], size), forfeits)
            for player, (entrant, forfeits) in enumerate(
                zip(series.setup.entrants, series.forfeit_counts(), strict=True)
            )
        )

    @cached_property
    def seats(self) -> tuple[Share, ...]:
        """For each seat its `wins`, `share`, `low` and `high`. Play goes in their order.

        A seat has the wins of its team.
        """
        winners, size = self._series.winning_seats(), self._series.schedule.games_per_deal
        setup = self._series.setup
        sides = Sides(setup.rules.game, setup.table_size)
        seats = range(setup.table_size)
        return tuple(share_of(winners, sides.team_of(seat), size) for seat in seats)

    @cached_property
    def _lengths(self) -> Counter[int]:
        return self._series.lengths()

    @property
    def turns(self) -> int:
        """The players' turns in all games."""
        return sum(turns * games for turns, games in self._lengths.items())

    @property
    def lengths(self) -> Lengths | None:
        """The mean and quantiles of the turns in a game. None if no game was played."""
        return lengths_of(self._lengths)

    def _first_unfinished(self) -> list[int]:
        winners, numbers = self._series.winners(), [0]
        for _ in range(min(self.unfinished, _UNFINISHED_LISTED)):
            numbers.append(winners.index(NOBODY, numbers[-1]) + 1)
        return numbers[1:]

    def _rows(self) -> list[dict[str, Any]]:
        return [
            ({"name": name} if self._series.setup.start else {}) | player._asdict()
            for name, player in zip(self.names, self.players, strict=True)
        ]

    def to_dict(self) -> dict[str, Any]:
        lengths = self.lengths
        return {
            "caveats": list(self.caveats),
            "games": self.games,
            "unfinished": self.unfinished,
            "turns": self.turns,
            "players": self._rows(),
            "seats": [{"seat": seat} | share._asdict() for seat, share in enumerate(self.seats)],
            "lengths": lengths and lengths._asdict(),
            "first_unfinished": self._first_unfinished(),
        } | self._circumstances()

    def to_csv(self) -> str:
        """A row for each bot, in the order given."""
        from warroom.show.sheet import records_as_csv

        whole = {"games": self.games, "unfinished": self.unfinished, "seed": self.seed}
        return records_as_csv([row | whole for row in self._rows()])

    def _report(self) -> Report:
        return report.of_tournament(self)


def tournament(
    bots: Iterable[BotLike],
    *,
    games: Count = 1000,
    seed: Count | None = None,
    rules: RulesLike = None,
    map: MapLike = None,
    start: "PositionLike | None" = None,
    jobs: Count = 1,
    scheduler: str | None = None,
    hang_limit: HangLimit = HANG_LIMIT,
    progress: Progress | None = None,
) -> Tournament:
    """Play `games` games among 2 to 10 `bots`, and return each one's share of the wins.

    A bot is anything that `load_bot` takes, an instance (each game gets a fresh copy), or a
    `functools.partial` of a class. The seats rotate over each deal. With `start`, every game plays
    on from that position with new dice: the bots take its seats in order, or one takes them all.
    Under rules with teams, each bot fills the seats of one team, and has that team's wins.

    The seed fixes every game, whatever `jobs` (processes, or `"all"`) or the Dask `scheduler` at
    an address. Bots of your own play in other processes, and forfeit a game if one decision takes
    longer than `hang_limit` seconds. With `hang_limit=None` and one job they play in this one.

    Ctrl-C is not raised: it returns the games so far, with `interrupted` set.
    `progress(done, games)` is called as it goes. A malformed argument, or a bot that does not
    load, raises `InputError`.
    """
    series = Series(read_setup(bots, rules, map, seed, hang_limit, start, by_team=True), games)
    series.play(jobs, scheduler, progress)
    return Tournament(series)
