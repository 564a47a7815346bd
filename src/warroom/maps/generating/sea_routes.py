"""Sea routes: enough to join all the land, and to give each continent more than one way in."""

from itertools import product
from typing import NamedTuple

from warroom.maps.generating.coasts import GRAIN, Outlines
from warroom.maps.generating.division import Division
from warroom.maps.generating.ground import SEA, Point, distance, middle, squared_distance
from warroom.pace import PYTHON_STEP, spend

_USUAL_BORDERS = 395
"""Those of a hundred territories, at the rate of the classic board."""
_SHORT, _LONG, _LONGEST = 130, 200, 450
"""How long a route may be, by how much it is needed, in hundredths of a territory's width."""
_APART = 35
"""The least between the middles of two routes from one territory."""


class Crossing(NamedTuple):
    """The shortest line between two territories. The best crossings sort first."""

    crowded: bool
    """Whether other land lies in the circle that the line spans. Two lines with empty circles
    never cross, and such lines are always enough to join all the land."""
    length: int
    """In hundredths of a territory's width, with extra if it ends where a border does."""
    ends: tuple[int, int]
    halfway: Point


def _facing(division: Division) -> list[set[int]]:
    """For each territory, those whose waters touch its own."""
    ground, waters = division.ground, list(division.owner)
    facing: list[set[int]] = [set() for _ in division.cells]
    reached = [cell for cell, owner in enumerate(waters) if owner != SEA]
    for cell in reached:
        x, own = ground.places[cell][0], waters[cell]
        for near in ground.around(cell):
            if not 0 <= near < ground.size or abs(ground.places[near][0] - x) > ground.span:
                continue
            if waters[near] == SEA:
                waters[near] = own
                reached.append(near)
            elif waters[near] != own:
                facing[own].add(waters[near])
    return facing


def _nearest(here: list[Point], there: list[Point]) -> tuple[Point, Point]:
    return min(product(here, there), key=lambda pair: squared_distance(*pair))


def _within(reach: int, points: list[Point], others: list[Point]) -> list[Point]:
    """The points that are within this squared distance of the box round the others."""
    xs, ys = zip(*others, strict=True)
    left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
    return [
        (x, y)
        for x, y in points
        if max(left - x, 0, x - right) ** 2 + max(top - y, 0, y - bottom) ** 2 <= reach
    ]


def _crossing(a: int, b: int, around: set[int], outlines: Outlines, span: int) -> Crossing:
    points = outlines.points
    # A rough answer rules out most of the points, which is far quicker than trying every pair.
    reach = squared_distance(*_nearest(points[a][::8], points[b][::8]))
    here = _within(reach, points[a], points[b])
    (ax, ay), (bx, by) = _nearest(here, _within(reach, points[b], here))
    # This is below 0 for a point within the circle, and 0 for one on it.
    outside = min(
        ((x - ax) * (x - bx) + (y - ay) * (y - by) for t in around - {a, b} for x, y in points[t]),
        default=1,
    )
    line = [(100 * GRAIN * x // span, 100 * GRAIN * y // span) for x, y in ((ax, ay), (bx, by))]
    return Crossing(outside < 0, distance(*line) + 60 * (outside == 0), (a, b), middle(line))


class Routes:
    """The borders of the map, by land and by sea, and the continent of each territory."""

    def __init__(self, division: Division, outlines: Outlines, continents: int) -> None:
        self.borders: list[set[int]] = [set() for _ in division.cells]
        self.home = list(division.plot)
        self._leader = list(range(len(self.home)))
        self._routes: list[list[Crossing]] = [[] for _ in self.home]
        for a, b in division.borders():
            self._link(a, b)
        ways = self._crossings(division, outlines)
        clear = [way for way in ways if not way.crowded]
        while self._adopt_islands(clear, continents):
            pass
        for way in ways:
            if self._piece(way.ends[0]) != self._piece(way.ends[1]):
                self._open(way)
        self._join_continents(clear)
        self._relieve_dead_ends(clear)
        self._widen(clear)

    def _crossings(self, division: Division, outlines: Outlines) -> list[Crossing]:
        facing, found = _facing(division), []
        for a, others in enumerate(facing):
            spend(1000 * PYTHON_STEP)
            found += [
                _crossing(a, b, others | facing[b], outlines, division.ground.span)
                for b in others
                if a < b and self._piece(a) != self._piece(b)
            ]
        return sorted(found)

    def _piece(self, territory: int) -> int:
        """The same number for all the territories that are joined so far."""
        while self._leader[territory] != territory:
            self._leader[territory] = self._leader[self._leader[territory]]
            territory = self._leader[territory]
        return territory

    def _link(self, a: int, b: int) -> None:
        self.borders[a].add(b)
        self.borders[b].add(a)
        self._leader[self._piece(a)] = self._piece(b)

    def _open(self, way: Crossing) -> None:
        self._link(*way.ends)
        for end in way.ends:
            self._routes[end].append(way)

    def _adopt_islands(self, ways: list[Crossing], continents: int) -> bool:
        """Give islands to the nearest continent. True if any was, as it may bring on the next."""
        before = list(self.home)
        for way in ways:
            island, shore = sorted(way.ends, key=self.home.__getitem__, reverse=True)
            if self.home[island] >= continents > self.home[shore]:
                self.home[island] = self.home[shore]
                self._open(way)
        return self.home != before

    def _join_continents(self, ways: list[Crossing]) -> None:
        """Give a continent more neighbours if it has few, and cut short any long way round."""
        nearby: dict[int, set[int]] = {home: set() for home in self.home}
        for territory, others in enumerate(self.borders):
            nearby[self.home[territory]] |= {self.home[other] for other in others}
        for way in ways:
            a, b = way.ends
            one, other = self.home[a], self.home[b]
            if other in nearby[one] or self._would_clutter(way):
                continue
            fewest = min(len(nearby[one] - {one}), len(nearby[other] - {other}))
            needed = fewest < 2 or not nearby[one] & nearby[other]
            if (needed and way.length < _LONGEST) or (fewest < 3 and way.length < _SHORT):
                self._open(way)
                nearby[one].add(other)
                nearby[other].add(one)

    def _relieve_dead_ends(self, ways: list[Crossing]) -> None:
        for way in ways:
            lonely = any(len(self.borders[end]) < 2 for end in way.ends)
            if lonely and way.length < _LONG and not self._would_clutter(way):
                self._open(way)

    def _widen(self, ways: list[Crossing]) -> None:
        """Add short routes up to the usual number of borders, at few new doors to continents."""
        wanted = (_USUAL_BORDERS * len(self.borders) // 100 - sum(map(len, self.borders))) // 2
        for most_doors in (0, 1):
            for way in ways:
                a, b = way.ends
                if wanted <= 0 or way.length >= _LONG or self._would_clutter(way):
                    continue
                doors = sum(not self._is_door(end) for end in way.ends)
                if self.home[a] == self.home[b] or doors <= most_doors:
                    self._open(way)
                    wanted -= 1

    def _is_door(self, territory: int) -> bool:
        return any(self.home[other] != self.home[territory] for other in self.borders[territory])

    def _would_clutter(self, way: Crossing) -> bool:
        """Whether an end has borders enough, or a route that would be hard to tell from this."""
        return any(
            len(self._routes[end]) >= 4
            or len(self.borders[end]) >= 7
            or any(distance(way.halfway, other.halfway) < _APART for other in self._routes[end])
            for end in way.ends
        )
