"""Conquest's picture, in which a territory is the white area around its x and y."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import product
from math import hypot

from warroom.errors import InputError
from warroom.maps.draft import Draft
from warroom.maps.outlines.areas import Area, Areas, shrunk
from warroom.maps.outlines.canvas import SEA, Canvas, mark
from warroom.maps.outlines.picture import Picture, misfit
from warroom.maps.shapes import Point, Shape

_WHITE = bytes(value >= 225 for value in range(256))
_REACH = 8
"""How far from its x and y a territory's area is looked for, in pixels."""
_AROUND = sorted(product(range(-_REACH, _REACH + 1), repeat=2), key=lambda step: hypot(*step))
_LEAST_AREA = 30
"""In pixels. A smaller area is more likely the inside of a letter."""
_LETTERING = 14
"""In pixels. A narrower hole is writing or decoration, and a wider one is a lake."""
_HALF_A_LEAK = 4
"""A gap of up to twice this many pixels in a line is a leak."""
_LEAST_FITTING = 0.6
"""The share of the territories that must have an area, for this to be the map's picture."""
_MOST_LINES_MISSING = 0.08
"""For each territory. In a picture that is a little too large, many points share an area."""
_UNCLAIMED = ""


def _white(picture: Picture) -> tuple[bytes, int]:
    """The pixels that `Areas` takes, and their width."""
    red, green, blue = (
        int.from_bytes(picture.pixels[colour::4].translate(_WHITE)) for colour in range(3)
    )
    white = (red & green & blue).to_bytes(picture.width * picture.height)
    # Thicker lines cannot fall between the sampled pixels.
    rows = picture.sampled(shrunk(white, [1, picture.width] * (picture.step - 1)))
    frame = bytes(len(rows[0]))
    return b"".join(b"\0" + row + b"\0" for row in (frame, *rows, frame)), len(frame) + 2


def _nearby(areas: Areas, point: Point) -> dict[Area, int]:
    """The areas within reach, the nearest first, each with its nearest pixel."""
    found: dict[Area, int] = {}
    for across, down in _AROUND:
        x, y = int(point[0]) + 1 + across, int(point[1]) + 1 + down
        if 0 <= x < areas.width and 0 <= y < areas.height:
            pixel = y * areas.width + x
            if (area := areas.at[pixel]) and area.size >= _LEAST_AREA:
                found.setdefault(area, pixel)
    return found


def _starts(areas: Areas, points: Sequence[Point]) -> dict[int, int]:
    """The pixel from which to fill each territory that has white near its point.

    A point on a line, just over it or just off the coast takes a nearby area that is still free.
    """
    is_sea = cache(lambda area: areas.sides_reached(area) > 2)
    nearby = [_nearby(areas, point) for point in points]
    starts = {}
    for territory, (x, y) in enumerate(points):
        pixel = (int(y) + 1) * areas.width + int(x) + 1
        if pixel in nearby[territory].values():
            starts[territory] = pixel
    claims = Counter(areas.at[pixel] for pixel in starts.values())
    for territory in sorted(range(len(points)), key=lambda territory: len(nearby[territory])):
        own = areas.at[starts[territory]] if territory in starts else None
        if not nearby[territory] or (own and claims[own] == 1 and not is_sea(own)):
            continue
        free = [area for area in nearby[territory] if not claims[area]]
        best = min(free, key=is_sea, default=own or next(iter(nearby[territory])))
        claims.subtract([own])
        claims[best] += 1
        starts[territory] = nearby[territory][best]
    return starts


class _Filling:
    """The marks of the pixels, while the territories are filled in."""

    def __init__(self, white: bytes, width: int) -> None:
        self.white, self.width = white, width
        self.marks = [SEA] * len(white)

    def paint(self, area: Area, paint: str) -> None:
        for start, end in area.runs:
            self.marks[start:end] = [paint] * (end - start)

    def spread(self, pixels: Iterable[int], allowed: Callable[[int], object]) -> None:
        """Each unclaimed pixel that is `allowed` goes to the nearest of these."""
        marks, queue = self.marks, list(pixels)
        for pixel in queue:
            for other in (pixel - 1, pixel + 1, pixel - self.width, pixel + self.width):
                if marks[other] == _UNCLAIMED and allowed(other):
                    marks[other] = marks[pixel]
                    queue.append(other)

    def part(self, leaky: dict[Area, dict[int, int]], areas: Areas) -> list[list[int]]:
        """Share out areas among their territories and the sea, at the narrows between them.

        With thicker lines an area falls into cores, which then grow back. It returns each
        group of territories that had to share a core, as no line lies between them.
        """
        cores = Areas(
            shrunk(self.white, [1, -1, self.width, -self.width] * _HALF_A_LEAK), self.width
        )
        reaches_edge = partial(cores.sides_reached, within=_HALF_A_LEAK)
        tenants, largest = defaultdict(list), Counter[Area | None]()
        for area, starts in leaky.items():
            self.paint(area, _UNCLAIMED)
            for territory, start in starts.items():
                self.marks[start] = mark(territory)
                near = _nearby(cores, (start % self.width - 1, start // self.width - 1))
                if core := next((c for c, at in near.items() if areas.at[at] is area), None):
                    tenants[core].append((territory, near[core]))
                    largest[area] = max(largest[area], core.size)
        for core in cores.all:
            around = areas.at[core.runs[0][0]]
            if len(tenants[core]) == 1:
                self.paint(core, mark(tenants[core][0][0]))
            elif tenants[core]:
                for territory, start in tenants[core]:
                    self.marks[start] = mark(territory)
                self.spread((start for _, start in tenants[core]), cores.at.__getitem__)
            elif around in leaky and core.size > largest[around] and reaches_edge(core):
                self.paint(core, SEA)
        self.spread(self._shores(leaky), self.white.__getitem__)
        return [[own for own, _ in sharing] for sharing in tenants.values() if len(sharing) > 1]

    def _shores(self, leaky: Iterable[Area]) -> list[int]:
        """The claimed pixels of these areas that lie beside an unclaimed one."""
        marks, width = self.marks, self.width
        pixels = (pixel for area in leaky for run in area.runs for pixel in range(*run))
        return [
            other
            for pixel in pixels
            if marks[pixel] == _UNCLAIMED
            for other in (pixel - 1, pixel + 1, pixel - width, pixel + width)
            if marks[other] != _UNCLAIMED and self.white[other]
        ]

    def rows(self) -> list[str]:
        starts = range(self.width, len(self.marks) - self.width, self.width)
        return ["".join(self.marks[start + 1 : start + self.width - 1]) for start in starts]


def shapes_by_filling(picture: Picture, draft: Draft) -> list[Shape]:
    if not draft.points:
        raise InputError("The territories have no x and y from which to fill it.")
    white, width = _white(picture)
    areas, filling = Areas(white, width), _Filling(white, width)
    starts = _starts(areas, [(x / picture.step, y / picture.step) for x, y in draft.points])
    tenants: dict[Area, dict[int, int]] = defaultdict(dict)
    for territory, start in starts.items():
        if area := areas.at[start]:
            tenants[area][territory] = start
    leaky = {}
    for area, own in tenants.items():
        if len(own) > 1 or areas.sides_reached(area):
            leaky[area] = own
        else:
            filling.paint(area, mark(*own))
    crowds = filling.part(leaky, areas) if leaky else []
    count, lines_missing = len(draft.territories), sum(len(crowd) - 1 for crowd in crowds)
    if len(starts) < _LEAST_FITTING * count or lines_missing > max(_MOST_LINES_MISSING * count, 1):
        raise misfit(picture, "Each needs a white area of its own there.")
    canvas = Canvas(filling.rows(), picture.step).with_lines_closed(
        draft.borders, with_strokes=True
    )
    for crowd in crowds:
        names = draft.named(crowd)
        draft.note_on_shapes(f"The picture has no line between {names}, so one is made up.")
    return canvas.shapes(count, lettering=_LETTERING)
