"""Where each counter stands: well inside its land, and clear of the other counters."""

from collections.abc import Sequence

from warroom.maps.drawing.plane import (
    SPACING,
    Land,
    Line,
    Nearby,
    area,
    as_land,
    box,
    contains,
    crossings,
    marks_round,
    sides,
    to_side,
)
from warroom.maps.shapes import Point, Rings

_ENOUGH = 14  # The room in which a counter lies wholly on its land.
_AMPLE = 26  # More room than this is no better.
_POND = 150  # An area.
_CLEAR = SPACING  # Counters closer than this get in the way of each other's names.


def _spots_inside(land: Land, rows: int) -> Line:
    """Points along level lines across a land. However thin it is, they lie within it."""
    main = _without_ponds(land)
    low, high = box(max(main, key=area))
    spans = []
    for row in range(rows):
        y = low.imag + (row + 0.5) / rows * (high - low).imag
        xs = crossings(main, y)
        spans += [(east - west, west, y) for west, east in zip(xs[::2], xs[1::2], strict=True)]
    parts = rows // 3 * 2 + 2
    spots = [
        complex(west + width * part / parts, y)
        for width, west, y in sorted(spans, reverse=True)[: rows + 3]
        for part in range(1, parts)
    ]
    if len(main) < len(land):
        spots = [spot for spot in spots if contains(land, spot)]
    return spots or main[0][:1]


def _without_ponds(land: Land) -> Land:
    """A counter may hide a pond, or the mark of a town."""
    return ([ring for ring in land if area(ring) > _POND] or land) if len(land) > 1 else land


def _is_ashore(land: Land, point: complex) -> bool:
    """Whether a point is on a land, and not merely on an islet the size of a pond."""
    return contains(land, point) and (len(land) == 1 or contains(_without_ponds(land), point))


def room_at(land: Land, point: complex) -> float:
    """How far a point lies inside a land, or 0 if it is outside or on an islet."""
    if not _is_ashore(land, point):
        return 0.0
    return min([to_side(point, a, b) for ring in _without_ponds(land) for a, b in sides(ring)])


def _rooms(land: Land, spots: Line, marks: int) -> dict[complex, float]:
    """About how far each spot is from the outline."""
    shore = marks_round(_without_ponds(land), marks)
    return {spot: min([abs(mark - spot) for mark in shore]) for spot in spots}


def inner_point(rings: Rings) -> Point:
    """A point well inside a shape."""
    land = as_land(rings)
    rooms = _rooms(land, _spots_inside(land, 11), 100)
    best = max(rooms, key=rooms.__getitem__)
    return best.real, best.imag


def _best_spot(rooms: dict[complex, float], given: complex, others: Line) -> complex:
    def worth(spot: complex) -> float:
        room = min(rooms[spot], _ENOUGH) + 0.4 * min(rooms[spot], _AMPLE)
        clear = min([_CLEAR, *[abs(other - spot) for other in others]])
        # The map's maker chose the point, so it moves only for a clear gain.
        return room + 0.7 * clear + 7 * (spot == given) - 0.04 * abs(spot - given)

    return max(rooms, key=worth)


def settled(lands: Sequence[Land], given: Line) -> Line:
    """The points, with those moved that are off their land, near its edge or crowded."""
    points = given.copy()
    rows, marks, rounds = (11, 100, 3) if len(points) < 500 else (3, 24, 1)
    inside = {t: _is_ashore(land, given[t]) for t, land in enumerate(lands) if land}
    movers = [
        t
        for t in inside
        if not inside[t] or _rooms(lands[t], [given[t]], marks)[given[t]] < _ENOUGH
    ]
    choices: dict[int, dict[complex, float]] = {}
    # The first round moves counters onto their land, and the others part those that are close.
    for turn in range(rounds):
        near = Nearby(points, 2 * SPACING)
        if turn:
            crowding = Nearby(points, _CLEAR)
            movers = [t for t in inside if len(crowding(points[t])) > 1]
        for t in movers:
            if t not in choices:
                spots = _spots_inside(lands[t], rows) + [given[t]] * inside[t]
                choices[t] = _rooms(lands[t], spots, marks)
            others = [points[other] for other in near(points[t]) if other != t]
            points[t] = _best_spot(choices[t], given[t], others)
    return points
