"""The faces into which outlines and a stroke cut the plane.

Drawing, splitting and joining are all a choice among these faces. Lines are snap rounded: each is
bent through the centre of every square of the grid that it passes and that holds a corner or a
crossing. After that, lines meet only at their ends, however they overlapped before.
"""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from warroom.maps.workshop import plane
from warroom.maps.workshop.plane import Outline, Point, Segment
from warroom.pace import PYTHON_STEP, spend

# A square reaches this far to the left of its point and above it. These are not quite a half, so
# that no line between points of the grid passes exactly through a square's corner.
_LEFT, _ABOVE = 0.5 + math.pi / 1e5, 0.5 + math.e / 1e5


@dataclass(eq=False)
class Face:
    """A stretch of land or water that no line crosses."""

    sides: list[Segment] = field(default_factory=list)
    area: float = 0
    inside: frozenset[int] = frozenset()
    """The places of the outlines that cover it."""


def _squares_hit(segments: Sequence[Segment]) -> list[Point]:
    hit = {point for segment in segments for point in segment}
    for a, b in plane.overlapping([*map(plane.segment_box, segments)]):
        if found := plane.crossing(segments[a], segments[b]):
            spend(100 * PYTHON_STEP)
            hit.add((math.floor(found[0] + _LEFT), math.floor(found[1] + _ABOVE)))
    return sorted(hit)


def _bent(segment: Segment, squares: Sequence[Point]) -> list[Point]:
    """The points of the squares that the segment passes, in order."""
    (ax, ay), (bx, by) = segment
    left, top, right, bottom = plane.segment_box(segment)
    across, down = bx - ax, by - ay
    reach = (abs(across) + abs(down)) / 2
    from_x, from_y = ax + _LEFT - 0.5, ay + _ABOVE - 0.5
    columns = squares[bisect_left(squares, (left, top)) : bisect_right(squares, (right, bottom))]
    spend(PYTHON_STEP * len(columns))
    passed = [
        (x, y)
        for x, y in columns
        if top <= y <= bottom and abs(across * (y - from_y) - down * (x - from_x)) < reach
    ]
    if len(passed) == 2:
        return list(segment)
    return sorted(passed, key=lambda point: point[0] * across + point[1] * down)


def _cycles(edges: Iterable[Segment]) -> Iterator[list[Segment]]:
    """The way round each face, and round the outside of each connected set of lines."""
    around: dict[Point, list[Point]] = defaultdict(list)
    for a, b in edges:
        around[a].append(b)
        around[b].append(a)
    following: dict[Segment, Segment] = {}
    for corner, ends in around.items():
        if len(ends) > 2:
            ends.sort(key=lambda end: math.atan2(end[1] - corner[1], end[0] - corner[0]))
        for at, end in enumerate(ends):
            following[end, corner] = corner, ends[at - 1]
    for side in list(following):
        cycle = []
        while side in following:
            cycle.append(side)
            side = following.pop(side)
        if cycle:
            yield cycle


class Faces:
    """The faces of some outlines and of open `lines`."""

    def __init__(self, outlines: Sequence[Outline], *lines: Sequence[Point]) -> None:
        strokes = [[(a, b) for a, b in pairwise(line) if a != b] for line in lines]
        parts = [*(outline.segments for outline in outlines), *strokes]
        distinct = {(a, b) if a < b else (b, a) for part in parts for a, b in part}
        squares = _squares_hit(list(distinct))
        bent = {segment: list(pairwise(_bent(segment, squares))) for segment in distinct}

        def edges(part: Iterable[Segment]) -> Iterator[Segment]:
            for a, b in part:
                for c, d in bent[(a, b) if a < b else (b, a)]:
                    yield (c, d) if c < d else (d, c)

        self._bounding: dict[Segment, frozenset[int]] = defaultdict(frozenset)
        for place, outline in enumerate(outlines):
            for edge in edges(outline.segments):
                self._bounding[edge] ^= {place}
        self.along = [
            {side for a, b in edges(stroke) for side in ((a, b), (b, a))} for stroke in strokes
        ]
        """For each line, the sides of faces that lie on it."""
        drawn = {edge for stroke in strokes for edge in edges(stroke)}
        self.outside = Face()
        self.all = self._assemble(drawn | {edge for edge, of in self._bounding.items() if of})
        """All but the one outside."""
        self._face_of = {side: face for face in (self.outside, *self.all) for side in face.sides}
        self._find_cover()

    def _assemble(self, edges: Iterable[Segment]) -> list[Face]:
        cycles = [(plane.signed_area(cycle), cycle) for cycle in _cycles(sorted(edges))]
        rims = sorted((area, cycle) for area, cycle in cycles if area > 0)
        faces = [Face(list(cycle), area) for area, cycle in rims]
        boxes = [plane.box_of(corner for corner, _ in cycle) for _, cycle in rims]
        for area, hole in cycles:
            if area > 0:
                continue
            corner = hole[0][0]
            spend(PYTHON_STEP * len(rims))
            around = (
                face
                for face, box, (_, rim) in zip(faces, boxes, rims, strict=True)
                if plane.overlap(box, (*corner, *corner))
                and all(corner != start for start, _ in rim)
                and plane.encloses(rim, corner)
            )
            smallest = next(around, self.outside)
            smallest.sides += hole
            smallest.area += area
        return faces

    def _find_cover(self) -> None:
        """Crossing an outline's side leads into it or out of it."""
        reached, queue = {self.outside}, [self.outside]
        for face in queue:
            for a, b in face.sides:
                if (other := self._face_of[b, a]) not in reached:
                    other.inside = face.inside ^ self._bounding[(a, b) if a < b else (b, a)]
                    reached.add(other)
                    queue.append(other)

    def beyond(self, side: Segment) -> Face:
        return self._face_of[side[1], side[0]]

    def reached(self, start: Face, may_cross: Callable[[Segment], bool]) -> list[Face]:
        seen, found = {start}, [start]
        for face in found:
            for side in face.sides:
                if (other := self.beyond(side)) not in seen and may_cross(side):
                    seen.add(other)
                    found.append(other)
        return found

    def outline(self, faces: Collection[Face]) -> Outline:
        """The outline of these faces together. No ring passes a corner twice."""
        chosen = set(faces)
        leaving: dict[Point, list[Point]] = defaultdict(list)
        for face in faces:
            for side in face.sides:
                if self.beyond(side) not in chosen:
                    leaving[side[0]].append(side[1])
        rings = []
        for start in sorted(leaving):
            way, places = [start], {start: 0}
            while leaving[way[-1]]:
                corner = leaving[way[-1]].pop()
                if (at := places.setdefault(corner, len(way))) == len(way):
                    way.append(corner)
                    continue
                rings.append(way[at:])
                while len(way) > at + 1:
                    del places[way.pop()]
        return Outline(rings)


def area_of(faces: Iterable[Face]) -> float:
    return sum(face.area for face in faces)
