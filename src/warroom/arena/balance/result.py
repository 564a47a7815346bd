"""The answer to whether a map is fair."""

from functools import cached_property
from typing import Any, Literal, NamedTuple

from warroom.arena.balance import estimates, report
from warroom.arena.balance.continents import with_bonuses
from warroom.arena.balance.design import Design
from warroom.arena.balance.estimates import Estimate
from warroom.arena.balance.playing import Tally
from warroom.arena.intervals import Share
from warroom.arena.lengths import Lengths, lengths_of
from warroom.maps.map import Map
from warroom.odds.sampling import wilson
from warroom.show.report import Report, Result

Verdict = Literal["too high", "too low", "about right", "cannot tell"]
_CLOSE = 1
"""A bonus is about right if the whole interval of the fair one is within so many armies of it."""


class ContinentBalance(NamedTuple):
    """One continent's figures. Each is None until there is a game to tell it from."""

    name: str
    bonus: int
    territories: int
    doors: int
    """How many of its territories can be attacked from outside."""
    held: Estimate | None
    """The share of ordinary games in which someone holds it for a round."""
    first_round: float | None
    """The mean round in which that first happens."""
    win: Estimate | None
    """How often whoever first holds it for a round wins. They are often ahead already."""
    worth: Estimate | None
    """What being given it at the start adds to the chance of winning, if no rival is given one."""
    fair_bonus: Estimate | None
    verdict: Verdict
    """How `bonus` compares with the interval of `fair_bonus`."""
    suggested_bonus: int
    """The present bonus, unless that is shown to be unfair or must change to keep the total."""


class Balance(Result):
    """The results of `balance`. Seats count from 0."""

    def __init__(self, design: Design, tally: Tally, interrupted: bool = False) -> None:
        self._design, self._tally, self._interrupted = design, tally, interrupted

    @property
    def caveats(self) -> tuple[str, ...]:
        """What had to be assumed in reading the map."""
        return self._design.map.caveats

    @property
    def games(self) -> int:
        """How many were played, of every kind."""
        return self._tally["games"]

    @property
    def ordinary_games(self) -> int:
        """Those on the map as it is, which give `seats`, `lengths`, `held` and `win`."""
        return self._tally["ordinary games"]

    @property
    def unfinished(self) -> int:
        """The ordinary games that nobody won."""
        return self._tally["unfinished"]

    @property
    def interrupted(self) -> bool:
        """Whether Ctrl-C ended it early."""
        return self._interrupted

    @property
    def seed(self) -> int:
        """The seed that repeats all the games."""
        return self._design.seed

    @property
    def seats(self) -> tuple[Share, ...]:
        """Each seat's wins in ordinary games, in the order of play. It has those of its team."""
        design, games = self._design, self.ordinary_games
        wins = [self._tally[f"team {seat % design.teams}"] for seat in range(design.players)]
        return tuple(Share(won, *_share(won, games) or (0.0, 0.0, 1.0)) for won in wins)

    @property
    def lengths(self) -> Lengths | None:
        """The mean and quantiles of the turns in an ordinary game. None if none was played."""
        counts = {key.removeprefix("turns "): games for key, games in self._tally.items()}
        return lengths_of({int(key): games for key, games in counts.items() if key.isdecimal()})

    @cached_property
    def continents(self) -> tuple[ContinentBalance, ...]:
        """Each continent's figures, in the map's order."""
        design, tally = self._design, self._tally
        worths, advice, rows = estimates.worths(design, tally), self._advice(), []
        for number, (name, bonus, members) in enumerate(design.map.continents):
            held, (fair, suggested) = tally[f"held {number}"], advice.get(number, (None, bonus))
            rows.append(
                ContinentBalance(
                    name,
                    bonus,
                    len(members),
                    design.doors[number],
                    held=self._held(number),
                    first_round=tally[f"held rounds {number}"] / held if held else None,
                    win=_share(tally[f"held and won {number}"], held),
                    worth=worths[number],
                    fair_bonus=fair,
                    verdict=_verdict(bonus, fair),
                    suggested_bonus=suggested,
                )
            )
        return tuple(rows)

    def _held(self, continent: int) -> Estimate | None:
        """A table's games share their bots, so they count as fewer if they turn out alike."""
        held, games, effect = self._tally[f"held {continent}"], self.ordinary_games, 1.0
        if 0 < held < games:
            tables = max(self._tally["ordinary tables"], 1)
            spread = self._tally[f"held squared {continent}"] - held**2 / tables
            effect = min(max(spread / (held * (1 - held / games)), 1), self._design.players)
        return _share(held, games, effect)

    def _advice(self) -> dict[int, tuple[Estimate, int]]:
        if (fair := estimates.fair_bonuses(self._design, self._tally)) is None:
            return {}
        rows = zip(self._design.twins, fair, estimates.suggestions(self._design, fair), strict=True)
        return {member: (estimate, bonus) for twins, estimate, bonus in rows for member in twins}

    @cached_property
    def suggested_map(self) -> Map:
        """The map with the suggested bonuses."""
        return with_bonuses(self._design.map, [row.suggested_bonus for row in self.continents])

    def to_dict(self) -> dict[str, Any]:
        design, lengths = self._design, self.lengths
        return {
            "caveats": list(self.caveats),
            "map": design.map.name,
            "rules": design.rules.name,
            "players": design.players,
            "bots": list(design.field),
            "seed": self.seed,
            "games": self.games,
            "ordinary_games": self.ordinary_games,
            "unfinished": self.unfinished,
            "interrupted": self.interrupted,
            "lengths": lengths and lengths._asdict(),
            "seats": [
                {"seat": seat, "wins": wins, "win": share, "low": low, "high": high}
                for seat, (wins, share, low, high) in enumerate(self.seats)
            ],
            "continents": [_flat(row) for row in self.continents],
        }

    def to_csv(self) -> str:
        """A row for each continent."""
        from warroom.show.sheet import records_as_csv

        return records_as_csv([_flat(row) for row in self.continents])

    def _report(self) -> Report:
        return report.of_balance(self)


def _share(count: int, games: int, effect: float = 1) -> Estimate | None:
    count = min(count, games)  # a page sends its own tally
    return Estimate(count / games, *wilson(count / effect, games / effect)) if games else None


def _verdict(bonus: int, fair: Estimate | None) -> Verdict:
    if fair is None:
        return "cannot tell"
    if not estimates.could_be(fair, bonus):
        return "too high" if bonus > fair.high else "too low"
    return "about right" if max(fair.high - bonus, bonus - fair.low) < _CLOSE else "cannot tell"


def _flat(row: ContinentBalance) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in row._asdict().items():
        if key in ("held", "win", "worth", "fair_bonus"):
            flat.update(zip((key, f"{key}_low", f"{key}_high"), value or [None] * 3, strict=True))
        else:
            flat[key] = value
    return flat
