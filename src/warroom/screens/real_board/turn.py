"""The turn under way on a board that came from a game: its phase, its reserves and so on.

The page keeps it unread beside the board. It has the keys of a saved position, less those that the
board, the cards and the missions hold, so that nothing is stated twice.
"""

from dataclasses import replace
from typing import Any

from warroom.errors import InputError
from warroom.formats.changes import under_rules
from warroom.game.position import Position
from warroom.game.positions import stored
from warroom.game.positions.checks import BY_SEAT
from warroom.rules.values import Rules
from warroom.screens import Json
from warroom.screens.notation import read_number
from warroom.screens.real_board.fog import fog_fields

_HELD_ELSEWHERE = (
    *("map", "rules", "players", "territories", "capitals"),
    *("cards", "hands", "missions", "stacks", "viewer"),
)
_SHARED_BY_NEW_SEATS = ("set_values", "sets_traded")


def _own_keys(data: Json) -> Json:
    return {key: value for key, value in data.items() if key not in _HELD_ELSEWHERE}


def turn_data(position: Position) -> Json | None:
    """None if the position is only a board.

    Each of `stacks` is what attacks from a territory carry, with the owner and the modifiers that
    the territory had. It holds until either is edited.
    """
    land = position.owners, position.armies, position.modifiers
    board = Position(position.map, position.rules, position.players, *land)
    if position == replace(board, capitals=position.capitals, **fog_fields(position)):
        return None
    stacks = [
        {"territory": t, "owner": board.owners[t], "modifiers": board.modifiers[t], "carries": own}
        for t, own in enumerate(position.stacks)
        if own != board.stack(t)
    ]
    return _own_keys(stored.as_data(position)) | {"stacks": stacks}


def in_turn(board: Position, turn: Json, played_under: Rules) -> Position:
    """The `board` in the `turn`. Its land, players and rules may have been edited since."""
    if "phase" not in turn:
        raise InputError("The board's turn is damaged. Choose “Use the board alone”.")
    no_land: Json = {"players": [], "territories": []}
    fields = stored.fields_in(_own_keys(turn) | no_land, board.map, played_under)
    fields |= {"players": board.players, "owners": board.owners, "armies": board.armies}
    for key in (*BY_SEAT, "eliminated_by"):
        if isinstance(row := fields.get(key), list) and row:
            usual = row[0] if key in _SHARED_BY_NEW_SEATS else 0 if key in BY_SEAT else None
            fields[key] = row + [usual] * (len(board.players) - len(row))
    arrived = fields.pop("arrived", ())
    position = Position(**fields)
    position = replace(position, **_on_edited_land(position, arrived))
    stacks = _stacks(board, turn.get("stacks", []))
    position = under_rules(position, board.rules)
    return replace(position, modifiers=board.modifiers, stacks=stacks, **fog_fields(board))


def _on_edited_land(position: Position, arrived: Any) -> dict[str, Any]:
    """The changes that drop what the mover did on land that they no longer hold."""
    if not isinstance(arrived, list | tuple) or any(type(count) is not int for count in arrived):
        raise InputError("The turn's arrived must be a list of numbers.")
    land = zip(arrived, position.armies, position.owners, strict=False)
    changes: dict[str, Any] = {
        "arrived": [min(came, armies) * (owner == position.to_move) for came, armies, owner in land]
    }
    changes["taken"] = tuple([t for t in position.taken if position.owners[t] == position.to_move])
    if any(position.owners[t] != position.to_move for t in position.conquest or ()):
        changes |= {"phase": "attack", "conquest": None}
    return changes


def _stacks(board: Position, entries: Any) -> tuple[tuple[str, ...], ...]:
    stacks = [board.stack(t) for t in range(len(board.owners))]
    try:
        for entry in entries:
            t = read_number(entry["territory"], len(stacks))
            if (entry["owner"], tuple(entry["modifiers"])) == (board.owners[t], board.modifiers[t]):
                stacks[t] = tuple(entry["carries"])
    except (KeyError, TypeError):
        raise InputError("The turn's stacks are damaged. Choose “Use the board alone”.") from None
    return tuple(stacks)


def origin(position: Position) -> str:
    """Where the game stood, in a sentence."""
    if position.phase in ("claim", "set-up", "capital", "over"):
        return f"From a game {'that is over' if position.phase == 'over' else 'in its set-up'}."
    if position.to_move is None:
        return f"From a position {'in fog' if position.hidden_armies else 'with cards'}."
    waiting = ""
    if position.conquest:
        source, target = (position.map.territories[t] for t in position.conquest)
        waiting = f", before the move-in from {source} to {target}"
    mover = position.labels[position.to_move]
    turn = "your turn" if mover == "You" else f"the turn of {mover}"
    return f"From a game, with its cards, in {turn}{waiting}."
