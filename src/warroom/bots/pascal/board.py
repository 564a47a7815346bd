"""The board by TurboRisk's numbers, which scripts hard-code, and how a map fits them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from warroom.errors import InputError
from warroom.maps.classic import CLASSIC_MAP
from warroom.maps.map import Map
from warroom.reading import quote

# By number, from 1: the classic name, and the neighbours in the order that scripts are given them.
_TERRITORIES = (
    ("Alaska", (2, 4, 37)),
    ("Northwest Territory", (1, 3, 4, 5)),
    ("Greenland", (2, 5, 6, 20)),
    ("Alberta", (1, 2, 5, 7)),
    ("Ontario", (2, 3, 4, 6, 7, 8)),
    ("Quebec", (3, 5, 8)),
    ("Western United States", (4, 5, 8, 9)),
    ("Eastern United States", (5, 6, 7, 9)),
    ("Central America", (7, 8, 10)),
    ("Venezuela", (9, 11, 12)),
    ("Peru", (10, 12, 13)),
    ("Brazil", (10, 11, 13, 14)),
    ("Argentina", (11, 12)),
    ("North Africa", (25, 26, 12, 15, 16, 17)),
    ("Egypt", (14, 16, 26, 27)),
    ("East Africa", (14, 15, 17, 18, 19, 27)),
    ("Congo", (14, 16, 18)),
    ("South Africa", (16, 17, 19)),
    ("Madagascar", (16, 18)),
    ("Iceland", (3, 21, 24)),
    ("Scandinavia", (20, 22, 23, 24)),
    ("Ukraine", (21, 23, 26, 27, 28, 29)),
    ("Northern Europe", (21, 22, 24, 25, 26)),
    ("Great Britain", (20, 21, 23, 25)),
    ("Western Europe", (23, 24, 26, 14)),
    ("Southern Europe", (22, 23, 25, 27, 14, 15)),
    ("Middle East", (22, 26, 15, 16, 29, 30)),
    ("Ural", (22, 29, 33, 34)),
    ("Afghanistan", (22, 28, 27, 30, 32)),
    ("India", (27, 29, 31, 32)),
    ("Siam", (30, 32, 39)),
    ("China", (29, 30, 31, 33)),
    ("Mongolia", (28, 32, 34, 36, 37, 38)),
    ("Siberia", (28, 33, 35, 36)),
    ("Yakutsk", (34, 36, 37)),
    ("Irkutsk", (33, 34, 35, 37)),
    ("Kamchatka", (1, 33, 35, 36, 38)),
    ("Japan", (33, 37)),
    ("Indonesia", (31, 40, 42)),
    ("Western Australia", (39, 41, 42)),
    ("Eastern Australia", (40, 42)),
    ("New Guinea", (39, 40, 41)),
)
_RENAMED = {
    "Western United States": "Western US",
    "Eastern United States": "Eastern US",
    "Ural": "Yamal-Nemets",
    "Afghanistan": "Kazakhstan",
    "Siberia": "Taymyr",
    "Yakutsk": "Yakut",
    "Irkutsk": "Buryat",
    "Kamchatka": "Koryak",
}
NAMES = ("?", *(_RENAMED.get(name, name) for name, _ in _TERRITORIES))
"""As `TName` gives them. Here, and in every list by number, place 0 is unused."""


class NumberedContinent(NamedTuple):
    bonus: int
    territories: Sequence[int]
    entries: tuple[int, ...]
    """Its territories that border another continent."""
    borders: tuple[int, ...]
    """The territories outside that border it."""


CONTINENTS = (
    NumberedContinent(0, range(0), (), ()),
    NumberedContinent(5, range(1, 10), (1, 3, 9), (20, 10, 37)),
    NumberedContinent(2, range(10, 14), (10, 12), (9, 14)),
    NumberedContinent(5, range(20, 27), (20, 22, 25, 26), (3, 15, 14, 27, 28, 29)),
    NumberedContinent(3, range(14, 20), (14, 15, 16), (12, 25, 26, 27)),
    NumberedContinent(7, range(27, 39), (27, 28, 29, 31, 37), (1, 15, 16, 22, 26, 39)),
    NumberedContinent(2, range(39, 43), (39,), (31,)),
)


class Numbering(NamedTuple):
    """A map that scripts can play on. The lists are by TurboRisk's numbers."""

    places: tuple[int, ...]
    """Each territory's place in the map's own list."""
    neighbours: tuple[tuple[int, ...], ...]
    continents: tuple[NumberedContinent, ...] = CONTINENTS


@lru_cache(maxsize=16)
def numbering(map: Map) -> Numbering | None:
    """None for a map that scripts cannot play on."""
    if map.blizzards or map.portals:
        clear = numbering(map.in_clear_weather)
        return clear and _in_weather(clear, map)
    if set(map.territories) != {name for name, _ in _TERRITORIES}:
        return None
    places = (-1, *(map.find(name) for name, _ in _TERRITORIES))
    continents = {(c.bonus, frozenset(places[t] for t in c.territories)) for c in CONTINENTS[1:]}
    if continents != {(c.bonus, frozenset(c.territories)) for c in map.continents}:
        return None
    found, own = _borders(map), [listed for _, listed in _TERRITORIES]
    if found not in ([set(listed) for listed in own], _borders(CLASSIC_MAP)):
        return None
    return Numbering(places, ((), *[_in_order(*pair) for pair in zip(found, own, strict=True)]))


def _in_order(found: set[int], listed: Sequence[int]) -> tuple[int, ...]:
    """A territory that TurboRisk does not list comes after those that it does."""
    return *(t for t in listed if t in found), *sorted(found.difference(listed))


def _in_weather(clear: Numbering, map: Map) -> Numbering:
    """Frozen territories are in no continent, and portals are borders like any other."""
    near = [set(), *_borders(map)]
    continents = []
    for bonus, members, entries, borders in CONTINENTS:
        inside = {t for t in members if clear.places[t] not in map.blizzards}
        doors = _in_order({t for t in inside if near[t] - inside}, entries)
        outside = _in_order({other for t in inside for other in near[t]} - inside, borders)
        continents.append(NumberedContinent(bonus, sorted(inside), doors, outside))
    neighbours = [_in_order(*pair) for pair in zip(near, clear.neighbours, strict=True)]
    return Numbering(clear.places, tuple(neighbours), tuple(continents))


def _borders(map: Map) -> list[set[int]]:
    numbers = {map.find(name): t for t, (name, _) in enumerate(_TERRITORIES, 1)}
    return [{numbers[other] for other in map.borders[place]} for place in numbers]


def expect_map(script: str, map: Map) -> None:
    """Raise `InputError` unless the map is TurboRisk's or the classic one, under any name."""
    if numbering(map) is None:
        raise InputError(
            f"{quote(script)} cannot play on the map {quote(map.name)}: TurboRisk's scripts know "
            "that game's 42 territories and 6 continents by number. Use turborisk or classic.",
            argument="map",
        )
