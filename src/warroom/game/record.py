"""The saved game: JSON Lines, with a header and then a line for each move. See docs/games.md."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple, get_args

from warroom import files
from warroom.errors import IllegalMoveError, InputError, LimitError
from warroom.game.history import Event, History
from warroom.game.memory import as_values
from warroom.game.move_data import event_data
from warroom.game.positions import stored
from warroom.game.positions.bare import BarePosition
from warroom.game.seeds import MOST_LONG_SEED
from warroom.maps.map import Map
from warroom.maps.stored import as_short_data
from warroom.reading import quote, read_count
from warroom.rules.document import read_stored_rules, stored_rules
from warroom.rules.values import Rules

FORMAT = "warroom-game"
VERSION = 3
MOST_BYTES = 500_000_000

Dice = Literal["seed", "real"]
Line = tuple[int, dict[str, Any]]
"""A line's number and contents."""


class Header(NamedTuple):
    players: tuple[str, ...]
    rules: Rules
    map: Map
    seed: int
    deal: Any
    """Each territory's owner and armies before the first move."""
    notes: dict[str, Any]
    """Whatever the program that saved the game wants kept with it."""
    dice: Dice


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


def header_line(header: Header, start: BarePosition | None) -> str:
    return _line(
        {
            "format": FORMAT,
            "version": VERSION,
            "players": header.players,
            "seed": str(header.seed),  # as text: many JSON readers round numbers past 2^53
            "dice": header.dice,
            "rules": stored_rules(header.rules),
            "map": as_short_data(header.map),
            "deal": header.deal,
            "notes": header.notes,
            "position": start and stored.as_data(start),
        }
    )


def last_line(history: History) -> str:
    data = event_data(history.event)
    if history.remembered:
        data["memory"] = as_values(history.remembered)
    return _line(data)


def memory_in(line: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(memory := line.get("memory", {}), dict):
        raise InputError(f"Its memory must be an object, not {quote(memory)}.")
    return memory


def read_dice(dice: Any) -> Dice:
    if dice not in get_args(Dice):
        raise InputError(f"The dice are 'seed' or 'real', not {quote(dice)}.", argument="dice")
    known: Dice = dice
    return known


def read_header(data: dict[str, Any]) -> tuple[Header, stored.Fields | None]:
    """The header, and the position that the game starts from, if any."""
    if data.get("format") != FORMAT:
        raise InputError(f'This is not a saved game: the first line lacks "format": "{FORMAT}".')
    files.check_version(data.get("version"), VERSION)
    for key, kind in (("players", list), ("rules", dict), ("map", dict), ("deal", list)):
        if not isinstance(data.get(key), kind):
            raise InputError(f"The header lacks its {key}.")
    rules, map = read_stored_rules(data["rules"]), Map.from_dict(data["map"])
    seed, notes = read_count(data.get("seed"), "The seed", MOST_LONG_SEED), data.get("notes")
    if not isinstance(start := data.get("position", ""), dict | None):
        raise InputError("The header lacks its position.")
    notes = notes if isinstance(notes, dict) else {}
    dice = read_dice(data.get("dice"))
    header = Header(tuple(data["players"]), rules, map, seed, data["deal"], notes, dice)
    return header, None if start is None else stored.fields_in(start, map, rules)


def read_lines(text: str) -> Iterator[Line]:
    """The lines of a record of any version, as the present version would have them."""
    lines = _parsed_lines(text)
    number, header = next(lines, (1, {}))
    version = header.get("version")
    if version in (1, 2):
        header["dice"] = "seed"
    if version == 1:
        header["position"] = None
    yield number, header
    yield from _with_trades_first(lines) if version == 1 else lines


def _with_trades_first(lines: Iterator[Line]) -> Iterator[Line]:
    """Version 1 let a player trade after placing some armies. Trading first comes to the same."""
    placings: list[Line] = []
    for number, data in lines:
        move = data.get("move")
        same_player = placings and placings[0][1].get("player") == data.get("player")
        if not same_player or move not in ("place", "trade"):
            yield from placings
            placings.clear()
        if move == "place":
            placings.append((number, data))
        else:
            yield number, data
    yield from placings


def _parsed_lines(text: str) -> Iterator[Line]:
    """A last line that a crash cut short is left out."""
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


def check_line(data: dict[str, Any], made: Event) -> None:
    """Refuse a line that does not tell what came of its move when that was made again."""
    written = event_data(made)
    for key in ("player", "rolls", "seen", "drew"):
        if data.get(key) != written.get(key):
            raise InputError(
                f'Its "{key}" is {quote(data.get(key))}, where the seed and the moves '
                f"before it give {quote(written.get(key))}."
            )


def is_record(text: str) -> bool:
    return f'"{FORMAT}"' in text.lstrip().partition("\n")[0] and text.lstrip().startswith("{")
