"""A first guess at what a continent should pay."""

from collections.abc import Collection

from warroom.maps.graph import Borders


def usual_bonus(members: Collection[int], borders: Borders) -> int:
    """More for a continent that is large, or has many doors to guard.

    This gives the bonuses of the classic board, but for one army in Europe and in Africa.
    """
    inside = set(members)
    doors = sum(not inside.issuperset(borders[territory]) for territory in inside)
    return max(1, (4 * len(inside) + 7 * doors + 3) // 12)
