"""What the workshop's page is told about a map in the making."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

from warroom.maps.workshop import kept, plane
from warroom.maps.workshop.converting import map_of
from warroom.maps.workshop.plane import GRID, Segment
from warroom.maps.workshop.problems import problems
from warroom.maps.workshop.sheet import Land, Sheet, in_order
from warroom.maps.workshop.touching import crossing_between, shared

Json = dict[str, Any]

_WRAPS = 0.6
"""A route that would cross this share of the sheet's width goes round its back instead."""
_SHORTEST_ROUTE = 14 * GRID


def _path(segments: Iterable[Segment]) -> str:
    return "".join(
        f"M{ax / GRID} {ay / GRID}L{bx / GRID} {by / GRID}" for (ax, ay), (bx, by) in segments
    )


def _stretched(way: Segment, towards: Segment) -> Segment:
    """A way that is too short to see is made longer, in the direction of `towards`."""
    if math.dist(*way) >= _SHORTEST_ROUTE:
        return way
    (ax, ay), (bx, by) = towards
    share = _SHORTEST_ROUTE / 2 / (math.dist(*towards) or 1)
    across, down = round((bx - ax) * share), round((by - ay) * share)
    x, y = (way[0][0] + way[1][0]) // 2, (way[0][1] + way[1][1]) // 2
    return (x - across, y - down), (x + across, y + down)


def _route(sheet: Sheet, source: Land, target: Land) -> list[Segment]:
    start, end = crossing_between(source.outline.path, target.outline.path)
    left, _, width, _ = (edge * GRID for edge in sheet.bounds)
    if abs(end[0] - start[0]) < _WRAPS * width:
        return [_stretched((start, end), (source.point, target.point))]
    out, back = (left, left + width) if start[0] < end[0] else (left + width, left)
    y = (source.point[1] + target.point[1]) // 2
    return [
        (source.outline.nearest((out, y))[1], (out, y)),
        ((back, y), target.outline.nearest((back, y))[1]),
    ]


def _gate(source: Land, target: Land) -> Segment:
    """A short way over the middle of the border between two lands that touch."""
    halfway = (source.point[0] + target.point[0]) // 2, (source.point[1] + target.point[1]) // 2
    border = shared(source.outline.path, target.outline.path)
    _, spot = min(plane.nearest_on(segment, halfway) for segment in border)
    return _stretched((spot, spot), (source.point, target.point))


def _links(sheet: Sheet, touching: set[frozenset[Land]]) -> Iterator[Json]:
    """The borders that the shapes do not show: those over water, and those that go one way."""
    for source in sheet.lands:
        for target in in_order(source.borders):
            one_way, on_land = source not in target.borders, {source, target} in touching
            if one_way or (source.id < target.id and not on_land):
                ways = [_gate(source, target)] if on_land else _route(sheet, source, target)
                arrow = [*map(plane.on_map, ways[-1])] if one_way else None
                yield {"path": _path(ways), "arrow": arrow}


def _size(land: Land) -> int:
    """About how far across it is, which tells the page whether its name fits."""
    left, top, right, bottom = land.outline.box
    return round(math.sqrt((right - left) * (bottom - top)) / GRID)


def workshop_screen(sheet: Sheet) -> Json:
    touching = sheet.touching()
    walled = [(a, b) for a, b in touching if a not in b.borders and b not in a.borders]
    frontiers = [(a, b) for a, b in touching if a.continent is not b.continent]
    doors, bonuses, found = sheet.doors(), sheet.bonuses(), problems(sheet)
    is_sound = not any(problem.stops_play for problem in found)

    def along(pairs: Iterable[tuple[Land, Land]]) -> str:
        return _path(part for a, b in pairs for part in shared(a.outline.path, b.outline.path))

    return {
        "sheet": kept.as_data(sheet),
        "played": map_of(sheet, outlined=False).to_dict() if is_sound else None,
        "sizes": [*map(_size, sheet.lands)],
        "touching": [(a.id, b.id) for a, b in touching],
        "walls": along(walled),
        "frontiers": along(frontiers),
        "links": list(_links(sheet, set(map(frozenset, touching)))),
        "continents": [
            vars(continent)
            | {
                "bonus": bonuses[continent],
                "is_set": continent.bonus is not None,
                "size": len(lands),
                "doors": len(doors.intersection(lands)),
            }
            for continent, lands in sheet.members().items()
        ],
        "problems": [
            problem._asdict() | {"lands": [land.id for land in problem.lands]} for problem in found
        ],
    }
