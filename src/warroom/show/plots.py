"""Plots through Matplotlib, which is an extra and loads only here."""

import io
import os
import re
import textwrap
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from warroom.errors import InputError, MissingExtraError
from warroom.files import expect_room
from warroom.reading import FilePath, blaming
from warroom.show.colours import EVEN, LOSS, WIN
from warroom.show.words import percent, printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_DARK = "#1d3f5e"
_MOST_RATINGS = 100
_LEAST_DRAWN = 5e-4
"""A chance of 0 armies that is below this gets no bar."""
_LONGEST_LABEL = 32
_LONGEST_IN_LEGEND = 20


@cache
def _figure_type() -> "type[Figure]":
    try:
        from matplotlib.figure import Figure
    except ImportError:
        raise MissingExtraError("Plots need Matplotlib", "plot") from None

    class Plot(Figure):
        """A figure that shows itself in a notebook, and leaves pyplot's global state alone."""

        def _repr_png_(self) -> bytes:
            image = io.BytesIO()
            self.savefig(image, format="png")
            return image.getvalue()

    return Plot


def new_figure(width: float, height: float) -> "Figure":
    return _figure_type()(figsize=(width, height), dpi=130, layout="constrained")


def _is_picture(start: bytes) -> bool:
    first_element = re.search(rb"<[A-Za-z][\w:]*", start)
    is_svg = first_element is not None and first_element[0] in (b"<svg", b"<svg:svg")
    is_markup = start.removeprefix(BOM_UTF8).lstrip().startswith(b"<")
    return start.startswith(b"\x89PNG\r\n\x1a\n") or (is_markup and is_svg)


def check_plot_file(file: FilePath) -> None:
    if not isinstance(file, str | os.PathLike):
        raise InputError(
            f"A plot's first argument is the file to write, not this {type(file).__name__}. "
            "Give axes as `ax=`, and a plan to draw on a position as `moves=`.",
            argument="file",
        )
    if not os.fspath(file).lower().endswith((".png", ".svg")):
        raise InputError(
            f"A plot file must end in .png or .svg, not {os.fspath(file)!r}.", argument="file"
        )
    with blaming(argument="file"):
        expect_room(os.path.expanduser(file), "PNG or SVG picture", _is_picture)


def check_plot(file: FilePath | None, ax: object = None) -> None:
    """Fail before the work that a plot would show, not after."""
    if file is not None:
        check_plot_file(file)
    _figure_type()
    if ax is not None and not hasattr(ax, "twinx"):
        raise InputError(
            "A plot is drawn on one Matplotlib Axes, such as `axes[0]`.", argument="ax"
        )


@contextmanager
def writing(file: FilePath) -> Iterator[str]:
    try:
        yield os.path.expanduser(file)
    except OSError as error:
        problem = f"Cannot write {os.fspath(file)!r}: {error.strerror}."
        raise InputError(problem, argument="file") from None


def save(figure: "Figure", file: FilePath) -> None:
    with writing(file) as path:
        figure.savefig(path)


def _finish(top: "Axes", bottom: "Axes", title: str, note: str, file: FilePath | None) -> "Figure":
    """Put the title above and the note below, wrapped to the width of the axes, and save."""
    inches = top.bbox.width / top.figure.dpi
    top.set_title(textwrap.fill(title, int(11 * inches) + 1), fontweight="bold", parse_math=False)
    bottom.annotate(
        textwrap.fill(note, int(17 * inches) + 1),
        (0.5, -0.5),
        xycoords=bottom.xaxis.label,
        ha="center",
        va="top",
        fontsize=8,
        color="#555555",
        parse_math=False,
    )
    figure = top.figure.figure  # the whole figure, where the axes are in a part
    if file is not None:
        save(figure, file)
    return figure


def plot_chances(
    groups: Sequence[tuple[int, int, float, float]],
    what: str,
    title: str,
    note: str,
    file: FilePath | None,
    ax: "Axes | None",
    zero_fails: bool = True,
) -> "Figure":
    """Each group is its lowest and highest value, its chance, and the chance of at least that.

    With `zero_fails`, 0 stands for a failed attack, and has a bar that says so.
    """
    check_plot(file, ax)
    from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

    if ax is None:
        top, bottom = new_figure(8, 5.6).subplots(2, sharex=True, height_ratios=(3, 2))
    else:
        top, bottom = ax, ax.twinx()
    failure = sum(chance for low, _, chance, _ in groups if low == 0 and zero_fails)
    wins = [group for group in groups if group[0] or (not zero_fails and group[2] > _LEAST_DRAWN)]
    step = wins[1][1] - wins[1][0] + 1 if len(wins) > 2 else 1
    # The end groups hold the far tails too; draw them as wide as the rest.
    starts = [
        max(low, high - step + 1) if at == 0 else low for at, (low, high, *_) in enumerate(wins)
    ]
    middles = [start + (step - 1) / 2 for start in starts]
    top.bar(middles, [group[2] for group in wins], 0.86 * step, color=WIN, label="Won")
    if failure > _LEAST_DRAWN or not wins:
        top.bar(
            (1 - step) / 2, failure, 0.86 * step, color=LOSS, hatch="//", label="Failed: no armies"
        )
        top.legend(frameon=False)
    tallest = max((group[2] for group in wins), default=0)
    if 1e-4 < tallest < failure / 2:  # a full bar of failures would dwarf the wins
        top.set_ylim(0, 1.4 * tallest)
        top.text(0.6 * step, 1.25 * tallest, f"← {percent(failure)} fail (off the scale)")
    top.set_ylabel("Chance" if step == 1 else f"Chance, in groups of {step:,}")
    bottom.plot(starts, [group[3] for group in wins], color=_DARK, marker="o", markersize=3)
    bottom.set(ylabel="At least this many", ylim=(0, 1.03))
    (ax or bottom).set_xlabel(what)
    bottom.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=(1, 2, 5, 10)))
    bottom.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    for axes in (top, bottom):
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        if ax is None:
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(axis="y", color="#e4e4e4")
            axes.set_axisbelow(True)
    return _finish(top, ax or bottom, title, note, file)


def plot_table(
    table: object, first: int, title: str, note: str, file: FilePath | None, ax: "Axes | None"
) -> "Figure":
    """`table` is anything that NumPy can read. Rows before `first` and column 0 are left out."""
    check_plot(file, ax)
    import numpy as np
    from matplotlib.colors import LinearSegmentedColormap
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    chances = np.asarray(table)[first:, 1:]
    rows, columns = chances.shape
    down, across = rows // 1000 + 1, columns // 1000 + 1
    chances = chances[::down, ::across]
    axes = ax or new_figure(7.5, 6.6).subplots()
    image = axes.imshow(
        chances,
        cmap=LinearSegmentedColormap.from_list("odds", ["#9c4a0c", LOSS, EVEN, WIN, _DARK]),
        vmin=0,
        vmax=1,
        origin="lower",
        aspect="auto",
        extent=(0.5, columns + 0.5, first - 0.5, first + rows - 0.5),
    )
    if min(chances.shape) > 1 and chances.min() < 0.5 < chances.max():
        x, y = np.arange(1, columns + 1, across), np.arange(first, first + rows, down)
        axes.contour(x, y, chances, levels=[0.5], colors="black", linewidths=1.5)
        axes.plot([], [], color="black", label="50% line")
        axes.legend(loc="lower right")
    axes.set(xlabel="Defenders", ylabel="Attackers")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, steps=(1, 2, 5, 10)))
    axes.figure.colorbar(image, label="The attacker's chance", format=PercentFormatter(1))
    return _finish(axes, axes, title, note, file)


def plot_ratings(
    rows: Sequence[tuple[str, float, float, float, bool]],
    par: float,
    title: str,
    note: str,
    file: FilePath | None,
    ax: "Axes | None",
) -> "Figure":
    """Each row, best first, is a name, a rating, its interval, and whether the bot won a game."""
    check_plot(file, ax)
    if len(rows) > _MOST_RATINGS:
        rows, title = rows[:_MOST_RATINGS], f"The best {_MOST_RATINGS} of {title}"
    axes = ax or new_figure(7.5, 2 + 0.19 * len(rows)).subplots()
    names, ratings, lows, highs, won = zip(*rows, strict=True)
    places = range(len(rows))
    axes.axvline(par, color="#999999", linewidth=1)
    axes.hlines(places, lows, highs, colors=[WIN if any_ else LOSS for any_ in won], linewidth=2.5)
    fills = [_DARK if any_ else "white" for any_ in won]
    axes.scatter(ratings, places, s=22, c=fills, edgecolors=_DARK, zorder=3)
    points_a_row = 72 * axes.bbox.height / axes.figure.dpi / len(rows)
    shown = [
        printable(name if len(name) <= _LONGEST_LABEL else f"…{name[1 - _LONGEST_LABEL :]}")
        for name in names
    ]
    axes.set_yticks(places, shown, parse_math=False, fontsize=min(9, 0.9 * points_a_row))
    hollow = "" if all(won) else " (hollow: no wins)"
    axes.set(xlabel=f"Rating, with its 95% interval{hollow}", ylim=(len(rows) - 0.4, -0.6))
    axes.grid(color="#ececec")
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
    return _finish(axes, axes, title, note, file)


def plot_game(
    turns: Sequence[int],
    lines: Sequence[tuple[str, Sequence[float]]],
    mistakes: Sequence[tuple[int, int]],
    title: str,
    note: str,
    file: FilePath | None,
    ax: "Axes | None",
) -> "Figure":
    """Each line is a name and a chance for each turn. A mistake is a turn and a line's number."""
    check_plot(file, ax)
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    axes = ax or new_figure(8, 4.8).subplots()
    drawn, names = [], []
    for seat, (name, chances) in enumerate(lines):
        dashes = ("-", "--", "-.")[seat // 4]
        drawn += axes.plot(turns, chances, dashes, linewidth=1.8, marker="o" * (len(turns) == 1))
        too_long = len(name) > _LONGEST_IN_LEGEND
        names.append(printable(f"{name[: _LONGEST_IN_LEGEND - 1]}…" if too_long else name))
    if mistakes:
        heights = [lines[seat][1][turns.index(turn)] for turn, seat in mistakes]
        fills = [drawn[seat].get_color() for _, seat in mistakes]
        when = [turn for turn, _ in mistakes]
        axes.scatter(when, heights, s=60, c=fills, marker="v", edgecolors="black", zorder=3)
        drawn += axes.plot([], [], "v", color="white", markeredgecolor="black")
        names.append("A mistake")
    legend = axes.legend(drawn, names, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    for text in legend.get_texts():
        text.set_parse_math(False)
    axes.set(xlabel="Turn", ylabel="Chance to win", ylim=(-0.02, 1.02))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=(1, 2, 5, 10)))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)
    return _finish(axes, axes, title, note, file)
