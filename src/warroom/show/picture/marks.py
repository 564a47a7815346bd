"""What a picture is made of. Lengths are in pixels at its natural size, with y down."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import cos, pi, sin
from typing import Literal, NamedTuple

from warroom.show.words import printable

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


class Lines:
    """Polylines, or rings that are filled even-odd. Painters remember their work on each."""

    def __init__(self, lines: Iterable[Sequence[Point]], *, closed: bool = False) -> None:
        self.lines, self.closed = [line for line in lines if len(line) > 1], closed


class Shape(NamedTuple):
    """Colours are written `#rrggbb`, and an empty one paints nothing."""

    lines: Lines
    fill: str = ""
    stroke: str = ""
    width: float = 1
    dashes: tuple[float, ...] = ()


class Text(NamedTuple):
    """One line, with `y` through its middle. The `halo` is a colour that sets it off."""

    text: str
    x: float
    y: float
    size: float
    colour: str
    halo: str = ""
    bold: bool = True
    anchor: Literal["start", "middle"] = "middle"

    @property
    def baseline(self) -> float:
        return self.y + 0.35 * self.size


class Group(NamedTuple):
    """Marks that are scaled, and then moved."""

    marks: "Sequence[Mark]"
    x: float = 0
    y: float = 0
    scale: float = 1


Mark = Shape | Text | Group
HALO_WIDTH = 2.6


class Picture(NamedTuple):
    title: str
    width: float
    height: float
    marks: Sequence[Mark]


def polygon(*points: Point) -> Lines:
    return Lines([points], closed=True)


def rectangle(width: float, height: float) -> Lines:
    return polygon((0, 0), (width, 0), (width, height), (0, height))


@lru_cache(maxsize=1024)
def pill(width: float, height: float) -> Lines:
    """A box with round ends, centred on the origin. It is a circle if it is no wider than high."""
    radius, steps = height / 2, 10
    straight = max(width / 2 - radius, 0)
    turns = [pi * step / steps for step in range(steps + 1)]
    right = [(straight + radius * sin(turn), -radius * cos(turn)) for turn in turns]
    return polygon(*right, *((-x, -y) for x, y in right))


def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1
    if letter in " .,:;'!|()-ijlftrI":
        return 0.32
    return 0.9 if letter in "mwMW%…" else 0.72 if letter.isupper() else 0.59


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool = True) -> float:
    """About that of Helvetica. No font is read, so a picture is laid out alike everywhere."""
    return size * sum(map(_letter_width, text)) * (1 if bold else 0.94)


def fitted(text: str, size: float, width: float, bold: bool = True) -> str:
    """Anyone's text as one printable line, cut short if it is wider than `width`."""
    text = printable(" ".join(text.split()))
    if text_width(text, size, bold) <= width:
        return text
    while text and text_width(f"{text}…", size, bold) > width:
        text = text[: -1 - len(text) // 40]
    return f"{text.rstrip()}…"
