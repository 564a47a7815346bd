"""The built-in boards as they were stored before they had outlines."""

import zlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from warroom.maps.map import Map

# A board is known by the checksum of its names and the points that it had then. So a copy with
# other bonuses or cards is known too, and a map that is meant to have no shapes is left alone.
_CLASSIC = 1934104739
_CONQUER_CLUB = 708386801


def board_with_outlines(map: "Map") -> "Map | None":
    """The built-in board whose points and shapes a stored map should now have, if any."""
    from warroom.maps import classic  # which needs Map to be defined first

    checksum = zlib.crc32(repr((map.territories, map.points)).encode())
    if checksum == _CONQUER_CLUB:
        return classic.CONQUER_CLUB_MAP
    if checksum != _CLASSIC:
        return None
    is_turborisk = map.borders == classic.TURBORISK_MAP.borders
    return classic.TURBORISK_MAP if is_turborisk else classic.CLASSIC_MAP
