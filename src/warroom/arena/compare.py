"""Is one bot better than another? A tournament that stops once it is decided."""

from collections.abc import Iterable
from typing import Any

from warroom.arena import report
from warroom.arena.entrants import MOST_BOTS, as_list
from warroom.arena.sequential import SequentialTest, Verdict
from warroom.arena.series import Series
from warroom.arena.setup import read_setup
from warroom.arena.tournament import Tournament
from warroom.bots.hang_limit import HANG_LIMIT, HangLimit
from warroom.bots.naming import BotLike
from warroom.errors import InputError, LimitError
from warroom.maps.loading import MapLike
from warroom.pace import Progress
from warroom.reading import Count, quote, read_chance
from warroom.rules.loading import RulesLike
from warroom.show.report import Report, Result


class Comparison(Result):
    """The result of `compare`."""

    def __init__(self, games: Tournament, verdict: Verdict | None, test: SequentialTest) -> None:
        self._games = games
        self._verdict = verdict
        self._test = test

    @property
    def verdict(self) -> str:
        """`a` or `b` for the better, `even` within the margin, or `undecided` if cut short."""
        return self._verdict or "undecided"

    @property
    def better(self) -> str | None:
        """The name of the better bot, if one was found to be."""
        a, b, *_ = self._games.players
        return {"a": a.bot, "b": b.bot}.get(self.verdict)

    @property
    def games(self) -> int:
        """How many games were played."""
        return self._games.games

    @property
    def tournament(self) -> Tournament:
        """The games played. Its intervals do not allow for having stopped at a verdict."""
        return self._games

    @property
    def caveats(self) -> tuple[str, ...]:
        """What had to be assumed in reading the map."""
        return self.tournament.caveats

    def to_dict(self) -> dict[str, Any]:
        return {
            "caveats": list(self.caveats),
            "better": self.better,
            "verdict": self.verdict,
            "margin": self._test.margin,
            "error": self._test.error,
        } | self._games.to_dict()

    def to_csv(self) -> str:
        """A row for each bot: the two compared, then the field."""
        from warroom.show.sheet import records_as_csv

        whole = {"games": self.games, "verdict": self.verdict, "seed": self._games.seed}
        return records_as_csv([player._asdict() | whole for player in self._games.players])

    def _report(self) -> Report:
        return report.of_comparison(self)


_LEAST_RATE, _MOST_RATE = 1e-6, 0.5


def _read_rate(value: object, what: str, argument: str) -> float:
    try:
        rate = read_chance(value)
    except InputError:
        rate = 1.0
    if not _LEAST_RATE <= rate <= _MOST_RATE:
        raise InputError(
            f"{what} must be from 0.0001% to 50%, written as 1% or 0.01, not {quote(value)}.",
            argument=argument,
        )
    return rate


def compare(
    a: BotLike,
    b: BotLike,
    *,
    field: Iterable[BotLike] = (),
    margin: float | str = 0.05,
    error: float | str = 0.05,
    games: Count = 50_000,
    seed: Count | None = None,
    rules: RulesLike = None,
    map: MapLike = None,
    jobs: Count = 1,
    scheduler: str | None = None,
    hang_limit: HangLimit = HANG_LIMIT,
    progress: Progress | None = None,
) -> Comparison:
    """Play `a` and `b` at one table, with any `field`, until it is clear which wins more.

    It stops once one is ahead, or their shares of the games are known to be less than `margin`
    apart, or at `games` games. Equal bots are told apart with chance at most `error`, and bots
    `margin` or more apart are called even with chance at most `error`.

    The games are the first of `tournament([a, b, *field])`, which takes the other arguments
    and raises the same errors.
    """
    others = as_list(field)
    if len(others) > MOST_BOTS - 2:
        raise LimitError(f"A field of {len(others):,} is past the limit of {MOST_BOTS - 2} bots.")
    test = SequentialTest(
        _read_rate(margin, "The margin", "margin"), _read_rate(error, "The error rate", "error")
    )
    series = Series(read_setup([a, b, *others], rules, map, seed, hang_limit, by_team=True), games)
    size = series.schedule.games_per_deal
    verdict: Verdict | None = None

    def enough() -> int | None:
        nonlocal verdict
        winners = series.winners(test.deals * size)
        for stop in range(size, len(winners) + 1, size):
            lead = winners.count(0, stop - size, stop) - winners.count(1, stop - size, stop)
            if verdict := test.add(lead / size):
                return test.deals * size
        return None

    series.play(jobs, scheduler, progress, enough)
    return Comparison(Tournament(series), verdict, test)
