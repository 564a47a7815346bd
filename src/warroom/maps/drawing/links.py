"""The lines that show a border where lands do not touch, or where it is one-way."""

from cmath import rect
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import inf, tau
from typing import NamedTuple

from warroom.maps.drawing.contacts import length
from warroom.maps.drawing.plane import (
    SEA,
    SPACING,
    Land,
    Line,
    as_land,
    as_points,
    box,
    contains,
    divided,
    heading,
    marks_round,
)
from warroom.maps.drawing.survey import LINE, Survey
from warroom.maps.shapes import Point, Rings

_INLAND = 5  # How far a bridge's ends stand from the shore.
_BRIDGE = 21  # Narrower water is bridged.
_NOTICED = 28  # A dashed line would like to be this long.
_BENDS = (0.08, -0.08, 0.22, -0.22, 0.4, -0.4, 0.65, -0.65)
_ROUND_PORT = [rect(9, turn * tau / 8) for turn in range(8)]
_TRIES = 2000  # The pairs of ends that all the links of a map may try, to go round other lands.
_MANY = 12_000  # More links than this are straight lines between counters.
_VAST = 1000  # Corners in one outline.


class Link(NamedTuple):
    source: int
    target: int
    one_way: bool
    """Whether only `source` can attack."""
    lines: tuple[tuple[Point, ...], ...]
    """Its course from the source's land to the target's, in two parts if it wraps."""
    bridge: bool = False
    """Whether it is too short for dashes."""

    @property
    def wraps(self) -> bool:
        """Whether it leaves by one edge of the map and comes back by the other."""
        return len(self.lines) > 1

    @property
    def ports(self) -> tuple[Point, ...]:
        """The ends that are marked with a dot."""
        return (self.lines[0][0],) if self.one_way else (self.lines[0][0], self.lines[-1][-1])

    @property
    def head(self) -> tuple[Point, ...]:
        """The corners of an arrowhead at the target's end."""
        before, end = (complex(*point) for point in self.lines[-1][-2:])
        return as_points(end + heading(end - before) * corner for corner in (4, -7 + 5j, -7 - 5j))


def _arc(start: complex, end: complex, bend: float, steps: int) -> Line:
    """Points along a curve that bows to its left by a share of its length."""
    shares = [step / steps for step in range(steps + 1)]
    return [start + (end - start) * complex(at, -2 * at * (1 - at) * bend) for at in shares]


def _nearest(marks: Line, point: complex) -> complex:
    gaps = [abs(mark - point) for mark in marks]
    return marks[gaps.index(min(gaps))]


def _facing(here: Line, there: Line, middle: complex) -> tuple[complex, complex]:
    """Two points of two shores that are nearest to each other, found from `middle`."""
    start = _nearest(here, middle)
    end = _nearest(there, start)
    start = _nearest(here, end)
    return start, _nearest(there, start)


def crossing(source: Rings, target: Rings) -> tuple[Point, ...]:
    """The two ends of a short line from one shape to another."""
    here, there = (marks_round(as_land(rings), 64) for rings in (source, target))
    return as_points(_facing(here, there, sum(there) / len(there)))


class Router:
    def __init__(
        self, lands: Sequence[Land], points: Line, survey: Survey, links: int, cells: bool
    ) -> None:
        """It shares its time among so many `links`. Between `cells`, every channel is bridged."""
        self.lands, self.points, self.survey, self.links = lands, points, survey, links
        self.tries = min(60, _TRIES // max(links, 1))
        self.bridges_only = cells or not self.tries
        low, high = box(points)
        self.span = high - low
        self._shores: dict[int, Line] = {}

    def _shore(self, t: int) -> Line:
        if t not in self._shores:
            self._shores[t] = marks_round(self.lands[t], 96 if self.tries else 24)
        return self._shores[t]

    def _is_on(self, t: int, point: complex) -> bool:
        """The survey is too coarse close to a shore, but only it is quick for a vast outline."""
        if sum(map(len, self.lands[t])) > _VAST:
            return self.survey.land_at(point) == t
        return contains(self.lands[t], point)

    def _strangers(self, shore: complex, t: int) -> int:
        """How many of the spots round a point on one land's shore are on other lands."""
        return sum(self.survey.land_at(shore + step) not in (t, SEA) for step in _ROUND_PORT)

    def _ashore(self, shore: complex, t: int, onward: complex, far: float = 0) -> complex:
        """A step inland from a shore, straight on if there is land that way. Unless it is given,
        the step is longer beside another land, to leave no doubt."""
        far = far or (1.4 * _INLAND if self._strangers(shore, t) else 2)
        straight = heading(onward)
        ways = straight, heading(self.points[t] - shore), straight * 1j, straight * -1j
        spots = (shore + step * way for step in (far, far / 2) for way in ways)
        return next((spot for spot in spots if self._is_on(t, spot)), shore)

    def _cost(self, arc: Line, ends: tuple[int, int]) -> float:
        """What it costs for an arc to pass over lands, names and lines."""
        survey, cover, harm = self.survey, 0.0, 0
        for point in arc:
            square = survey.square(point)
            land = survey.lands[square]
            cover += 0 if land == SEA else 1.5 if land in ends else 5
            harm += survey.taken[square]
        return (cover * abs(arc[-1] - arc[0]) + 4 * harm) / len(arc)

    def _port_cost(self, shore: complex, t: int) -> float:
        """A link should end in the open, and not where a third land could be taken for its end."""
        hidden = self.survey.taken[self.survey.square(shore)]
        return 12 * self._strangers(shore, t) + hidden / 2 + 0.1 * abs(shore - self.points[t])

    def _steered(self, source: int, target: int, shortest: tuple[complex, complex]) -> Line:
        """The best arc between two shores: short, gentle and over open water."""
        here, there = self._shore(source)[::3], self._shore(target)[::3]
        ways = sorted(((a, b) for a in here for b in there), key=lambda way: abs(way[1] - way[0]))
        # The shortest ways, and a sample of the longer ones that may go round an obstacle.
        few = self.tries // 6
        tried = [
            shortest,
            *ways[:few],
            *ways[few : len(ways) // 2 : len(ways) // 2 // self.tries + 1],
        ]
        steps = int(min(max(abs(shortest[1] - shortest[0]) / 6, 8), 24))
        best, least = _arc(*shortest, _BENDS[0], steps), inf
        port_cost = cache(self._port_cost)  # many ways share an end
        for start, end in tried:
            if (far := abs(end - start)) >= least:
                continue
            ports = port_cost(start, source) + port_cost(end, target)
            for bend in _BENDS:
                cost = ports + far * (1 + 2 * bend**2) + 12 * abs(bend) + 2 * max(_NOTICED - far, 0)
                if cost >= least:
                    break
                arc = _arc(start, end, bend, steps)
                cost += self._cost(arc, (source, target))
                if cost < least:
                    best, least = arc, cost
        return best

    def _wrapped(self, source: int, target: int, gap: complex) -> list[Line] | None:
        """A course out by one edge and in by the opposite one, if that is much the shorter."""
        a, b, size = self.points[source], self.points[target], self.survey.size
        for axis in 1, 1j:
            along, across = ((b - a) / axis).real, ((b - a) / axis).imag
            whole = (size / axis).real
            if (
                abs(along) > max(6 * SPACING, 0.75 * (self.span / axis).real, 2.5 * abs(across))
                and abs((gap / axis).real) > 0.6 * whole
            ):
                level = 1j * ((a + b) / 2 / axis).imag
                edges = [level * axis, (whole + level) * axis][:: 1 if along > 0 else -1]
                ports = []
                for t, edge in zip((source, target), edges, strict=True):
                    shore = _nearest(self._shore(t), edge)
                    ports.append(self._ashore(shore, t, shore - edge))
                return [[ports[0], edges[0]], [edges[1], ports[1]]]
        return None

    def _over_border(self, source: int, target: int, border: Line) -> Line:
        """A short line square across the middle of a land border."""
        at = len(border) // 2
        middle = (border[at - 1] + border[at]) / 2
        across = 1j * heading(border[min(at + 1, len(border) - 1)] - border[max(at - 2, 0)])
        step = 1.6 * _INLAND * across
        ahead, behind = self.survey.land_at(middle + step), self.survey.land_at(middle - step)
        lead = (ahead == target) + (behind == source) - (ahead == source) - (behind == target)
        if (lead or ((self.points[target] - self.points[source]) / across).real) < 0:
            step = -step
        return [middle - step, middle + step]

    def _bridge(self, source: int, target: int, start: complex, end: complex) -> Line | None:
        """A short line over the middle of a channel, unless it would be hard to see there."""
        here, there = self._shore(source), self._shore(target)
        narrowest = abs(end - start)
        banks = [mark for mark in there if abs(mark - start) < SPACING]
        spans = [
            (mark, _nearest(banks, mark)) for mark in here if abs(mark - start) < SPACING / 1.5
        ]
        spans = [(a, b) for a, b in spans if abs(b - a) <= min(narrowest + 4, _BRIDGE)]
        middle = sum(a for a, _ in spans) / len(spans)
        start, end = min(spans, key=lambda span: abs(span[0] - middle))
        # Between shores that all but meet, the gap says little about the way across.
        way = end - start if narrowest > _INLAND else self.points[target] - self.points[source]
        line = [self._ashore(start, source, -way, _INLAND), self._ashore(end, target, way, _INLAND)]
        if not self.bridges_only and any(self.survey.taken[self.survey.square(p)] for p in line):
            return None
        return line

    def _course(self, source: int, target: int) -> list[Line]:
        a, b = self.points[source], self.points[target]
        if self.links > _MANY:
            return [[a, b]]
        start, end = _facing(self._shore(source), self._shore(target), (a + b) / 2)
        if wrapped := self._wrapped(source, target, end - start):
            return wrapped
        if abs(end - start) <= _BRIDGE and (bridge := self._bridge(source, target, start, end)):
            return [bridge]
        if self.tries:
            line = self._steered(source, target, (start, end))
        else:
            line = _arc(start, end, _BENDS[0], 6)
        line[0] = self._ashore(line[0], source, line[0] - line[1])
        line[-1] = self._ashore(line[-1], target, line[-1] - line[-2])
        return [line]

    def _keep_clear(self, line: Line) -> None:
        for start, end in pairwise(line):
            for point in (*divided(start, end, max(8, abs(end - start) / 8)), end):
                self.survey.take(point, 5 + 5j, LINE)

    def link(self, source: int, target: int, one_way: bool, borders: list[Line]) -> Link:
        """`borders` are the lines along which the two lands touch, if they do."""
        if borders:
            lines = [self._over_border(source, target, max(borders, key=length))]
        else:
            lines = self._course(source, target)
        bridge = len(lines) == 1 and length(lines[0]) <= _BRIDGE + 2 * _INLAND * self.bridges_only
        if self.tries:
            for line in lines:
                self._keep_clear(line)
        return Link(source, target, one_way, tuple(map(as_points, lines)), bridge)
