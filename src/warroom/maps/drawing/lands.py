"""An outline and a counter's place for every territory, whether or not the map has outlines."""

from collections.abc import Sequence

import numpy as np

from warroom.maps.drawing.anchors import settled
from warroom.maps.drawing.cells import REACH, Shores, cells
from warroom.maps.drawing.plane import SPACING, Flags, Floats, Outlines, to_nearest
from warroom.maps.drawing.spread import pushed_apart, spread
from warroom.maps.map import Map

_USUAL_GAP = 1.25 * SPACING  # Between the middles of a land and of the nearest other.
_WIDEST = 4000 * SPACING
_ENCLAVE = 0.36 * SPACING  # The radius of a cell that lies within another's land.


def _at_our_scale(outlines: Outlines, points: Floats, drawn: Flags) -> tuple[Outlines, Floats]:
    starts = outlines.bounds(len(points))[:-1][drawn]
    low = np.minimum.reduceat(outlines.corners, starts)
    high = np.maximum.reduceat(outlines.corners, starts)
    gaps = to_nearest((low + high) / 2)
    across = np.median(np.sqrt(outlines.areas(len(points))[drawn]))
    # Lands may all have one middle, as rings do, and a few lands say little by their gaps.
    gap = np.clip(np.median(gaps), 0.7 * across, (4 if drawn.all() else 1.2) * across)
    corner, size = low.min(axis=0), np.ptp(outlines.corners, axis=0).max()
    scale = _USUAL_GAP / max(gap, size * _USUAL_GAP / _WIDEST)
    # A stray point must not dwarf the map.
    reach = SPACING / scale * (1 + 2 * np.sqrt((~drawn).sum()))
    points = np.clip(points, corner - reach, high.max(axis=0) + reach)
    return outlines.moved((outlines.corners - corner) * scale), (points - corner) * scale


def lands_of(
    map: Map, homes: Sequence[int], neighbours: Sequence[set[int]]
) -> tuple[Outlines, Floats]:
    """The outlines and the counters, in the drawing's unit."""

    def joined(a: int, b: int) -> bool:
        return homes[a] == homes[b] and b in map.borders[a] and a in map.borders[b]

    count, points = len(map.territories), np.array(map.points, float)
    drawn = Outlines.of(map.shapes).areas(count) > 0 if any(map.shapes) else np.zeros(count, bool)
    if not drawn.any():
        points = spread(points, neighbours)
        return cells(points, joined), points

    outlines = Outlines.of([shape if drawn[t] else () for t, shape in enumerate(map.shapes)])
    outlines, points = _at_our_scale(outlines, points, drawn)
    points = settled(outlines, points)
    if drawn.all():
        return outlines, points

    missing = np.flatnonzero(~drawn)
    shores = Shores(outlines, count)
    points, _ = pushed_apart(points, ~drawn)
    points[missing] = [shores.clear_of(point) for point in points[missing]]
    made_up = cells(points[missing], lambda a, b: joined(missing[a], missing[b]))
    shapes = outlines.shapes(count)
    for t, (cell,) in zip(missing, made_up.shapes(len(missing)), strict=True):
        host = shores.host(points[t])
        shapes[t] = [shores.fitted(cell, points[t], 1.2 * REACH if host is None else _ENCLAVE)]
        if host is not None:
            shapes[host] += shapes[t]  # A ring within a shape is a hole in it.
    return Outlines.of(shapes), points
