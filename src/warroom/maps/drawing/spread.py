"""Turns a map's own points, at any scale and perhaps on top of each other, into usable ones."""

from collections.abc import Sequence

import numpy as np

from warroom.maps.drawing.plane import (
    SPACING,
    Flags,
    Floats,
    Numbers,
    close_pairs,
    counting,
    length,
    to_nearest,
)

GOLDEN_ANGLE = 2.39996


def _in_rows(order: Numbers) -> Floats:
    """Rows that snake back and forth, so that neighbours in `order` stay close."""
    columns = np.ceil(np.sqrt(len(order) * 1.5))
    row, column = np.divmod(np.argsort(order), columns)
    x = np.where(row % 2, columns - 0.5 - column, column)
    return np.column_stack([1.3 * x, 1.2 * row]) * SPACING


def _steps_from(start: int, neighbours: Sequence[set[int]]) -> Numbers:
    steps = {start: 0}
    queue = [start]
    for t in queue:
        for other in neighbours[t]:
            if other not in steps:
                steps[other] = steps[t] + 1
                queue.append(other)
    return np.array([steps[t] for t in range(len(neighbours))])


def _from_borders(neighbours: Sequence[set[int]]) -> Floats:
    """Places by how many borders lie between each territory and the map's far ends."""

    def furthest(*steps: Numbers) -> Numbers:
        return _steps_from(int(np.min(steps, axis=0).argmax()), neighbours)

    west = furthest(_steps_from(0, neighbours))
    east = furthest(west)
    north = furthest(west, east)
    south = furthest(west, east, north)
    rows = np.ceil(len(neighbours) / np.ceil(np.sqrt(len(neighbours) * 1.5)))
    columns = np.argsort(np.argsort(west - east, kind="stable")) // rows
    column, row = np.divmod(np.argsort(np.lexsort((north - south, columns))), rows)
    return np.column_stack([column + row % 2 / 2, row]) * 1.4 * SPACING


def _with_gaps_closed(values: Floats, most: float) -> Floats:
    """Shrinks each gap to `most`, so that one far point cannot dwarf the rest."""
    order = np.argsort(values)
    gaps = np.minimum(np.diff(values[order], prepend=values.min()), most)
    return np.asarray(np.cumsum(gaps)[np.argsort(order)])


def _unheaped(points: Floats, free: Flags) -> Floats:
    """Lays each heap of points out as the seeds of a sunflower."""
    _, square, sizes = np.unique(points // SPACING, axis=0, return_inverse=True, return_counts=True)
    square = square.ravel()
    rank = counting(sizes)[1][np.argsort(np.argsort(square, kind="stable"))]
    radius = 0.65 * SPACING * np.sqrt(rank) * (free & (sizes[square] > 6))
    angle = GOLDEN_ANGLE * rank
    return np.asarray(points + radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]))


def pushed_apart(points: Floats, free: Flags) -> tuple[Floats, bool]:
    """Moves the `free` points until none is too close to another, and says if that was reached."""
    points = _unheaped(points, free)
    for _ in range(40):
        a, b = close_pairs(points, 0.97 * SPACING)
        a, b = a[free[a] | free[b]], b[free[a] | free[b]]
        if not len(a):
            return points, True
        way = points[b] - points[a]
        apart = length(way)
        # The push is turned slightly, to separate points that coincide or lie on one line.
        turned = np.arctan2(way[:, 1], way[:, 0]) + 0.1 * np.sin(a + b)
        angle = np.where(apart < 1, GOLDEN_ANGLE * (a + b), turned)
        push = 0.6 * (SPACING + 1 - apart)
        for axis, part in enumerate((push * np.cos(angle), push * np.sin(angle))):
            moves = np.bincount(b, part, len(points)) - np.bincount(a, part, len(points))
            points[:, axis] += moves * free
    return points, False


def spread(points: Floats, neighbours: Sequence[set[int]]) -> Floats:
    """A point for each territory, about SPACING or more from all others."""
    places = len(np.unique(points, axis=0))
    points = points / (np.abs(points).max() or 1)
    usual_gap = float(np.median(to_nearest(points)))
    if places**2 < len(points) or usual_gap == np.inf:
        return _from_borders(neighbours)

    order = np.argsort(points[:, np.ptp(points, axis=0).argmax()], kind="stable")
    span, away = points[order[-1]] - points[order[0]], points - points[order[0]]
    off_line = np.abs(away[:, 0] * span[1] - away[:, 1] * span[0]) / length(span)
    if len(points) > 4 and off_line.max() < usual_gap / 2:
        a, b = np.array([(t, other) for t, others in enumerate(neighbours) for other in others]).T
        layouts = _in_rows(order), _from_borders(neighbours)
        return min(layouts, key=lambda tried: length(tried[a] - tried[b]).sum())

    points = np.column_stack([_with_gaps_closed(values, 4 * usual_gap) for values in points.T])
    points = points / usual_gap * SPACING
    settled = False
    while not settled:
        points, settled = pushed_apart(1.15 * points, np.ones(len(points), bool))
    return points
