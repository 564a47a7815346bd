"""Changes to names, borders and continents."""

import math
from collections.abc import Iterable, Sequence

from warroom.errors import InputError, LimitError
from warroom.maps import validation
from warroom.maps.graph import pieces
from warroom.maps.names import BUILT_IN_NAMES, name_key
from warroom.maps.workshop.sheet import MOST_SIDE, Continent, Land, Sheet
from warroom.maps.workshop.touching import apart
from warroom.reading import quote

WAYS = ("both", "one", "none")
_SHORTLIST = 12
"""So many of the pairs of lands whose middles are closest have their coasts compared."""


def _new_name(typed: str, what: str, others: Iterable[str]) -> str:
    name = validation.name(" ".join(typed.split()), f"a {what}")
    if name_key(name) in map(name_key, others):
        raise InputError(f"Another {what} is named {quote(name)}. Choose a different name.")
    return name


def name_map(sheet: Sheet, typed: str) -> None:
    sheet.name = _new_name(typed, "map", BUILT_IN_NAMES)


def name_land(sheet: Sheet, land: Land, typed: str) -> None:
    others = (other.name for other in sheet.lands if other is not land)
    land.name = _new_name(typed, "territory", others)


def name_continent(sheet: Sheet, continent: Continent, typed: str) -> None:
    """The missions that ask for it follow."""
    others = (other.name for other in sheet.continents if other is not continent)
    old, new = continent.name, _new_name(typed, "continent", others)
    continent.name = new
    sheet.missions = [
        mission._replace(
            text=mission.text.replace(old, new),
            continents=tuple(new if name == old else name for name in mission.continents),
        )
        if old in mission.continents
        else mission
        for mission in sheet.missions
    ]


def paint(sheet: Sheet, lands: Sequence[Land], continent: Continent | None) -> Continent:
    """Move the lands to a continent, or with None to a new one."""
    if not lands:
        raise InputError("Tap a territory, or drag across several.")
    continent = continent or sheet.add_continent()
    for land in lands:
        land.continent = continent
    sheet.drop_empty_continents()
    return continent


def set_border(source: Land, target: Land, ways: str) -> None:
    """`ways` is one of `WAYS`. With `one`, only the source can attack."""
    if source is target:
        raise InputError("A border needs two different territories.")
    source.borders.discard(target)
    target.borders.discard(source)
    if ways != "none":
        source.borders.add(target)
    if ways == "both":
        target.borders.add(source)


def parts_of(sheet: Sheet) -> list[list[Land]]:
    """The parts of the map that no border joins, largest first."""
    (parts,) = pieces(sheet.numbered_borders(), [range(len(sheet.lands))])
    return [[sheet.lands[place] for place in part] for part in parts]


def connect_all(sheet: Sheet) -> list[tuple[Land, Land]]:
    """Add short sea routes until the map is in one piece, and return them."""
    routes = []
    parts = parts_of(sheet)
    while len(parts) > 1:
        island = parts.pop()
        pairs = [(own, other, part) for own in island for part in parts for other in part]
        pairs.sort(key=lambda pair: math.dist(pair[0].point, pair[1].point))
        own, other, part = min(
            pairs[:_SHORTLIST], key=lambda pair: apart(pair[0].outline, pair[1].outline)
        )
        set_border(own, other, "both")
        part += island
        routes.append((own, other))
    return routes


def add_sea(sheet: Sheet) -> None:
    """Make room to draw on every side."""
    left, top, width, height = sheet.bounds
    margin = max(width, height) // 6
    if max(width, height) + 2 * margin > MOST_SIDE:
        raise LimitError(f"The sheet would be past its limit of {MOST_SIDE:,} units across.")
    sheet.bounds = left - margin, top - margin, width + 2 * margin, height + 2 * margin
