"""A room's chat, for the table and for each team, and the names that people go by."""

import unicodedata
from dataclasses import dataclass, field
from typing import Any

from warroom.errors import InputError, LimitError
from warroom.game.seats import MOST_PLAYERS

LONGEST_LINE = 300
LINES_KEPT = 50
"""For the table, for each team, and of the room's notices, so that none pushes another's out."""

_TURNING_TEXT = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def read_words(text: str, what: str, longest: int) -> str:
    """One line of text that shows as what it is. `what` is the argument that it came in."""
    if len(text) > longest:
        raise LimitError(f"The {what} is past the limit of {longest} characters.", argument=what)
    words = " ".join(text.split())
    kinds = {unicodedata.category(character) for character in words}
    is_turned = any(unicodedata.bidirectional(character) in _TURNING_TEXT for character in words)
    if is_turned or kinds & {"Cc", "Cs"}:
        raise InputError(f"The {what} may not hold control characters.", argument=what)
    if kinds <= {"Cf", "Zs", "Mn"}:
        raise InputError(f"The {what} is empty. Type something.", argument=what)
    return words


@dataclass
class Line:
    seat: int | None
    name: str | None
    """None for the room's own notice."""
    text: str
    team: int | None
    """The team that alone may read it."""
    numbers: list[int]
    """Its number for each team and, last, for watchers. A gap would tell that a team had talked."""

    @property
    def kind(self) -> tuple[int | None, bool]:
        return self.team, self.name is None


@dataclass
class Chat:
    lines: list[Line] = field(default_factory=list)
    counts: list[int] = field(default_factory=lambda: [0] * (MOST_PLAYERS + 1))
    """How many lines each team, and last the watchers, have ever been sent."""

    def add(self, seat: int | None, name: str | None, text: str, team: int | None = None) -> None:
        self.counts = [count + (team in (None, reader)) for reader, count in enumerate(self.counts)]
        self.lines.append(new := Line(seat, name, text, team, list(self.counts)))
        alike = [line for line in self.lines if line.kind == new.kind]
        if len(alike) > LINES_KEPT:
            self.lines.remove(alike[0])

    def announce(self, text: str) -> None:
        self.add(None, None, text)

    def count_for(self, team: int | None) -> int:
        return self.counts[-1 if team is None else team]

    def read_by(self, team: int | None) -> list[dict[str, Any]]:
        return [
            {
                "number": line.numbers[-1 if team is None else team],
                "seat": line.seat,
                "name": line.name,
                "text": line.text,
                "to": "table" if line.team is None else "team",
                "notice": line.name is None,
            }
            for line in self.lines
            if line.team in (None, team)
        ]
