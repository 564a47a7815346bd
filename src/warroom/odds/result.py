"""The answer about a battle or campaign."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from warroom.odds.certainty import extreme_campaign, settled_percent
from warroom.odds.course import follow_closely
from warroom.odds.distribution import Course, Distribution, mean_of, rows_of
from warroom.odds.question import Question
from warroom.odds.steps import Route
from warroom.reading import FilePath
from warroom.rules.sides import Side
from warroom.show.report import Report, Result
from warroom.show.sheet import records_as_csv
from warroom.show.words import fraction, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from warroom.odds.exact import Fractions


class Sample(NamedTuple):
    trials: int
    seed: int
    low: float
    high: float


class Stage(NamedTuple):
    """One territory of a campaign."""

    defenders: int
    modifiers: tuple[str, ...]
    taken: float
    """The chance of taking it, and so all before it."""
    fails: float
    """The chance that the attack ends here."""
    left: Distribution | None
    """The defenders left, given that the attack ends here. None if that is negligible."""


def _possible_survivors(question: Question, route: Route, course: Course) -> tuple[int, int]:
    if question.terms.blitz:  # a blitz cuts off the tails, so what it leaves out cannot happen
        low, chances = course.survivors
        return 0 if course.failed() else low, max(low + len(chances) - 1, 0)
    return (
        extreme_campaign(question, route, lucky=False)[-1],
        extreme_campaign(question, route, lucky=True)[-1],
    )


@dataclass(frozen=True, repr=False)
class Odds(Result):
    """How a battle or campaign ends. A failed one counts as 0 survivors."""

    _question: Question
    _route: Route = field(compare=False)
    _course: Course = field(hash=False)
    _fractions: "Fractions | None" = field(default=None, hash=False)
    _sample: Sample | None = None

    @property
    def win(self) -> float:
        """The chance of taking every territory."""
        return self._course.win

    @cached_property
    def survivors(self) -> Distribution:
        """The armies available to occupy the last territory."""
        low, chances = self._course.survivors
        what = "Armies to occupy the last territory"
        failed = min(self._course.failed(), 1.0)
        possible = partial(_possible_survivors, self._question, self._route, self._course)
        unknown = self._sample and self._question.terms.blitz
        return Distribution(
            what, low if chances else 0, chances, failed, None if unknown else possible
        )

    @property
    def mean(self) -> float:
        """The mean of `survivors`, with a failure counted as 0."""
        return self.survivors.mean

    @property
    def sd(self) -> float:
        """The standard deviation of `survivors`."""
        return self.survivors.sd

    @property
    def mean_if_won(self) -> float | None:
        """The mean survivors of a win; None if its chance is 0 or too small for a float."""
        return self.mean / self.win if self.win else None

    def _stages(self) -> Iterator[tuple[Side, float, float, int, list[float]]]:
        """Each territory, its chances to fall and to end the attack, and the defenders left."""
        for side, taken, (low, chances) in zip(
            self._question.defenders, self._course.taken, self._course.failures, strict=True
        ):
            fails = sum(chances)
            counts = fails > (1e-15 if self._fractions is None else 0)
            yield side, taken, min(fails, 1.0), low, [p / fails for p in chances] if counts else []

    @cached_property
    def territories(self) -> tuple[Stage, ...]:
        """How the attack fares at each territory, in order."""
        stages = []
        for side, taken, fails, low, shares in self._stages():
            possible = partial(tuple, (1, side.number))
            left = Distribution("Defenders left", low, array("d", shares), 0.0, possible)
            stages.append(Stage(*side, taken, fails, left if shares else None))
        return tuple(stages)

    @property
    def assumed(self) -> str:
        """How armies were counted and which rules applied."""
        return self._question.describe()

    @property
    def win_fraction(self) -> Fraction | None:
        """`win` exactly, if `exact` was asked for."""
        return self._fractions.taken[-1] if self._fractions else None

    @cached_property
    def survivor_fractions(self) -> tuple[Fraction, ...] | None:
        """`survivors` exactly, indexed from 0, if `exact` was asked for."""
        if not self._fractions:
            return None
        won, taken = self._fractions
        return 1 - taken[-1], *(won.get(n + 1, Fraction()) for n in range(max(won, default=0)))

    @cached_property
    def _fair(self) -> "Odds":
        """The same question with fair dice."""
        fair = self._question.blitzed(False)
        return Odds(fair, self._route, follow_closely(fair, self._route))

    @property
    def fair_win(self) -> float | None:
        """After a blitz, the chance with fair dice."""
        return self._fair.win if self._question.terms.blitz else None

    @property
    def trials(self) -> int | None:
        """How often the campaign was played, if it was simulated."""
        return self._sample.trials if self._sample else None

    @property
    def seed(self) -> int | None:
        """The seed that repeats a simulation, or None for exact odds."""
        return self._sample.seed if self._sample else None

    @property
    def low(self) -> float | None:
        """With `high`, a simulation's 95% Wilson interval for `win`."""
        return self._sample.low if self._sample else None

    @property
    def high(self) -> float | None:
        """The upper end of the interval that starts at `low`."""
        return self._sample.high if self._sample else None

    @cached_property
    def _extremes(self) -> list[list[int]]:
        """The armies to occupy each territory on the unluckiest dice, and on the luckiest."""
        return [extreme_campaign(self._question, self._route, lucky=b) for b in (False, True)]

    def _percent(self, chance: float, territories: int | None = None) -> str:
        """A chance in words. One that needs so many `territories` taken may be a certainty."""
        if self._sample and (chance == 0 or chance > 1 - 0.5 / self._sample.trials):
            return "all" if chance else "none"
        if self._question.terms.blitz:
            return percent(chance, sure=True)
        if territories is None or 0 < chance < 1:
            return percent(chance)
        worst, best = (left[territories - 1] for left in self._extremes)
        return percent(chance, sure=worst > 0 if chance else best == 0)

    @cached_property
    def _possible(self) -> tuple[int, int]:
        """The fewest and the most survivors that there can be."""
        return _possible_survivors(self._question, self._route, self._course)

    def _survivors_text(self, chance: float, low: int, high: float = inf) -> str:
        """In words, the `chance` that the survivors number from `low` to `high`."""
        if self._sample:
            return self._percent(chance)

        def happens(lucky: bool) -> bool:
            least, most = self._possible
            return low <= most and least <= high if lucky else low <= least and most <= high

        return settled_percent(chance, happens)

    def _title(self) -> str:
        return self._question.title()

    def _win_text(self) -> str:
        return self._percent(self.win, len(self._route))

    def plot(self, file: FilePath | None = None, *, ax: "Axes | None" = None) -> "Figure":
        """Return a figure of the survivors' chances.

        It is drawn on the Matplotlib axes `ax` if given, and saved if given a PNG or SVG `file`.
        """
        from warroom.odds.report import headline
        from warroom.show.plots import plot_chances

        groups, what = self.survivors._groups(60), self.survivors._what
        return plot_chances(groups, what, headline(self), self.assumed, file, ax)

    def to_dict(self) -> dict[str, Any]:
        answer: dict[str, Any] = {
            "win": self.win,
            "mean": self.mean,
            "sd": self.sd,
            "mean_if_won": self.mean_if_won,
            "survivors": self.survivors._rows(),
            "territories": [
                {
                    "defenders": side.number,
                    "modifiers": list(side.modifiers),
                    "taken": taken,
                    "fails": fails,
                    "mean_left": mean_of(low, shares) if shares else None,
                    "left": rows_of(low, shares),
                }
                for side, taken, fails, low, shares in self._stages()
            ],
            "assumed": self.assumed,
        }
        if self._fractions and self.survivor_fractions:
            answer["win_fraction"] = fraction(self._fractions.taken[-1])
            for row in answer["survivors"]:
                row["fraction"] = fraction(self.survivor_fractions[row["armies"]])
            for row, taken in zip(answer["territories"], self._fractions.taken, strict=True):
                row["taken_fraction"] = fraction(taken)
        if self._sample:
            answer |= self._sample._asdict()
        if self._question.terms.blitz:
            answer["fair_win"] = self.fair_win
        return answer

    def to_csv(self) -> str:
        """The survivors, a row for each number."""
        return records_as_csv(self.to_dict()["survivors"])

    def _report(self) -> Report:
        from warroom.odds.report import report

        return report(self)
