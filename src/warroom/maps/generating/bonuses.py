"""A first guess at what a continent should pay."""

from collections.abc import Collection

from warroom.maps.graph import Borders


def usual_bonus(members: Collection[int], borders: Borders) -> int:
    """More for a continent that is large, has many doors, or has many territories facing them.

    The last counts most, as it best predicts the fair bonuses that `balance` finds. The result is
    within one army of each bonus of the classic board.
    """
    inside = set(members)
    doors = sum(not inside.issuperset(borders[territory]) for territory in inside)
    facing = {other for territory in inside for other in borders[territory]} - inside
    return max(1, (2 * len(inside) + 3 * doors + 7 * len(facing) + 2) // 12)
