"""Writing the host's answers into the tables of `layout`."""

from typing import Any

from warroom.bots.pascal.host import Host
from warroom.bots.pascal.machine import layout, opcodes

_SPAN, _SEATS, _CONTINENTS = opcodes.SPAN, 10, 6
_AT = layout.TABLES
_OWNER, _ARMIES, _IS_MINE = _AT["TOwner"], _AT["TArmies"], _AT["TIsMine"]
_IS_FRONT, _FRONTS, _HOLDER = _AT["TIsFront"], _AT["TFrontsCount"], _AT["COwner"]
_ACTIVE, _ALIVE = _AT["PActive"], _AT["PAlive"]
_ARMIES_OF, _LANDS_OF = _AT["PArmiesCount"], _AT["PTerritoriesCount"]
_ME, _FIXED_VALUES = _AT["PMe"], _AT["SCardsBasedOnCombo"]
_CONQUEST, _PLAYERS, _LIVING = _AT["SConquest"], _AT["SPlayersCount"], _AT["SAlivePlayersCount"]


def write_map(host: Host, cells: Any) -> None:
    """What stays the same all game, which includes every answer to a number out of range."""
    cells[_ME], cells[_FIXED_VALUES] = host.PMe(), host.SCardsBasedOnCombo()
    for name in (
        *("TOwner", "TArmies", "TFrontsCount", "TContinent", "TIsEntry", "TBordersCount"),
        *("PArmiesCount", "PTerritoriesCount", "COwner", "CBonus", "CTerritoriesCount"),
        *("CEntriesCount", "CBordersCount"),
    ):
        function, table = getattr(host, name), _AT[name]
        for n in range(_SPAN):
            cells[table + n] = function(n)
    border, bordering = _AT["TBorder"], _AT["TIsBordering"]
    member, entry, outside = _AT["CTerritory"], _AT["CEntry"], _AT["CBorder"]
    for n in range(_SPAN * _SPAN):
        cells[border + n] = cells[member + n] = cells[entry + n] = cells[outside + n] = -1
    for t in range(1, _SPAN):
        for n in range(1, host.TBordersCount(t) + 1):
            cells[border + t * _SPAN + n] = host.TBorder(t, n)
            cells[bordering + t * _SPAN + host.TBorder(t, n)] = 1
    for c in range(1, _CONTINENTS + 1):
        for n in range(1, _SPAN):
            cells[member + c * _SPAN + n] = host.CTerritory(c, n)
            cells[entry + c * _SPAN + n] = host.CEntry(c, n)
            cells[outside + c * _SPAN + n] = host.CBorder(c, n)


def write_owners(host: Host, cells: Any) -> None:
    """What changes only when a territory changes hands."""
    for t in range(1, _SPAN):
        fronts, is_mine = host.TFrontsCount(t), host.owner[t] == host.me
        cells[_OWNER + t], cells[_IS_MINE + t] = host.owner[t], is_mine
        cells[_FRONTS + t], cells[_IS_FRONT + t] = fronts, is_mine and fronts > 0
    for c in range(1, _CONTINENTS + 1):
        cells[_HOLDER + c] = host.COwner(c)
    for p in range(1, _SEATS + 1):
        cells[_ACTIVE + p], cells[_LANDS_OF + p] = host.PActive(p), host.lands_of[p]
    cells[_PLAYERS] = host.SPlayersCount()


def write_armies(host: Host, cells: Any) -> None:
    """What any move may change."""
    for t in range(1, _SPAN):
        cells[_ARMIES + t] = host.armies[t]
    living = 0
    for p in range(1, _SEATS + 1):
        is_alive = host.PAlive(p)
        cells[_ALIVE + p], cells[_ARMIES_OF + p] = is_alive, host.armies_of[p]
        living += is_alive
    cells[_LIVING], cells[_CONQUEST] = living, host.SConquest()
