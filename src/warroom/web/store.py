"""The games in a folder.

`games/ID.jsonl` is the only truth about a game. `index/` holds its lock, and a summary for the
list that can be made again. A game in memory counts only while its file is as it was left, so
another server or tab may change it.
"""

import json
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from weakref import WeakSet

from warroom.errors import InputError, LimitError
from warroom.game.game import Game
from warroom.game.positions.players import labels_of
from warroom.match import limits
from warroom.match.match import Match, are_colours, is_fogged
from warroom.match.offer import Offer
from warroom.match.starting import replay
from warroom.reading import read_text
from warroom.screens import Json
from warroom.web.kept import KeptMatches
from warroom.web.refusal import RefusedError

ID_DIGITS = 12
_ID = re.compile(rf"[0-9a-f]{{{ID_DIGITS}}}")
_SUMMARY_KEYS = (
    {"id", "players", "map", "rules", "followed", "fogged", "colours"}
    | {"turn", "over", "winner", "winners"},
    {"id", "damage"},
)

Stamp = list[int]
"""A file's time, size and inode, which tell whether it has changed."""


def _stamp(path: Path) -> Stamp:
    found = path.stat()
    return [found.st_mtime_ns, found.st_size, found.st_ino]


def _text(path: Path) -> str:
    # Play stops only once a limit is passed, and the game must still open after that.
    return read_text(path, "saved game", 3 * limits.MOST_RECORD_BYTES)


def _summary_of(id: str, game: Game) -> Json:
    summary: Json = {"id": id, "players": labels_of(game.players), "map": game.map.name}
    summary |= {
        "rules": game.rules.name,
        "followed": game.dice == "real",
        "fogged": is_fogged(game),
    }
    colours = game.notes.get("colours")
    summary["colours"] = colours if are_colours(colours, len(game.players)) else None
    summary |= {"turn": game.turns, "over": game.over, "winner": game.winner}
    return summary | {"winners": game.outcome.winners if game.outcome else ()}


class Store:
    """Nothing is written until the first game is. `offer` has the bots, maps and rules."""

    most_in_memory = 20_000_000
    """The bytes for games that are kept between requests. This much suits a phone's browser."""

    def __init__(self, folder: Path, offer: Offer | None = None) -> None:
        self.folder = folder
        self.offer = offer or Offer()
        self._kept: KeptMatches[Stamp] = KeptMatches(self.most_in_memory)
        self._recording: WeakSet[Match] = WeakSet()

    def _path(self, id: str) -> Path:
        return self.folder / "games" / f"{id}.jsonl"

    def _index(self, name: str) -> Path:
        return self.folder / "index" / name

    def _locked(self, name: str) -> AbstractContextManager[None]:
        """A store that several threads or processes use must lock."""
        return nullcontext()

    def prepare(self) -> None:
        """Make the folder, or say why it will not do."""
        with self._locked("games"):
            self._path("").parent.mkdir(0o700, parents=True, exist_ok=True)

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
    def match(self, id: str) -> Iterator[Match]:
        """The match, locked against other requests and other servers."""
        with self._holding(id) as path:
            stamp, match = self._kept.take(id)
            if match is None or stamp != _stamp(path):
                stamp, match = None, Match(id, replay(_text(path)), self.offer)
            changes = match.changes
            try:
                yield match
            except (InputError, RefusedError):
                if match.changes == changes:  # otherwise a write may have failed: read it again
                    self._keep(match, stamp)
                raise
            self._keep(match, stamp)

    def begin_change(self, match: Match) -> None:
        """Have the match's moves written from now on. Until then, looking needs no disk space."""
        limits.check_size(match.game)
        limits.check_bytes(self._path(match.id).stat().st_size)
        if match not in self._recording:
            self.save(match)

    def save(self, match: Match) -> None:
        match.game.save(self._path(match.id))
        self._recording.add(match)

    def _keep(self, match: Match, before: Stamp | None) -> None:
        stamp = _stamp(self._path(match.id))
        if stamp != before:
            self._write_summary(stamp, _summary_of(match.id, match.game))
        has_own_bots = not self.offer.own_bots.keys().isdisjoint(match.bots)
        self._kept.keep(match.id, stamp, match, stamp[1], has_own_bots)

    def add(self, game: Game, id: str | None = None) -> str:
        """Save a new game, and return its id. A game that has this `id` already stays as it is."""
        self.prepare()
        with self._locked("games"):
            if id is not None and id in self._ids():
                return id
            if len(self._ids()) >= limits.MOST_GAMES and len(self.games()) >= limits.MOST_GAMES:
                raise LimitError(
                    f"There are {limits.MOST_GAMES} saved games, which is the limit. "
                    "Delete one that you no longer need."
                )
            match = Match(id or secrets.token_hex(ID_DIGITS // 2), game, self.offer)
            with self._locked(match.id):
                self.save(match)
                self._keep(match, None)
        return match.id

    def download(self, id: str) -> bytes:
        """The record as it stands, even a damaged one."""
        with self._holding(id) as path:
            return path.read_bytes()

    def delete(self, id: str) -> None:
        with self._holding(id) as path:
            path.unlink()
            self._kept.take(id)
        for name in (f"{id}.json", f"{id}.lock"):
            with suppress(OSError):
                self._index(name).unlink()

    def _ids(self) -> list[str]:
        paths = self._path("").parent.glob("*.jsonl")
        return [path.stem for path in paths if _ID.fullmatch(path.stem)]

    def games(self) -> list[Json]:
        """A summary of each game that opens, newest first. It needs no lock and no disk space."""
        return [summary for summary in self._summaries() if "damage" not in summary]

    def damaged(self) -> list[Json]:
        """Each file that does not open, with the `damage` in words. The files are left alone."""
        return [summary for summary in self._summaries() if "damage" in summary]

    def _summaries(self) -> list[Json]:
        found = []
        for id in self._ids():
            with suppress(OSError):  # the file has just been deleted
                stamp = _stamp(self._path(id))
                found.append(self._summary(id, stamp) | {"updated": stamp[0] / 1e9})
        return sorted(found, key=lambda summary: -summary["updated"])

    def _summary(self, id: str, stamp: Stamp) -> Json:
        with suppress(OSError, ValueError, TypeError):
            noted, summary = json.loads(self._index(f"{id}.json").read_bytes())
            if noted == stamp and set(summary) in _SUMMARY_KEYS:
                return dict(summary)
        try:
            text = _text(self._path(id))
        except InputError as error:  # this is not noted, since the next read may succeed
            return {"id": id, "damage": str(error)}
        try:
            return self._write_summary(stamp, _summary_of(id, replay(text)))
        except InputError as error:
            return self._write_summary(stamp, {"id": id, "damage": str(error)})

    def _write_summary(self, stamp: Stamp, summary: Json) -> Json:
        with suppress(OSError):
            self._index(f"{summary['id']}.json").write_text(json.dumps([stamp, summary]), "ascii")
        return summary
