"""Moves and events as JSON values, which is how a saved game writes them."""

from collections.abc import Mapping
from dataclasses import MISSING, fields
from typing import Any

from warroom.errors import InputError
from warroom.game import moves
from warroom.game.history import Event
from warroom.maps.map import Card
from warroom.maps.missions import Mission
from warroom.reading import quote, suggest

_EVENT_KEYS = ("move", "player", "rolls", "lost", "killed", "seen", "drew", "memory")
_MOVES: dict[str, Any] = {
    "claim": moves.Claim,
    "capital": moves.Capital,
    "trade": moves.Trade,
    "place": moves.Place,
    "attack": moves.Attack,
    "defend": moves.Defend,
    "occupy": moves.Occupy,
    "fortify": moves.Fortify,
    "end-turn": moves.EndTurn,
    "pass": moves.Pass,
    "forfeit": moves.Forfeit,
    "correct": moves.Correct,
}
_NAMES = {kind: name for name, kind in _MOVES.items()}
_FIELDS = {kind: fields(kind) for kind in _NAMES}


def event_data(event: Event) -> dict[str, Any]:
    move = event.move
    data: dict[str, Any] = {"player": event.player, "move": _NAMES[type(move)]}
    for field in _FIELDS[type(move)]:
        if getattr(move, field.name) != field.default:
            data[field.name] = getattr(move, field.name)
    if isinstance(move, moves.Trade):
        data["cards"] = [card._asdict() for card in move.cards]
    if isinstance(move, moves.Correct):
        data |= {key: _as_objects(data[key]) for key in ("cards", "missions") if key in data}
    if event.rolls:
        data["rolls"] = [[roll.attacker_loses, roll.defender_loses] for roll in event.rolls]
    if event.losses:
        data["lost"], data["killed"] = event.losses
    if event.seen:
        data["seen"] = list(event.seen)
    if event.drew:
        data["drew"] = event.drew._asdict()
    return data


def _as_objects(value: Any) -> Any:
    """Nested tuples as lists, with each card and mission among them as an object."""
    if isinstance(value, Card | Mission):
        return value._asdict()
    return [*map(_as_objects, value)] if isinstance(value, tuple) else value


def read_move(data: Mapping[str, Any], strictly: bool = False) -> moves.Move:
    """Its values are checked when it is played. Read `strictly`, it may have no stray keys."""
    name = data.get("move")
    if not isinstance(name, str) or name not in _MOVES:
        raise InputError(f"Unknown move {quote(name)}. {suggest(str(name), _MOVES)}")
    known = [*(field.name for field in _FIELDS[_MOVES[name]]), *_EVENT_KEYS]
    for key in data if strictly else ():
        if key not in known:
            raise InputError(f"The move {name} has no key {quote(key)}. {suggest(str(key), known)}")
    values = {}
    for field in _FIELDS[_MOVES[name]]:
        if field.name in data:
            values[field.name] = data[field.name]
        elif field.default is MISSING:
            raise InputError(f"The move {name} lacks its {field.name}.")
    if isinstance(values.get("cards"), list):
        values["cards"] = [
            Card(card.get("kind", ""), card.get("territory")) if isinstance(card, dict) else card
            for card in values["cards"]
        ]
    move: moves.Move = _MOVES[name](**values)
    return move
