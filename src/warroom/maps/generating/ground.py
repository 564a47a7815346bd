"""The small hexagons that land and sea are made of."""

from collections.abc import Iterable
from math import isqrt

from warroom.maps.generating.chance import Chance

Point = tuple[int, int]

CELL = 100
"""From the centre of a cell to the next."""
ROW = 87
SEA = -1
"""In place of a cell's territory."""


def squared_distance(a: Point, b: Point) -> int:
    across, down = a[0] - b[0], a[1] - b[1]
    return across * across + down * down


def distance(a: Point, b: Point) -> int:
    return isqrt(squared_distance(a, b))


def middle(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return sum(xs) // len(xs), sum(ys) // len(ys)


class Ground:
    """Cells numbered row by row, so that the six neighbours of any cell are the same steps away."""

    def __init__(self, width: int, height: int, span: int, chance: Chance) -> None:
        """`span` is how wide a territory is."""
        self.width, self.height, self.span = width, height, span
        self._columns = columns = width // CELL
        self.size = columns * (height // ROW)
        self.steps = (1, columns + 1, columns, -1, -columns - 1, -columns)
        """To each neighbour, clockwise from the east."""
        halves = (divmod(2 * cell, 2 * columns + 1) for cell in range(self.size))
        self.places = [(half * CELL // 2, row * ROW) for row, half in halves]
        across, down = self.noise(chance, span // 13), self.noise(chance, span // 13)
        self.warped = [
            (x + east, y + south)
            for (x, y), east, south in zip(self.places, across, down, strict=True)
        ]
        """The places on a crumpled sheet. What is round or straight there looks natural here."""

    def around(self, cell: int) -> list[int]:
        return [cell + step for step in self.steps]

    def cell_at(self, point: Point) -> int:
        return (point[1] // ROW * (2 * self._columns + 1) + 2 * point[0] // CELL) // 2

    def steps_within(self, cells: int) -> list[int]:
        """The steps to every cell that is at most this many away."""
        steps = {0}
        for _ in range(cells):
            steps |= {near for step in steps for near in self.around(step)}
        return sorted(steps)

    def noise(self, chance: Chance, strength: int) -> list[int]:
        """A height for each cell: hills as wide as a territory, with ever smaller ones on them.

        The widest stray from 0 by `strength`, on average.
        """
        hills = [chance.between(-10_000, 10_000) for _ in range(self.size)]
        heights = [0] * self.size
        reach = 1
        while reach * CELL <= self.span * 3 // 4:
            shifts = [reach * step % self.size for step in self.steps]
            shifted = [hills[shift:] + hills[:shift] for shift in shifts]
            hills = list(map(sum, zip(hills, hills, *shifted, strict=True)))
            usual = sum(map(abs, hills)) // self.size
            wanted = strength * isqrt(20_000 * reach * CELL // self.span) // 100
            heights = [h + hill * wanted // usual for h, hill in zip(heights, hills, strict=True)]
            reach *= 2
        return heights
