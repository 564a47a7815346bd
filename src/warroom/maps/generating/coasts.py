"""Outlines that show nothing of the hexagons that they go round."""

from warroom.maps.generating.chance import Chance
from warroom.maps.generating.division import Division
from warroom.maps.generating.ground import CELL, SEA, Point, middle, squared_distance
from warroom.pace import PYTHON_STEP, spend

Corner = Point
"""Where three cells meet, before any smoothing."""
Side = tuple[Corner, Corner, int]
"""From a corner to the next, and the territory on the far side."""

_CORNERS = ((50, -29), (50, 29), (0, 58), (-50, 29), (-50, -29), (0, -58))
"""From the centre of a cell. The side that faces each neighbour starts at one of them."""
_MOST_RUGGED = 150
"""On a map of more territories, the finest turns of a coast would be too small to see."""
GRAIN = 5
"""The map's own units are this much coarser than the ground's, which keeps its file small."""


class Outlines:
    """Neighbours share every point of their border, and coasts are rougher than borders."""

    def __init__(self, division: Division, chance: Chance) -> None:
        self._division, self._chance = division, chance
        self._rugged = len(division.cells) <= _MOST_RUGGED
        self._places: dict[Corner, Point] = {}
        loops = [self._loops(territory) for territory in range(len(division.cells))]
        spend(2000 * PYTHON_STEP * len(loops))
        self._smooth([side for own in loops for loop in own for side in loop])
        xs, ys = zip(*self._places.values(), strict=True)
        self._origin = min(xs) - 2 * CELL, min(ys) - 2 * CELL
        self.rings = [[self._ring(loop) for loop in own] for own in loops]
        self.points = [[point for ring in own for point in ring] for own in self.rings]
        """Those of all a territory's rings together."""

    def point_in(self, territory: int) -> Point:
        """The centre of the cell that is furthest from its outline."""
        places = self._division.ground.places
        outline = self.points[territory][::2]
        return max(
            (self._on_map(places[cell]) for cell in sorted(self._division.cells[territory])),
            key=lambda centre: min(squared_distance(centre, point) for point in outline),
        )

    def _on_map(self, place: Point) -> Point:
        return (place[0] - self._origin[0]) // GRAIN, (place[1] - self._origin[1]) // GRAIN

    def _loops(self, territory: int) -> list[list[Side]]:
        """Its outline, and that of any lake within it."""
        ground, owner = self._division.ground, self._division.owner
        onward: dict[Corner, Side] = {}
        for cell in sorted(self._division.cells[territory]):
            x, y = ground.places[cell]
            corners = [(x + east, y + south) for east, south in _CORNERS]
            for n, near in enumerate(ground.around(cell)):
                if owner[near] != territory:
                    start, end = corners[n], corners[(n + 1) % 6]
                    onward[start] = start, end, owner[near]
                    self._places[start] = start
        loops = []
        while onward:
            loop = [onward.popitem()[1]]
            while loop[-1][1] in onward:
                loop.append(onward.pop(loop[-1][1]))
            loops.append(loop)
        return loops

    def _smooth(self, sides: list[Side]) -> None:
        """Draw each corner towards its neighbours, then shake it a little.

        A corner on the coast heeds only the coast, so a border makes no dent where it ends.
        """
        inland: dict[Corner, list[Corner]] = {}
        coastal: dict[Corner, list[Corner]] = {}
        for start, end, beyond in sides:
            if beyond == SEA:
                coastal.setdefault(start, []).append(end)
                coastal.setdefault(end, []).append(start)
            else:
                inland.setdefault(start, []).append(end)
        pulls = inland | coastal
        for _ in range(2):
            old = self._places
            self._places = {c: _towards(old[c], [old[n] for n in pulls[c]]) for c in old}
        for corner, (x, y) in self._places.items():
            most = 12 if corner in coastal else 7
            shake = self._chance.between
            self._places[corner] = x + shake(-most, most), y + shake(-most, most)

    def _ring(self, loop: list[Side]) -> list[Point]:
        ring = []
        for start, end, beyond in loop:
            ring.append(self._places[start])
            if beyond == SEA and self._rugged:
                ring.append(self._crag(self._places[start], self._places[end]))
        return [self._on_map(place) for place in ring]

    def _crag(self, start: Point, end: Point) -> Point:
        """A point between two others, and a little to one side."""
        (x, y), aside = middle([start, end]), self._chance.between(-28, 28)
        return x + (end[1] - start[1]) * aside // 100, y - (end[0] - start[0]) * aside // 100


def _towards(place: Point, others: list[Point]) -> Point:
    """Halfway to the middle of the others."""
    x, y = middle(others)
    return (place[0] + x) // 2, (place[1] + y) // 2
