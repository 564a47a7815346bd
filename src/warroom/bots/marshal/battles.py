"""The engine's exact odds, for armies that are averages."""

from warroom.game.view import View

KILL_COST = 0.85
"""About what a large stack loses for each defender."""
LARGEST = 120
"""Larger battles are scaled down to this, which spares the engine its largest tables."""


class Battles:
    def __init__(self, view: View) -> None:
        self.view = view
        self.territories = view.territories
        self.known: dict[tuple[int, int, int], tuple[float, float]] = {}

    def fight(self, source: int, target: int, armies: float, guard: float) -> tuple[float, float]:
        """The chance that an attack wins, and the armies that it then loses on average."""
        key = target, int(armies + 0.5), int(guard + 0.5)
        found = self.known.get(key)
        if found is None:
            found = self.known[key] = self._look_up(source, *key)
        return found

    def _look_up(self, source: int, target: int, armies: int, guard: int) -> tuple[float, float]:
        if armies < 2:
            return 0.0, 0.0
        armies = min(armies, 4 * guard + 20)
        scale = max(armies / LARGEST, guard / LARGEST, 1.0)
        armies, guard = max(round(armies / scale), 2), max(round(guard / scale), 1)
        battle = self.territories[source], self.territories[target], armies, guard
        chance = self.view.odds(*battle)
        if chance < 1e-6:
            return 0.0, 0.0
        lost = (self.view.losses(*battle) - (1 - chance) * (armies - 1)) / chance
        return chance, max(lost, 0.0) * scale
