"""Where each counter stands: well inside its land, and clear of the other counters."""

import numpy as np

from warroom.maps.drawing.plane import (
    SPACING,
    Floats,
    Outlines,
    close_pairs,
    depth,
    length,
    to_side,
)

_ENOUGH = 14  # The room in which a counter lies wholly on its land.
_AMPLE = 26  # More room than this is no better.
_CLEAR = 0.85 * SPACING  # Counters closer than this get in the way of each other's names.
_WORK = 12_000_000  # The distances from spots to sides that one round may measure.


def rooms(outlines: Outlines, points: Floats) -> Floats:
    """How far each territory's point lies inside its outline. It is negative outside."""
    corners, ends, own = outlines.corners, outlines.ends, points[outlines.land]
    nearest = np.full(len(points), np.inf)
    np.minimum.at(nearest, outlines.land, to_side(own, corners, ends))
    rising = ends[:, 1] > own[:, 1]
    side, away = ends - corners, own - corners
    on_left = side[:, 0] * away[:, 1] > side[:, 1] * away[:, 0]
    crosses = ((corners[:, 1] > own[:, 1]) != rising) & (on_left == rising)
    return np.where(np.bincount(outlines.land, crosses, len(points)) % 2, nearest, -nearest)


def _spots_inside(corners: Floats, ends: Floats, rows: int) -> Floats:
    """Points along level lines across a shape. However thin it is, they lie within it."""
    top, bottom = corners[:, 1].min(), corners[:, 1].max()
    levels = top + (np.arange(rows) + 0.5) / rows * (bottom - top)
    row, side = np.nonzero((corners[:, 1] > levels[:, None]) != (ends[:, 1] > levels[:, None]))
    (x, y), (run, rise) = corners[side].T, (ends[side] - corners[side]).T
    across = x + (levels[row] - y) / rise * run
    order = np.lexsort((across, row))
    west, east, level = across[order[::2]], across[order[1::2]], levels[row[order[::2]]]
    widest = np.argsort(west - east)[: 2 * rows]
    shares = np.linspace(0, 1, rows // 4 * 2 + 3)[1:-1, None]
    xs = west[widest] + shares * (east - west)[widest]
    return np.column_stack([xs.ravel(), np.tile(level[widest], len(shares))])


def _best_spot(t: int, points: Floats, corners: Floats, ends: Floats, rows: int) -> Floats:
    spots = np.vstack([points[t], _spots_inside(corners, ends, rows)])
    room = depth(spots, corners, ends)
    low, high = spots.min(axis=0) - _CLEAR, spots.max(axis=0) + _CLEAR
    x, y = points.T
    near = (low[0] < x) & (x < high[0]) & (low[1] < y) & (y < high[1])
    near[t] = False
    clear = length(points[near][:64] - spots[:, None]).min(axis=1, initial=_CLEAR)
    worth = np.minimum(room, _ENOUGH) + 0.4 * np.minimum(room, _AMPLE) + 0.7 * clear
    # The map's maker chose the point, so it moves only for a clear gain.
    worth[0] += 4
    worth -= 0.04 * length(spots - points[t])
    return np.asarray(spots[np.where(room > 0, worth, -np.inf).argmax()])


def settled(outlines: Outlines, points: Floats) -> Floats:
    """The points, with those moved that are off their land, near its edge or crowded."""
    points = points.copy()
    bounds = outlines.bounds(len(points))
    sides = np.diff(bounds)
    poor = rooms(outlines, points) < _ENOUGH
    # The first round moves counters onto their land, and the others part those that are close.
    for _ in range(3 if len(points) < 1000 else 2):
        movers = np.flatnonzero(poor & (sides > 0))
        rows = int(np.clip(np.sqrt(_WORK / (sides[movers].sum() + 1)), 3, 16))
        for t in movers:
            own = slice(bounds[t], bounds[t + 1])
            points[t] = _best_spot(t, points, outlines.corners[own], outlines.ends[own], rows)
        poor[:] = False
        poor[np.concatenate(close_pairs(points, _CLEAR))] = True
    return points
