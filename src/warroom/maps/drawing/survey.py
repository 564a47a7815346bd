"""The drawing as a grid of small squares, to look up quickly what lies at a place."""

import numpy as np

from warroom.maps.drawing.contacts import SEA
from warroom.maps.drawing.plane import Floats, Numbers, Outlines, counting

_MOST_SQUARES = 2_000_000
_MOST_CROSSINGS = 500_000


class Survey:
    def __init__(self, outlines: Outlines, areas: Floats, size: Floats) -> None:
        self.step = max(
            2.0,
            float(np.sqrt(max(size.prod(), areas.sum()) / _MOST_SQUARES)),
            outlines.lengths.sum() / _MOST_CROSSINGS,
        )
        self.columns, self.rows = (size // self.step).astype(int) + 1
        self.lands = np.full(self.rows * self.columns, SEA, np.int16)
        self.taken = np.zeros(self.rows * self.columns, np.uint8)
        """How much harm a label would do on each square."""

        (x, y), (next_x, next_y) = outlines.corners.T / self.step, outlines.ends.T / self.step
        first, last = np.ceil(np.sort([y, next_y], axis=0) - 0.5).astype(np.intp)
        side, down = counting(last - first)
        row, land = first[side] + down, outlines.land[side]
        across = x[side] + (row + 0.5 - y[side]) / (next_y - y)[side] * (next_x - x)[side]
        squares = row * self.columns + np.rint(across).astype(np.intp)
        # Sorted along each row, a land's crossings pair off. Small lands go last, to lie on top.
        order = np.lexsort((squares, land, -areas[land]))
        west, east = squares[order[::2]], squares[order[1::2]]
        span, along = counting(east - west)
        self.lands[np.minimum(west[span] + along, len(self.lands) - 1)] = land[order[::2]][span]

    def squares(self, points: Floats) -> Numbers:
        column = np.clip((points[..., 0] / self.step).astype(np.intp), 0, self.columns - 1)
        row = np.clip((points[..., 1] / self.step).astype(np.intp), 0, self.rows - 1)
        return np.asarray(row * self.columns + column)

    def land_at(self, points: Floats) -> Numbers:
        """The territory at each point, or SEA."""
        return self.lands[self.squares(points)].astype(np.intp)

    def box(self, half_width: float, top: float, bottom: float) -> Floats:
        """Steps from a point that reach every square of a box round it."""
        across = np.append(np.arange(-half_width, half_width, self.step), half_width)
        down = np.append(np.arange(top, bottom, self.step), bottom)
        return np.column_stack([np.repeat(across, len(down)), np.tile(down, len(across))])

    def take(self, points: Floats, harm: int) -> None:
        squares = self.squares(points)
        self.taken[squares] = np.maximum(self.taken[squares], harm)
