"""The drawing as a grid of small squares, to look up quickly what lies at a place."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from math import sqrt

from warroom.maps.drawing.plane import SEA, Land, sides

_MOST_SQUARES = 400_000
_MOST_CROSSINGS = 200_000

COUNTER, NAME, LINE = 200, 50, 40
"""The harm of drawing over each."""


class Survey:
    def __init__(self, lands: Sequence[Land], order: Sequence[int], size: complex) -> None:
        climb = sum([abs((b - a).imag) for land in lands for ring in land for a, b in sides(ring)])
        self.size = size
        self.step = max(2.5, sqrt(size.real * size.imag / _MOST_SQUARES), climb / _MOST_CROSSINGS)
        self.columns = int(size.real / self.step) + 1
        # One more square, the last, stands for everything off the drawing.
        squares = self.columns * (int(size.imag / self.step) + 1) + 1
        self.lands = array("h", [SEA]) * squares
        self.taken = bytearray(squares)
        """The harm of drawing on each square."""
        self.taken[-1] = 255
        for t in order:
            self._paint(t, lands[t])

    def _paint(self, t: int, land: Land) -> None:
        crossings = defaultdict(list)
        for ring in land:
            # Shifted so that the middles of the squares are whole numbers.
            for a, b in sides([point / self.step - 0.5j + 0.5 for point in ring]):
                first, last = int(a.imag), int(b.imag)
                if first != last:
                    slope = (b - a).real / (b - a).imag
                    for row in range(min(first, last) + 1, max(first, last) + 1):
                        crossings[row].append(int(a.real + (row - a.imag) * slope))
        one = array("h", [t])
        for row, columns in crossings.items():
            columns.sort()
            start = row * self.columns
            for west, east in zip(columns[::2], columns[1::2], strict=True):
                self.lands[start + west : start + east] = one * (east - west)

    def square(self, point: complex) -> int:
        x, y = point.real, point.imag
        if 0 <= x < self.size.real and 0 <= y < self.size.imag:
            return int(y / self.step) * self.columns + int(x / self.step)
        return -1

    def land_at(self, point: complex) -> int:
        """The territory at a point, or SEA."""
        return self.lands[self.square(point)]

    def take(self, middle: complex, half: complex, harm: int) -> None:
        """Marks a box, given its middle and the way from there to its bottom right."""
        low, high = middle - half, middle + half
        left, top = (int(max(at, 0) / self.step) for at in (low.real, low.imag))
        right = int(min(high.real, self.size.real) / self.step) + 1
        for row in range(top, int(min(high.imag, self.size.imag) / self.step) + 1):
            span = slice(row * self.columns + left, row * self.columns + right)
            self.taken[span] = [max(harm, was) for was in self.taken[span]]
