"""The fog on the real board. The page holds no guesses, so they are made here for each question."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from warroom.errors import InputError
from warroom.formats.fogged import Unseen
from warroom.game.last_seen import LastSeen
from warroom.game.position import Position
from warroom.screens import Json
from warroom.screens.notation import read_number

_UNKNOWN = "?"


def not_entered(fog: Mapping[int, Json], armies: Sequence[int]) -> dict[int, Json]:
    """The fog, less that on land whose armies have been given."""
    return {t: entry for t, entry in fog.items() if not armies[read_number(t, len(armies))]}


def with_stand_ins(armies: Sequence[int], fog: Mapping[int, Json]) -> tuple[int, ...]:
    """A position needs an army on each territory that takes part."""
    return tuple(1 if t in fog else count for t, count in enumerate(armies))


def _sighting(entry: Json) -> LastSeen | None:
    if (seen := entry.get("last_seen")) is None:
        return None
    if not isinstance(seen, dict) or seen.keys() != set(LastSeen._fields):
        raise InputError("The board's fog is damaged. Take it away, and put it back.")
    return LastSeen(**seen)


def in_fog(board: Position, fog: Mapping[int, Json], out: Sequence[int]) -> Position:
    """The board with guesses under its `fog`. The players who are `out` get none of that land."""
    if not fog:
        return board
    names, unseen = board.map.territories, Unseen(board.rules)
    for t, entry in fog.items():
        owner = "" if entry.get("owner_shows") else _UNKNOWN
        unseen.note(t, names[read_number(t, len(names))], owner, _UNKNOWN)
    last_seen = tuple(_sighting(fog[t]) if t in fog else None for t in range(len(names)))
    return replace(unseen.put_on(board, out), last_seen=last_seen)


def fog_fields(position: Position) -> dict[str, Any]:
    """What another position of the same land needs to have the same fog."""
    fields = "hidden_armies", "hidden_owners", "last_seen", "viewer"
    return {field: getattr(position, field) for field in fields}


def expect_viewer(position: Position, player: int) -> None:
    """Advice for anyone else would take the guesses at their land for facts."""
    if not position.hidden_armies:
        return
    if position._sides.is_enemy(
        position._viewer, read_number(player, len(position.players), "seat")
    ):
        raise InputError(
            f"This board is as {position.labels[position._viewer]} sees it, so fog hides the land "
            f"of {position.labels[player]}. Ask for the player whose land all shows.",
            argument="player",
        )
