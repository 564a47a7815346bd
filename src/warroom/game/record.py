"""The saved game: JSON Lines, with a header and then a line for each move. See docs/games.md."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import MISSING, fields, replace
from typing import Any, NamedTuple

from warroom.errors import InputError
from warroom.game import moves
from warroom.game.engine.battle import Rolled
from warroom.maps.map import Card, Map
from warroom.odds.sampling import MOST_SEED
from warroom.reading import FilePath, decode, quote, read_count, suggest
from warroom.rules.document import apply, as_document, check_top
from warroom.rules.values import CLASSIC, Rules

FORMAT = "warroom-game"
VERSION = 1
MOST_BYTES = 500_000_000

_MOVES: dict[str, Any] = {
    "claim": moves.Claim,
    "trade": moves.Trade,
    "place": moves.Place,
    "attack": moves.Attack,
    "defend": moves.Defend,
    "occupy": moves.Occupy,
    "fortify": moves.Fortify,
    "end-turn": moves.EndTurn,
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


class Event(NamedTuple):
    """A move that was made, and what chance made of it."""

    player: int
    move: moves.Move
    rolls: Sequence[Rolled]
    seen: tuple[int, ...]
    """The roll that the defender has now to answer, if any."""
    drew: Card | None
    turn: int
    took: str | None
    eliminated: int | None


def _line(data: dict[str, Any]) -> str:
    return json.dumps(data, separators=(",", ":")) + "\n"


def header_line(header: Header) -> str:
    return _line(
        {
            "format": FORMAT,
            "version": VERSION,
            "players": header.players,
            "seed": str(header.seed),  # as text: many JSON readers round numbers past 2^53
            "rules": {"name": header.rules.name} | as_document(header.rules),
            "map": header.map.to_dict(),
            "deal": header.deal,
            "notes": header.notes,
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
    if type(data.get("version")) is not int:
        raise InputError(f"The version must be a whole number, not {quote(data.get('version'))}.")
    if data["version"] != VERSION:
        raise InputError(
            f"It is version {quote(data.get('version'))}, and this Warroom reads version "
            f"{VERSION}. Upgrade Warroom."
        )
    for key, kind in (("players", list), ("rules", dict), ("map", dict), ("deal", list)):
        if not isinstance(data.get(key), kind):
            raise InputError(f"The header lacks its {key}.")
    document = dict(data["rules"])
    name = str(document.pop("name", "saved"))
    notes = data.get("notes")
    return Header(
        tuple(data["players"]),
        replace(apply(CLASSIC, check_top(document)), name=name),
        Map.from_dict(data["map"]),
        read_count(data.get("seed"), "The seed", MOST_SEED),
        data["deal"],
        notes if isinstance(notes, dict) else {},
    )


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
            what = "This is not a saved game: it" if number == 1 else "It"
            raise InputError(f"line {number}: {what} is not a JSON object on one line.")
        yield number, data


def is_record(text: str) -> bool:
    return FORMAT in text.lstrip().partition("\n")[0] and text.lstrip().startswith("{")


def write(path: FilePath, text: str) -> None:
    """Put a whole record in place at once, over nothing but another record."""
    try:
        if os.path.isfile(path) and os.path.getsize(path):
            with open(path, "rb") as old:
                if not is_record(decode(old.read(1_000_000))):
                    raise InputError(
                        f"{os.fspath(path)!r} exists and is not a saved game. Pick another name."
                    )
        elif os.path.exists(path) and not os.path.isfile(path):
            raise InputError(f"{os.fspath(path)!r} is not a file. Pick another name.")
        draft = f"{os.fspath(path)}.{os.getpid()}.part"
        with open(draft, "w", encoding="ascii", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    except OSError as error:
        raise _cannot_save(path, error) from None


def append(path: FilePath, text: str) -> None:
    try:
        with open(path, "a", encoding="ascii", newline="\n") as file:
            file.write(text)
    except OSError as error:
        raise _cannot_save(path, error) from None


def _cannot_save(path: FilePath, error: OSError) -> InputError:
    return InputError(f"Cannot save the game to {os.fspath(path)!r}: {error.strerror}.")
