"""The parts of a map's picture that no game changes: sea, coasts, routes and names."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import dist
from statistics import median
from typing import NamedTuple

from warroom.maps.drawing import drawing_of
from warroom.maps.map import Map
from warroom.maps.plotting import palette, signs
from warroom.maps.plotting.room import (
    NAME_LINE,
    NAME_SIZE,
    Room,
    box_around,
    name_lines,
    spots_beside,
)
from warroom.show.picture.marks import (
    Box,
    Group,
    Lines,
    Mark,
    Point,
    Shape,
    Text,
    pill,
    polygon,
    text_width,
)

_SMALL_SIDE, _USUAL_SIDE, _FEW_LANDS = 760, 1080, 20
_LEAST_SPACING, _USUAL_ROOM = 36, 19
"""The least gap between close counters, and the least radius of a usual land."""
_STRETCHES = tuple(1.12**step for step in range(8))
"""A picture cannot be zoomed as a page can, so the land grows until the names find room."""
_MOST_CROWDED = 0.01
"""The share of a large map's names that may touch something."""
_MANY_ROUTES, _MOST_MINDED = 300, 3000


class Lettering(NamedTuple):
    marks: list[Mark]
    taken: list[Box]
    crowded: int
    """How many names found no free spot."""


def _head(line: Sequence[Point]) -> list[Point]:
    """An arrowhead at the end of a line."""
    (last_x, last_y), (x, y) = line[-2:]
    length = dist((last_x, last_y), (x, y)) or 1
    dx, dy = (x - last_x) / length, (y - last_y) / length
    corners = (6, 0), (-7, 6), (-4, 0), (-7, -6)
    return [(x + on * dx - aside * dy, y + on * dy + aside * dx) for on, aside in corners]


class Ground:
    """A map at the size of its picture. `below` lies under the lands' colours, `above` on them."""

    def __init__(self, map: Map, has_counters: bool) -> None:
        self._map, self._has_counters = map, has_counters
        self.drawing = drawing = drawing_of(map)
        usual_room = max(median(anchor.room for anchor in drawing.anchors), drawing.spacing / 4)
        side = _SMALL_SIDE if len(map.territories) < _FEW_LANDS else _USUAL_SIDE
        least = max(
            side / max(drawing.width, drawing.height),
            _LEAST_SPACING / drawing.spacing,
            _USUAL_ROOM / usual_room,
        )
        for stretch in _STRETCHES:
            self._stretch = stretch = least * stretch
            self.width, self.height = drawing.width * stretch, drawing.height * stretch
            self.points = self._scaled(anchor[:2] for anchor in drawing.anchors)
            self.lettering = self.lettering_clear_of([])
            if self.lettering.crowded <= _MOST_CROWDED * len(map.territories):
                break
        self.lands = [Lines(self._all_scaled(rings), closed=True) for rings in drawing.shapes]
        self.tints = {
            t: palette.tint(hue)
            for continent, hue in zip(map.continents, drawing.hues, strict=True)
            for t in continent.territories
        }
        self.wraps: dict[tuple[int, int], tuple[Point, Point]] = {}
        """For a source and a target, where the way between them leaves the map and comes back."""
        for link in drawing.links:
            if link.wraps:
                out, back = self._scaled([link.lines[0][-1], link.lines[1][0]])
                self.wraps[link.source, link.target] = out, back
                self.wraps[link.target, link.source] = back, out
        self.below, self.above = [*self._coasts()], [*self._frontiers(), *self._routes()]

    def _scaled(self, line: Iterable[Sequence[float]]) -> list[Point]:
        return [(x * self._stretch, y * self._stretch) for x, y in line]

    def _all_scaled(self, lines: Iterable[Iterable[Sequence[float]]]) -> list[list[Point]]:
        return [self._scaled(line) for line in lines]

    def _route_marks(self) -> Iterator[Box]:
        """Where a name would hide a whole bridge, or which way a border goes."""
        for link in self.drawing.links[:_MOST_MINDED]:
            start, end = self._scaled([link.lines[0][0], link.lines[-1][-1]])
            if link.bridge:
                yield box_around(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), 8, 8)
            if link.one_way:
                yield box_around(end, 12, 12)

    def _route_courses(self) -> Iterator[Box]:
        """Along each route, since a continent's label is large enough to hide all of one."""
        for link in self.drawing.links[:_MANY_ROUTES]:
            for line in self._all_scaled(link.lines):
                yield from (box_around(point, 10, 10) for point in line)

    def lettering_clear_of(self, arrows: Iterable[Box]) -> Lettering:
        """The names of the continents and the territories, off the arrows where there is room."""
        map, drawing = self._map, self.drawing
        counters = [box_around(at, 2 * signs.HALF + 6, 2 * signs.HALF + 2) for at in self.points]
        room = Room(self.width, self.height, counters * self._has_counters)
        lines = Room(self.width, self.height, [*self._route_marks(), *arrows])
        routes = Room(self.width, self.height, [*lines.boxes, *self._route_courses()])
        marks: list[Mark] = []
        homes = zip(map.continents, self._scaled(drawing.labels), drawing.hues, strict=True)
        for (name, bonus, _), point, hue in homes:
            label, width = signs.continent_label(name, bonus, hue)
            spots = spots_beside(point, 0, width, signs.LABEL_HEIGHT)
            spot, _ = room.take_best(spots, width + 2, signs.LABEL_HEIGHT + 2, routes)
            marks.append(Group(label, *spot))
        crowded, clear = 0, (signs.HALF + 3) * self._has_counters
        for t in reversed(drawing.order):  # small lands have the least choice
            rows = name_lines(map.territories[t])
            width = max(text_width(row, NAME_SIZE) for row in rows) + 3
            height, above = len(rows) * NAME_LINE, drawing.anchors[t].name_above
            spots = spots_beside(self.points[t], clear, width, height, above)
            (x, y), is_free = room.take_best(spots, width, height, lines)
            crowded += not is_free
            for number, row in enumerate(rows):
                middle = y - height / 2 + (number + 0.5) * NAME_LINE
                marks.append(Text(row, x, middle, NAME_SIZE, palette.LETTERING, palette.HALO))
        return Lettering(marks, room.boxes, crowded)

    def _coasts(self) -> Iterator[Mark]:
        """Wide outlines in the continents' colours, of which only the part at sea will show."""
        for share, width in ((0.2, 13), (1, 5)):
            for t, land in enumerate(self.lands):
                yield Shape(land, "", palette.mixed(self.tints[t], share, palette.SEA), width)

    def _frontiers(self) -> Iterator[Mark]:
        for lines in self.drawing.frontiers:
            yield Shape(Lines(self._all_scaled(lines)), stroke=palette.ROUTE, width=2.8)
        walls = Lines(self._all_scaled(self.drawing.walls))
        yield Shape(walls, stroke=palette.LETTERING, width=5)
        yield Shape(walls, stroke=palette.HALO, width=1.6)

    def _routes(self) -> Iterator[Mark]:
        links, port = self.drawing.links, Shape(pill(5, 5), palette.ROUTE)
        bridges = self._all_scaled(line for link in links if link.bridge for line in link.lines)
        routes = self._all_scaled(line for link in links if not link.bridge for line in link.lines)
        yield Shape(Lines(bridges), "", palette.ROUTE, 1.7)
        if len(routes) > _MANY_ROUTES:  # a tangle of dashes would bury the land
            faint = palette.mixed(palette.ROUTE, 0.6, palette.SEA)
            yield from (Shape(Lines([line]), "", faint, 0.8) for line in routes)
        else:
            yield from (Shape(Lines([line]), "", palette.ROUTE, 1.7, (2.5, 3.6)) for line in routes)
            ends = self._scaled(link.lines[end][end] for link in links for end in (0, -1))
            yield from (Group([port], *end) for end in ends)
        heads = (_head(self._scaled(link.lines[-1][-2:])) for link in links if link.one_way)
        yield from (Shape(polygon(*head), palette.ROUTE, palette.HALO, 0.8) for head in heads)


@lru_cache(maxsize=4)
def _ground(map: Map, has_counters: bool) -> Ground:
    return Ground(map, has_counters)


def ground_of(map: Map, *, has_counters: bool) -> Ground:
    return _ground(map.in_clear_weather, has_counters)
