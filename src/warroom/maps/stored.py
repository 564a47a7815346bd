"""A map's JSON form, in saved games and in files. docs/maps.md describes the format."""

import json
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from warroom import files
from warroom.errors import InputError, LimitError
from warroom.maps import missions, packing, validation
from warroom.reading import blaming, quote
from warroom.show.words import listed

if TYPE_CHECKING:
    from warroom.maps.map import Map

FORMAT = "warroom-map"
UNFINISHED = "warroom-unfinished-map"
"""The format of a map that the workshop saved before it could be played."""
VERSION = 1


def is_map(text: str) -> bool:
    return text.lstrip().startswith("{") and bool(re.search(rf'"format"\s*:\s*"{FORMAT}"', text))


def as_data(map: "Map", shapes: packing.Packed) -> dict[str, Any]:
    """The map as JSON values, with these shapes."""
    clear, names = map.in_clear_weather, map.territories
    homes = {number: home.name for home in clear.continents for number in home.territories}
    lands = [
        {
            "name": names[number],
            "continent": homes[number],
            "x": int(x) if x.is_integer() else x,
            "y": int(y) if y.is_integer() else y,
            "borders": [names[target] for target in clear.borders[number]],
        }
        for number, (x, y) in enumerate(map.points)
    ]
    data: dict[str, Any] = {
        "version": VERSION,
        "name": map.name,
        "continents": [{"name": home.name, "bonus": home.bonus} for home in clear.continents],
        "territories": lands,
        "cards": [card._asdict() for card in clear.cards],
    }
    if isinstance(shapes, str):
        data["shapes"] = shapes
    else:
        for number, path in enumerate(shapes):
            if path:
                lands[number]["shape"] = path
    if map.missions:
        data["missions"] = [missions.as_data(mission) for mission in map.missions]
    if clear is not map:
        data["blizzards"] = [names[t] for t in map.blizzards]
        data["portals"] = [[names[t] for t in group] for group in map.portals]
    return data


def as_short_data(map: "Map") -> dict[str, Any]:
    """As a saved game or a position holds it, where built-in outlines are only named."""
    return as_data(map, map._packed)


def as_bots_data(map: "Map") -> dict[str, Any]:
    """A bot draws nothing, so it is spared the paths."""
    return as_data(map, map._packed if isinstance(map._packed, str) else ())


def as_text(data: Mapping[str, Any]) -> str:
    """The text of a file, with a line for each continent, territory, card and mission."""

    def written(value: object) -> str:
        if not isinstance(value, list) or not value:
            return json.dumps(value)
        return "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n ]"

    keys = (f' "{key}": {written(value)}' for key, value in {"format": FORMAT, **data}.items())
    text = "{\n" + ",\n".join(keys) + "\n}\n"
    if len(text) > validation.MOST_BYTES:
        raise LimitError(
            f"The map's file would be past the limit of {validation.MOST_BYTES:,} bytes. "
            "Shorten its names, or simplify its shapes."
        )
    return text


def from_text(text: str) -> Any:
    """The data in a file that starts as a JSON object does."""
    text = text.lstrip("\ufeff")
    for kind in ("game", "position"):
        if f'"format":"warroom-{kind}"' in text[:100].replace(" ", ""):
            raise InputError(f"This is a saved {kind}, not a map. Map.save writes a map's file.")
    if UNFINISHED in text[:50]:
        raise InputError("This map is unfinished. Open it in the workshop, mend it, and save it.")
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"The JSON is broken on line {error.lineno}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise InputError("The JSON is nested too deeply, or has a number too long.") from None
    if not _is_ours(data):
        raise InputError(
            "This JSON is not a map in Warroom's form, which Map.save writes. For another "
            "program's map, read it in Python, give its continents and borders to "
            "warroom.Map.build, and save that."
        )
    return data


def _is_ours(data: object) -> bool:
    """`Map.to_dict` has all the keys of a file but its format."""
    keys = {"version", "name", "continents", "territories", "cards"}
    return isinstance(data, dict) and (data.get("format") == FORMAT or keys <= data.keys())


def values_of(data: object, what: str, *keys: str) -> list[Any]:
    if not isinstance(data, Mapping):
        raise InputError(
            f"{what} must be an object with {listed(keys)}, not {validation.shown(data)}."
        )
    for key in keys:
        if key not in data:
            raise InputError(f"{what} has no {quote(key)}. It needs {listed(keys)}.")
    return [data[key] for key in keys]


def table_of(data: object, one: str, many: str, most: int, *keys: str) -> list[list[Any]]:
    rows = validation.items(data, f"The map's {many}", most)
    return [values_of(row, f"The map's {one} {n}", *keys) for n, row in enumerate(rows, 1)]


def _place(name: object, places: Mapping[str, int], owner: str, role: str) -> int:
    if isinstance(name, str) and name in places:
        return places[name]
    raise InputError(
        f"{quote(owner)} has the {role} {validation.shown(name)}, which is not on the map."
    )


def fields(data: Any) -> tuple[Any, ...]:
    """The arguments of `Map`, with names turned into numbers. `Map` checks the rest."""
    (version,) = values_of(data, "The map", "version")
    with blaming("The map"):
        files.check_version(version, VERSION)
    parts = ("name", "continents", "territories", "cards")
    name, regions, lands, deck = values_of(data, "The map", *parts)
    most = validation.MOST_TERRITORIES
    regions = table_of(regions, "continent", "continents", most, "name", "bonus")
    keys = ("name", "continent", "x", "y", "borders")
    lands = table_of(lands, "territory", "territories", most, *keys)
    deck = table_of(deck, "card", "cards", validation.MOST_CARDS, "kind", "territory")

    names = validation.territories([row[0] for row in lands])
    places = {title: place for place, title in enumerate(names)}
    titles = validation.distinct(
        [validation.name(row[0], "a continent") for row in regions], "continents"
    )
    homes = {title: place for place, title in enumerate(titles)}
    members: list[list[int]] = [[] for _ in regions]
    borders = []
    count = 0
    for place, (title, home, _, _, neighbours) in enumerate(lands):
        members[_place(home, homes, title, "continent")].append(place)
        targets = validation.items(
            neighbours, f"The borders of {quote(title)}", validation.MOST_BORDERS
        )
        count += len(targets)
        if count > validation.MOST_BORDERS:
            raise LimitError(
                f"The map's borders are past the limit of {validation.MOST_BORDERS:,}."
            )
        borders.append([_place(target, places, title, "neighbour") for target in targets])
    continents = [(*row, within) for row, within in zip(regions, members, strict=True)]
    own = validation.items(data.get("missions", ()), "The map's missions", missions.MOST_MISSIONS)
    points = [row[2:4] for row in lands]
    return name, names, continents, borders, points, deck, [*map(missions.from_data, own)]


def packed_shapes(data: Any, names: tuple[str, ...]) -> packing.Packed:
    """The shapes in data that `fields` has passed. A territory's own comes before a board's."""
    world = () if data.get("shapes") is None else packing.world(data["shapes"], names)
    own = [land.get("shape") for land in data["territories"]]
    for name, path in zip(names, own, strict=True):
        if not isinstance(path, str | None):
            raise InputError(
                f"The shape of {quote(name)} must be an SVG path such as 'M0 0L40 0L40 30Z', "
                f"not {validation.shown(path)}."
            )
    if not any(own):
        return world
    usual = packing.paths(world) or [""] * len(own)
    return packing.pack_paths(tuple(a or b for a, b in zip(own, usual, strict=True)), names)
