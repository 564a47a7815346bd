"""Which territory has each pixel, and from that their outlines."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import filterfalse, islice, pairwise
from math import dist
from statistics import median

from warroom.errors import InputError
from warroom.maps.outlines.simplifying import simplified
from warroom.maps.shapes import Point, Ring, Shape

SEA = "\0"
MOST_RUNS = 200_000
"""Of one territory's pixels in a row. The work grows with these, and a usual map has 5,000."""

_TOLERANCE = 1.2
"""In pixels. It is just enough to straighten the steps of a slanting line."""
_LEAST_AREA = 8
"""In pixels. A smaller island or hole is a speck."""
_WIDEST_LINE = 10
_LEAST_LENGTH = 2
"""Of a line between two territories, in its own widths."""
_RUN = re.compile(r"([^\0])\1*+")
_LONE_PIXEL = re.compile(r"(?<=(.))(?!\1)([^\0])(?!\2)", re.DOTALL)

_Edges = dict[str, dict[Point, list[Point]]]
"""For each territory's mark, where its outline goes on from each corner."""


def mark(territory: int) -> str:
    return chr(territory + 1)


def too_detailed() -> InputError:
    return InputError("It has too much fine detail to be traced.")


def area(ring: Ring) -> float:
    return abs(sum(ax * by - bx * ay for (ax, ay), (bx, by) in pairwise((*ring, ring[0])))) / 2


def _rings(onward: dict[Point, list[Point]]) -> Iterator[Ring]:
    """Use the edges up. Where an outline touches itself it is cut in two, so none crosses."""
    for start in onward:
        path, places = [start], {start: 0}
        while onward[path[-1]]:
            corner = onward[path[-1]].pop()
            if (place := places.setdefault(corner, len(path))) == len(path):
                path.append(corner)
                continue
            yield tuple(path[place:])
            while len(path) > place + 1:
                del places[path.pop()]


@dataclass(frozen=True)
class Canvas:
    """Each row is a text with a `mark` or `SEA` for each pixel, so that patterns can search it."""

    rows: Sequence[str]
    pixel: float = 1
    """The width of a pixel, in the map's own units."""
    corner: Point = (0, 0)
    """Where the first row begins, in those units."""

    def __post_init__(self) -> None:
        runs = (run for row in self.rows for run in _RUN.finditer(row))
        if any(islice(runs, MOST_RUNS, None)):
            raise too_detailed()

    def is_near(self, territory: int, point: Point, reach: int) -> bool:
        x, y = (
            int((at - start) / self.pixel) for at, start in zip(point, self.corner, strict=True)
        )
        rows = self.rows[max(y - reach, 0) : max(y + reach + 1, 0)]
        return any(
            mark(territory) in row[max(x - reach, 0) : max(x + reach + 1, 0)] for row in rows
        )

    def without_fringes(self) -> "Canvas":
        """Smoothing a mask leaves lines one pixel wide, in the colours of other territories."""
        return replace(self, rows=_both_ways(self.rows, lambda row: _LONE_PIXEL.sub(SEA, row)))

    def _gaps_between(self, borders: Sequence[set[int]]) -> dict[frozenset[str], list[int]]:
        """For the marks of two neighbours, how far apart they are wherever they come close."""
        widths: dict[frozenset[str], list[int]] = {
            frozenset(mark(one) + mark(other)): []
            for one, others in enumerate(borders)
            for other in others
        }
        crossing = _gaps(0, _WIDEST_LINE)
        for row in (*self.rows, *_turned(self.rows)):
            for before, gap, after in crossing.findall(row):
                widths.get(frozenset(before + after), []).append(len(gap))
        return widths

    def with_lines_closed(
        self, borders: Sequence[set[int]], *, with_strokes: bool = False
    ) -> "Canvas":
        """Share out the drawn line between each two neighbours, so that they meet.

        A strait stays open, and so does a wall. `with_strokes` also closes the lines that have the
        same territory on both sides.
        """
        widths = self._gaps_between(borders)
        usual = median([width for own in widths.values() for width in own] or [0])
        widest = round(1.5 * usual) + 3  # a line is wider where it slants, and where lines meet
        narrows = {pair: [gap for gap in own if gap <= widest] for pair, own in widths.items()}
        pairs = {pair for pair, own in narrows.items() if own and _is_line(own, usual)}
        gaps = _gaps(1, widest)
        strokes = usual + 1 if with_strokes else 0

        def share_out(found: re.Match[str]) -> str:
            before, gap, after = found.groups()
            is_stroke = before == after and len(gap) <= strokes
            if not is_stroke and frozenset(before + after) not in pairs:
                return found[0]
            return (before * (1 + len(gap) // 2)).ljust(1 + len(gap), after)

        rows = self.rows
        for _ in range(2):  # the second time closes the crossings
            rows = _both_ways(rows, lambda row: gaps.sub(share_out, row))
        return replace(self, rows=rows)

    def _edges(self) -> _Edges:
        edges: _Edges = defaultdict(lambda: defaultdict(list))
        blank = SEA * len(self.rows[0])
        ends_above: set[int] = set()
        for y, (above, below) in enumerate(pairwise((blank, *self.rows, blank))):
            ends = set()
            for run in _RUN.finditer(below):
                left, right = run.span()
                edges[run[1]][left, y + 1].append((left, y))
                edges[run[1]][right, y].append((right, y + 1))
                ends |= {left, right}
            for left, right in pairwise(sorted(ends | ends_above)):
                if above[left] != below[left]:
                    edges[below[left]][left, y].append((right, y))
                    edges[above[left]][right, y].append((left, y))
            ends_above = ends
        return edges

    def shapes(self, territories: int, *, lettering: int = 0) -> list[Shape]:
        """The outline of each territory, which is empty if it has no pixels.

        A hole narrower than `lettering` pixels is closed, unless another territory lies in it.
        """
        edges, traced = self._edges(), []
        uses = Counter(corner for own, onward in edges.items() if own != SEA for corner in onward)

        def is_letter(ring: Ring) -> bool:
            around = sum(map(dist, ring, (*ring[1:], ring[0])))
            return 4 * area(ring) < lettering * around and all(uses[at] == 1 for at in ring)

        for territory in range(territories):
            rings = [ring for ring in _rings(edges[mark(territory)]) if area(ring) >= _LEAST_AREA]
            rings.sort(key=area, reverse=True)
            traced.append((*rings[:1], *filterfalse(is_letter, rings[1:])))
        (left, top), pixel = self.corner, self.pixel
        return [
            tuple(tuple((left + x * pixel, top + y * pixel) for x, y in ring) for ring in shape)
            for shape in simplified(traced, _TOLERANCE)
        ]


def _gaps(least: int, most: int) -> re.Pattern[str]:
    """A territory's last pixel, the sea after it, and the pixel that comes next."""
    other = r"" if least else r"(?!\1)"
    return re.compile(rf"([^\0])(\0{{{least},{most}}}+){other}(?=([^\0]))")


def _is_line(widths: Sequence[int], usual: float) -> bool:
    """A gap is a strait if it is both wider than the usual line and short."""
    width = median(widths)
    return width <= 1.5 * usual + 0.5 or len(widths) >= _LEAST_LENGTH * width


def _turned(rows: Sequence[str]) -> list[str]:
    pixels, width = "".join(rows), len(rows[0])
    return [pixels[column::width] for column in range(width)]


def _both_ways(rows: Sequence[str], change: Callable[[str], str]) -> list[str]:
    """Change each row, and then each column."""
    columns = _turned([change(row) for row in rows])
    return _turned([change(column) for column in columns])
