"""A room's files.

`room.json` has the people, the clock and the chat, and is replaced whole. `board.json` has the
rules and the map, and never changes. `game-N.jsonl` is an ordinary saved game. A game's file is
written before `room.json` names it, so a crash between the two leaves the room as it was.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from warroom import files
from warroom.errors import InputError
from warroom.game.game import Game
from warroom.game.seal import checked_seal
from warroom.maps.map import Map
from warroom.maps.stored import as_short_data
from warroom.match import limits
from warroom.match.room import Room
from warroom.match.starting import replay
from warroom.reading import read_text
from warroom.rules.document import read_stored_rules, stored_rules
from warroom.rules.values import Rules
from warroom.web.refusal import RefusedError

FORMAT = "warroom-room"
VERSION = 1
_ROOM = TypeAdapter(Room)
_MOST_BYTES = 3 * limits.MOST_RECORD_BYTES


@contextmanager
def writing() -> Iterator[None]:
    """Guests are told the cause, but not where the server keeps its files."""
    try:
        yield
    except (OSError, InputError) as error:
        cause = error if isinstance(error, OSError) else error.__context__
        if not isinstance(cause, OSError):
            raise
        raise RefusedError(507, f"The server cannot save this room: {cause.strerror}.") from None


@contextmanager
def _reading(path: Path) -> Iterator[Path]:
    """The cause could quote a secret, so it is left out."""
    try:
        yield path
    except (ValueError, TypeError, LookupError, RecursionError):
        message = f"This room's file {path.name} is damaged, or from a newer Warroom."
        raise RefusedError(410, f"{message} The server's owner can restore or delete it.") from None


def as_data(room: Room) -> Any:
    return _ROOM.dump_python(room, mode="json")


def from_data(data: Any) -> Room:
    return _ROOM.validate_python(data)


class RoomFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def _write(self, name: str, data: dict[str, Any]) -> None:
        text = json.dumps({"format": FORMAT, "version": VERSION} | data)
        files.write_whole(str(self.path / name), text, "room", lambda _: True)

    def _read(self, path: Path) -> Any:
        data = json.loads(read_text(path, "room", _MOST_BYTES))
        files.check_version(data["version"], VERSION)
        return data

    def create(self, rules: Rules, map: Map) -> None:
        self.path.mkdir(0o700)
        self._write("board.json", {"rules": stored_rules(rules), "map": as_short_data(map)})

    def board(self) -> tuple[Rules, Map]:
        with _reading(self.path / "board.json") as path:
            data = self._read(path)
            return read_stored_rules(data["rules"]), Map.from_dict(data["map"])

    def save_room(self, data: Any) -> None:
        self._write("room.json", {"room": data})

    def room(self) -> Room:
        with _reading(self.path / "room.json") as path:
            return from_data(self._read(path)["room"])

    def game_path(self, number: int) -> Path:
        return self.path / f"game-{number}.jsonl"

    def game(self, room: Room) -> Game:
        with _reading(self.game_path(room.game)) as path:
            game = replay(read_text(path, "saved game", _MOST_BYTES))
            if checked_seal(game) != room.seal or len(game.notes["bots"]) != len(room.seats):
                raise InputError("It is another room's game.")
            return game

    def flush_game(self, number: int) -> None:
        """A game adds each move to its file. This makes those lines outlast a power cut."""
        with open(self.game_path(number), "ab") as file:
            os.fsync(file.fileno())

    def updated(self) -> float:
        return self.path.stat().st_mtime
