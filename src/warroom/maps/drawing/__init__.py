"""How a map is drawn. The pages and the plots only paint what is decided here."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from warroom.maps import graph
from warroom.maps.drawing import continents
from warroom.maps.drawing.anchors import rooms
from warroom.maps.drawing.contacts import SEA, Contacts
from warroom.maps.drawing.lands import lands_of
from warroom.maps.drawing.links import COUNTER, LINE, Router
from warroom.maps.drawing.links import Link as Link
from warroom.maps.drawing.plane import SPACING, Floats, Numbers, to_nearest
from warroom.maps.drawing.survey import Survey
from warroom.maps.map import Map

_MARGIN = np.array([18, 26])  # Water round the land, with room for a label above and below.
_LEAST_SIZE = np.array([8, 5]) * SPACING


class Anchor(NamedTuple):
    """Where a territory's armies stand."""

    x: float
    y: float
    room: float
    """The distance to the nearest edge of its land."""
    name_above: bool
    """Whether its name lies better above the armies than below."""


@dataclass(frozen=True, eq=False)
class Drawing:
    """A map laid out from (0, 0) to (`width`, `height`), with y down.

    A ring or a line is an array of (x, y), and a ring is not closed.
    """

    width: float
    height: float
    spacing: float
    """The distance between the closest anchors, a crowded few apart."""
    shapes: tuple[tuple[Floats, ...], ...]
    """The rings of each territory, filled even-odd: its own, or a cell if it has none."""
    order: tuple[int, ...]
    """The territories from large to small. Painted so, none hides another."""
    anchors: tuple[Anchor, ...]
    links: tuple[Link, ...]
    """One for each border that is one-way, or whose lands do not touch."""
    walls: tuple[Floats, ...]
    """The lines along which lands touch that have no border."""
    frontiers: tuple[tuple[Floats, ...], ...]
    """For each continent, the lines along which it meets another on land."""
    labels: tuple[tuple[float, float], ...]
    """The middle of each continent's name."""
    hues: tuple[int, ...]
    """Each continent's hue, in OKLCH degrees. Neighbours differ."""


def drawing_of(map: Map) -> Drawing:
    """The drawing of a map. Blizzards and portals do not change it."""
    return _drawing(map.in_clear_weather)


def _names_above(points: Floats, survey: Survey, unit: float) -> list[bool]:
    """Keeps room for each counter and its name, on the side where more of its own land lies."""
    below = survey.box(24 * unit, 15 * unit, 33 * unit)
    own = np.arange(len(points))[:, None]

    def fit(box: Floats) -> Floats:
        lands = survey.land_at(points[:, None] + box)
        return np.asarray(((lands == own) + 0.5 * (lands == SEA)).mean(axis=1))

    above = fit(-below) > fit(below) + 0.2
    survey.take(points[:, None] + np.where(above, -1, 1)[:, None, None] * below, 2 * LINE)
    survey.take(points[:, None] + survey.box(16 * unit, -15 * unit, 15 * unit), COUNTER)
    return list(above.tolist())


def _borders(map: Map) -> tuple[Numbers, Numbers]:
    pairs = [(t, target) for t, targets in enumerate(map.borders) for target in targets]
    sources, targets = np.array(pairs, np.intp).reshape(-1, 2).T
    return sources, targets


@lru_cache(maxsize=8)
def _drawing(map: Map) -> Drawing:
    count = len(map.territories)
    homes = np.empty(count, np.intp)
    for number, continent in enumerate(map.continents):
        homes[list(continent.territories)] = number
    neighbours = [{*a, *b} for a, b in zip(map.borders, graph.reverse(map.borders), strict=True)]
    outlines, points = lands_of(map, homes.tolist(), neighbours)

    low, high = outlines.corners.min(axis=0), outlines.corners.max(axis=0)
    size = np.ceil(np.maximum(high - low + 2 * _MARGIN, _LEAST_SIZE))
    shift = (size - low - high) / 2
    outlines, points = outlines.moved(outlines.corners + shift), points + shift
    gaps = np.minimum(to_nearest(points), 2 * SPACING)
    spacing = float(max(gaps.min(), 0.8 * np.quantile(gaps, 0.1), SPACING / 3))
    unit = min(spacing / 64, 1.2)
    areas = outlines.areas(count)
    survey = Survey(outlines, areas, size)
    above = _names_above(points, survey, unit)

    contacts = Contacts(outlines, count)
    sources, targets = _borders(map)
    borders = contacts.pair(sources, targets)
    one_way = ~np.isin(targets * count + sources, sources * count + targets)
    linked = one_way | ((sources < targets) & ~np.isin(borders, contacts.touching))
    pairs = np.column_stack([sources, targets])
    links = Router(contacts, survey, points, size).links(pairs[linked], one_way[linked].tolist())

    land, beyond = contacts.sides.land, contacts.beyond
    walled = (land < beyond) & np.isin(contacts.pairs, np.setdiff1d(contacts.touching, borders))
    walls = contacts.lines(walled, np.zeros_like(land))
    frontiers = contacts.lines((beyond != SEA) & (homes[land] != homes[beyond]), homes[land])
    meeting = np.vstack([pairs, np.column_stack(np.divmod(contacts.touching, count))])
    room = np.maximum(rooms(outlines, points), 0)
    return Drawing(
        width=float(size[0]),
        height=float(size[1]),
        spacing=spacing,
        shapes=tuple(tuple(rings) for rings in outlines.shapes(count)),
        order=tuple(np.argsort(-areas, kind="stable").tolist()),
        anchors=tuple(
            Anchor(*row) for row in zip(*points.T.tolist(), room.tolist(), above, strict=True)
        ),
        links=tuple(links),
        walls=tuple(walls[0]),
        frontiers=tuple(tuple(frontiers[home]) for home in range(len(map.continents))),
        labels=continents.labels(map, homes.tolist(), points, survey, size, unit),
        hues=continents.hues(len(map.continents), homes[meeting]),
    )
