"""What a stroke of the pen does to outlines.

`reach` is how far a hand may miss what it aims at, in steps of the grid. It is a few pixels on the
screen, so zooming in allows finer work.
"""

import math
from collections.abc import Sequence
from itertools import pairwise, product

from warroom.maps.workshop import plane
from warroom.maps.workshop.faces import Face, Faces, area_of
from warroom.maps.workshop.plane import GRID, Outline, Point
from warroom.pace import PYTHON_STEP, spend

_SPECK = 4 * GRID * GRID
"""A hole of less than this area is a flaw in the outlines, and no lake."""
_SLIVER = 0.12
"""Water that a new territory shuts in becomes land, if it is less than this share of its area."""
_BAY = 3
"""The same, for the water behind a stroke that runs from coast to coast."""
_MOST_STEPS = 600
_OVERRUN_STEPS = 120


def _least_area(reach: float) -> float:
    return max(2 * reach * reach, 4 * _SPECK)


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / (math.dist(start, end) or 1)
    x, y = (round(a + share * (b - a)) for a, b in zip(start, end, strict=True))
    return x, y


def _ashore(point: Point, lands: Sequence[Outline], reach: float) -> tuple[Point, bool]:
    """A point that just misses the coast is moved onto the land, so that no channel is left."""
    box = plane.grown((*point, *point), reach)
    near = [land for land in lands if plane.overlap(land.box, box)]
    if any(land.has(point) for land in near):
        return point, True
    coasts = (plane.nearest_on(side, point) for land in near for side in land.within(box))
    away, coast = min(coasts, default=(math.inf, point))
    if away > reach:
        return point, False
    return _towards(point, coast, away + reach / 2), True


def _in_steps(stroke: Sequence[Point], step: float) -> list[Point]:
    step = max(step, plane.length(stroke) / _MOST_STEPS)
    return [
        *(
            _towards(a, b, step * count)
            for a, b in pairwise(stroke)
            for count in range(math.ceil(math.dist(a, b) / step))
        ),
        stroke[-1],
    ]


def without_overrun(stroke: Sequence[Point], reach: float) -> Sequence[Point]:
    """A hand that closes a loop often runs on beside its start, which would leave a whisker."""
    whole = plane.length(stroke)
    if is_straight(stroke) or stroke[0] == stroke[-1]:
        return stroke
    points = _in_steps(stroke, whole / _OVERRUN_STEPS)
    third = len(points) // 3
    spend(PYTHON_STEP * third * third)

    def run_together(early: int, late: int) -> bool:
        (ax, ay), (bx, by) = points[early : early + 2]
        (cx, cy), (dx, dy) = points[late - 1 : late + 1]
        return (bx - ax) * (dx - cx) + (by - ay) * (dy - cy) > 0

    ends = product(range(third), range(len(points) - third, len(points)))
    gaps = ((math.dist(points[early], points[late]), early, late) for early, late in ends)
    gap, early, late = min(gaps, default=(math.inf, 0, 0))
    loop = points[early : late + 1]
    if gap > min(max(3 * reach, whole / 25), plane.length(loop) / 6) or not run_together(
        early, late
    ):
        return stroke
    return plane.simplified([*loop, loop[0]], 1)


def is_straight(stroke: Sequence[Point]) -> bool:
    return math.dist(stroke[0], stroke[-1]) > 0.8 * plane.length(stroke)


def enclosed(stroke: Sequence[Point], lands: Sequence[Outline], reach: float) -> Outline | None:
    """The water that a stroke goes round, either by itself or together with a coast."""
    left, top, right, bottom = box = plane.box_of(stroke)
    box = plane.grown(box, reach + max(right - left, bottom - top) / 4)
    further = [land for land in lands if not plane.overlap(land.box, box)]
    lands = [land for land in lands if plane.overlap(land.box, box)]
    steps = [_ashore(point, lands, 0.75 * reach) for point in _in_steps(stroke, reach)]
    line = plane.simplified([point for point, _ in steps], 1)
    faces = Faces(lands, line, [line[-1], line[0]])
    drawn, closing = faces.along
    loop = drawn | closing
    without = set(faces.reached(faces.outside, lambda side: side not in loop))
    water = [face for face in faces.all if not face.inside and face not in without]
    if not water:
        return None
    circled = set(water)
    largest = max(water, key=lambda face: face.area)
    taken = faces.reached(largest, lambda side: faces.beyond(side) in circled)
    area = area_of(taken)
    if area < _least_area(reach):
        return None

    def is_shut_in(face: Face, most: float) -> bool:
        if face is faces.outside or face.inside or face.area > most * area:
            return False
        extent = plane.box_of(corner for corner, _ in face.sides)
        near = (land for land in further if plane.overlap(land.box, extent))
        return not any(plane.encloses(face.sides, land.middle) for land in near)

    (_, starts_ashore), (_, ends_ashore) = steps[0], steps[-1]
    bay = _BAY if starts_ashore and ends_ashore else _SLIVER
    beyond = dict.fromkeys(
        (faces.beyond(side), bay if side in closing else _SLIVER)
        for face in taken
        for side in face.sides
        if side in loop
    )
    more = [face for face, most in beyond if is_shut_in(face, most)]
    return faces.outline(dict.fromkeys([*taken, *more]))


def _carried_on(stroke: Sequence[Point], land: Outline, reach: float) -> list[Point]:
    """A stroke that has come some way through a land may stop just short of its far side."""
    end, further = stroke[-1], 3 * reach
    earlier = next((point for point in stroke[::-1] if math.dist(point, end) >= further), None)
    if earlier and land.has(end) and land.has(_towards(end, earlier, further)):
        return [*stroke, _towards(end, earlier, -further)]
    return list(stroke)


def _with_nearest(faces: Faces, groups: list[list[Face]], rest: Sequence[Face]) -> None:
    """Add each of the rest to a group that it touches, or else to the nearest."""
    shores = [faces.outline(group) for group in groups]
    for face in rest:
        beside = {faces.beyond(side) for side in face.sides}
        corner = face.sides[0][0]
        away = [
            (beside.isdisjoint(group), shore.nearest(corner)[0])
            for group, shore in zip(groups, shores, strict=True)
        ]
        groups[away.index(min(away))].append(face)


def pieces(stroke: Sequence[Point], land: Outline, reach: float) -> list[Outline]:
    """What a stroke cuts a land into, largest first, or nothing if it leaves it whole."""
    if not plane.overlap(plane.box_of(stroke), land.box):
        return []
    if math.dist(stroke[0], stroke[-1]) < min(4 * reach, plane.length(stroke) / 4):
        line = [*stroke, stroke[0]]
    else:
        line = _carried_on(_carried_on(stroke, land, reach)[::-1], land, reach)
    nears_coast = any(land.within(plane.segment_box(part)) for part in pairwise(line))
    if not nears_coast and not land.has(line[0]):
        return []
    faces = Faces([land], line)
    own = sorted((face for face in faces.all if face.inside), key=lambda face: -face.area)
    large = {face for face in own if face.area >= _least_area(reach)}
    cut = [
        face
        for face in own
        if face in large and {faces.beyond(side) for side in face.sides} & (large - {face})
    ]
    if not cut:
        return []
    groups = [[face] for face in cut]
    _with_nearest(faces, groups, [face for face in own if face not in cut])
    return [faces.outline(group) for group in sorted(groups, key=area_of, reverse=True)]


def islands_parted(stroke: Sequence[Point], land: Outline) -> list[Outline]:
    """The islands of a land on either side of a stroke that passes between them, if it does."""
    if len(land.rings) < 2 or not plane.overlap(plane.box_of(stroke), land.box):
        return []
    faces = Faces([land])
    islands = sorted((face for face in faces.all if face.inside), key=lambda face: -face.area)
    middles = [faces.outline([island]).middle for island in islands]
    groups: tuple[list[Face], list[Face]] = [], []
    for island, middle in zip(islands, middles, strict=True):
        crossed = sum(bool(plane.crossing((middles[0], middle), part)) for part in pairwise(stroke))
        groups[crossed % 2].append(island)
    return [faces.outline(group) for group in groups] if groups[1] else []


def united(lands: Sequence[Outline]) -> Outline:
    faces = Faces(lands)
    covered = [face for face in faces.all if face.inside or face.area < _SPECK]
    return faces.outline(covered) if covered else lands[0]
