"""A map's JSON form, in saved games and in files. docs/maps.md describes the format."""

import json
import re
from collections.abc import Mapping
from typing import Any

from warroom import files
from warroom.errors import InputError, LimitError
from warroom.maps import missions, shapes, validation
from warroom.reading import blaming, quote
from warroom.show.words import listed

FORMAT = "warroom-map"
VERSION = 1


def is_map(text: str) -> bool:
    return text.lstrip().startswith("{") and bool(re.search(rf'"format"\s*:\s*"{FORMAT}"', text))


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
            "Shorten its names."
        )
    return text


def from_text(text: str) -> Any:
    """The data in a file that starts as a JSON object does."""
    text = text.lstrip("\ufeff")
    for kind in ("game", "position"):
        if f'"format":"warroom-{kind}"' in text[:100].replace(" ", ""):
            raise InputError(f"This is a saved {kind}, not a map. Map.save writes a map's file.")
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


def _values(data: object, what: str, *keys: str) -> list[Any]:
    if not isinstance(data, Mapping):
        raise InputError(
            f"{what} must be an object with {listed(keys)}, not {validation.shown(data)}."
        )
    for key in keys:
        if key not in data:
            raise InputError(f"{what} has no {quote(key)}. It needs {listed(keys)}.")
    return [data[key] for key in keys]


def _table(data: object, one: str, many: str, most: int, *keys: str) -> list[list[Any]]:
    rows = validation.items(data, f"The map's {many}", most)
    return [_values(row, f"The map's {one} {n}", *keys) for n, row in enumerate(rows, 1)]


def _place(name: object, places: Mapping[str, int], owner: str, role: str) -> int:
    if isinstance(name, str) and name in places:
        return places[name]
    raise InputError(
        f"{quote(owner)} has the {role} {validation.shown(name)}, which is not on the map."
    )


def fields(data: Any) -> tuple[Any, ...]:
    """The arguments of `Map`, with names turned into numbers. `Map` checks the rest."""
    (version,) = _values(data, "The map", "version")
    with blaming("The map"):
        files.check_version(version, VERSION)
    parts = ("name", "continents", "territories", "cards")
    name, regions, lands, deck = _values(data, "The map", *parts)
    most = validation.MOST_TERRITORIES
    regions = _table(regions, "continent", "continents", most, "name", "bonus")
    keys = ("name", "continent", "x", "y", "borders")
    lands = _table(lands, "territory", "territories", most, *keys)
    deck = _table(deck, "card", "cards", validation.MOST_CARDS, "kind", "territory")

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
    goals = [*map(missions.from_data, own)]
    outlines = shapes.from_paths([land.get("shape") for land in data["territories"]], names)
    return name, names, continents, borders, points, deck, goals, outlines
