"""Where two outlines touch, and where they come closest if they do not."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from warroom.maps.drawing.links import crossing
from warroom.maps.workshop import plane
from warroom.maps.workshop.plane import GRID, Outline, Point, Segment, outline_of

_GAP = 1.5 * GRID
"""Outlines that come from a picture can be this far apart where they are meant to meet."""
_SHORTEST_BORDER = 3 * GRID
"""Territories that share less than this meet only at a corner."""


def _beside(one: Segment, other: Segment) -> Segment | None:
    """The part of one segment that the other runs along."""
    (ax, ay), (bx, by) = one
    long = math.hypot(bx - ax, by - ay)
    east, south = (bx - ax) / long, (by - ay) / long
    (start, off_start), (end, off_end) = sorted(
        ((x - ax) * east + (y - ay) * south, (y - ay) * east - (x - ax) * south) for x, y in other
    )
    first, last = max(start, 0), min(end, long)
    if last - first < 1:
        return None
    slope = (off_end - off_start) / (end - start)
    if abs(slope) > 0.5 or any(
        abs(off_start + slope * (at - start)) > _GAP for at in (first, last)
    ):
        return None
    a, b = ((round(ax + at * east), round(ay + at * south)) for at in (first, last))
    return a, b


@lru_cache(maxsize=16_384)
def shared(path: str, other_path: str) -> tuple[Segment, ...]:
    """The border between two shapes, which is empty if they do not touch."""
    one, other = (outline_of(text) for text in sorted((path, other_path)))
    own = one.within(plane.grown(other.box, _GAP))
    theirs = other.within(plane.grown(one.box, _GAP))
    # Most borders are the very same segments, and need no search.
    reversed_too = {*theirs, *((b, a) for a, b in theirs)}
    found = [segment for segment in own if segment in reversed_too]
    same = {*found, *((b, a) for a, b in found)}
    own = [segment for segment in own if segment not in same]
    rest = [*own, *(segment for segment in theirs if segment not in same)]
    boxes = [plane.grown(plane.segment_box(segment), _GAP / 2) for segment in rest]
    for a, b in map(sorted, plane.overlapping(boxes)):
        if a < len(own) <= b and (part := _beside(rest[a], rest[b])):
            found.append(part)
    return tuple(found) if border_length(found) >= _SHORTEST_BORDER else ()


def border_length(segments: Sequence[Segment]) -> float:
    return math.fsum(math.dist(*segment) for segment in segments)


def touching_pairs(outlines: Sequence[Outline]) -> Iterator[tuple[int, int]]:
    for a, b in plane.overlapping([plane.grown(outline.box, _GAP / 2) for outline in outlines]):
        if shared(outlines[a].path, outlines[b].path):
            yield a, b


def touch(one: Outline, other: Outline) -> bool:
    near = plane.overlap(plane.grown(one.box, _GAP), other.box)
    return near and bool(shared(one.path, other.path))


@lru_cache(maxsize=16_384)
def crossing_between(path: str, other_path: str) -> tuple[Point, Point]:
    """The ends of a short way from one shape to the other."""
    (ax, ay), (bx, by) = crossing(outline_of(path).rings, outline_of(other_path).rings)
    return (round(ax), round(ay)), (round(bx), round(by))


def apart(one: Outline, other: Outline) -> float:
    return math.dist(*crossing_between(one.path, other.path))
