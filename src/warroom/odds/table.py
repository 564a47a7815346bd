"""The chance of winning for every pair of armies."""

import operator
from array import array
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from warroom.dice.matchup import matchup
from warroom.errors import LimitError
from warroom.odds import _grid
from warroom.odds.blitz import blitz_win
from warroom.odds.certainty import extreme_campaign, settled_percent
from warroom.odds.distribution import numpy_view
from warroom.odds.question import MOST_ARMIES, Question, Terms, ask, read_attacker, read_terms
from warroom.odds.steps import Route, steps_for
from warroom.pace import PYTHON_STEP, spend
from warroom.reading import Count, FilePath
from warroom.rules.loading import RulesLike
from warroom.rules.sides import Side, read_side
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import as_csv
from warroom.show.words import percent, round_step

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_CELLS = 25_000_000
_SHOWN = 30


@dataclass(frozen=True, repr=False)
class WinTable(Result):
    """`table[attackers, defenders]` is the chance of a win. NumPy reads it without a copy."""

    _terms: Terms
    _attacker: Side
    _defender: Side
    _route: Route = field(compare=False)
    _cells: "array[float]" = field(hash=False)
    fair: "WinTable | None" = None
    """After a blitz, the same table with fair dice."""

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and columns, both counted from 0 armies."""
        return self._attacker.number + 1, self._defender.number + 1

    @property
    def attackers(self) -> range:
        """The stacks that have someone to attack with."""
        return range(self._terms.behind + 1, self.shape[0])

    @property
    def defenders(self) -> range:
        return range(1, self.shape[1])

    def __getitem__(self, armies: tuple[int, int]) -> float:
        attackers, defenders = map(operator.index, armies)
        rows, columns = self.shape
        if not (0 <= attackers < rows and 0 <= defenders < columns):
            raise IndexError(f"This table runs from [0, 0] to [{rows - 1}, {columns - 1}].")
        return self._cells[attackers * columns + defenders]

    @property
    def __array_interface__(self) -> dict[str, Any]:
        return numpy_view(self._cells, *self.shape)

    @cached_property
    def break_even(self) -> int | None:
        """The least n in the table for which n against n favours the attacker."""
        return next((n for n in range(1, min(self.shape)) if self[n, n] > 0.5 + 1e-14), None)

    @property
    def assumed(self) -> str:
        return self._question(self._attacker.number, self._defender.number).describe()

    def _question(self, attackers: int, defenders: int) -> Question:
        mine, theirs = self._attacker.modifiers, self._defender.modifiers
        dice = matchup(self._terms.rules, mine, theirs)
        return Question(self._terms, Side(attackers, mine), (Side(defenders, theirs),), (dice,))

    def _row(self, attackers: int) -> list[float]:
        width = self.shape[1]
        return self._cells[attackers * width + 1 : (attackers + 1) * width].tolist()

    def to_dict(self) -> dict[str, Any]:
        answer = {
            "attackers": list(self.attackers),
            "defenders": list(self.defenders),
            "win": list(map(self._row, self.attackers)),
            "break_even": self.break_even,
            "assumed": self.assumed,
        }
        if self.fair:
            answer["fair_win"] = list(map(self.fair._row, self.attackers))
            answer["fair_break_even"] = self.fair.break_even
        return answer

    def to_csv(self) -> str:
        """A row for each number of attackers, under the numbers of defenders."""
        corner = "fighting attackers" if self._terms.fighting else "attackers"
        header = as_csv([[f"{corner} \\ defenders", *self.defenders]])
        return header + as_csv([a, *self._row(a)] for a in self.attackers)

    def plot(self, file: FilePath | None = None, *, ax: "Axes | None" = None) -> "Figure":
        """Return a figure of the table as a heat map, with its 50% line.

        It is drawn on the Matplotlib axes `ax` if given, and saved if given a PNG or SVG `file`.
        """
        from warroom.show.plots import plot_table

        return plot_table(self, self.attackers[0], self._title(), self.assumed, file, ax)

    def _title(self) -> str:
        return f"Chance to win, up to {self._attacker} against {self._defender}"

    def _percent(self, attackers: int, defenders: int, digits: int) -> str:
        chance, terms = self[attackers, defenders], self._terms
        if terms.blitz:
            return percent(chance, sure=True, digits=digits)

        def taken(lucky: bool) -> bool:
            question = self._question(attackers, defenders)
            return extreme_campaign(question, self._route, lucky=lucky)[0] > 0

        return settled_percent(chance, taken, digits)

    def _grid(self, title: str, most: int = _SHOWN) -> Grid:
        rows, columns = _spaced(self.attackers, most), _spaced(self.defenders, most)
        return Grid(
            title,
            ["", *map(str, columns)],
            [[str(a), *(f"{self._percent(a, d, 0)[:-1]:>3}" for d in columns)] for a in rows],
            shades=[[self[a, d] for d in columns] for a in rows],
        )

    def _break_even(self) -> str:
        if n := self.break_even:
            return f"Break-even: {n} against {n} favours the attacker ({self._percent(n, n, 2)})."
        return f"Break-even: no even fight up to {min(self.shape) - 1:,} favours the attacker."

    def _report(self) -> Report:
        blocks: list[str | Grid] = [
            self._grid("In %, attackers down and defenders across"),
            self._break_even(),
        ]
        if self.fair:
            blocks += [self.fair._grid("With fair dice"), self.fair._break_even()]
        if max(len(self.attackers), len(self.defenders)) > _SHOWN:
            blocks.append("Evenly spaced rows and columns are shown. CSV and JSON have them all.")
        return Report(self._title(), blocks, self.assumed)


def _spaced(numbers: range, most: int) -> list[int]:
    step = round_step(len(numbers), most if len(numbers) <= most else 20)
    return sorted({*numbers[-numbers[0] % step :: step], numbers[-1]})


def table_of(terms: Terms, attackers: Count, defenders: Count) -> WinTable:
    attacker = read_attacker(terms, attackers, "attackers")
    defender = read_side(defenders, "The table's defenders", MOST_ARMIES, 1, argument="defenders")
    if attacker.number * defender.number > MOST_CELLS:
        raise LimitError(
            f"A table of {attacker.number:,} by {defender.number:,} is past the limit of "
            f"{MOST_CELLS:,} cells (5,000 a side). Ask for the odds of one big battle instead."
        )
    top = attacker.number - terms.behind
    question = ask(terms, attacker, (defender,), "defender")
    [dice] = question.matchups
    if question.is_legacy():
        from warroom.odds.legacy.route import solve_table

        return WinTable(question.terms, attacker, defender, *solve_table(question))
    steps = steps_for(dice, terms.floor, top, defender.number)
    cells = _grid.win_chances(steps, terms.floor, top, defender.number, terms.behind)
    fair = WinTable(terms._replace(blitz=False), attacker, defender, [steps], cells)
    if not terms.blitz:
        return fair
    spend(PYTHON_STEP * 3 * len(cells))
    return WinTable(terms, attacker, defender, [steps], array("d", map(blitz_win, cells)), fair)


def win_table(
    attackers: Count,
    defenders: Count,
    *,
    rules: RulesLike = None,
    fighting: bool = False,
    leave: Count = 1,
    stop_at: Count | None = None,
    blitz: bool = False,
) -> WinTable:
    """Return a `WinTable` of every battle up to `attackers` against `defenders`.

    Either size may carry modifiers, as in `"30:bunker"`. The other arguments are as for `campaign`.
    More than 25,000,000 cells raise `LimitError`.
    """
    return table_of(read_terms(rules, fighting, leave, stop_at, blitz), attackers, defenders)
