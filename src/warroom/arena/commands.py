"""The command that plays a game again."""

import os
import shlex
from collections.abc import Sequence

from warroom.arena.entrants import Entrant
from warroom.arena.guard import HANG_LIMIT
from warroom.maps.classic import CLASSIC_MAP
from warroom.maps.loading import MapLike
from warroom.maps.map import Map
from warroom.rules.loading import RulesLike
from warroom.rules.values import CLASSIC, Rules

Flags = tuple[str, ...] | None
"""None where rules or a map were made in Python, and so have no name to type."""


def flags_for(rules: RulesLike, map: MapLike, hang_limit: float | None) -> Flags:
    flags: list[str] = []
    if isinstance(rules, Rules):
        if rules != CLASSIC:
            return None
    elif rules is not None:
        for name in [rules] if isinstance(rules, str | os.PathLike) else rules:
            flags += ["--rules", str(name)]
    if isinstance(map, Map):
        if map != CLASSIC_MAP:
            return None
    elif map is not None:
        flags += ["--map", os.fsdecode(map)]
    if hang_limit != HANG_LIMIT:
        flags += ["--hang-limit", f"{hang_limit:g}" if hang_limit else "off"]
    return tuple(flags)


def game_command(seated: Sequence[Entrant], start: Sequence[str], flags: Flags) -> str | None:
    """`start` is the flag that says how the game begins, and its value."""
    if flags is None or not all(entrant.nameable for entrant in seated):
        return None
    words = ["warroom", "game", *(entrant.name for entrant in seated), *start, *flags]
    if os.name == "nt":
        from subprocess import list2cmdline

        return list2cmdline(words)
    return shlex.join(words)
