"""The games in the user's data folder.

`games/ID.jsonl` is the only truth about a game. `index/` holds its lock, and a summary for the
list that can be made again. A game in memory counts only while its file is as it was left, so
several servers can share a folder.
"""

import json
import os
import re
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from warroom.arena.isolation.limit import HANG_LIMIT
from warroom.errors import InputError, LimitError, TooMuchWorkError
from warroom.game.game import Game, replayed
from warroom.pace import allowing
from warroom.reading import FilePath, read_text
from warroom.web.play import limits
from warroom.web.play.limits import RefusedError
from warroom.web.play.locking import locked
from warroom.web.play.shelf import Shelf
from warroom.web.play.table import Table

_ID = re.compile(r"[0-9a-f]{12}")
_SUMMARY = {"id", "players", "map", "turn", "over", "winner"}

Stamp = list[int]


def data_folder() -> Path:
    named = os.environ.get("WARROOM_DATA")
    return Path(named) if named else user_data_path("warroom", appauthor=False)


def replay(text: str, *, bounded: bool) -> Game:
    """The game in a record, which if `bounded` is refused as soon as it passes a limit."""
    begun, deadline = False, time.thread_time() + limits.MOST_SECONDS

    def watch(game: Game) -> None:
        nonlocal begun
        if not begun:
            limits.check_map(game.map)
        begun = True
        if bounded:
            limits.check_size(game)
            if time.thread_time() > deadline:
                raise limits.past(limits.MOST_SECONDS, "seconds to replay")

    try:
        with allowing(limits.MOST_WORK if bounded else float("inf"), limits.TOO_MUCH_WORK):
            return replayed(text, watch)
    except TooMuchWorkError as error:
        raise LimitError(str(error)) from None
    except InputError as error:
        if not begun or "the page's limit" in str(error):
            raise
        # The engine's own message would name the dice or the card that the seed gives.
        line = str(error).partition(":")[0]
        raise InputError(
            f"The record is damaged at {line}. `warroom replay FILE` says how."
        ) from None


def _stamp(path: Path) -> Stamp:
    found = path.stat()
    return [found.st_mtime_ns, found.st_size, found.st_ino]


class Store:
    """Nothing is written until the first game is. `maps` are those on offer, by name."""

    def __init__(
        self,
        folder: FilePath | None = None,
        shelf: Shelf | None = None,
        hang_limit: float = HANG_LIMIT,
    ) -> None:
        self.folder = Path(folder or data_folder()).expanduser().resolve()
        self.shelf = shelf or Shelf()
        self.maps = self.shelf.maps
        self._hang_limit = hang_limit
        self._kept: dict[str, tuple[Stamp, Table]] = {}
        self._keeping = threading.Lock()

    def _path(self, id: str) -> Path:
        return self.folder / "games" / f"{id}.jsonl"

    def _index(self, name: str) -> Path:
        return self.folder / "index" / name

    @contextmanager
    def _locked(self, name: str) -> Iterator[None]:
        try:
            self._index("").mkdir(0o700, parents=True, exist_ok=True)
            with locked(self._index(f"{name}.lock")):
                yield
        except OSError as error:
            raise InputError(
                f"Cannot keep games in {str(self.folder)!r}: {error.strerror}. "
                "Name another folder with `warroom play --data DIR`."
            ) from None

    def prepare(self) -> None:
        """Make the folder, or say why it will not do."""
        with self._locked("games"):
            self._path("").parent.mkdir(0o700, exist_ok=True)

    @contextmanager
    def _holding(self, id: str) -> Iterator[Path]:
        path = self._path(id)
        if _ID.fullmatch(id) and os.path.isfile(path):
            with self._locked(id):
                if path.is_file():
                    yield path
                    return
        raise RefusedError(404, "There is no such game here. It may have been deleted.")

    @contextmanager
    def table(self, id: str) -> Iterator[Table]:
        """The game, locked against other requests and other servers."""
        with self._holding(id) as path:
            with self._keeping:
                stamp, table = self._kept.pop(id, (None, None))
            if table is None or stamp != _stamp(path):
                stamp, table = None, self._load(id, path)
            version = table.version
            try:
                yield table
            except (InputError, RefusedError):
                if table.version == version:  # otherwise the file may lack a move: it decides
                    self._keep(table, stamp)
                raise
            self._keep(table, stamp)

    def _load(self, id: str, path: Path) -> Table:
        # Play stops only once a limit is passed, and the game must still open after that.
        text = read_text(path, "saved game", 3 * limits.MOST_RECORD_BYTES)
        game = replay(text, bounded=False)
        if text.endswith("\n"):
            game._path = str(path)
        else:  # a crash cut the last line short
            game.save(path)
        return Table(id, path, game, self.shelf, self._hang_limit)

    def _keep(self, table: Table, before: Stamp | None) -> None:
        stamp = _stamp(table.path)
        if stamp != before:
            self._note(table.id, stamp, _summary(table))
        with self._keeping:
            self._kept[table.id] = stamp, table
            while len(self._kept) > limits.MOST_IN_MEMORY:
                del self._kept[next(iter(self._kept))]

    def add(self, game: Game) -> str:
        """Save a new game, and return its id."""
        self.prepare()
        with self._locked("games"):
            if len(self._ids()) >= limits.MOST_GAMES and len(self.games()) >= limits.MOST_GAMES:
                raise LimitError(
                    f"There are {limits.MOST_GAMES} saved games, which is the limit. "
                    "Delete one that you no longer need."
                )
            id = secrets.token_hex(6)
            with self._locked(id):
                game.save(self._path(id))
                self._keep(Table(id, self._path(id), game, self.shelf, self._hang_limit), None)
        return id

    def download(self, id: str) -> bytes:
        """The record as it stands, even a damaged one."""
        with self._holding(id) as path:
            return path.read_bytes()

    def delete(self, id: str) -> None:
        with self._holding(id) as path:
            path.unlink()
            with self._keeping:
                self._kept.pop(id, None)
        for name in (f"{id}.json", f"{id}.lock"):
            with suppress(OSError):
                self._index(name).unlink()

    def _ids(self) -> list[str]:
        paths = self._path("").parent.glob("*.jsonl")
        return [path.stem for path in paths if _ID.fullmatch(path.stem)]

    def games(self) -> list[dict[str, Any]]:
        """A summary of each game that opens, newest first."""
        found = []
        for id in self._ids():
            with suppress(OSError, RefusedError):  # deleted meanwhile
                stamp = _stamp(self._path(id))
                if summary := self._summary(id, stamp):
                    found.append(summary | {"updated": stamp[0] / 1e9})
        return sorted(found, key=lambda summary: -summary["updated"])

    def _summary(self, id: str, stamp: Stamp) -> dict[str, Any]:
        """Empty for a damaged file, which is left as it is."""
        with suppress(OSError, ValueError, TypeError):
            noted, summary = json.loads(self._index(f"{id}.json").read_bytes())
            if noted == stamp and isinstance(summary, dict) and set(summary) in (_SUMMARY, set()):
                return summary
        try:
            with self.table(id) as table:
                summary = _summary(table)
        except InputError:
            summary = {}
        self._note(id, stamp, summary)
        return dict(summary)

    def _note(self, id: str, stamp: Stamp, summary: dict[str, Any]) -> None:
        with suppress(OSError):
            self._index(f"{id}.json").write_text(json.dumps([stamp, summary]), "ascii")


def _summary(table: Table) -> dict[str, Any]:
    game = table.game
    return {
        "id": table.id,
        "players": game.players,
        "map": game.map.name,
        "turn": game.turns,
        "over": game.over,
        "winner": game.winner,
    }
