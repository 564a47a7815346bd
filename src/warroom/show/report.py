"""The one layout that every result describes itself in."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple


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


class Result(ABC):
    """An answer that prints as a report in a terminal and in a notebook."""

    @property
    def caveats(self) -> tuple[str, ...]:
        """What this answer had to guess or do without. It is printed under the headline."""
        return ()

    @abstractmethod
    def _report(self) -> Report: ...

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""

    def _shown(self) -> Report:
        """The report with the caveats at its top, where they cannot be missed."""
        report = self._report()
        return report._replace(blocks=[*self.caveats, *report.blocks])

    def __str__(self) -> str:
        from warroom.show.terminal import as_text

        return as_text(self._shown())

    def __repr__(self) -> str:
        from warroom.show.words import printable

        return f"<{type(self).__name__}: {printable(self._report().headline)}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        from warroom.show.notebook import as_html

        return as_html(self._shown())
