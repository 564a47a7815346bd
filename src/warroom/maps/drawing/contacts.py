"""Where lands touch."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from warroom.maps.drawing.plane import SEA, Land, Line, divided, sides, to_side

_GAP = 2.0  # Any narrower strip of water is hidden under the lands' own lines.
_SURE = 30  # Lands that face each other for this long do meet.
_STEP = 4
_MOST_PIECES = 60_000


class Stretch(NamedTuple):
    """A part of one land's outline that has the same land, or the sea, beyond it all the way."""

    land: int
    beyond: int
    line: Line


class Meeting(NamedTuple):
    lines: list[Line]
    length: float


Side = tuple[complex, complex, int]
"""Its start, its end, and what lies beyond it."""


def stretches(land: int, ring: list[Side]) -> Iterator[Stretch]:
    """The parts of a ring that meet other land."""
    for beyond, group in groupby(ring, key=lambda side: side[2]):
        if beyond != SEA:
            run = list(group)
            yield Stretch(land, beyond, [run[0][0], *[side[1] for side in run]])


class _Coasts:
    """Sides that no two lands share, in short pieces, to find those that all but meet."""

    def __init__(self, coasts: list[tuple[int, complex, complex]]) -> None:
        self.step = max(_STEP, sum(abs(end - start) for _, start, end in coasts) / _MOST_PIECES)
        # No more lands near a point are looked at, nor sides of each, so a tangle costs no more.
        self.crowd = 8 if self.step == _STEP and len(coasts) < _MOST_PIECES else 3
        self.size = 2 * _GAP + self.step
        self._block: tuple[int, float, float] | None = None
        self._near: list[Side] = []
        self.squares: dict[tuple[float, float], dict[int, set[tuple[complex, complex]]]] = {}
        for land, start, end in coasts:
            last = None
            for point in (*divided(start, end, self.step), end):
                if (key := (point.real // self.size, point.imag // self.size)) != last:
                    self.squares.setdefault(key, {}).setdefault(land, set()).add((start, end))
                    last = key

    def _foreign(self, land: int, left: float, top: float) -> list[Side]:
        """The other lands' sides in a block of four squares, each with its land."""
        foreign = [
            (other, theirs)
            for key in ((left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1))
            if key in self.squares
            for other, theirs in islice(self.squares[key].items(), self.crowd)
            if other != land
        ]
        return [
            (start, end, other)
            for other, theirs in foreign[: self.crowd]
            for start, end in islice(theirs, self.crowd)
        ]

    def _beyond(self, land: int, point: complex) -> int:
        block = land, (point.real / self.size - 0.5) // 1, (point.imag / self.size - 0.5) // 1
        if block != self._block:  # a coast is walked along, so most pieces are in the last one's
            self._block, self._near = block, self._foreign(*block)
        found, least = SEA, _GAP
        for start, end, other in self._near:
            if (gap := to_side(point, start, end)) < least:
                found, least = other, gap
        return found

    def pieces(self, land: int, start: complex, end: complex) -> list[Side]:
        points = [*divided(start, end, self.step), end]
        return [(a, b, self._beyond(land, (a + b) / 2)) for a, b in pairwise(points)]


def contacts(lands: Sequence[Land]) -> list[Stretch]:
    """Every stretch along which a land meets another.

    Most outlines share their sides exactly. Those drawn one by one only come close.
    """
    owners: dict[tuple[complex, complex], list[int]] = defaultdict(list)
    rings = [
        (t, [(a, b, owners[(a, b) if (b, a) not in owners else (b, a)]) for a, b in sides(ring)])
        for t, land in enumerate(lands)
        for ring in land
    ]
    for t, ring in rings:
        for _, _, sharing in ring:
            sharing.append(t)
    coasts = _Coasts([(sharing[0], *side) for side, sharing in owners.items() if len(sharing) == 1])
    found: list[Stretch] = []
    for t, ring in rings:
        known: list[Side] = []
        for a, b, sharing in ring:
            if len(sharing) == 1:
                known += coasts.pieces(t, a, b)
            else:
                other = sharing[sharing[0] == t]
                known.append((a, b, SEA if other == t else other))
        found += stretches(t, known)
    return found


def length(line: Line) -> float:
    return sum(map(abs, map(complex.__sub__, line, line[1:])))


def _alongside(lines: list[Line], others: list[Line]) -> float:
    """For what length some lines run right beside the others."""
    theirs = [side for line in others for side in pairwise(line)]
    total = 0.0
    for start, end in (side for line in lines for side in pairwise(line)):
        for a, b in pairwise([*divided(start, end, 2), end]):
            if any(to_side((a + b) / 2, *side) < _GAP / 2 for side in theirs):
                total += abs(b - a)
    return total


def meetings(met: list[Stretch]) -> dict[tuple[int, int], Meeting]:
    """Where each two lands meet, with the lower number first."""
    lines = defaultdict(list)
    for land, beyond, line in met:
        lines[land, beyond].append(line)
    found = {}
    for (a, b), ours in lines.items():
        if a < b and (theirs := lines.get((b, a))):
            shorter, longer = sorted((ours, theirs), key=lambda side: sum(map(length, side)))
            shared = sum(map(length, shorter))
            # Two short stretches may only lie end to end, or at the lips of a strait.
            doubtful = shared < _SURE and sum(map(len, ours + theirs)) < 100
            if doubtful and ours[0] != theirs[0][::-1]:
                shared = _alongside(shorter, longer)
            found[a, b] = Meeting(shorter, shared)
    return found


def frontiers(met: list[Stretch], homes: Sequence[int]) -> dict[int, list[Line]]:
    """For each continent, the lines along which it meets another."""
    lines: dict[int, list[Line]] = defaultdict(list)
    for land, beyond, line in met:
        if homes[land] != homes[beyond]:
            own = lines[homes[land]]
            if own and own[-1][-1] == line[0]:
                own[-1] += line[1:]
            else:
                own.append(line.copy())
    return lines
