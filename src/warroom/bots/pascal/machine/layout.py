"""The cells that lie at the same address for every script. Its own cells come after them.

The host's simplest functions are tables here. So `TArmies(T)` costs as much as an item of an
array, and `COwner(6)` or `PMe` no more than a variable.
"""

from warroom.bots.pascal.machine.opcodes import MEMORIES, MEMORY_COUNT, SPAN

ZERO = 0
"""It always holds 0, so it is also the length of an empty array, whose address is 0."""
DISCARD, TRANSFER = 2, 3
"""For a result that nobody wants, and for one that must outlast a `RESTORE`."""
ANSWERS = 4
"""The three arguments of the procedure that the host calls."""
CALL_STAMP, TURN_STAMP = 7, 8
"""An answer that is remembered under a stamp is forgotten when the stamp changes."""
STAMP_STEP = 2**24
"""A stamp is added to a question's key, which is always less than this."""

_BY_ARGUMENTS = (
    ("PMe", "SConquest", "SPlayersCount", "SAlivePlayersCount", "SCardsBasedOnCombo"),
    (
        *("TOwner", "TArmies", "TIsMine", "TIsFront", "TFrontsCount", "TContinent", "TIsEntry"),
        *("TBordersCount", "PActive", "PAlive", "PArmiesCount", "PTerritoriesCount", "COwner"),
        *("CBonus", "CTerritoriesCount", "CEntriesCount", "CBordersCount"),
    ),
    ("TBorder", "TIsBordering", "CTerritory", "CEntry", "CBorder"),
)


def _tables(start: int) -> tuple[dict[str, int], int]:
    tables = {}
    for arguments, names in enumerate(_BY_ARGUMENTS):
        for name in names:
            tables[name] = start
            start += SPAN**arguments
    return tables, start


TABLES, FIRST_FREE = _tables(MEMORIES + 4 * MEMORY_COUNT)
