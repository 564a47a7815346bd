"""The form in which a map keeps its shapes.

They have many thousands of corners, which play never looks at. As text they cost next to nothing
to compare, pickle and save, and they are unpacked only to be drawn.
"""

import json
import os
from collections.abc import Sequence
from functools import cache, lru_cache

from warroom.errors import InputError
from warroom.maps import shapes
from warroom.maps.shapes import Shape
from warroom.maps.validation import shown
from warroom.show.words import listed

Packed = str | tuple[str, ...]
"""The name of a built-in board for its outlines, or else each territory's path, or `()`."""

WORLDS = os.path.join(os.path.dirname(__file__), "worlds.json")
"""The built-in boards' outlines, which scripts/world_map.py makes."""
_WORLD_NAMES = ("classic", "turborisk", "conquer-club")
_WORLD_SIZE = 42


class _Unpacked(tuple[Shape, ...]):
    """Shapes that know whose they are, for when `dataclasses.replace` hands them to a new map."""

    packed: Packed = ()
    names: Sequence[str] = ()


@cache
def _worlds() -> dict[str, tuple[str, ...]]:
    with open(WORLDS, "rb") as file:
        return {name: tuple(paths) for name, paths in json.load(file).items()}


def paths(packed: Packed) -> tuple[str, ...]:
    return _worlds()[packed] if isinstance(packed, str) else packed


def _shortest(given: tuple[str, ...]) -> Packed:
    """Equal shapes must be packed alike, as maps are compared by this form."""
    if len(given) == _WORLD_SIZE and any(given):
        return next((name for name, world in _worlds().items() if world == given), given)
    return given if any(given) else ()


def _carried_over(old: _Unpacked, names: Sequence[str]) -> Packed:
    """Shapes follow their territories' names. A renamed territory keeps the one in its place."""
    if names == old.names:
        return old.packed
    by_name = dict(zip(old.names, paths(old.packed), strict=True))
    if len(names) == len(old.names):
        kept = set(names)
        for name, before in zip(names, old.names, strict=True):
            if before not in kept:
                by_name.setdefault(name, by_name[before])
    return _shortest(tuple(by_name.get(name, "") for name in names))


def pack(given: object, names: Sequence[str]) -> Packed:
    """The shapes that a caller gave for these territories, checked."""
    if isinstance(given, _Unpacked) and given.packed:
        return _carried_over(given, names)
    return _shortest(tuple(map(shapes.as_path, shapes.checked(given, names))))


@lru_cache(maxsize=4)
def pack_paths(given: tuple[str, ...], names: tuple[str, ...]) -> Packed:
    """The same from a file's paths. It is cached, as a page sends its map with every request."""
    if isinstance(packed := _shortest(given), str):
        return packed
    return _shortest(tuple(map(shapes.as_path, shapes.from_paths(given, names))))


def world(name: object, names: Sequence[str]) -> str:
    """The built-in outlines that a file asks for."""
    if not isinstance(name, str) or name not in _WORLD_NAMES:
        raise InputError(
            f"The map's shapes must name a built-in board, {listed(_WORLD_NAMES, 'or')}, not "
            f"{shown(name)}. For outlines of your own, give each territory a 'shape'."
        )
    if len(names) != _WORLD_SIZE:
        raise InputError(
            f"The shapes of {shown(name)} are for {_WORLD_SIZE} territories, and the map has "
            f"{len(names):,}."
        )
    return name


@lru_cache(maxsize=4)
def unpack(packed: Packed, names: tuple[str, ...]) -> tuple[Shape, ...]:
    if not packed:
        return ()
    unpacked = _Unpacked(map(shapes.from_path, paths(packed)))
    unpacked.packed, unpacked.names = packed, names
    return unpacked
