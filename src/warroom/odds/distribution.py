"""The chances of each number of armies."""

import operator
from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, count
from math import fsum, inf, sqrt
from typing import TYPE_CHECKING, Any, NamedTuple

from warroom.errors import InputError
from warroom.reading import FilePath
from warroom.show.report import Grid, Report, Result
from warroom.show.words import percent, round_step

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Chances = tuple[int, "array[float]"]
"""A lowest value, and the chances of each value from there up."""

NO_CHANCES: Chances = (0, array("d"))
NEGLIGIBLE = 1e-15


class Course(NamedTuple):
    """How a campaign goes: who survives a win, and where it may fail."""

    survivors: Chances
    """By the attackers that can occupy the last territory. The total is the chance of a win."""
    taken: list[float]
    """For each territory, the chance that it falls."""
    failures: list[Chances]
    """For each territory, the chances that the attack ends there, by defenders left."""

    @property
    def win(self) -> float:
        return self.taken[-1]

    def failed(self) -> float:
        """The chance of failure, summed directly because `1 - win` would round a tiny one away."""
        return sum([sum(chances) for _, chances in self.failures])


class Group(NamedTuple):
    """A run of values shown as one row or bar."""

    low: int
    high: int
    probability: float
    at_least: float

    def label(self) -> str:
        return f"{self.low:,}" if self.low == self.high else f"{self.low:,}–{self.high:,}"


def numpy_view(values: "array[float]", *shape: int) -> dict[str, Any]:
    """The array interface that lets NumPy read `values` in place, and not write to them."""
    return {"version": 3, "shape": shape, "typestr": "=f8", "data": memoryview(values).toreadonly()}


def mean_of(low: int, chances: Sequence[float]) -> float:
    return fsum(map(operator.mul, count(low), chances))


def rows_of(low: int, chances: Sequence[float]) -> list[dict[str, Any]]:
    """A row of JSON for each value that is not negligible."""
    rows = []
    tail, armies = 0.0, low + len(chances)
    for chance in reversed(chances):
        tail += chance
        armies -= 1
        if chance >= NEGLIGIBLE:
            rows.append(
                {"armies": armies, "probability": chance, "at_least": tail if tail < 1 else 1.0}
            )
    return rows[::-1]


@dataclass(frozen=True, repr=False)
class Distribution(Result):
    """Chances by number of armies: `d[n]` is P(n), and `numpy.asarray(d)` is indexed from 0."""

    _what: str
    _low: int
    _chances: "array[float]"
    _zero: float = 0.0
    """The chance of 0, when `_low` is far above it."""
    _possible: Callable[[], Sequence[int]] | None = field(default=None, compare=False)
    """Returns the fewest and the most armies that there can be. Only a report needs them."""

    def __hash__(self) -> int:
        return hash((self._low, self._chances.tobytes()))

    def __getitem__(self, armies: int) -> float:
        at = operator.index(armies) - self._low
        inside = self._chances[at] if 0 <= at < len(self._chances) else 0.0
        return inside + (self._zero if armies == 0 else 0.0)

    def __len__(self) -> int:
        return max(self._low + len(self._chances), 1)

    def __iter__(self) -> Iterator[float]:
        return iter(self._dense)

    def items(self) -> Iterator[tuple[int, float]]:
        """Each number that has a chance, with that chance, from the lowest up."""
        if self._zero:
            yield 0, self._zero
        yield from ((n, p) for n, p in enumerate(self._chances, self._low) if p)

    def at_least(self, armies: int) -> float:
        """Return the chance of this many armies or more."""
        if armies <= 0:
            return 1.0
        at = max(armies - self._low, 0)
        return min(self._tails[at], 1.0) if at < len(self._tails) else 0.0

    def at_most(self, armies: int) -> float:
        """Return the chance of this many armies or fewer."""
        if armies < 0:
            return 0.0
        return min(self._heads[min(max(armies - self._low + 1, 0), len(self._chances))], 1.0)

    def quantile(self, share: float) -> int:
        """The least n for which P(n or fewer) is at least `share`."""
        if not 0 <= share <= 1:
            raise InputError(f"A quantile must be from 0 to 1, not {share!r}.", argument="share")
        total, armies = 0.0, 0
        for armies, chance in self.items():
            total += chance
            if total >= share * (1 - 1e-14) and share < 1:
                return armies
        return armies

    @cached_property
    def mean(self) -> float:
        return mean_of(self._low, self._chances)

    @cached_property
    def sd(self) -> float:
        mean = self.mean
        squares = [(n - mean) ** 2 * p for n, p in enumerate(self._chances, self._low)]
        return sqrt(fsum([mean**2 * self._zero, *squares]))

    @cached_property
    def _heads(self) -> list[float]:
        return list(accumulate(self._chances, initial=self._zero))

    @cached_property
    def _tails(self) -> list[float]:
        return list(accumulate(reversed(self._chances)))[::-1]

    @cached_property
    def _dense(self) -> "array[float]":
        dense = array("d", [0.0]) * len(self)
        dense[self._low : self._low + len(self._chances)] = self._chances
        dense[0] += self._zero
        return dense

    @property
    def __array_interface__(self) -> dict[str, Any]:
        return numpy_view(self._dense, len(self))

    def _groups(self, most: int) -> list[Group]:
        """0 by itself, then about `most` runs of equal width. Far tails join the end runs."""
        groups = [Group(0, 0, self[0], 1.0)] if self[0] else []
        first, last = max(self._low, 1), len(self) - 1
        whole = self.at_least(1)
        if not whole:
            return groups
        low, high = first, last
        if last - first >= most:
            while self.at_least(low + 1) > whole * (1 - 2e-4):
                low += 1
            while self.at_least(high) < whole * 2e-4:
                high -= 1
        step = round_step(high - low + 1, most)
        starts = [first, *range(low // step * step + step, high + 1, step)]
        for start, end in zip(starts, [*starts[1:], last + 1], strict=True):
            chance = fsum(self._chances[start - self._low : end - self._low])
            groups.append(Group(start, end - 1, chance, self.at_least(start)))
        return groups

    def plot(
        self, file: FilePath | None = None, *, title: str = "", ax: "Axes | None" = None
    ) -> "Figure":
        """Return a figure of the chances, under `title`.

        It is drawn on the Matplotlib axes `ax` if given, and saved if given a PNG or SVG `file`.
        """
        from warroom.show.plots import plot_chances

        groups, what = self._groups(60), self._what
        return plot_chances(groups, what, title or what, "", file, ax, bool(self._zero))

    def to_dict(self) -> dict[str, Any]:
        return {"mean": self.mean, "sd": self.sd, "rows": self._rows()}

    def _rows(self) -> list[dict[str, Any]]:
        rows = [{"armies": 0, "probability": self._zero, "at_least": 1.0}]
        return rows * (self._zero >= NEGLIGIBLE) + rows_of(self._low, self._chances)

    def _report(self) -> Report:
        groups = self._groups(24)
        least, most = self._possible() if self._possible else (0, inf)
        rows = [
            (
                g.label(),
                "100%" if g.low <= least and most <= g.high else percent(g.probability),
                "100%" if g.low <= least else percent(g.at_least),
            )
            for g in groups
        ]
        grid = Grid("", ("Armies", "Chance", "At least"), rows, [g.probability for g in groups])
        return Report(f"{self._what}: mean {self.mean:,.2f}, SD {self.sd:,.2f}", [grid])
