"""Points and outlines as arrays, so that the largest map is worked on all at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Numbers = NDArray[np.intp]
Flags = NDArray[np.bool_]

SPACING = 60
"""The distance between counters that sets the drawing's unit. A counter is about 25 across."""

_CROWD = 12  # No more points of one square are looked at, so a heap of them costs no more time.


def length(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(vectors[..., 0] ** 2 + vectors[..., 1] ** 2))


def counting(counts: Numbers) -> tuple[Numbers, Numbers]:
    """Each place in `counts` repeated that many times, and which repeat each is, from 0."""
    places = np.repeat(np.arange(len(counts)), counts)
    return places, np.arange(len(places)) - (np.cumsum(counts) - counts)[places]


def to_side(points: Floats, starts: Floats, ends: Floats) -> Floats:
    """The distance from each point to a straight side."""
    side, away = ends - starts, points - starts
    along = away[..., 0] * side[..., 0] + away[..., 1] * side[..., 1]
    share = np.clip(along / np.maximum(length(side) ** 2, 1e-12), 0, 1)
    return length(away - share[..., None] * side)


def to_nearest(points: Floats) -> Floats:
    """How far each point is from the nearest that is somewhere else, or infinity."""
    x, y = points.T
    least = np.empty(len(points))
    for first in range(0, len(points), 16):
        some = slice(first, first + 16)
        squares = (x[some, None] - x) ** 2 + (y[some, None] - y) ** 2
        least[some] = squares.min(axis=1, where=squares > 0, initial=np.inf)
    return np.sqrt(least)


def close_pairs(points: Floats, reach: float) -> tuple[Numbers, Numbers]:
    """The pairs of points within `reach` of each other, each pair once."""
    column, row = ((points - points.min(axis=0)) // reach).astype(np.int64).T
    rows = int(row.max()) + 2
    keys = column * rows + row
    order = np.argsort(keys, kind="stable")
    keys, (x, y) = keys[order], points[order].T.copy()
    # In this order the squares to search make two runs: onward in its own column, and in the next.
    runs = [
        (np.arange(1, len(keys) + 1), np.searchsorted(keys, keys + 2)),
        (np.searchsorted(keys, keys + rows - 1), np.searchsorted(keys, keys + rows + 2)),
    ]
    firsts, seconds = [], []
    for starts, ends in runs:
        first, step = counting(np.minimum(ends - starts, 3 * _CROWD))
        second = starts[first] + step
        close = (x[first] - x[second]) ** 2 + (y[first] - y[second]) ** 2 < reach**2
        firsts.append(order[first[close]])
        seconds.append(order[second[close]])
    return np.concatenate(firsts), np.concatenate(seconds)


@dataclass(frozen=True)
class Outlines:
    """The corners of every ring of every territory, one after another in the territories' order."""

    corners: Floats
    ring: Numbers
    """For each corner, a number that only the corners of its ring share."""
    land: Numbers
    """For each corner, its territory."""

    @classmethod
    def of(cls, shapes: Sequence[Sequence[ArrayLike]]) -> "Outlines":
        rings = [np.asarray(ring, float) for shape in shapes for ring in shape]
        ring, _ = counting(np.array([len(corners) for corners in rings]))
        land, _ = counting(np.array([len(shape) for shape in shapes]))
        return cls(np.concatenate(rings), ring, land[ring])

    @cached_property
    def firsts(self) -> Numbers:
        """Where each ring begins."""
        return np.flatnonzero(np.diff(self.ring, prepend=-1))

    @cached_property
    def ends(self) -> Floats:
        """For each corner, the next one round its ring."""
        ends = np.roll(self.corners, -1, axis=0)
        ends[np.roll(self.firsts, -1) - 1] = self.corners[self.firsts]
        return ends

    @cached_property
    def lengths(self) -> Floats:
        """The length of the side that starts at each corner."""
        return length(self.ends - self.corners)

    def bounds(self, count: int) -> Numbers:
        """Territory `t` has the corners from `bounds[t]` up to `bounds[t + 1]`."""
        return np.searchsorted(self.land, np.arange(count + 1))

    def areas(self, count: int) -> Floats:
        """The area of each territory's largest ring."""
        (x, y), (next_x, next_y) = self.corners.T, self.ends.T
        of_rings = np.abs(np.add.reduceat(x * next_y - next_x * y, self.firsts)) / 2
        areas = np.zeros(count)
        np.maximum.at(areas, self.land[self.firsts], of_rings)
        return areas

    def moved(self, corners: Floats) -> "Outlines":
        return Outlines(corners, self.ring, self.land)

    def divided(self, step: float) -> "Outlines":
        """The same outlines, with no side longer than `step`."""
        parts = np.maximum(np.ceil(self.lengths / step), 1).astype(np.intp)
        side, part = counting(parts)
        onward = (self.ends - self.corners)[side] * (part / parts[side])[:, None]
        return Outlines(self.corners[side] + onward, self.ring[side], self.land[side])

    def shapes(self, count: int) -> list[list[Floats]]:
        """The rings of each territory."""
        shapes: list[list[Floats]] = [[] for _ in range(count)]
        rings = np.split(self.corners, self.firsts[1:])
        for t, ring in zip(self.land[self.firsts], rings, strict=True):
            shapes[t].append(ring)
        return shapes


def depth(points: Floats, corners: Floats, ends: Floats) -> Floats:
    """How far each point lies inside the shape with these sides. It is negative outside."""
    x, y = points[:, :1], points[:, 1:]
    rise = ends[:, 1] - corners[:, 1]
    slope = (ends[:, 0] - corners[:, 0]) / np.where(rise == 0, 1, rise)
    level = (corners[:, 1] > y) != (ends[:, 1] > y)
    crossings = (level & (x < corners[:, 0] + (y - corners[:, 1]) * slope)).sum(axis=1)
    distance = to_side(points[:, None], corners, ends).min(axis=1)
    return np.where(crossings % 2, distance, -distance)
