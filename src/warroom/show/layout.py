"""The one layout that every result describes itself in."""

from collections.abc import Sequence
from typing import NamedTuple


class Grid(NamedTuple):
    """A table of ready-made text."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    bars: Sequence[float] = ()
    """A length for each row, drawn relative to the longest."""
    shades: Sequence[Sequence[float]] = ()
    """A chance for each cell after the first column, drawn as its colour."""
    text_columns: Sequence[int] = ()
    """The columns that hold words, and so align left."""


class Report(NamedTuple):
    headline: str
    blocks: Sequence[str | Grid] = ()
    assumed: str = ""
