"""What the text formats share: numbered lines under `[headings]`."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from warroom.errors import InputError, LimitError
from warroom.maps import validation
from warroom.reading import blaming, plain_lines, quote, read_count, tidy

MOST_LINES = 200_000

_HEADING = re.compile(r"\[([^\[\]]*)\][\s,]*(;.*)?")


class Line(NamedTuple):
    number: int
    text: str

    def fault(self, cause: str, kind: type[InputError] = InputError) -> InputError:
        return kind(f"line {self.number}: {cause}")


def read_each(lines: Iterable[Line], read: Callable[[Line], None]) -> None:
    """Call `read` on each line, and put the line's number in front of any complaint."""
    for line in lines:
        with blaming(f"line {line.number}"):
            read(line)


class Sections:
    """A file's lines by heading, without blanks and comments. Repeated headings add up."""

    def __init__(self, text: str) -> None:
        text = re.sub("[\ufeff\u200b]", "", text).rstrip("\x1a\0")
        rows = plain_lines(text).split("\n", MOST_LINES)
        if len(rows) > MOST_LINES and rows[-1].strip():
            raise Line(len(rows), "").fault(
                f"The file is past the limit of {MOST_LINES:,} lines.", LimitError
            )
        self.preamble: list[Line] = []
        self.headings: dict[str, Line] = {}
        self.lines: dict[str, list[Line]] = {}
        self.last = Line(1, "")
        section = self.preamble
        for number, row in enumerate(map(str.strip, rows), start=1):
            if row.startswith(";") or not row.replace(",", "").strip():
                continue
            self.last = line = Line(number, row)
            if heading := _HEADING.fullmatch(row):
                self.headings.setdefault(tidy(heading[1]), line)
                section = self.lines.setdefault(tidy(heading[1]), [])
            else:
                section.append(line)

    def __contains__(self, heading: str) -> bool:
        return heading in self.lines

    def __getitem__(self, heading: str) -> list[Line]:
        return self.lines.get(heading, [])

    def expect(self, needed: tuple[str, ...], optional: str) -> list[Line]:
        """Refuse a file without the `needed` sections, and return the headings that are unknown."""
        others = [line for key, line in self.headings.items() if key not in (*needed, optional)]
        for heading in needed:
            if heading not in self:
                raise self._missing(heading, others)
        for heading in needed:
            if not self[heading]:
                raise self.headings[heading].fault(f"There is nothing under [{heading}]. Fill it.")
        return others

    def _missing(self, heading: str, others: list[Line]) -> InputError:
        from difflib import get_close_matches

        every = (line for lines in (self.preamble, *self.lines.values()) for line in lines)
        unclosed = [line for line in every if "[" in line.text or "]" in line.text]
        for line in (*others, *unclosed)[:1000]:
            if get_close_matches(tidy(line.text[:30]), [f"[{heading}]"], cutoff=0.8):
                return line.fault(f"Unknown heading {quote(line.text)}. Write [{heading}].")
        return self.last.fault(f"The file ends without a [{heading}] section. Add one.")


def display_name(text: str) -> str:
    """A name from a file, with single spaces and its control characters spelled out."""
    # A name this long is refused anyway, and cutting it keeps the refusal quick.
    name = " ".join(text.split())[: 10 * validation.MOST_NAME]
    return validation.CONTROL.sub(lambda control: ascii(control[0])[1:-1], name)


def read_whole(text: str, what: str, most: int, least: int = 0) -> int:
    if len(text) > validation.MOST_NAME:
        raise InputError(f"{what} must be a whole number up to {most:,}, not {quote(text)}.")
    return read_count(text, what, most, least)


def read_coordinate(text: str, what: str) -> float:
    plain = tidy(text)
    if not re.fullmatch(r"[+-]?(\d+([.,]\d*)?|\.\d+)", plain):
        raise InputError(f"{what} must be a number such as 120, not {quote(text)}.")
    number = float(plain.replace(",", "."))
    if abs(number) > validation.MOST_COORDINATE:
        raise LimitError(
            f"{what} is {quote(text)}, past the limit of {validation.MOST_COORDINATE:,}."
        )
    return number
