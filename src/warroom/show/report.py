"""What a result needs in order to print itself: its base class, and the parts of a report."""

from abc import ABC, abstractmethod
from typing import Any

from warroom.show.layout import Grid, Report
from warroom.show.terminal import as_text
from warroom.show.words import printable

__all__ = ["Grid", "Report", "Result"]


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
        return as_text(self._shown())

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {printable(self._report().headline)}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str:
        from warroom.show.notebook import as_html

        return as_html(self._shown())
