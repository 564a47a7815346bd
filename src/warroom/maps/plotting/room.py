"""Finding room for names and tags."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import floor

from warroom.show.picture.marks import Box, Point, fitted

NAME_SIZE, NAME_LINE = 10.5, 11
_WIDEST_LINE, _LONGEST_UNBROKEN = 130, 9
_SQUARE = 80
_UNNOTICED, _LINE_HARM = 4, 0.15
"""The area that a box may lose and still count as free, and the weight of that lost to lines."""


def box_around(middle: Point, width: float, height: float) -> Box:
    x, y = middle
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


class Room:
    """The boxes that are taken on a board, kept by the squares of a grid that they reach."""

    def __init__(self, width: float, height: float, taken: Iterable[Box] = ()) -> None:
        self._width, self._height = width, height
        self._squares: dict[tuple[int, int], list[Box]] = defaultdict(list)
        self.boxes: list[Box] = []
        for box in taken:
            self.take(box)

    def _reached(self, box: Box) -> Iterator[list[Box]]:
        left, top, right, bottom = (floor(side / _SQUARE) for side in box)
        for column in range(left, right + 1):
            for row in range(top, bottom + 1):
                yield self._squares[column, row]

    def take(self, box: Box) -> None:
        self.boxes.append(box)
        for square in self._reached(box):
            square.append(box)

    def hidden(self, box: Box) -> float:
        """The area of the box that is taken or off the board."""
        others = {other for square in self._reached(box) for other in square}
        off = _shared(box, box) - _shared(box, (0, 0, self._width, self._height))
        return off + sum(_shared(box, other) for other in others)

    def take_best(
        self, spots: Iterable[Point], width: float, height: float, lines: "Room | None" = None
    ) -> tuple[Point, bool]:
        """Take the first spot that is free, or else the freest, and say whether it was free.

        It is better to keep off the `lines` too, but that matters much less.
        """
        tried = []
        for spot in spots:
            box = box_around(spot, width, height)
            hidden = self.hidden(box)
            tried.append((hidden + (_LINE_HARM * lines.hidden(box) if lines else 0), hidden, spot))
            if tried[-1][0] < _UNNOTICED:
                break
        _, hidden, best = min(tried, key=lambda each: each[0])
        self.take(box_around(best, width, height))
        return best, hidden < _UNNOTICED


def _shared(one: Box, other: Box) -> float:
    across = min(one[2], other[2]) - max(one[0], other[0])
    down = min(one[3], other[3]) - max(one[1], other[1])
    return across * down if across > 0 and down > 0 else 0


def name_lines(name: str) -> list[str]:
    """A name on one line, or on two even ones."""
    name = name.replace("_", " ")
    breaks = [found.end() for found in re.finditer(r"[^ -][ -]+(?=[^ -])", name)]
    if len(name) <= _LONGEST_UNBROKEN or not breaks:
        return [fitted(name, NAME_SIZE, _WIDEST_LINE)]
    at = min(breaks, key=lambda at: abs(2 * at - 1 - len(name)))
    return [fitted(line, NAME_SIZE, _WIDEST_LINE) for line in (name[:at], name[at:])]


def spots_beside(
    point: Point, clear: float, width: float, height: float, above: bool = False
) -> Iterator[Point]:
    """Places for a box that keep `clear` of a point, the best first. With 0, it may lie on it."""
    x, y = point
    down, aside = (clear + height / 2) * (-1 if above else 1), clear + 3 + width / 2
    slide = max(8, width / 2 - clear) if clear else width / 3
    ways = [(0, down), (slide / 2, down), (0, -down), (slide, down), (slide / 2, -down)]
    ways += [(slide, -down), (aside, 0), (aside, 8), (aside, -8)]
    if not clear:
        ways = [(0, 0), (0, down / 2), (0, -down / 2), (slide / 2, 0), *ways]
    for dx, dy in ways:
        yield from dict.fromkeys([(x + dx, y + dy), (x - dx, y + dy)])
