"""Turns a map's own points, at any scale and perhaps on top of each other, into usable ones."""

from cmath import phase, rect
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise
from math import ceil, inf, sin, sqrt

from warroom.maps.drawing.plane import SPACING, Line, Nearby, box, heading, usual_gap
from warroom.maps.graph import Borders

_GOLDEN_ANGLE = 2.39996
_HEAP = 6  # More points than this in one square are too many to push apart one by one.


def _in_rows(order: list[int]) -> Line:
    """Rows that snake back and forth, so that neighbours in `order` stay close."""
    columns = ceil(sqrt(len(order) * 1.5))
    points = [0j] * len(order)
    for place, t in enumerate(order):
        row, column = divmod(place, columns)
        x = columns - 0.5 - column if row % 2 else column
        points[t] = complex(1.3 * x, 1.2 * row) * SPACING
    return points


def _steps_from(start: int, neighbours: Borders) -> dict[int, int]:
    steps = {start: 0}
    queue = [start]
    for t in queue:
        for other in neighbours[t]:
            if other not in steps:
                steps[other] = steps[t] + 1
                queue.append(other)
    return steps


def _from_borders(neighbours: Borders) -> Line:
    """Places by how many borders lie between each territory and the map's far ends."""
    count = len(neighbours)

    def furthest(*ends: dict[int, int]) -> dict[int, int]:
        return _steps_from(max(range(count), key=lambda t: min(end[t] for end in ends)), neighbours)

    west = furthest(_steps_from(0, neighbours))
    east = furthest(west)
    north = furthest(west, east)
    south = furthest(west, east, north)
    rows = ceil(count / ceil(sqrt(count * 1.5)))
    order = sorted(range(count), key=lambda t: west[t] - east[t])
    points = [0j] * count
    for column, first in enumerate(range(0, count, rows)):
        downward = sorted(order[first : first + rows], key=lambda t: north[t] - south[t])
        for row, t in enumerate(downward):
            points[t] = complex(column + row % 2 / 2, row) * 1.4 * SPACING
    return points


def _with_gaps_closed(values: list[float], most: float) -> list[float]:
    """Shrinks each gap to `most`, so that one far point cannot dwarf the rest."""
    moved = {min(values): 0.0}
    for before, value in pairwise(sorted(set(values))):
        moved[value] = moved[before] + min(value - before, most)
    return [moved[value] for value in values]


def _level_heaps(points: Line, free: Collection[int]) -> None:
    """Lays each heap of points out as the seeds of a sunflower."""
    squares = defaultdict(list)
    for t in free:
        squares[points[t].real // SPACING, points[t].imag // SPACING].append(t)
    for heap in squares.values():
        if len(heap) > _HEAP:
            for rank, t in enumerate(heap):
                points[t] += rect(0.65 * SPACING * sqrt(rank), _GOLDEN_ANGLE * rank)


def push_apart(points: Line, free: Collection[int]) -> bool:
    """Moves the `free` points until none is too close to another, and says if that was reached."""
    _level_heaps(points, free)
    unsettled = set(free)
    # A vast map gets fewer rounds, and is given more room instead.
    for _ in range(40 if len(points) < 500 else 8):
        near = Nearby(points, 0.97 * SPACING)
        moved = set()
        for t in sorted(unsettled):
            for other in near(points[t]):
                if other == t:
                    continue
                way = points[other] - points[t]
                # The push is turned slightly, to separate points that coincide or lie on one line.
                angle = phase(way) + 0.1 * sin(t + other) if way else _GOLDEN_ANGLE * (t + other)
                push = rect(0.7 * (SPACING - abs(way)), angle)
                points[t] -= push
                moved.add(t)
                if other in free:
                    points[other] += push
                    moved.add(other)
        if not moved:
            return True
        unsettled = moved
    return False


def spread(given: Sequence[complex], neighbours: Borders) -> Line:
    """A point for each territory, about SPACING or more from all others."""
    count = len(given)
    largest = max(map(abs, given)) or 1
    points = [point / largest for point in given]
    gap = usual_gap(points)
    if len(set(points)) ** 2 < count or not 1e-12 < gap < inf:
        return _from_borders(neighbours)

    low, high = box(points)
    wide = (high - low).real > (high - low).imag
    order = sorted(range(count), key=lambda t: points[t].real if wide else points[t].imag)
    first, along = points[order[0]], heading(points[order[-1]] - points[order[0]])
    if count > 4 and all(abs(((point - first) / along).imag) < gap / 2 for point in points):

        def border_length(tried: Line) -> float:
            return sum(abs(tried[t] - tried[other]) for t in order for other in neighbours[t])

        return min(_in_rows(order), _from_borders(neighbours), key=border_length)

    xs = _with_gaps_closed([point.real for point in points], 4 * gap)
    ys = _with_gaps_closed([point.imag for point in points], 4 * gap)
    points = [complex(x, y) / gap * SPACING for x, y in zip(xs, ys, strict=True)]
    while True:
        points = [1.15 * point for point in points]
        if push_apart(points, range(count)):
            return points
