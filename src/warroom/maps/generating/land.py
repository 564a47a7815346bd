"""Raising continents and islands out of the sea."""

from heapq import heappop, heappush

from warroom.maps.generating.chance import Chance
from warroom.maps.generating.ground import CELL, SEA, Ground, distance
from warroom.maps.generating.layout import Plot
from warroom.pace import PYTHON_STEP, spend

RIM = 7 * CELL
"""No land lies this near the edge of the ground, so a look around a cell never passes it."""
_OPEN, _CLOSED = -1, -2
"""Waters that any land mass may grow into, and those that none may."""


class Land:
    """The cells of each plot. A plot is in one piece, and a strait keeps land masses apart."""

    def __init__(self, ground: Ground, cells_each: int, chance: Chance) -> None:
        self.ground, self.cells_each, self.chance = ground, cells_each, chance
        self.plots: list[Plot] = []
        self.cells: list[list[int]] = []
        self.plot_of = [SEA] * ground.size
        self._heights = ground.noise(chance, ground.span // 6)
        self._strait = ground.steps_within(max(2, (ground.span + 2 * CELL) // (5 * CELL // 2)))
        self._waters = [
            _OPEN if RIM < x < ground.width - RIM and RIM < y < ground.height - RIM else _CLOSED
            for x, y in ground.places
        ]

    def grow(self, plots: list[Plot]) -> None:
        """They grow in step, each to its full size unless the others hem it in."""
        first = len(self.plots)
        self.plots += plots
        self.cells += [[] for _ in plots]
        shores = {
            first + n: [(0, self.ground.cell_at(plot.centre))] for n, plot in enumerate(plots)
        }
        depths: dict[tuple[int, int], int] = {}
        for stage in range(1, self.cells_each + 1):
            spend(50 * PYTHON_STEP * sum(plot.territories for plot in plots))
            for number, shore in shores.items():
                while shore and len(self.cells[number]) < stage * self.plots[number].territories:
                    cell = heappop(shore)[1]
                    if not self._may_rise(cell, number):
                        continue
                    self._rise(cell, number)
                    for near in self.ground.around(cell):
                        if self.plot_of[near] == SEA:
                            if (number, near) not in depths:
                                depths[number, near] = self._depth(near, self.plots[number])
                            heappush(shore, (depths[number, near], near))
        for number in shores:
            self._fill_creeks(number)
            if len(self.cells[number]) < self.cells_each * 4 // 5:  # too small for a territory
                while self.cells[number]:
                    self.plot_of[self.cells[number].pop()] = SEA

    def _depth(self, cell: int, plot: Plot) -> int:
        place = self.ground.warped[cell]
        from_ridge = min([distance(place, point) + lag for point, lag in plot.ridges])
        return from_ridge - self._heights[cell]

    def _may_rise(self, cell: int, number: int) -> bool:
        if self.plot_of[cell] != SEA or self._waters[cell] not in (_OPEN, self.plots[number].mass):
            return False
        # A cell must lean on two others that touch each other, so that no cape is a thread.
        own = [self.plot_of[near] == number for near in self.ground.around(cell)]
        return len(self.cells[number]) < 2 or any(own[n] and own[n - 1] for n in range(6))

    def _rise(self, cell: int, number: int) -> None:
        self.plot_of[cell] = number
        self.cells[number].append(cell)
        mass = self.plots[number].mass
        for step in self._strait:
            if self._waters[cell + step] != mass:
                self._waters[cell + step] = mass if self._waters[cell + step] == _OPEN else _CLOSED

    def _fill_creeks(self, number: int) -> None:
        """Turn to land the waters that are too narrow to see, or too small to be lakes."""
        for cell in self.cells[number]:  # this takes in the cells that rise on the way
            for near in self.ground.around(cell):
                if self.plot_of[near] == SEA:
                    for water in self._pond(near):
                        self._rise(water, number)

    def _pond(self, start: int) -> list[int]:
        water = [start]
        if sum(self.plot_of[near] != SEA for near in self.ground.around(start)) >= 4:
            return water
        for cell in water:
            around = self.ground.around(cell)
            water += [near for near in around if self.plot_of[near] == SEA and near not in water]
            if len(water) > self.cells_each // 2:
                return []
        return water

    def add_islands(self, count: int) -> None:
        """Up to this many, of a territory each. The best places are between two land masses."""
        radius = self.ground.span * 11 // 20
        room = self.ground.steps_within(radius * 4 // 5 // CELL)
        beyond = self.ground.steps_within(radius * 4 // 5 // CELL + 1)
        sight = [step * (radius // CELL + 2) for step in self.ground.steps]
        waters, size = self._waters, self.ground.size
        centre = self.ground.width // 2, self.ground.height // 2

        def is_clear(cell: int) -> bool:
            return all(waters[cell + step] == _OPEN for step in room)

        def appeal(cell: int) -> int:
            in_sight = {waters[(cell + step) % size] for step in sight} - {_OPEN, _CLOSED}
            x, y = self.ground.places[cell]
            outlying = max(
                100 * abs(x - centre[0]) // centre[0], 100 * abs(y - centre[1]) // centre[1]
            )
            return 30 * len(in_sight) - max(outlying, 50) + self.chance.between(0, 40)

        offshore = [
            cell
            for cell in range(size)
            if waters[cell] == _OPEN
            and is_clear(cell)
            and any(waters[cell + step] >= 0 for step in beyond)
        ]
        wanted = len(self.plots) + count
        for cell in sorted(offshore, key=appeal, reverse=True):
            if len(self.plots) < wanted and is_clear(cell):
                island = Plot(1, self.ground.places[cell], radius, len(self.plots))
                x, y = self.ground.warped[cell]
                east, south = (self.chance.between(-radius, radius) for _ in "xy")
                island.ridges = [((x + east * n // 2, y + south * n // 2), 0) for n in range(-2, 3)]
                self.grow([island])
