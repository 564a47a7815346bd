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
    """The shortest way through the owner's own land, to the nearest goal."""
    ways: dict[Territory, list[Territory]] = {source: []}
    reached = [source]
    for here in reached:
        if here in goals:
            return ways[here]
        for other in here.friends:
            if other not in ways:
                ways[other] = [*ways[here], other]
                reached.append(other)
    return None
