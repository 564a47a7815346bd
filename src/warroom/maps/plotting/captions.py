"""The title above a board, and the key and the notes below it."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from warroom.maps.plotting import palette
from warroom.show.picture.marks import Group, Mark, Picture, Shape, Text, fitted, rectangle
from warroom.show.words import printable

PAPER = palette.WHITE
_EDGE, _TITLE_HEIGHT, _KEY_HEIGHT, _NOTE_HEIGHT = 12, 40, 40, 18
_KEY_WIDTH, _NOTE_SIZE = 230, 13
_NARROWEST, _WIDEST = 640, 1300
"""Past this width the captions grow with the board, so that they can be read when it all shows."""
_MOST_NOTES = 20
_sheet = lru_cache(maxsize=16)(rectangle)


class Key(NamedTuple):
    """A counter, whose it is, and how they stand."""

    sign: Sequence[Mark]
    name: str
    standing: str


def _words(text: str, x: float, y: float, size: float, width: float, bold: bool = False) -> Text:
    colour = palette.LETTERING if bold else palette.IN_FOG
    return Text(fitted(text, size, width, bold), x, y, size, colour, bold=bold, anchor="start")


def _wrapped(notes: Sequence[str], width: float) -> Iterator[str]:
    for note in notes[:_MOST_NOTES]:
        yield from textwrap.wrap(note, int(width / (0.53 * _NOTE_SIZE)), max_lines=3)
    if len(notes) > _MOST_NOTES:
        yield f"… and {len(notes) - _MOST_NOTES:,} more."


def _footer(keys: Sequence[Key], notes: Sequence[str], width: float) -> tuple[list[Mark], float]:
    marks: list[Mark] = []
    columns, bottom = int(width // _KEY_WIDTH), 0.0
    column = width / columns
    for at, (sign, name, standing) in enumerate(keys):
        x, y = _EDGE + at % columns * column, 6 + (at // columns + 0.5) * _KEY_HEIGHT
        marks.append(Group(sign, x + 14, y, 0.85))
        marks.append(_words(name, x + 34, y - 7, 13, column - 38, bold=True))
        marks.append(_words(standing, x + 34, y + 8, 11, column - 38))
        bottom = y + _KEY_HEIGHT / 2
    for line in _wrapped(notes, width):
        bottom += _NOTE_HEIGHT
        marks.append(_words(line, _EDGE, bottom - 4, _NOTE_SIZE, width))
    return marks, bottom and bottom + 8


def captioned(
    board: Sequence[Mark],
    size: tuple[float, float],
    title: str,
    keys: Sequence[Key] = (),
    notes: Sequence[str] = (),
) -> Picture:
    width = max(size[0], _NARROWEST)
    scale = max(width / _WIDEST, 1)
    inner, top = width / scale - 2 * _EDGE, _TITLE_HEIGHT * scale
    footer, depth = _footer(keys, notes, inner)
    height = top + size[1] + depth * scale
    marks: list[Mark] = [
        Shape(_sheet(width, height), PAPER),
        Group([Shape(_sheet(width, size[1]), palette.SEA)], 0, top),
        Group(board, (width - size[0]) / 2, top),
        Group([_words(title, _EDGE, _TITLE_HEIGHT / 2, 17, inner, bold=True)], scale=scale),
        Group(footer, 0, top + size[1], scale),
    ]
    return Picture(printable(title), width, height, marks)
