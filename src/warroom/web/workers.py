"""The server's worker processes, which do the long thinking so that no other game waits for it.

A thread would not do: compiled code holds the interpreter's lock. A worker starts when it is first
needed and ends with the server. There are as many as were ever busy at once, which the callers
bound. The static site has no processes, and answers the same routes itself.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from warroom.arena.isolation.worker import ProcessLostError, Worker
from warroom.errors import InputError
from warroom.game.moves import Move
from warroom.match.match import Match
from warroom.pace import AbandonedError, is_abandoned, until
from warroom.web import thinking
from warroom.web.refusal import RefusedError
from warroom.web.request import Request
from warroom.web.respond import WITHDRAWN, Response, refusal
from warroom.web.thinking import SentMatch

MOST_BOTS_THINKING = 2
"""Further bots wait their turn. Advice has workers of its own, so neither waits for the other."""
_TRIES = 2
_LOST = "The process that worked on this ended twice. The machine may be short of memory."

_idle: dict[Worker, str | None] = {}
"""Each with the game that it last had, and so still has in memory."""
_idle_lock = threading.Lock()
_bots_threads = ThreadPoolExecutor(MOST_BOTS_THINKING, "bots")


def _worker_for(id: str | None) -> Worker:
    with _idle_lock:
        if _idle:
            worker = max(reversed(_idle), key=lambda worker: _idle[worker] == id)
            del _idle[worker]
            return worker
    # With a second thread running, as here, this starts a new interpreter and inherits no socket.
    return Worker((), None, thinking.give_way)


def _ask(id: str | None, function: Callable[..., Any], *arguments: object) -> Any:
    """Wait for a function's result. It changes nothing here, so a crash costs only a second try."""
    if is_abandoned():
        raise AbandonedError
    worker = _worker_for(id)

    def heed_asker(_: None) -> None:
        if is_abandoned():
            worker.wind_down()

    try:
        for _ in range(_TRIES):
            try:
                found = worker.ask(thinking.run, function, *arguments, note=heed_asker)
            except ProcessLostError:
                continue
            if found is None:
                raise AbandonedError
            return found
        raise RefusedError(503, _LOST)
    finally:
        with _idle_lock:
            _idle[worker] = id


def respond(
    name: str, query: str = "", body: bytes = b"", request: Request | None = None
) -> Response:
    """As `respond.respond`, for a route that changes nothing. Its game is locked only briefly."""
    sent, maps = None, {}
    try:
        if request is not None:
            if "{id}" in name:
                with request.store.match(request.get("id", str)) as match:
                    sent = SentMatch.of(match)
            else:
                maps = request.store.offer.maps
        values = request.values if request else {}
        answer: Response = _ask(
            sent and sent.id, thinking.answer, name, query, body, values, sent, maps
        )
        return answer
    except (InputError, RefusedError) as error:
        return refusal(error)
    except AbandonedError:
        return WITHDRAWN


def turn_of_bot(match: Match) -> list[Move]:
    """The moves of the bot whose turn it is, for the caller to make. This waits for them."""
    moves: list[Move] = _bots_threads.submit(
        _ask, match.id, thinking.bots_turn, SentMatch.of(match)
    ).result()
    return moves


async def bot_moves(match: Match) -> list[Move]:
    """The same without waiting. The moves hold only while the match stays as it was at the call."""
    sent, left = SentMatch.of(match), threading.Event()

    def think() -> list[Move]:
        with until(left.is_set):
            moves: list[Move] = _ask(sent.id, thinking.bots_turn, sent)
            return moves

    try:
        return await asyncio.wrap_future(_bots_threads.submit(think))
    finally:
        left.set()
