"""From a `Map` to a sheet, and back."""

import math
from collections.abc import Sequence

from warroom.errors import InputError
from warroom.maps.drawing import drawing_of
from warroom.maps.map import Map, standard_deck
from warroom.maps.names import BUILT_IN_NAMES
from warroom.maps.shapes import Rings, as_path, from_path
from warroom.maps.workshop import plane
from warroom.maps.workshop.problems import problems
from warroom.maps.workshop.sheet import (
    MOST_SIDE,
    MOST_TERRITORIES,
    Continent,
    Land,
    Sheet,
    too_many_territories,
)

_LEAST_SIDE = 200
"""The grid would be too coarse for a map that is smaller than this in its own units."""
_MARGIN = 0.06


def _has_usable_shapes(map: Map) -> bool:
    if not map.shapes or not all(map.shapes):
        return False
    xs, ys = zip(
        *(corner for shape in map.shapes for ring in shape for corner in ring), strict=True
    )
    side: float = max(max(xs) - min(xs), max(ys) - min(ys))
    furthest: float = max(-min(xs), -min(ys), max(xs), max(ys))
    return side >= _LEAST_SIDE and furthest <= MOST_SIDE / 4


def _layout(map: Map) -> tuple[Sequence[Rings], Sequence[Sequence[float]]]:
    """The map's own shapes and points if they will do, so that a saved map opens unchanged."""
    if _has_usable_shapes(map):
        return map.shapes, map.points
    drawing = drawing_of(map)
    return drawing.shapes, drawing.anchors


def _bounds(lands: Sequence[Land]) -> tuple[int, int, int, int]:
    corners = [corner for land in lands for ring in land.outline.rings for corner in ring]
    left, top, right, bottom = (edge / plane.GRID for edge in plane.box_of(corners))
    margin = _MARGIN * max(right - left, bottom - top)
    width, height = (math.ceil(side + 2 * margin) for side in (right - left, bottom - top))
    return math.floor(left - margin), math.floor(top - margin), width, height


def sheet_of(map: Map) -> Sheet:
    """A map without outlines gets the cells that the board draws. Its borders stay as they are."""
    map = map.in_clear_weather
    if len(map.territories) > MOST_TERRITORIES:
        raise too_many_territories()
    continents = [Continent(id, name, bonus) for id, (name, bonus, _) in enumerate(map.continents)]
    homes = {t: continents[id] for id, home in enumerate(map.continents) for t in home.territories}
    lands = []
    for id, (name, rings, spot) in enumerate(zip(map.territories, *_layout(map), strict=True)):
        outline, point = plane.outline_of(as_path(rings)), plane.on_grid(spot[0], spot[1])
        point = point if outline.has(point) else outline.middle
        lands.append(Land(id, name, homes[id], outline, point))
    for land, targets in zip(lands, map.borders, strict=True):
        land.borders = {lands[target] for target in targets}
    name = f"My {map.name}" if map.name in BUILT_IN_NAMES else map.name
    sheet = Sheet(name, _bounds(lands), lands, continents, None, list(map.missions))
    if map.cards != standard_deck(map.territories):
        pictured = {land.name: land for land in lands}
        sheet.cards = [(kind, pictured.get(name or "")) for kind, name in map.cards]
    sheet.expect_few_corners()
    return sheet


def map_of(sheet: Sheet, *, outlined: bool = True) -> Map:
    """Raises `InputError` while the map cannot be played."""
    if faults := [problem for problem in problems(sheet) if problem.stops_play]:
        raise InputError(faults[0].text)
    bonuses = sheet.bonuses()
    names = {continent.name for continent in sheet.continents}
    return Map(
        sheet.name,
        [land.name for land in sheet.lands],
        [(home.name, bonuses[home], places) for home, places in sheet.numbered_members().items()],
        sheet.numbered_borders(),
        [plane.on_map(land.point) for land in sheet.lands],
        [(kind, land.name if land else None) for kind, land in sheet.cards or ()] or None,
        [mission for mission in sheet.missions if names.issuperset(mission.continents)],
        [from_path(land.outline.path) for land in sheet.lands] if outlined else (),
    )
