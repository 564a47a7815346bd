"""The saved game: JSON Lines, with a header and then a line for each move. See docs/games.md."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import MISSING, fields
from typing import Any, NamedTuple

from warroom import files
from warroom.errors import IllegalMoveError, InputError, LimitError
from warroom.game import moves
from warroom.game.history import Event as Event
from warroom.game.position import Position
from warroom.game.positions import stored
from warroom.maps.map import Card, Map
from warroom.odds.sampling import MOST_SEED
from warroom.reading import quote, read_count, suggest
from warroom.rules.document import read_stored_rules, stored_rules
from warroom.rules.values import Rules

FORMAT = "warroom-game"
VERSION = 2
"""Version 2 adds the position that a game starts from. Other games are still written as 1."""
MOST_BYTES = 500_000_000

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
}
_NAMES = {kind: name for name, kind in _MOVES.items()}
_FIELDS = {kind: fields(kind) for kind in _NAMES}


class Header(NamedTuple):
    players: tuple[str, ...]
    rules: Rules
    map: Map
    seed: int
    deal: Any
    """Each territory's owner and armies before the first move."""
    notes: dict[str, Any]
    """Whatever the program that saved the game wants kept with it."""
    start: Position | None


class DamagedRecordError(InputError):
    """The move on `line` cannot be replayed. The message may tell of hidden dice or cards."""

    line = 0


@contextmanager
def reading_line(number: int) -> Iterator[None]:
    try:
        yield
    except LimitError as error:
        raise LimitError(f"line {number}: {error}") from None
    except InputError as error:
        kind = _IllegalLineError if isinstance(error, IllegalMoveError) else DamagedRecordError
        damaged = kind(f"line {number}: {error}")
        damaged.line = number
        raise damaged from None


class _IllegalLineError(DamagedRecordError, IllegalMoveError):
    pass


def _line(data: dict[str, Any]) -> str:
    return json.dumps(data, separators=(",", ":")) + "\n"


def header_line(header: Header) -> str:
    return _line(
        {
            "format": FORMAT,
            "version": 1 if header.start is None else VERSION,
            "players": header.players,
            "seed": str(header.seed),  # as text: many JSON readers round numbers past 2^53
            "rules": stored_rules(header.rules),
            "map": header.map.to_dict(),
            "deal": header.deal,
            "notes": header.notes,
            **({} if header.start is None else {"position": stored.as_data(header.start)}),
        }
    )


def event_data(event: Event) -> dict[str, Any]:
    move = event.move
    data: dict[str, Any] = {"player": event.player, "move": _NAMES[type(move)]}
    for field in _FIELDS[type(move)]:
        if getattr(move, field.name) != field.default:
            data[field.name] = getattr(move, field.name)
    if isinstance(move, moves.Trade):
        data["cards"] = [card._asdict() for card in move.cards]
    if event.rolls:
        data["rolls"] = [[roll.attacker_loses, roll.defender_loses] for roll in event.rolls]
    if event.seen:
        data["seen"] = list(event.seen)
    if event.drew:
        data["drew"] = event.drew._asdict()
    return data


def event_line(event: Event) -> str:
    return _line(event_data(event))


def read_move(data: dict[str, Any]) -> moves.Move:
    """The move on a line. Its values are checked when it is played."""
    name = data.get("move")
    if not isinstance(name, str) or name not in _MOVES:
        raise InputError(f"Unknown move {quote(name)}. {suggest(str(name), _MOVES)}")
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


def read_header(data: dict[str, Any]) -> Header:
    if data.get("format") != FORMAT:
        raise InputError(f'This is not a saved game: the first line lacks "format": "{FORMAT}".')
    files.check_version(data.get("version"), VERSION)
    for key, kind in (("players", list), ("rules", dict), ("map", dict), ("deal", list)):
        if not isinstance(data.get(key), kind):
            raise InputError(f"The header lacks its {key}.")
    rules, map = read_stored_rules(data["rules"]), Map.from_dict(data["map"])
    seed, notes = read_count(data.get("seed"), "The seed", MOST_SEED), data.get("notes")
    start = None
    if data["version"] > 1:
        if not isinstance(data.get("position"), dict):
            raise InputError("The header lacks its position.")
        start = stored.from_data(data["position"], map, rules)
    notes = notes if isinstance(notes, dict) else {}
    return Header(tuple(data["players"]), rules, map, seed, data["deal"], notes, start)


def read_lines(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number and contents. A last line that a crash cut short is left out."""
    lines = text.rstrip("\0").split("\n")
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            data = json.loads(line)
        except (ValueError, RecursionError):
            if 1 < number == len(lines):
                return
            data = None
        if not isinstance(data, dict):
            if number == 1 and '"warroom-position"' in text:
                raise InputError("This is a saved position, not a saved game: it has no moves.")
            if number == 1:
                raise InputError("line 1: This is not a saved game: it is not a JSON object.")
            with reading_line(number):
                raise InputError("It is not a JSON object on one line.")
        yield number, data


def is_record(text: str) -> bool:
    return f'"{FORMAT}"' in text.lstrip().partition("\n")[0] and text.lstrip().startswith("{")
