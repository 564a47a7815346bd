"""Lux's polygons. They may cross themselves, overlap or leave cracks, so they too are painted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, floor, log2

from warroom.maps.outlines.canvas import MOST_RUNS, SEA, Canvas, area, mark, too_detailed
from warroom.maps.shapes import Ring, Shape

_MOST_ACROSS = 1_300
"""The longer side of the canvas has between half of this many pixels and all of them."""


def _runs(ring: Ring) -> Iterator[tuple[int, int, int]]:
    """The row and both ends of each run of pixels whose middles are inside."""
    crossings = defaultdict(list)
    for (x, y), (next_x, next_y) in pairwise((*ring, ring[0])):
        for row in range(ceil(min(y, next_y) - 0.5), ceil(max(y, next_y) - 0.5)):
            crossings[row].append(ceil(x + (next_x - x) * (row + 0.5 - y) / (next_y - y) - 0.5))
    for row, ends in crossings.items():
        ends.sort()
        for left, right in zip(ends[::2], ends[1::2], strict=True):
            yield row, left, right


def shapes_of_polygons(polygons: Sequence[Shape], borders: Sequence[set[int]]) -> list[Shape]:
    xs, ys = zip(*(point for shape in polygons for ring in shape for point in ring), strict=True)
    left, top = floor(min(xs)), floor(min(ys))
    width, height = max(max(xs) - left, 1), max(max(ys) - top, 1)
    # A power of two keeps whole coordinates as they are.
    pixel = 2.0 ** ceil(log2(max(width, height) / _MOST_ACROSS))
    rings = [
        (tuple(((x - left) / pixel, (y - top) / pixel) for x, y in ring), territory)
        for territory, shape in enumerate(polygons)
        for ring in shape
    ]
    climbs = (abs(a[1] - b[1]) for ring, _ in rings for a, b in pairwise((*ring, ring[0])))
    if sum(climbs) > 2 * MOST_RUNS:
        raise too_detailed()
    rows = [SEA * ceil(width / pixel)] * ceil(height / pixel)
    # The larger go first, so that one inside another makes a hole in it.
    for ring, territory in sorted(rings, key=lambda painted: -area(painted[0])):
        for y, start, end in _runs(ring):
            rows[y] = rows[y][:start] + mark(territory) * (end - start) + rows[y][end:]
    return Canvas(rows, pixel, (left, top)).with_lines_closed(borders).shapes(len(polygons))
