"""Ways across the board."""

from collections.abc import Collection
from heapq import heappop, heappush

from warroom.game.pieces import Territory
from warroom.game.sides import Sides


def cheapest_path(
    source: Territory, goals: Collection[Territory], sides: Sides
) -> list[Territory] | None:
    """Dijkstra's search through enemy land, where a territory costs its armies and 1."""
    owner = source.owner
    came_from = {source: source}
    queue = [(0, source.number, source)]
    while queue:
        cost, _, here = heappop(queue)
        if here in goals and here is not source:
            path = []
            while here is not source:
                path.append(here)
                here = came_from[here]
            return path[::-1]
        for other in here.neighbours:
            # The cost is in the territory, not the border, so the first way in is the cheapest.
            if other not in came_from and sides.is_enemy(owner, other.owner):
                came_from[other] = here
                heappush(queue, (cost + other.armies + 1, other.number, other))
    return None


def march(source: Territory, goals: Collection[Territory]) -> list[Territory] | None:
    """The shortest way through a side's land to the nearest goal, as far as its owner can move.

    Armies that enter a teammate's territory become theirs, so the way is cut off there.
    """
    ways: dict[Territory, list[Territory]] = {source: []}
    reached, owner = [source], source.owner
    for here in reached:
        way = ways[here]
        if here in goals:
            return way
        for other in here.friends:
            if other not in ways:
                ways[other] = way if way and way[-1].owner != owner else [*way, other]
                reached.append(other)
    return None
