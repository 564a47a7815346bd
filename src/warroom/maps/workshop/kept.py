"""A sheet as JSON, which the page keeps and sends back with each change."""

from collections.abc import Mapping
from typing import Any, TypeVar

from warroom import files
from warroom.errors import InputError, LimitError
from warroom.maps import missions, validation
from warroom.maps.stored import UNFINISHED, table_of, values_of
from warroom.maps.workshop import plane
from warroom.maps.workshop.sheet import (
    MOST_CORNERS,
    MOST_SIDE,
    MOST_TERRITORIES,
    Continent,
    Land,
    Sheet,
)
from warroom.reading import blaming, quote

VERSION = 1
_MOST_ID = 10**9
_MOST_PATH_CHARACTERS = 20 * MOST_CORNERS

_T = TypeVar("_T")


def as_data(sheet: Sheet) -> dict[str, Any]:
    deck = [(kind, land.id if land else None) for kind, land in sheet.cards or ()]
    return {
        "format": UNFINISHED,
        "version": VERSION,
        "name": sheet.name,
        "bounds": sheet.bounds,
        "continents": [vars(continent) for continent in sheet.continents],
        "lands": [
            {
                "id": land.id,
                "name": land.name,
                "continent": land.continent.id,
                "point": plane.on_map(land.point),
                "shape": land.outline.path,
                "borders": sorted(target.id for target in land.borders),
            }
            for land in sheet.lands
        ],
        "cards": deck or None,
        "missions": [*map(missions.as_data, sheet.missions)],
    }


def _new_id(value: object, known: Mapping[int, object]) -> int:
    if (id := validation.whole(value, "An id", _MOST_ID)) in known:
        raise InputError(f"The id {id} is used twice.")
    return id


def _with_id(value: object, known: Mapping[int, _T]) -> _T:
    if type(value) is not int or value not in known:
        raise InputError(f"Nothing has the id {validation.shown(value)}.")
    return known[value]


def read_bonus(value: object) -> int:
    most = validation.MOST_BONUS
    return validation.whole(value, "A bonus", most, LimitError, -most)


def read_bounds(value: object) -> tuple[int, int, int, int]:
    left, top, width, height = validation.row_of(value, "The sheet", "x", "y", "width", "height")
    far = validation.MOST_COORDINATE - MOST_SIDE
    return (
        validation.whole(left, "The sheet's x", far, least=-far),
        validation.whole(top, "The sheet's y", far, least=-far),
        validation.whole(width, "The sheet's width", MOST_SIDE, LimitError, least=1),
        validation.whole(height, "The sheet's height", MOST_SIDE, LimitError, least=1),
    )


def _continents(data: object) -> dict[int, Continent]:
    found: dict[int, Continent] = {}
    rows = table_of(data, "continent", "continents", MOST_TERRITORIES, "id", "name", "bonus")
    for given, name, bonus in rows:
        id, name = _new_id(given, found), validation.name(name, "a continent")
        found[id] = Continent(id, name, None if bonus is None else read_bonus(bonus))
    validation.distinct([continent.name for continent in found.values()], "continents")
    return found


def _lands(data: object, continents: Mapping[int, Continent]) -> dict[int, Land]:
    keys = "id", "name", "continent", "point", "shape", "borders"
    rows = table_of(data, "territory", "territories", MOST_TERRITORIES, *keys)
    found: dict[int, Land] = {}
    characters = 0
    for given, name, home, point, path, _ in rows:
        id, name = _new_id(given, found), validation.name(name, "a territory")
        if not isinstance(path, str) or not path.strip():
            raise InputError(f"{quote(name)} has no shape.")
        if (characters := characters + len(path)) > _MOST_PATH_CHARACTERS:
            raise LimitError(f"The outlines are past the limit of {MOST_CORNERS:,} corners.")
        spot = plane.on_grid(*validation.point(point, name))
        found[id] = Land(id, name, _with_id(home, continents), plane.outline_of(path), spot)
    validation.distinct([land.name for land in found.values()], "territories")
    for land, (*_, borders) in zip(found.values(), rows, strict=True):
        targets = validation.items(borders, "A territory's borders", MOST_TERRITORIES)
        land.borders = {_with_id(target, found) for target in targets} - {land}
    return found


def _cards(data: object, lands: Mapping[int, Land]) -> list[tuple[str, Land | None]]:
    rows = validation.items(data, "The map's cards", validation.MOST_CARDS)
    pairs = (validation.row_of(row, "A card", "a kind", "a territory or none") for row in rows)
    deck = [(kind, None if id is None else _with_id(id, lands)) for kind, id in pairs]
    names = [land.name for land in lands.values()]
    validation.cards([(kind, land and land.name) for kind, land in deck], names)
    return deck


def _mission(data: object) -> missions.Mission:
    """It may name a continent that is gone, since the maker may yet bring that back."""
    mission = missions.from_data(data)
    asked = validation.items(mission.continents, "A mission's continents", MOST_TERRITORIES)
    return missions.checked(mission, [validation.name(name, "a continent") for name in asked])


def from_data(data: object) -> Sheet:
    (version,) = values_of(data, "The map", "version")
    with blaming("The map"):
        files.check_version(version, VERSION)
    keys = "name", "bounds", "continents", "lands", "cards", "missions"
    name, bounds, regions, territories, deck, own = values_of(data, "The map", *keys)
    continents = _continents(regions)
    lands = _lands(territories, continents)
    sheet = Sheet(
        validation.name(name, "the map"),
        read_bounds(bounds),
        list(lands.values()),
        list(continents.values()),
        None if deck is None else _cards(deck, lands),
        [*map(_mission, validation.items(own, "The map's missions", missions.MOST_MISSIONS))],
    )
    sheet.drop_empty_continents()
    sheet.expect_few_corners()
    return sheet
