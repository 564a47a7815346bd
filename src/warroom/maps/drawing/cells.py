"""Made-up land for territories that have no outline.

Each gets the land nearest to its point. Cells touch only where they border each other within a
continent, and water runs between all others.
"""

from collections.abc import Callable

import numpy as np

from warroom.maps.drawing.plane import (
    SPACING,
    Floats,
    Outlines,
    close_pairs,
    counting,
    depth,
    length,
)

REACH = 1.05 * SPACING  # The furthest that land goes from its counter.
CHANNEL = 8  # Half the width of the water between lands that do not touch.
_ROUND = 20  # The corners of an island with no neighbour.
_SECTORS = 24


def _clipped(cells: Outlines, normals: Floats, limits: Floats) -> Outlines:
    """What is left of each convex cell round the origin, up to its limit along its normal."""
    normal, limit = normals[cells.land], limits[cells.land]
    here = np.einsum("ij,ij->i", cells.corners, normal) - limit
    there = np.einsum("ij,ij->i", cells.ends, normal) - limit
    crosses = (here <= 0) != (there <= 0)
    share = here / np.where(crosses, here - there, 1)
    crossing = cells.corners + share[:, None] * (cells.ends - cells.corners)
    kept = np.flatnonzero(np.column_stack([here <= 0, crosses]))
    land = cells.land[kept // 2]
    return Outlines(np.hstack([cells.corners, crossing]).reshape(-1, 2)[kept], land, land)


def _roughened(points: Floats) -> Floats:
    """Shifted by a smooth wave, so that straight sides look like coasts and shared ones meet."""

    def wave(a: Floats, b: Floats) -> Floats:
        return 3.2 * np.sin(a / 21 + 1.7 * np.sin(b / 37)) + 1.3 * np.sin(a / 7.3 + b / 11)

    x, y = points.T
    return np.column_stack([x + wave(y, x), y + wave(x + 50, y)])


def cells(points: Floats, joined: Callable[[int, int], bool]) -> Outlines:
    """A ring round each point. Two rings share a side only if their points are `joined`."""
    count = len(points)
    land, corner = counting(np.full(count, _ROUND))
    angle = corner * 2 * np.pi / _ROUND
    outlines = Outlines(REACH * np.column_stack([np.cos(angle), np.sin(angle)]), land, land)

    a, b = close_pairs(points, 2 * (REACH + CHANNEL))
    gaps = np.array([0 if joined(*pair) else CHANNEL for pair in zip(a, b, strict=True)])
    a, b, gaps = np.concatenate([a, b]), np.concatenate([b, a]), np.tile(gaps, 2)
    apart = np.maximum(length(points[b] - points[a]), 1e-6)
    order = np.lexsort((apart, a))
    _, rank = counting(np.bincount(a, minlength=count))
    # Every cell is cut by its nearest neighbour, then by the next, and so on.
    for turn in range(rank.max(initial=-1) + 1):
        cuts = order[rank == turn]
        normals, limits = np.zeros((count, 2)), np.ones(count)
        normals[a[cuts]] = (points[b[cuts]] - points[a[cuts]]) / apart[cuts, None]
        limits[a[cuts]] = np.maximum(apart[cuts] / 2 - gaps[cuts], CHANNEL)
        outlines = _clipped(outlines, normals, limits)
    # The coasts of a vast map are seen from afar, so they can be coarser.
    outlines = outlines.moved(outlines.corners + points[outlines.land])
    outlines = outlines.divided(6 if count < 1000 else 11)
    return outlines.moved(_roughened(outlines.corners))


class Shores:
    """The outlines that a map does have, among which cells must find room."""

    def __init__(self, outlines: Outlines, count: int) -> None:
        self.outlines = outlines
        self.bounds = outlines.bounds(count)
        self.lands = np.unique(outlines.land)
        starts = self.bounds[self.lands]
        self.low = np.minimum.reduceat(outlines.corners, starts)
        self.high = np.maximum.reduceat(outlines.corners, starts)
        marks = outlines.divided(max(4, outlines.lengths.sum() / 400_000)).corners
        self.marks = marks[np.argsort(marks[:, 0])]
        self.across = self.marks[:, 0].copy()

    def _near(self, point: Floats, reach: float) -> Floats:
        """The ways from `point` to the shores within `reach` of it."""
        first, last = np.searchsorted(self.across, [point[0] - reach, point[0] + reach])
        ways = self.marks[first:last] - point
        return np.asarray(ways[np.abs(ways[:, 1]) < reach])

    def clear_of(self, point: Floats) -> Floats:
        """A place near `point` that is not on a shore."""
        ways = self._near(point, SPACING)
        steps = (np.indices((7, 7)).reshape(2, -1).T - 3) * 6.0
        room = length(ways - steps[:, None]).min(axis=1, initial=SPACING / 2)
        return np.asarray(point + steps[(room - 0.3 * length(steps)).argmax()])

    def host(self, point: Floats) -> int | None:
        """The territory on whose land `point` lies."""
        corners, ends = self.outlines.corners, self.outlines.ends
        for t in self.lands[((self.low < point) & (point < self.high)).all(axis=1)][:8]:
            own = slice(self.bounds[t], self.bounds[t + 1])
            if depth(point[None], corners[own], ends[own])[0] > 0:
                return int(t)
        return None

    def fitted(self, ring: Floats, point: Floats, most: float) -> Floats:
        """A cell drawn in towards its point, to `most` at the furthest and short of every shore."""

        def bearing(ways: Floats) -> Floats:
            return np.asarray(np.arctan2(ways[:, 1], ways[:, 0]) / (2 * np.pi) * _SECTORS)

        ways = self._near(point, 1.3 * REACH)
        free = np.full(_SECTORS, most)
        for aside in (0, 1):
            sectors = (np.floor(bearing(ways)).astype(np.intp) + aside) % _SECTORS
            np.minimum.at(free, sectors, np.maximum(length(ways) - CHANNEL, length(ways) / 2))
        # A spike would reach out through every gap between the shores.
        free = np.minimum(free, 2 * free.min() + CHANNEL)
        own = ring - point
        allowed = np.interp(bearing(own), np.arange(_SECTORS), free, period=_SECTORS)
        shrunk = np.minimum(1, allowed / np.maximum(length(own), 1e-6))
        return np.asarray(point + own * shrunk[:, None])
