"""Fewer corners, with the border between two neighbours still one line."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist

from warroom.maps.shapes import Point, Ring, Shape

_MOST_DEPTH = 16
"""Past this a line is cut in half. On an even zigzag, each cut would take off only one corner."""


def _thinned(line: Ring, tolerance: float) -> Ring:
    """The method of Douglas and Peucker. Both ends stay."""
    kept, spans = [0], [(0, len(line) - 1, 0)]
    while spans:
        first, last, depth = spans.pop()
        (x, y), (last_x, last_y) = line[first], line[last]
        across, down = last_x - x, last_y - y
        between = line[first + 1 : last]
        if length := dist(line[first], line[last]):
            gaps = [abs((px - x) * down - (py - y) * across) / length for px, py in between]
        else:
            gaps = [dist(point, (x, y)) for point in between]
        if gaps and (widest := max(gaps)) > tolerance:
            middle = first + 1 + (gaps.index(widest) if depth < _MOST_DEPTH else len(gaps) // 2)
            spans += (middle, last, depth + 1), (first, middle, depth + 1)
        else:
            kept.append(last)
    return tuple(line[place] for place in kept)


def _junctions(shapes: Sequence[Shape]) -> set[Point]:
    """The points at which three or more lines meet."""
    joined = defaultdict(set)
    for shape in shapes:
        for ring in shape:
            for one, other in pairwise((*ring, ring[0])):
                joined[one].add(other)
                joined[other].add(one)
    return {point for point, others in joined.items() if len(others) > 2}


def _stretches(ring: Ring, junctions: set[Point]) -> Iterator[Ring]:
    """A ring cut at its junctions. One with none is cut where its twin, a hole, is cut too."""
    cuts = [place for place, point in enumerate(ring) if point in junctions]
    cuts = cuts or [ring.index(min(ring))]
    twice = ring * 2
    for first, last in pairwise((*cuts, cuts[0] + len(ring))):
        yield twice[first : last + 1]


def simplified(shapes: Sequence[Shape], tolerance: float) -> list[Shape]:
    """The shapes with no corner that lies within about `tolerance` of a straighter line.

    Neighbours that have the same corners along a border still do afterwards. A ring that is thinner
    than the tolerance is left out.
    """
    junctions, done = _junctions(shapes), dict[Ring, Ring]()

    def simple(ring: Ring) -> Ring:
        corners: list[Point] = []
        for stretch in _stretches(ring, junctions):
            if stretch not in done:
                done[stretch] = _thinned(stretch, tolerance)
                done[stretch[::-1]] = done[stretch][::-1]
            corners += done[stretch][:-1]
        return tuple(corners)

    return [tuple(ring for ring in map(simple, shape) if len(set(ring)) > 2) for shape in shapes]
