"""The lines that show a border where lands do not touch, or where it is one-way."""

from typing import NamedTuple

import numpy as np

from warroom.maps.drawing.contacts import SEA, Contacts
from warroom.maps.drawing.plane import SPACING, Floats, Numbers, length
from warroom.maps.drawing.survey import Survey

_INLAND = 5  # How far a bridge's ends stand from the shore.
_BRIDGE = 21  # Narrower water is bridged.
_BENDS = np.array([0.08, -0.08, 0.22, -0.22, 0.4, -0.4, 0.65, -0.65])
_MOST_STEERED = 300  # With more links than this, they no longer look for a way round other lands.
_AT_ONCE = 1000

COUNTER, LINE = 200, 25  # The harm of hiding each.


class Link(NamedTuple):
    source: int
    target: int
    one_way: bool
    """Whether only `source` can attack."""
    lines: tuple[Floats, ...]
    """Its course from the source's land to the target's, in two parts if it wraps."""
    bridge: bool = False
    """Whether it is too short for dashes."""

    @property
    def wraps(self) -> bool:
        """Whether it leaves by one edge of the map and comes back by the other."""
        return len(self.lines) > 1


def _curves(starts: Floats, ends: Floats, bends: Floats, steps: int) -> Floats:
    """Points along arcs that bow to their left by a share of their length."""
    share = np.linspace(0, 1, steps + 1)[:, None]
    way = (ends - starts)[..., None, :]
    bow = way[..., ::-1] * (1, -1) * bends[..., None, None]
    return np.asarray(starts[..., None, :] + share * way + 2 * share * (1 - share) * bow)


class Router:
    def __init__(self, contacts: Contacts, survey: Survey, points: Floats, size: Floats) -> None:
        self.contacts, self.survey, self.points, self.size = contacts, survey, points, size
        self.bounds = contacts.sides.bounds(len(points))
        self.span = np.ptp(points, axis=0)

    def _shores(self, lands: Numbers, each: int) -> Floats:
        """For each of `lands`, so many points evenly round its outline."""
        first, sides = self.bounds[lands, None], np.diff(self.bounds)[lands, None]
        return np.asarray(self.contacts.middles[first + np.arange(each) * sides // each])

    def _crossings(self, pairs: Numbers) -> tuple[Floats, Floats]:
        """The two ends of the shortest way across for each pair, the more central of equals."""
        each = int(np.clip(np.sqrt(3e6 / len(pairs)), 8, 96))
        here, there = self._shores(pairs[:, 0], each), self._shores(pairs[:, 1], each)
        from_home = length(here - self.points[pairs[:, :1]]) ** 2 / (6 * SPACING)
        to_home = length(there - self.points[pairs[:, 1:]]) ** 2 / (6 * SPACING)
        starts, ends = np.empty((2, len(pairs), 2))
        for first in range(0, len(pairs), _AT_ONCE):
            some = np.arange(first, min(first + _AT_ONCE, len(pairs)))
            costs = length(here[some, :, None] - there[some, None])
            costs += from_home[some, :, None] + to_home[some, None]
            start, end = np.divmod(costs.reshape(len(some), -1).argmin(axis=1), each)
            starts[some], ends[some] = here[some, start], there[some, end]
        return starts, ends

    def _ashore(self, shores: Floats, lands: Numbers, onward: Floats) -> Floats:
        """A step inland from each shore: straight on if there is land, or else to the counter."""
        homeward = self.points[lands] - shores
        tries = [
            shores + way / np.maximum(length(way), 1e-6)[:, None] * step
            for way, step in ((onward, _INLAND), (homeward, _INLAND), (onward, _INLAND / 2))
        ]
        fits = [(self.survey.land_at(spots) == lands)[:, None] for spots in tries]
        return np.select(fits, tries, tries[0])

    def _steered(self, starts: Floats, ends: Floats, pair: Numbers) -> Floats:
        """The best arc from one of `starts` to one of `ends`: short, gentle and over open water."""
        apart = length(starts[:, None] - ends)
        tried = np.argsort(apart, axis=None)
        # The shortest ways, and a sample of the longer ones that may go round an obstacle.
        tried = np.concatenate([tried[:12], tried[12 : len(tried) // 2 : len(tried) // 90 + 1]])
        start, end = np.divmod(tried, len(ends))
        far = apart[start, end, None]
        steps = int(np.clip(far.min() / 5, 10, 40))
        arcs = _curves(starts[start, None], ends[end, None], _BENDS[None], steps)
        inner = arcs[:, :, 1:-1]
        squares = self.survey.squares(inner)
        lands = self.survey.lands[squares]
        own = (lands == pair[0]) | (lands == pair[1])
        outside = ((inner < 2) | (inner > self.size - 2)).any(axis=-1)
        harm = np.where(own, 1.5, 5.0 * (lands != SEA)) + self.survey.taken[squares] / 12
        costs = far * (1 + 2 * _BENDS**2 + (harm + 50 * outside).mean(axis=-1))
        costs += 12 * np.abs(_BENDS) + 3 * np.maximum(_BRIDGE - far, 0)
        line: Floats = arcs[np.unravel_index(costs.argmin(), costs.shape)]
        self.survey.take(line[:, None] + self.survey.box(3, -3, 3), LINE)
        return line

    def _wrapped(self, pair: Numbers, axis: int) -> tuple[Floats, ...]:
        """A course out by one edge and in by the opposite one, at the same place along them."""
        shores = self._shores(pair, 96)
        edges = np.zeros((2, 2))
        edges[self.points[pair, axis].argmax(), axis] = self.size[axis]
        edges[:, 1 - axis] = self.points[pair, 1 - axis].mean()
        ports = shores[[0, 1], length(shores - edges[:, None]).argmin(axis=1)]
        ports = self._ashore(ports, pair, ports - edges)
        out, back = _curves(ports, edges, np.zeros(2), 8)
        return out, back[::-1]

    def links(self, pairs: Numbers, one_way: list[bool]) -> list[Link]:
        """A link for each row of `pairs`, which are a source and a target."""
        if not len(pairs):
            return []
        starts, ends = self._crossings(pairs)
        far = length(ends - starts)
        homeward = self.points[pairs[:, 1]] - self.points[pairs[:, 0]]
        way = np.where(far[:, None] > _INLAND, ends - starts, homeward)
        ports = self._ashore(starts, pairs[:, 0], -way), self._ashore(ends, pairs[:, 1], way)
        bridges = np.stack(ports, axis=1)
        arcs = _curves(*ports, np.full(len(pairs), _BENDS[0]), 8 if len(pairs) < 10_000 else 2)
        across = np.abs(homeward)
        # Going round must be much the shorter way, between lands that face each other.
        wraps = (across > 6 * SPACING) & (across > 0.75 * self.span)
        wraps &= (across[:, ::-1] < across / 2.5) & (np.abs(ends - starts) > 0.6 * self.size)
        steer = (far > _BRIDGE).sum() <= _MOST_STEERED
        links = []
        for at in np.argsort(far, kind="stable").tolist():
            pair, bridge = pairs[at], bool(far[at] <= _BRIDGE)
            if bridge:
                lines: tuple[Floats, ...] = (bridges[at],)
            elif wraps[at, 0] or wraps[at, 1]:
                lines = self._wrapped(pair, int(wraps[at, 1]))
            elif steer:
                here, there = self._shores(pair, 48)
                line = self._steered(
                    np.vstack([starts[at], here]), np.vstack([ends[at], there]), pair
                )
                line[[0, -1]] = self._ashore(line[[0, -1]], pair, line[[0, -1]] - line[[1, -2]])
                lines = (line,)
            else:
                lines = (arcs[at],)
            links.append(Link(int(pair[0]), int(pair[1]), one_way[at], lines, bridge))
        return links
