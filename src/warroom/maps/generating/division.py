"""Dividing the land into territories of like size, with borders long enough to see."""

from collections import Counter
from heapq import heapify, heappop, heappush
from math import isqrt

from warroom.maps.generating.ground import SEA, Point, middle, squared_distance
from warroom.maps.generating.land import Land
from warroom.pace import PYTHON_STEP, spend

_SWEEPS = 4
_FAR, _COMPANY, _EXCESS, _SHORT_BORDER, _SHORT_COAST = 100, 15, 90, 100, 60
"""What each counts for when a cell may change hands. They were set by looking at many maps."""
_ARCS = {
    tuple((side - first) % 6 < length for side in range(6))
    for first in range(6)
    for length in range(1, 6)
}
"""The ways for a region to hold one unbroken run of a cell's neighbours. Such a cell can join or
leave it, and neither split it nor close a ring."""


def shares(land: Land, territories: int) -> list[int]:
    """How many territories each plot has room for, as it grew."""
    counts = [min(len(cells), 1) for cells in land.cells]
    roomiest = [(-len(cells) * 1000 // 3, n) for n, cells in enumerate(land.cells)]
    heapify(roomiest)
    for _ in range(territories - sum(counts)):
        n = heappop(roomiest)[1]
        counts[n] += 1
        heappush(roomiest, (-len(land.cells[n]) * 1000 // (2 * counts[n] + 1), n))
    return counts


class Division:
    """Each territory is a set of cells in one piece, within one plot."""

    def __init__(self, land: Land, territories: int) -> None:
        self.ground, self._land = land.ground, land
        self.owner = [SEA] * self.ground.size
        """Each cell's territory."""
        self.cells: list[set[int]] = []
        self.plot: list[int] = []
        """Each territory's plot."""
        self._wanted: list[int] = []
        for plot, count in enumerate(shares(land, territories)):
            spend(1000 * PYTHON_STEP * count)
            self._divide(plot, count)
        self._sides: Counter[tuple[int, int]] = Counter(
            (territory, self.owner[near])
            for territory, cells in enumerate(self.cells)
            for cell in cells
            for near in self.ground.around(cell)
            if self.owner[near] < territory
        )
        """How many sides two territories share, or one and the sea. The higher is first."""
        self._shortest = max(3, isqrt(land.cells_each) * 2 // 3)
        self._centres: dict[int, Point] = {}
        self._even_out(mind_borders=False)
        self._even_out(mind_borders=True)
        for pair in self.borders():
            while self._sides[pair] < self._shortest - 1 and self._lengthen(*pair):
                pass
        self._widen_short_coasts()

    def borders(self) -> list[tuple[int, int]]:
        return sorted(pair for pair, sides in self._sides.items() if sides and pair[1] != SEA)

    def _divide(self, plot: int, count: int) -> None:
        cells, warped = self._land.cells[plot], self.ground.warped
        weights = [self._land.chance.between(82, 118) for _ in range(count)]
        self._wanted += [len(cells) * weight // sum(weights) for weight in weights]
        seeds = [
            min(part, key=lambda cell: squared_distance(warped[cell], centre))
            for part in self._halves(cells, weights)
            for centre in [middle(warped[cell] for cell in part)]
        ]
        first = len(self.cells)
        self.cells += [set() for _ in seeds]
        self.plot += [plot] * count
        reached = [(0, seed, n) for n, seed in enumerate(seeds)]
        heapify(reached)
        while reached:
            _, cell, n = heappop(reached)
            if self.owner[cell] != SEA:
                continue
            self.owner[cell] = first + n
            self.cells[first + n].add(cell)
            for near in self.ground.around(cell):
                if self._land.plot_of[near] == plot and self.owner[near] == SEA:
                    far = 1 + squared_distance(warped[near], warped[seeds[n]])
                    heappush(reached, (far, near, n))

    def _halves(self, cells: list[int], weights: list[int]) -> list[list[int]]:
        """Cut the cells across their length, again and again, into parts of these weights."""
        if len(weights) < 2:
            return [cells] * len(weights)
        warped = self.ground.warped
        start = max(cells, key=lambda cell: squared_distance(warped[cell], warped[cells[0]]))
        end = max(cells, key=lambda cell: squared_distance(warped[cell], warped[start]))
        east, south = (b - a for a, b in zip(warped[start], warped[end], strict=True))
        cells = sorted(cells, key=lambda cell: east * warped[cell][0] + south * warped[cell][1])
        near, far = weights[: len(weights) // 2], weights[len(weights) // 2 :]
        cut = len(cells) * sum(near) // sum(weights)
        return self._halves(cells[:cut], near) + self._halves(cells[cut:], far)

    def _even_out(self, mind_borders: bool) -> None:
        """Hand cells from one territory to the next where that makes the two better."""
        warped = self.ground.warped
        unsettled = set(range(len(self.cells)))
        for _ in range(_SWEEPS):
            spend(500 * PYTHON_STEP * len(unsettled))
            for territory in unsettled:
                self._centres[territory] = middle(warped[cell] for cell in self.cells[territory])
            cells = sorted(cell for territory in unsettled for cell in self.cells[territory])
            unsettled = {t for cell in cells for t in self._offer(cell, mind_borders)}

    def _offer(self, cell: int, mind_borders: bool) -> list[int]:
        """Give the cell to a neighbour if that is better. It returns the territories affected."""
        owner = self.owner[cell]
        ring = [self.owner[cell + step] for step in self.ground.steps]
        if not _holds_arc(owner, ring):
            return []
        takers = sorted(set(ring) - {owner, SEA})
        for taker in takers:
            if self.plot[taker] != self.plot[owner] and not self._may_change_plot(owner, ring):
                continue
            if not _holds_arc(taker, ring):
                continue
            cost = self._misfit(cell, taker, ring, 1) - self._misfit(cell, owner, ring, -1)
            changes = None
            if mind_borders:
                changes = _changes(owner, taker, ring)
                cost += sum(
                    self._shortness(pair, self._sides[pair] + more)
                    - self._shortness(pair, self._sides[pair])
                    for pair, more in changes.items()
                )
            if cost < 0:
                self._sides.update(changes or _changes(owner, taker, ring))
                self.owner[cell] = taker
                self.cells[owner].remove(cell)
                self.cells[taker].add(cell)
                return [owner, *takers]
        return []

    def _lengthen(self, a: int, b: int) -> bool:
        """Carry a border a step further out to sea, if it ends there."""
        around = self.ground.around
        for cell in sorted({near for own in self.cells[a] for near in around(own)}):
            ring = [self.owner[near] for near in around(cell)]
            if self.owner[cell] == SEA and set(ring) == {a, b, SEA} and _holds_arc(SEA, ring):
                taker, other = sorted((a, b), key=ring.count, reverse=True)
                self.owner[cell] = taker
                self.cells[taker].add(cell)
                self._sides[a, b] += ring.count(other)
                return True
        return False

    def _widen_short_coasts(self) -> None:
        """Give a cape to a territory that meets the sea by one side, between two others."""
        for territory, cells in enumerate(self.cells):
            for cell in sorted(cells):
                for side, near in enumerate(self.ground.around(cell)):
                    if self.owner[near] != SEA:
                        continue
                    ring = [self.owner[other] for other in self.ground.around(near)]
                    flanks = {ring[side - 2], ring[side - 4]}
                    if ring.count(SEA) == 3 and not flanks & {territory, SEA}:
                        self.owner[near] = territory
                        cells.add(near)

    def _may_change_plot(self, owner: int, ring: list[int]) -> bool:
        return _holds_arc(self.plot[owner], [SEA if t == SEA else self.plot[t] for t in ring])

    def _misfit(self, cell: int, territory: int, ring: list[int], change: int) -> int:
        """How badly a cell suits a territory: far from its middle, alone, or one too many."""
        far = squared_distance(self.ground.warped[cell], self._centres[territory])
        excess = 2 * (len(self.cells[territory]) - self._wanted[territory]) + change
        return (
            _FAR * far // self.ground.span**2
            - _COMPANY * ring.count(territory)
            + _EXCESS * excess // self._land.cells_each
        )

    def _shortness(self, pair: tuple[int, int], sides: int) -> int:
        """A short border is hard to see. A short coast looks as if two others touched there."""
        if sides == 0 or sides >= self._shortest:
            return 0
        return (_SHORT_COAST if pair[1] == SEA else _SHORT_BORDER) * (self._shortest - sides)


def _holds_arc(region: int, ring: list[int]) -> bool:
    return tuple([other == region for other in ring]) in _ARCS


def _changes(owner: int, taker: int, ring: list[int]) -> dict[tuple[int, int], int]:
    """How the shared sides change when a cell with these neighbours changes hands."""
    changes: dict[tuple[int, int], int] = {}
    for territory, more in ((owner, -1), (taker, 1)):
        for other in ring:
            if other != territory:
                pair = (territory, other) if territory > other else (other, territory)
                changes[pair] = changes.get(pair, 0) + more
    return changes
