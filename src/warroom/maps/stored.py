"""Reading a map's JSON form, as saved games hold it. docs/maps.md describes the format."""

from collections.abc import Mapping
from typing import Any

from warroom.errors import InputError, LimitError
from warroom.maps import missions, sound
from warroom.reading import quote
from warroom.show.words import listed

VERSION = 1


def _values(data: object, what: str, *keys: str) -> list[Any]:
    if not isinstance(data, Mapping):
        raise InputError(f"{what} must be an object with {listed(keys)}, not {sound.shown(data)}.")
    for key in keys:
        if key not in data:
            raise InputError(f"{what} has no {quote(key)}. It needs {listed(keys)}.")
    return [data[key] for key in keys]


def _table(data: object, one: str, many: str, most: int, *keys: str) -> list[list[Any]]:
    rows = sound.items(data, f"The map's {many}", most)
    return [_values(row, f"The map's {one} {n}", *keys) for n, row in enumerate(rows, 1)]


def _place(name: object, places: Mapping[str, int], owner: str, role: str) -> int:
    if isinstance(name, str) and name in places:
        return places[name]
    raise InputError(f"{quote(owner)} has the {role} {sound.shown(name)}, which is not on the map.")


def fields(data: Any) -> tuple[Any, ...]:
    """The arguments of `Map`, with names turned into numbers. `Map` checks the rest."""
    (version,) = _values(data, "The map", "version")
    if type(version) is not int or version != VERSION:
        raise InputError(
            f"The map is stored in version {sound.shown(version)}, and this Warroom reads "
            f"version {VERSION}. Upgrade Warroom."
        )
    parts = ("name", "continents", "territories", "cards")
    name, regions, lands, deck = _values(data, "The map", *parts)
    most = sound.MOST_TERRITORIES
    regions = _table(regions, "continent", "continents", most, "name", "bonus")
    keys = ("name", "continent", "x", "y", "borders")
    lands = _table(lands, "territory", "territories", most, *keys)
    deck = _table(deck, "card", "cards", sound.MOST_CARDS, "kind", "territory")

    names = sound.territories([row[0] for row in lands])
    places = {title: place for place, title in enumerate(names)}
    titles = sound.distinct([sound.name(row[0], "a continent") for row in regions], "continents")
    homes = {title: place for place, title in enumerate(titles)}
    members: list[list[int]] = [[] for _ in regions]
    borders = []
    count = 0
    for place, (title, home, _, _, neighbours) in enumerate(lands):
        members[_place(home, homes, title, "continent")].append(place)
        targets = sound.items(neighbours, f"The borders of {quote(title)}", sound.MOST_BORDERS)
        count += len(targets)
        if count > sound.MOST_BORDERS:
            raise LimitError(f"The map's borders are past the limit of {sound.MOST_BORDERS:,}.")
        borders.append([_place(target, places, title, "neighbour") for target in targets])
    continents = [(*row, within) for row, within in zip(regions, members, strict=True)]
    own = sound.items(data.get("missions", ()), "The map's missions", missions.MOST_MISSIONS)
    points = [row[2:4] for row in lands]
    return name, names, continents, borders, points, deck, [*map(missions.from_data, own)]
