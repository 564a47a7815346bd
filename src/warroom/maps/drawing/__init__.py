"""How a map is drawn. The pages and the plots only paint what is decided here."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from warroom.maps.drawing import contacts, continents
from warroom.maps.drawing.anchors import room_at
from warroom.maps.drawing.lands import lands_of
from warroom.maps.drawing.links import Link as Link
from warroom.maps.drawing.links import Router
from warroom.maps.drawing.plane import (
    SEA,
    SPACING,
    Line,
    Nearby,
    area,
    as_points,
    box,
    heading,
)
from warroom.maps.drawing.survey import COUNTER, NAME, Survey
from warroom.maps.map import Map
from warroom.maps.shapes import Point, Shape

_MARGIN = 18 + 26j  # Water round the land, with room for a label above and below.
_LEAST_SIZE = (8 + 5j) * SPACING
_NOTICED = 7.5  # A shorter land border could be missed, so it gets a link.
_MISTAKEN = 4.5  # Lands that meet for longer could be taken to have a border.

Lines = tuple[tuple[Point, ...], ...]


class Anchor(NamedTuple):
    """Where a territory's armies stand."""

    x: float
    y: float
    room: float
    """The distance to the nearest edge of its land, ponds apart."""
    name_above: bool
    """Whether its name lies better above the armies than below."""


@dataclass(frozen=True, eq=False)
class Drawing:
    """A map laid out from (0, 0) to (`width`, `height`), with y down."""

    width: float
    height: float
    spacing: float
    """The distance between the closest anchors, a crowded few apart."""
    shapes: tuple[Shape, ...]
    """The rings of each territory, filled even-odd: its own, or a cell if it has none."""
    order: tuple[int, ...]
    """The territories from large to small. Painted so, none hides another."""
    anchors: tuple[Anchor, ...]
    links: tuple[Link, ...]
    """One for each border that is one-way, or whose lands do not touch."""
    walls: Lines
    """The lines along which lands touch that have no border."""
    frontiers: tuple[Lines, ...]
    """For each continent, the lines along which it meets another on land."""
    labels: tuple[Point, ...]
    """The middle of each continent's name."""
    hues: tuple[int, ...]
    """Each continent's hue, in OKLCH degrees. Neighbours differ."""


def drawing_of(map: Map) -> Drawing:
    """The drawing of a map. Blizzards and portals do not change it."""
    return _drawing(map.in_clear_weather)


def _spacing(points: Line) -> float:
    near = Nearby(points, 1.5 * SPACING)
    gaps = sorted(
        min([near.reach, *[abs(points[other] - point) for other in near(point) if other != t]])
        for t, point in enumerate(points)
    )
    return max(gaps[0], 0.8 * gaps[len(gaps) // 10], SPACING / 3)


def _name_above(t: int, point: complex, across: Line, survey: Survey, unit: float) -> bool:
    """Keeps room for a counter and its name. The name goes on the side with more of its own land,
    or over the water that has fewer links to the points `across` it."""
    downward = sum(heading(other - point).imag for other in across)

    def fit(side: int) -> float:
        steps = (complex(x, side * y) * unit for x in (-15, 0, 15) for y in (19, 29))
        lands = [survey.land_at(point + step) for step in steps]
        return lands.count(t) + lands.count(SEA) * (0.6 - 0.45 * max(side * downward, 0))

    above = fit(-1) > fit(1) + 1.5
    survey.take(point + (-24j if above else 24j) * unit, (24 + 9j) * unit, NAME)
    survey.take(point, (16 + 15j) * unit, COUNTER)
    return above


@lru_cache(maxsize=8)
def _drawing(map: Map) -> Drawing:
    count = len(map.territories)
    homes = [0] * count
    for number, continent in enumerate(map.continents):
        for t in continent.territories:
            homes[t] = number
    lands, points, met = lands_of(map, homes)

    low, high = box(point for land in lands for ring in land for point in ring)
    size = box([high - low + 2 * _MARGIN, _LEAST_SIZE])[1]
    shift = (size - low - high) / 2
    lands = [[[point + shift for point in ring] for ring in land] for land in lands]
    points = [point + shift for point in points]
    met = [contacts.Stretch(a, b, [point + shift for point in line]) for a, b, line in met]

    spacing = _spacing(points)
    unit = min(spacing / 56, 1.2)
    order = sorted(range(count), key=lambda t: -max(area(ring) for ring in lands[t]))
    survey = Survey(lands, order, size)

    borders = {(t, target) for t, targets in enumerate(map.borders) for target in targets}
    meetings = contacts.meetings(met)
    touching = {pair: lines for pair, (lines, length) in meetings.items() if length >= _NOTICED}
    linked = [
        (a, b) for a, b in borders if (b, a) not in borders or (a < b and (a, b) not in touching)
    ]
    # Short links go first, since they have the least choice of course.
    linked.sort(key=lambda pair: (abs(points[pair[0]] - points[pair[1]]), pair))
    across: list[Line] = [[] for _ in points]
    for a, b in linked:
        across[a].append(points[b])
        across[b].append(points[a])
    anchors = tuple(
        Anchor(at.real, at.imag, room_at(lands[t], at), _name_above(t, at, across[t], survey, unit))
        for t, at in enumerate(points)
    )
    router = Router(lands, points, survey, len(linked), cells=not map.shapes)
    links = tuple(
        router.link(a, b, (b, a) not in borders, touching.get((min(a, b), max(a, b)), []))
        for a, b in linked
    )
    walls = {
        (a, b): lines
        for (a, b), (lines, length) in meetings.items()
        if length >= _MISTAKEN and (a, b) not in borders and (b, a) not in borders
    }
    frontiers = contacts.frontiers(met, homes)
    meeting = ((homes[a], homes[b]) for a, b in [*borders, *walls])
    return Drawing(
        width=size.real,
        height=size.imag,
        spacing=spacing,
        shapes=tuple(tuple(as_points(ring) for ring in land) for land in lands),
        order=tuple(order),
        anchors=anchors,
        links=links,
        walls=tuple(as_points(line) for lines in walls.values() for line in lines),
        frontiers=tuple(
            tuple(as_points(line) for line in frontiers[home])
            for home in range(len(map.continents))
        ),
        labels=as_points(continents.labels(map.continents, points, survey, unit)),
        hues=continents.hues(len(map.continents), meeting),
    )
