"""The routes of the screen that looks back on a game. They send no card and no seed."""

import json
import threading
from typing import NamedTuple

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from warroom.errors import InputError
from warroom.game.record import Event
from warroom.reading import read_count
from warroom.web.play.review_history import History
from warroom.web.play.store import Store

_MOST_KEPT = 4


class AsciiJson(JSONResponse):
    """A name may hold half of a surrogate pair, which UTF-8 cannot carry."""

    def render(self, content: object) -> bytes:
        return json.dumps(content, separators=(",", ":")).encode()


class _Replayed(NamedTuple):
    events: list[Event]
    history: History


class _Histories:
    """Keeps the last few, because a slider asks for one page of turns after another."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._kept: dict[str, _Replayed] = {}
        self._lock = threading.Lock()

    def of(self, id: str, moves: int | None = None) -> _Replayed:
        """The game so far, or up to so many moves. Play goes on while it is replayed."""
        with self._store.table(id) as table:
            game, events = table.game, list(table.game.history[:moves])
        with self._lock:
            kept = self._kept.pop(id, None)
            if kept is None or kept.events != events:
                kept = _Replayed(events, History(game, events))
            self._kept[id] = kept
            if len(self._kept) > _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
            return kept


def add_routes(router: APIRouter, store: Store) -> None:
    histories = _Histories(store)

    @router.get("/games/{id}/review")
    def review(id: str) -> AsciiJson:
        events, history = histories.of(id)
        return AsciiJson(history.summary | {"moves": len(events)})

    @router.get("/games/{id}/review/{moves}/{page}")
    def turns(id: str, moves: str, page: str) -> AsciiJson:
        """`moves` is the review's, so that the pages fit it even if the game has gone on."""
        wanted = read_count(moves, "The number of moves", 10**12)
        events, history = histories.of(id, wanted)
        if len(events) < wanted:
            raise InputError("A move has been taken back since this page was opened. Reload it.")
        return AsciiJson(history.pages[read_count(page, "The page", len(history.pages) - 1)])
