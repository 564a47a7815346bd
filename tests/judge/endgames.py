"""Positions whose best turn is plain, whatever the network's weights."""

import warroom
from warroom.odds.build import COMPILED

EFFORT = 0.3 if COMPILED else 0
LAND = warroom.load_map("classic").territories
AUSTRALIA = ("Indonesia", "New Guinea", "Western Australia", "Eastern Australia")


def whole_board(rest, armies, given):
    """The `rest` share out, in blocks, the territories that are not `given`."""
    others = [name for name in LAND if name not in given]
    return {t: (rest[n * len(rest) // len(others)], armies) for n, t in enumerate(others)} | given


def last_stand():
    """Ann wins at once by taking Siam, and otherwise faces the sets that Bob holds."""
    board = whole_board(["Ann"], 1, {"China": ("Ann", 25), "Siam": ("Bob", 2)})
    return warroom.load_position(board, to_move="Ann", cards={"Bob": 5}, next_set=90)


def stand_off(guard, stack=30):
    """Ann holds Australia behind a stack on Siam, which faces so many on India and on China."""
    own = dict.fromkeys(AUSTRALIA, ("Ann", 1)) | {"Siam": ("Ann", stack)}
    given = own | {"India": ("Bob", guard), "China": ("Cy", guard)}
    return warroom.load_position(whole_board(["Bob", "Cy"], 1, given), to_move="Ann")
