"""Made-up land for territories that have no outline.

Each gets the land nearest to its point. Cells touch only where they border each other within a
continent, and water runs between all others.
"""

from cmath import phase, rect
from collections.abc import Callable, Iterator, Sequence
from math import floor, sin, tau

from warroom.maps.drawing.contacts import Side
from warroom.maps.drawing.plane import (
    SEA,
    SPACING,
    Land,
    Line,
    Nearby,
    box,
    contains,
    divided,
    heading,
    marks_round,
    perimeter,
)

_REACH = 1.05 * SPACING  # The furthest that land goes from its counter.
AMONG_SHORES = 0.75 * SPACING  # The same beside true outlines, which a cell should not outdo.
_CHANNEL = 8  # Half the width of the water between lands that do not touch.
_ENCLAVE = 0.36 * SPACING  # The radius of a cell that lies within another's land.
_SECTORS = 24

_Corner = tuple[complex, int]
"""A corner of a cell round the origin, and the land beyond the side that starts there."""


def _clipped(cell: list[_Corner], towards: complex, limit: float, beyond: int) -> list[_Corner]:
    """What is left of a convex cell, no further than `limit` in one direction."""
    turn = towards.conjugate()
    overs = [(corner * turn).real - limit for corner, _ in cell]
    if max(overs) <= 0:
        return cell
    kept = []
    (last, across), was = cell[-1], overs[-1]
    for (corner, onward), over in zip(cell, overs, strict=True):
        if (was <= 0) != (over <= 0):
            crossing = last + (corner - last) * (was / (was - over))
            kept.append((crossing, beyond if was <= 0 else across))
        if over <= 0:
            kept.append((corner, onward))
        last, across, was = corner, onward, over
    return kept


def _roughened(point: complex) -> complex:
    """Shifted by a smooth wave, so that straight sides look like coasts and shared ones meet."""
    x, y = point.real, point.imag
    return complex(
        x + 3.2 * sin(y / 21 + 1.7 * sin(x / 37)) + 1.3 * sin(y / 7.3 + x / 11),
        y + 3.2 * sin(x / 21 + 1.7 * sin(y / 37)) + 1.3 * sin(x / 7.3 + y / 11),
    )


def cells(
    points: Line, joined: Callable[[int, int], bool], reach: float = _REACH
) -> Iterator[list[Side]]:
    """The sides of a ring round each point. Two share a side only if their points are `joined`."""
    near = Nearby(points, 2 * (reach + _CHANNEL))
    island = [(rect(reach, turn * tau / 20), SEA) for turn in range(20)]
    step = 6 if len(points) <= 1000 else 14  # A vast map is seen from afar, so it can be coarser.
    for t, home in enumerate(points):
        cell = island
        for apart, other in sorted((abs(points[other] - home), other) for other in near(home)):
            if other != t:
                gap, beyond = (0, other) if joined(t, other) else (_CHANNEL, SEA)
                limit = max(apart / 2 - gap, _CHANNEL)
                cell = _clipped(cell, heading(points[other] - home), limit, beyond)
        corners = [
            (_roughened(home + point), beyond)
            for (start, beyond), (end, _) in zip(cell, cell[1:] + cell[:1], strict=True)
            for point in divided(start, end, step)
        ]
        yield [
            (start, end, beyond)
            for (start, beyond), (end, _) in zip(corners, corners[1:] + corners[:1], strict=True)
        ]


class Shores:
    """The outlines that a map does have, among which cells must find room."""

    _SQUARE = 16

    def __init__(self, lands: Sequence[Land]) -> None:
        self.lands = lands
        drawn = {t: land for t, land in enumerate(lands) if land}
        self.boxes = {t: box(point for ring in land for point in ring) for t, land in drawn.items()}
        lengths = {t: perimeter(land) for t, land in drawn.items()}
        step = max(5, sum(lengths.values()) / 200_000)
        self.squares: dict[tuple[int, int], set[complex]] = {}
        for t, land in drawn.items():
            for mark in marks_round(land, int(lengths[t] / step) + 3):
                key = floor(mark.real / self._SQUARE), floor(mark.imag / self._SQUARE)
                whole = complex(round(mark.real / 2), round(mark.imag / 2)) * 2
                self.squares.setdefault(key, set()).add(whole)

    def _near(self, point: complex, reach: float) -> Line:
        """The ways from `point` to the shores within about `reach` of it."""
        columns, rows = (
            range(floor((at - reach) / self._SQUARE), floor((at + reach) / self._SQUARE) + 1)
            for at in (point.real, point.imag)
        )
        return [
            mark - point for x in columns for y in rows for mark in self.squares.get((x, y), ())
        ]

    def clear_of(self, point: complex) -> complex:
        """A place near `point` that is not on a shore."""
        ways = self._near(point, SPACING / 2)

        def worth(step: complex) -> float:
            return min([SPACING / 3, *[abs(way - step) for way in ways]]) - 0.3 * abs(step)

        steps = (rect(far, turn * tau / 8) for far in (8, 16) for turn in range(8))
        return point + max(0j, *steps, key=worth)

    def are_far_from(self, point: complex) -> bool:
        """Whether a cell there keeps its whole shape."""
        return not self._near(point, 1.2 * AMONG_SHORES + _CHANNEL)

    def host(self, point: complex) -> int | None:
        """The territory on whose land `point` lies."""
        x, y = point.real, point.imag
        around = [
            t
            for t, (low, high) in self.boxes.items()
            if low.real < x < high.real and low.imag < y < high.imag
        ]
        return next((t for t in around[:8] if contains(self.lands[t], point)), None)

    def fitted(self, ring: Line, point: complex, enclave: bool) -> Line:
        """A cell drawn in towards its point, so that it stops short of every shore."""
        free = [_ENCLAVE if enclave else 1.2 * AMONG_SHORES] * _SECTORS
        for way in self._near(point, free[0] + _CHANNEL):
            sector = floor(phase(way) / tau * _SECTORS)
            short = max(abs(way) - _CHANNEL, abs(way) / 2, 1)
            for each in sector, (sector + 1) % _SECTORS:
                free[each] = min(free[each], short)
        # A spike would reach out through every gap between the shores.
        most = 2 * min(free) + _CHANNEL

        def drawn_in(way: complex) -> complex:
            sector, share = divmod(phase(way) / tau * _SECTORS, 1)
            allowed = free[int(sector)] * (1 - share) + free[int(sector) + 1] * share
            return heading(way) * min(abs(way), allowed, most)

        return [point + drawn_in(corner - point) for corner in ring]
