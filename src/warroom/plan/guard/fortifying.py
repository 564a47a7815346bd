"""The fortifying moves that the rules allow a guard, and the placements that they lead to."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from warroom.game.position import Position
from warroom.plan.guard.standoff import Placement

_BEFORE_PLAY = ("claim", "set-up", "capital")


class March(NamedTuple):
    """Armies that go along a `way` of spots, with one fortifying move for each step."""

    way: tuple[int, ...]
    armies: int


class Orders(NamedTuple):
    """Where the reinforcements go, and the marches that follow."""

    placed: Placement
    marches: tuple[March, ...] = ()

    @property
    def moves(self) -> list[tuple[int, int, int]]:
        """The source, the target and the armies of each fortifying move."""
        return [(*step, armies) for way, armies in self.marches for step in pairwise(way)]


class Fortifying:
    """The rules of fortifying for a player. Every territory of theirs is one of the `spots`."""

    def __init__(self, position: Position, seat: int) -> None:
        rules, in_turn = position.rules.game, position.to_move == seat
        self.spots = [t for t, owner in enumerate(position.owners) if owner == seat]
        self.armies = [position.armies[t] for t in self.spots]
        self.far, self.once = rules.fortify == "connected", not rules.fortify_twice
        arrived = position.arrived if in_turn else ()
        self.arrived = [arrived[t] if arrived else 0 for t in self.spots]
        self.moves_left = rules.fortify_moves - (position.fortified if in_turn else 0)
        if rules.fortify == "none" or position.phase in _BEFORE_PLAY:
            self.moves_left = 0
        spot_of = {t: spot for spot, t in enumerate(self.spots)}
        self.borders = [
            [spot_of[other] for other in position.map.borders[t] if other in spot_of]
            for t in self.spots
        ]
        self.sources = [s for s, armies in enumerate(self.armies) if armies > 1 and self.borders[s]]
        """The spots with armies to spare, the largest first."""
        self.sources.sort(key=lambda spot: -self.armies[spot])
        self.most_moved = sum([self.armies[s] - 1 for s in self.sources[: self.moves_left]])
        self._ways: dict[int, dict[int, tuple[int, ...]]] = {}

    def ways(self, source: int) -> dict[int, tuple[int, ...]]:
        """The shortest way to each spot that the moves of this turn can reach from `source`."""
        if source not in self._ways:
            ways: dict[int, tuple[int, ...]] = {source: (source,)}
            queue = [source]
            for here in queue:
                for there in self.borders[here]:
                    way = (source, there) if self.far else (*ways[here], there)
                    if there not in ways and len(way) - 1 <= self.moves_left:
                        ways[there] = way
                        queue.append(there)
            del ways[source]
            self._ways[source] = ways
        return self._ways[source]

    def _after(self, orders: Orders) -> tuple[list[int], list[int]] | None:
        change, arrived = list(orders.placed), list(self.arrived)
        if len(moves := orders.moves) > self.moves_left:
            return None
        for source, target, armies in moves:
            if not 0 < armies <= self._movable(source, change, arrived):
                return None
            change[source] -= armies
            change[target] += armies
            arrived[target] += armies * self.once
        return change, arrived

    def _movable(self, spot: int, change: Sequence[int], arrived: Sequence[int]) -> int:
        return self.armies[spot] + change[spot] - max(arrived[spot], 1)

    def change(self, orders: Orders) -> Placement | None:
        """What each spot gains or loses in all, or None if the rules forbid the orders."""
        after = self._after(orders)
        return tuple(after[0]) if after else None

    def spare(self, orders: Orders) -> list[int]:
        """By spot, the armies that may still move after these orders, which the rules allow."""
        after = self._after(orders)
        assert after
        return [self._movable(spot, *after) for spot in range(len(self.spots))]

    def _one_move_on(self, orders: Orders) -> Iterator[Orders]:
        for source, spare in enumerate(self.spare(orders)):
            for way in self.ways(source).values() if spare else ():
                for armies in range(1, spare + 1) if len(way) == 2 else ():
                    yield Orders(orders.placed, (*orders.marches, March(way, armies)))

    def every(self, placements: Sequence[Placement], most: float) -> dict[Placement, Orders] | None:
        """Each change that can follow one of the `placements`, by its fewest moves.

        It is None if that takes more than `most` tries.
        """
        found = {placed: Orders(placed) for placed in placements}
        queue, seen = [*found.values()], set()
        for orders in queue:
            for further in (
                self._one_move_on(orders) if len(orders.marches) < self.moves_left else ()
            ):
                if (most := most - 1) < 0:
                    return None
                after = self._after(further)
                assert after
                if (key := (tuple(after[0]), tuple(after[1]))) not in seen:
                    seen.add(key)
                    queue.append(further)
                    found.setdefault(key[0], further)
        return found

    def tidied(self, orders: Orders) -> Orders:
        """The same change, with armies placed where they end and not marched there."""
        for number in reversed(range(len(orders.marches))):
            (way, armies), placed = orders.marches[number], list(orders.placed)
            direct = min(armies, placed[way[0]])
            placed[way[0]] -= direct
            placed[way[-1]] += direct
            simpler = Orders(tuple(placed), resized(orders.marches, number, armies - direct))
            if self.change(simpler):
                orders = simpler
        return orders


def resized(marches: tuple[March, ...], number: int, armies: int) -> tuple[March, ...]:
    """The marches with so many armies in one of them, which is left out if it has none."""
    changed = [marches[number]._replace(armies=armies)] if armies else []
    return (*marches[:number], *changed, *marches[number + 1 :])
