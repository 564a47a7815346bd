"""The odds of a campaign, in words and grids."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from warroom.odds.distribution import Group
from warroom.show.report import Grid, Report
from warroom.show.words import counted, fraction, percent

if TYPE_CHECKING:
    from warroom.odds.result import Odds, Stage

_ROWS = 24
_LONGEST_FRACTION = 44


def headline(odds: "Odds") -> str:
    title = odds._title()
    if odds._sample is None:
        return f"{title}: {odds._win_text()} to win"
    trials = odds._sample.trials
    share = f" ({odds._win_text()})" if 0 < odds.win < 1 else ""
    return f"{title}: won {round(odds.win * trials):,} of {counted(trials, 'trial')}{share}"


def summary(odds: "Odds") -> Iterator[str]:
    """The lines that qualify the headline."""
    if sample := odds._sample:
        yield f"95% interval: {percent(sample.low)} to {percent(sample.high)}. Seed {sample.seed}."
    if odds.fair_win is not None:
        yield f"With fair dice: {odds._fair._win_text()}."
    if odds.win_fraction is not None:
        yield f"Exactly {fraction(odds.win_fraction)}"
    if odds._question.attackers <= odds._question.terms.floor:
        yield "No dice are rolled: the stack is already down to where it stops."


def survivor_rows(odds: "Odds", groups: list[Group]) -> list[list[str]]:
    """The armies, their chance, and the chance of at least that many."""
    rows = []
    for group in groups:
        chance = odds._survivors_text(group.probability, group.low, group.high)
        at_least = odds._survivors_text(group.at_least, group.low) if group.low else "100%"
        rows.append([group.label(), chance, at_least])
    return rows


def _survivors(odds: "Odds") -> Grid:
    groups = odds.survivors._groups(_ROWS)
    header = ["Survivors", "Chance", "At least"]
    rows = survivor_rows(odds, groups)
    if exact := odds.survivor_fractions:
        texts = [fraction(sum(exact[g.low : g.high + 1], Fraction())) for g in groups]
        if max(map(len, texts)) <= _LONGEST_FRACTION:
            header.append("Fraction")
            rows = [[*row, text] for row, text in zip(rows, texts, strict=True)]
    return Grid("", header, rows, [group.probability for group in groups])


def _left(stage: "Stage") -> tuple[str, str]:
    if stage.left is None:
        return "-", "-"
    middle = Group(stage.left.quantile(0.05), stage.left.quantile(0.95), 0, 0)
    return f"{stage.left.mean:,.2f}", middle.label()


def _territories(odds: "Odds") -> Grid:
    rows: list[tuple[str, ...]] = []
    for place, (side, stage) in enumerate(
        zip(odds._question.defenders, odds.territories, strict=True), start=1
    ):
        taken = odds._percent(stage.taken, place)
        fails = odds._percent(stage.fails)
        if taken == "100%" or (place > 1 and rows[-1][2] == "0%"):
            fails = "0%"
        elif taken == "0%" and (place == 1 or rows[-1][2] == "100%"):
            fails = "100%"
        rows.append((str(place), str(side), taken, fails, *_left(stage)))
    header = ("Territory", "Defenders", "Taken", "Fails here", "Then left: mean", "9 times in 10")
    return Grid("", header, rows)


def report(odds: "Odds") -> Report:
    means = f"{odds.survivors._what}: mean {odds.mean:,.2f}, SD {odds.sd:,.2f}"
    if odds.mean_if_won is not None:
        means += f"; mean if won {odds.mean_if_won:,.2f}"
    lines = "\n".join([*summary(odds), means + "."])
    return Report(headline(odds), [lines, _survivors(odds), _territories(odds)], odds.assumed)
