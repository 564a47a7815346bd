"""From a name, a file or a text to a map. The readers load only when one is needed."""

import os

from warroom.errors import InputError
from warroom.maps.classic import BUILT_IN_MAPS, CLASSIC_MAP
from warroom.maps.map import Map
from warroom.maps.validation import shown
from warroom.reading import FilePath, blaming, quote, tidy

MapLike = Map | FilePath | None
_CHOICES = "classic, turborisk, conquer-club or the path of a map file"


@blaming(argument="map")
def locate(map: object) -> Map | str:
    """The map meant, if it is at hand, or else the path of its file."""
    if isinstance(map, Map):
        return map
    if map is None or (isinstance(map, str) and tidy(map) == "classic"):
        return CLASSIC_MAP
    if not isinstance(map, str | os.PathLike):
        raise InputError(f"The map must be {_CHOICES}, not {shown(map)}.")
    path = os.fsdecode(map)
    if "\0" in path:
        raise InputError(f"The path {quote(path)} has a null character. Remove it.")
    for candidate in (path, f"{path}.map"):
        if os.path.isfile(os.path.expanduser(candidate)):
            return candidate
    if (
        isinstance(map, str) and tidy(map) in BUILT_IN_MAPS
    ):  # a user's file of that name comes first
        return BUILT_IN_MAPS[tidy(map)]
    for ending in (".json", ".luxb", ".zip"):
        if os.path.isfile(os.path.expanduser(path + ending)):
            return path + ending
    if os.path.isdir(os.path.expanduser(path)):
        raise InputError(f"{path!r} is a folder. Give the map file in it, or a zip.")
    if not os.path.exists(path) and not any(mark in path for mark in "./\\"):
        raise InputError(f"Unknown map {quote(path)}. Give {_CHOICES}.")
    return path


def load_map(map: MapLike = None) -> Map:
    """The map in a file, or the classic board for `None` or `"classic"`.

    The file is one of Domination, Conquest or Lux, or one that `Map.save` wrote. Its cards
    and the picture with its outlines lie beside it, or all are in one zip.
    `"turborisk"` is TurboRisk's board, which differs from the classic one in three borders.
    `"conquer-club"` is that site's classic board, which has the names of cities.
    A `Map` is returned as it is. A broken file raises `InputError` with the line and the cause.
    What is merely odd, such as a one-way border or a missing picture, is no error:
    `check_map` lists it.
    """
    found = locate(map)
    if isinstance(found, Map):
        return found
    from warroom.maps.files import read_file

    with blaming(argument="map"):
        return read_file(found)[0]


def parse_map(text: str | bytes, name: str) -> Map:
    """Like `load_map`, but never opens a file: for a map that comes from a web page.

    `text` may be the file's bytes, and `name` is its name. A Domination map comes without its own
    cards and missions, and no map has the outlines of its picture.
    """
    from warroom.maps.files import read_upload

    if not isinstance(text, str | bytes) or not isinstance(name, str):
        raise InputError("A map file's contents and its name must both be text.")
    return read_upload(text, name)
