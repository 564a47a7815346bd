"""Where lands touch. Outlines from a picture seldom share corners, so this goes by nearness."""

from collections import defaultdict

import numpy as np

from warroom.maps.drawing.plane import Flags, Floats, Numbers, Outlines, close_pairs, to_side

SEA = -1
_GAP = 2.0  # Any narrower strip of water is hidden under the lands' own lines.
_NOTICED = 7  # Lands that meet for less than this only share a corner.
_MOST_SIDES = 300_000


class Contacts:
    """The outlines in short sides, each with what lies beyond it."""

    def __init__(self, outlines: Outlines, count: int) -> None:
        step = max(3.0, outlines.lengths.sum() / _MOST_SIDES)
        self.count = count
        self.sides = sides = outlines.divided(step)
        self.middles = (sides.corners + sides.ends) / 2
        a, b = close_pairs(self.middles, float(np.hypot(_GAP, step / 2)) + 0.1)
        foreign = sides.land[a] != sides.land[b]
        a, b = np.concatenate([a[foreign], b[foreign]]), np.concatenate([b[foreign], a[foreign]])
        gaps = to_side(self.middles[a], sides.corners[b], sides.ends[b])
        least = np.full(len(self.middles), _GAP)
        np.minimum.at(least, a, gaps)
        nearest = gaps == least[a]
        self.beyond = np.full(len(self.middles), SEA)
        """For each side, the territory across it."""
        self.beyond[a[nearest]] = sides.land[b[nearest]]

        inland = self.beyond != SEA
        self.pairs = self.pair(sides.land, self.beyond)
        met, which = np.unique(self.pairs[inland], return_inverse=True)
        # Each stretch is measured from both of its sides.
        shared = np.bincount(which, sides.lengths[inland]) / 2
        self.touching = met[shared >= _NOTICED]
        """The pairs of territories that are seen to touch."""

    def pair(self, a: Numbers, b: Numbers) -> Numbers:
        """One number for two territories, in either order."""
        return np.minimum(a, b) * self.count + np.maximum(a, b)

    def lines(self, chosen: Flags, groups: Numbers) -> dict[int, list[Floats]]:
        """The chosen sides joined into lines, under the number that `groups` gives each side."""
        sides, at = self.sides, np.flatnonzero(chosen)
        breaks = (np.diff(at) > 1) | (np.diff(sides.ring[at]) != 0) | (np.diff(groups[at]) != 0)
        # The corners that only divide a straight side are left out again.
        way = sides.ends[at] - sides.corners[at]
        turns = np.abs(way[1:, 0] * way[:-1, 1] - way[1:, 1] * way[:-1, 0]) > 1e-6
        begins = np.concatenate([[True], breaks])[: len(at)]
        finishes = np.concatenate([breaks, [True]])[: len(at)]
        kept = np.column_stack([begins | np.concatenate([[True], turns]), finishes]).ravel()
        corners = np.hstack([sides.corners[at], sides.ends[at]]).reshape(-1, 2)[kept]
        starts = (np.cumsum(kept) - 1)[::2][begins]
        lines = defaultdict(list)
        for group, line in zip(groups[at[begins]], np.split(corners, starts)[1:], strict=True):
            lines[int(group)].append(line)
        return lines
