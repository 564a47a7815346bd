"""Points, lines and outlines on a grid of whole numbers, where tests of sides are exact."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from warroom.maps.drawing.anchors import inner_point
from warroom.maps.shapes import as_path, from_path
from warroom.pace import PYTHON_STEP, spend

Point = tuple[int, int]
Segment = tuple[Point, Point]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

GRID = 10
"""Steps of the grid in one unit of the map."""


def on_grid(x: float, y: float) -> Point:
    return round(x * GRID), round(y * GRID)


def on_map(point: Sequence[float]) -> tuple[float, float]:
    return round(point[0]) / GRID, round(point[1]) / GRID


def box_of(points: Iterable[Point], margin: float = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def overlap(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def segment_box(segment: Segment) -> Box:
    (ax, ay), (bx, by) = segment
    left, right = (ax, bx) if ax < bx else (bx, ax)
    return (left, ay, right, by) if ay < by else (left, by, right, ay)


def overlapping(boxes: Sequence[Box]) -> Iterator[tuple[int, int]]:
    """The places of each pair of boxes that overlap, found by sweeping from left to right."""
    crossed: list[tuple[float, float, float, int]] = []
    for place in sorted(range(len(boxes)), key=boxes.__getitem__):
        left, top, right, bottom = boxes[place]
        spend(PYTHON_STEP * (1 + len(crossed)))
        crossed = [other for other in crossed if other[0] >= left]
        for _, other_top, other_bottom, other in crossed:
            if other_top <= bottom and top <= other_bottom:
                yield other, place
        crossed.append((right, top, bottom, place))


def sides(ring: Sequence[Point]) -> list[Segment]:
    return list(pairwise([*ring, ring[0]]))


def signed_area(segments: Iterable[Segment]) -> float:
    return sum(ax * by - ay * bx for (ax, ay), (bx, by) in segments) / 2


def length(line: Sequence[Point]) -> float:
    return math.fsum(math.dist(a, b) for a, b in pairwise(line))


def crossing(one: Segment, other: Segment) -> tuple[float, float] | None:
    """Where two segments cross, unless they only touch."""
    ((ax, ay), (bx, by)), ((cx, cy), (dx, dy)) = one, other
    c_side = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
    d_side = (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    if c_side * d_side >= 0:
        return None
    a_side = (dx - cx) * (ay - cy) - (dy - cy) * (ax - cx)
    b_side = (dx - cx) * (by - cy) - (dy - cy) * (bx - cx)
    if a_side * b_side >= 0:
        return None
    share = a_side / (a_side - b_side)
    return ax + share * (bx - ax), ay + share * (by - ay)


def encloses(segments: Sequence[Segment], point: Point) -> bool:
    spend(PYTHON_STEP * len(segments))
    x, y = point
    level = (side for side in segments if (side[0][1] > y) != (side[1][1] > y))
    to_the_right = (ax + (y - ay) * (bx - ax) / (by - ay) > x for (ax, ay), (bx, by) in level)
    return sum(to_the_right) % 2 == 1


def nearest_on(segment: Segment, point: Point) -> tuple[float, Point]:
    """How far the point is from the segment, and from which point of it."""
    ((ax, ay), (bx, by)), (x, y) = segment, point
    across, down = bx - ax, by - ay
    share = ((x - ax) * across + (y - ay) * down) / (across * across + down * down or 1)
    share = 0 if share < 0 else 1 if share > 1 else share
    near_x, near_y = ax + share * across, ay + share * down
    return math.hypot(x - near_x, y - near_y), (round(near_x), round(near_y))


def simplified(line: Sequence[Point], tolerance: float) -> list[Point]:
    """The line with as few points as keep it within the tolerance, by Douglas and Peucker."""
    kept, spans = {0, len(line) - 1}, [(0, len(line) - 1)]
    while spans:
        first, last = spans.pop()
        spend(5 * PYTHON_STEP * (last - first))
        chord = line[first], line[last]
        between = ((nearest_on(chord, line[at])[0], at) for at in range(first + 1, last))
        away, furthest = max(between, default=(0, first))
        if away > tolerance:
            kept.add(furthest)
            spans += (first, furthest), (furthest, last)
    return [line[at] for at in sorted(kept)]


class Outline:
    """Rings that are filled by the even-odd rule. It never changes."""

    def __init__(self, rings: Sequence[Sequence[Point]]) -> None:
        self.rings = rings
        self.segments = [side for ring in rings for side in sides(ring) if side[0] != side[1]]
        self.box = box_of(point for ring in rings for point in ring)

    @cached_property
    def path(self) -> str:
        return as_path([[on_map(point) for point in ring] for ring in self.rings])

    @cached_property
    def boxes(self) -> list[Box]:
        return [*map(segment_box, self.segments)]

    def within(self, box: Box) -> list[Segment]:
        """The sides that may pass through a box."""
        if not overlap(self.box, box):
            return []
        spend(PYTHON_STEP * len(self.segments))
        left, top, right, bottom = box
        return [
            segment
            for segment, own in zip(self.segments, self.boxes, strict=True)
            if own[0] <= right and left <= own[2] and own[1] <= bottom and top <= own[3]
        ]

    def has(self, point: Point) -> bool:
        return overlap(self.box, (*point, *point)) and encloses(self.segments, point)

    def nearest(self, point: Point) -> tuple[float, Point]:
        spend(5 * PYTHON_STEP * len(self.segments))
        found = (nearest_on(segment, point) for segment in self.segments)
        return min(found, default=(0, self.rings[0][0]))

    @cached_property
    def middle(self) -> Point:
        """A point well inside."""
        x, y = inner_point(self.rings)
        return round(x), round(y)


@lru_cache(maxsize=2048)
def outline_of(path: str) -> Outline:
    """Most of a map is the same from one stroke to the next, so it is read only once."""
    rings = [[on_grid(x, y) for x, y in ring] for ring in from_path(path)]
    outline = Outline(rings)
    outline.path = path
    return outline
