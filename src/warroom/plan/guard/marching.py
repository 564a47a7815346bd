"""The search among plain threats, where fortifying moves may follow the placement."""

from collections.abc import Iterator, Sequence
from math import comb

from warroom.plan.attack.search import splits
from warroom.plan.guard.fortifying import Fortifying, March, Orders, resized
from warroom.plan.guard.placing import Placer
from warroom.plan.guard.standoff import Placement, Standoff

_SOURCES = 8
_STARTS = 4
_REVISED = 3
_TRIES_A_PLACEMENT = 4


class MarchingPlacer(Placer):
    """Its placements are changes in all, so the source of a move may have a negative number.

    `orders` says how to bring about each one. The search begins from `start`, which has no moves.
    """

    def __init__(self, standoff: Standoff, fortifying: Fortifying, start: Placement) -> None:
        super().__init__(standoff)
        self.fortifying, self.start = fortifying, start
        self.orders = {start: Orders(start)}

    def _changes(self, candidates: Sequence[Orders]) -> list[Placement]:
        """Those of the orders that the rules allow."""
        found = {}
        for orders in candidates:
            self.model.work += 3 + len(orders.marches) + len(orders.placed) / 20
            if change := self.fortifying.change(orders):
                found[change] = orders
                if len(orders.marches) < len(self.orders.setdefault(change, orders).marches):
                    self.orders[change] = orders
        return [*found]

    def _amounts(self, armies: int, most: int | None) -> list[int]:
        amounts = {1, armies // 4, armies // 2, 3 * armies // 4, armies}
        return [n for n in sorted(amounts, reverse=True) if 0 < n <= min(most or armies, armies)]

    def _with_another(self, orders: Orders, most: int | None) -> Iterator[Orders]:
        """The orders with one more march, from a large stack to a spot under threat."""
        fortifying = self.fortifying
        left = fortifying.moves_left - len(orders.moves)
        if not left or not fortifying.change(orders):
            return
        spare = fortifying.spare(orders)
        sources = [source for source in fortifying.sources if spare[source]]
        for source in sources[:_SOURCES]:
            for target, way in fortifying.ways(source).items():
                if target in self.used and len(way) - 1 <= left:
                    for armies in self._amounts(spare[source], most):
                        yield Orders(orders.placed, (*orders.marches, March(way, armies)))

    def moves(self, placed: Placement, most: int | None = None) -> list[Placement]:
        """The changes made by shifting reinforcements, or by adding or revising one march."""
        reinforced, marches = orders = self.orders[placed]
        found = [Orders(other, marches) for other in super().moves(reinforced, most)]
        found += self._with_another(orders, most)
        for number, (_, armies) in enumerate(marches):
            for step in self._amounts(armies, most):
                found += [
                    Orders(reinforced, resized(marches, number, armies + more))
                    for more in (-step, step)
                ]
            if most is None and number >= len(marches) - _REVISED:
                found += self._with_another(Orders(reinforced, resized(marches, number, 0)), None)
        return self._changes(found)

    def best(self, allowed: float) -> Placement:
        tried = [self.start]
        self.learn(self.start)
        while True:
            known = len(self.threats)
            found = [self._climbed(start, allowed) for start in self._starts(tried, allowed)]
            tried.append(min(found, key=self.worst))
            self.learn(tried[-1])
            if len(self.threats) == known or self.model.work >= allowed:
                return min(tried, key=self.worst)

    def _starts(self, tried: list[Placement], allowed: float) -> Iterator[Placement]:
        """The best so far, and the best marches along a few different ways.

        A march to one border may gain nothing until the reinforcements have gone to another.
        """
        yield min(tried, key=self.worst)
        by_way: dict[tuple[int, ...], Placement] = {}
        marched = self._changes([*self._with_another(Orders(self.start), None)])
        for change in sorted(marched, key=self._blend):
            for way, _ in self.orders[change].marches[:1]:
                by_way.setdefault(way, change)
        for change in [*by_way.values()][:_STARTS]:
            if self.model.work < allowed:
                yield change

    def every(self, most: float) -> list[Placement] | None:
        """Reinforcements go only where a rival can come, as marching them there gains nothing."""
        standoff = self.standoff
        met = [spot for spot, t in enumerate(standoff.spots) if standoff.is_exposed(t)]
        if comb(standoff.armies + len(met) - 1, standoff.armies) > most:
            return None
        shares = [dict(zip(met, split, strict=True)) for split in splits(standoff.armies, len(met))]
        placements = [tuple([s.get(spot, 0) for spot in range(len(self.start))]) for s in shares]
        found = self.fortifying.every(placements, _TRIES_A_PLACEMENT * most)
        if found is None:
            return None
        self.orders |= found
        return [*found]
