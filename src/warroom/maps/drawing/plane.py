"""Points and outlines. A point is a complex number, which is the quickest pair that Python has."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import ceil, inf
from statistics import median

from warroom.maps.shapes import Point, Rings

Line = list[complex]
Land = list[Line]
"""The rings of a territory, filled even-odd."""

SPACING = 60
"""The distance between counters that sets the drawing's unit. A counter is about 25 across."""
SEA = -1
"""Stands for a territory's number where there is no land."""


def as_land(rings: Rings) -> Land:
    return [[complex(x, y) for x, y in ring] for ring in rings]


def as_points(line: Iterable[complex]) -> tuple[Point, ...]:
    return tuple([(point.real, point.imag) for point in line])


def sides(ring: Line) -> Iterator[tuple[complex, complex]]:
    return zip(ring, ring[1:] + ring[:1], strict=True)


def heading(way: complex) -> complex:
    """A step of length 1 along `way`."""
    return way / abs(way) if way else 1


def box(points: Iterable[complex]) -> tuple[complex, complex]:
    """The top left and the bottom right of what holds all the points."""
    listed = list(points)
    xs, ys = [point.real for point in listed], [point.imag for point in listed]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def area(ring: Line) -> float:
    return abs(sum([a.conjugate() * b for a, b in sides(ring)]).imag) / 2


def perimeter(land: Land) -> float:
    return sum([abs(b - a) for ring in land for a, b in sides(ring)])


def divided(start: complex, end: complex, step: float) -> Line:
    """Points from `start` up to but not including `end`, at most `step` apart."""
    parts = ceil(abs(end - start) / step)
    if parts == 1:
        return [start]
    return [start + (end - start) * (part / parts) for part in range(parts)]


def marks_round(land: Land, count: int) -> Line:
    """About so many points, evenly along a land's outline."""
    step = perimeter(land) / count
    marks, ahead = [], 0.0
    for ring in land:
        for start, end in sides(ring):
            length = abs(end - start)
            while ahead < length:
                marks.append(start + (end - start) * (ahead / length))
                ahead += step
            ahead -= length
    return marks


def to_side(point: complex, start: complex, end: complex) -> float:
    """The distance from a point to a straight side."""
    if start == end:
        return abs(point - start)
    share = (point - start) / (end - start)
    if share.real <= 0:
        return abs(point - start)
    return abs(point - end) if share.real >= 1 else abs(share.imag * (end - start))


def crossings(land: Land, y: float) -> list[float]:
    """Where a level line meets the outline, from the left. It is on land between each two."""
    xs = []
    for ring in land:
        a, was_below = ring[-1], ring[-1].imag > y
        for b in ring:
            if (b.imag > y) is not was_below:
                xs.append(a.real + (y - a.imag) / (b.imag - a.imag) * (b.real - a.real))
                was_below = not was_below
            a = b
    return sorted(xs)


def contains(land: Land, point: complex) -> bool:
    return sum(x > point.real for x in crossings(land, point.imag)) % 2 == 1


def usual_gap(points: Sequence[complex]) -> float:
    """How far a point usually is from the nearest that is somewhere else. A sample tells."""
    places = set(points)
    return median(
        min([abs(other - point) or inf for other in places])
        for point in points[:: len(points) // 100 + 1]
    )


class Nearby:
    """Finds the points within `reach` of a place, without looking at them all."""

    _CROWD = 16  # No square keeps more, so a heap of points costs no more time.

    def __init__(self, points: Sequence[complex], reach: float) -> None:
        self.points, self.reach = points, reach
        self._squares: dict[tuple[float, float], list[int]] = defaultdict(list)
        for number, point in enumerate(points):
            square = self._squares[point.real // reach, point.imag // reach]
            if len(square) < self._CROWD:
                square.append(number)

    def __call__(self, place: complex) -> list[int]:
        points, reach, get = self.points, self.reach, self._squares.get
        column, row = place.real // reach, place.imag // reach
        return [
            number
            for x in (column - 1, column, column + 1)
            for y in (row - 1, row, row + 1)
            for number in get((x, y), ())
            if abs(points[number] - place) < reach
        ]
