"""What runs in the server's worker processes: routes that only read a game, and bots' turns.

A worker is sent a game's record with each question. It never opens the data folder.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from warroom.arena.isolation.child import Child
from warroom.arena.isolation.memory import ENOUGH
from warroom.bots.base import Bot
from warroom.game.moves import Move
from warroom.maps.map import Map
from warroom.match.at_seat import AtSeat
from warroom.match.match import Match
from warroom.match.offer import Offer, OwnBot
from warroom.match.starting import replay
from warroom.pace import AbandonedError, allowing, until
from warroom.web.kept import KeptMatches
from warroom.web.request import Json, Request
from warroom.web.respond import Response, respond
from warroom.web.store import Store

# The server comes first, but on a busy machine a worker still gets its turn.
if sys.platform == "win32":
    _LOW_PRIORITY = psutil.BELOW_NORMAL_PRIORITY_CLASS
else:
    _LOW_PRIORITY = 5
_CHECK_SECONDS = 0.05
_MOST_IN_MEMORY = 30_000_000


class SentMatch(NamedTuple):
    """A match as a worker gets it. With `at_seat`, it is that of a room's `seat` or watcher."""

    id: str
    record: str
    bots: list[str | None]
    notices: list[str]
    at_seat: bool
    seat: int | None

    @staticmethod
    def of(match: Match) -> "SentMatch":
        seat = match.seat if isinstance(match, AtSeat) else None
        bots, notices = [*match.bots], [*match.notices]
        return SentMatch(match.id, match.game.record(), bots, notices, match.has_own_screen, seat)


class _Offer(Offer):
    """A user's bot is never asked here, so any bot may hold its seat."""

    def know_bots(self, names: list[str | None]) -> None:
        for name in names:
            if name and not self.bot_name(name):
                self.own_bots[name] = OwnBot("", lambda *_: Bot())


_offer = _Offer()
_kept: KeptMatches[SentMatch] = KeptMatches(_MOST_IN_MEMORY)


def _caught_up(known: SentMatch, match: Match, sent: SentMatch) -> bool:
    """Make the moves that are new, if the match differs from what was sent in nothing else."""
    if known.bots != sent.bots or not sent.record.startswith(known.record):
        return False
    lines = sent.record[len(known.record) :].splitlines()
    if lines and match.game.dice == "real":
        return False
    for line in map(json.loads, lines):
        line.pop("memory", None)  # only a user's bot has any
        match.game.play(line)
    return True


@contextmanager
def _opened(sent: SentMatch, moving: bool = False) -> Iterator[Match]:
    """The match stays here afterwards, with its bots' plans and its review."""
    known, match = _kept.take(sent.id)
    if known is None or match is None or not _caught_up(known, match, sent):
        _offer.know_bots(sent.bots)
        match = Match(sent.id, replay(sent.record), _offer)
        match.bots[:] = sent.bots
    match.notices[:] = sent.notices
    yield match.at_seat(sent.seat) if sent.at_seat else match
    if moving:
        sent = sent._replace(record=match.game.record())
    _kept.keep(sent.id, sent, match, len(sent.record))


class _OneGame(Store):
    """All that a route finds here: the maps on offer, and the match that it was asked about."""

    def __init__(self, match: Match | None, maps: dict[str, Map]) -> None:
        super().__init__(Path())
        self._match = match
        self.offer.maps |= maps

    @contextmanager
    def match(self, id: str) -> Iterator[Match]:
        assert self._match is not None and id == self._match.id
        yield self._match


def answer(
    name: str, query: str, body: bytes, values: Json, sent: SentMatch | None, maps: dict[str, Map]
) -> Response:
    request = Request(values)
    if sent is None:
        request.store = _OneGame(None, maps)
        return respond(name, query, body, request)
    with _opened(sent) as match:
        request.store = _OneGame(match, maps)
        return respond(name, query, body, request)


def bots_turn(sent: SentMatch) -> list[Move]:
    """The moves until the turn ends, or a person or a user's bot must decide."""
    with _opened(sent, moving=True) as match, allowing(inf, ""):
        game = match.game
        turn, first = game.turns, len(game.history)
        match.run_bots(
            lambda: game.turns != turn or match.bots[game.player] in _offer.own_bots, inf
        )
        return [event.move for event in game.history[first:]]


def give_way(_: Child) -> None:
    with suppress(psutil.Error):  # it may have a lower priority already
        psutil.Process().nice(_LOW_PRIORITY)


def run(child: Child, function: Callable[..., Any], *arguments: object) -> Any:
    """Each note has the server look whether the asker still waits. None means that they left."""
    marks, due = child.memory.marks, time.monotonic() + _CHECK_SECONDS
    marks[ENOUGH] = 0

    def is_given_up() -> bool:
        nonlocal due
        if (now := time.monotonic()) > due:
            due = now + _CHECK_SECONDS
            child.send("note", None)
        return bool(marks[ENOUGH])

    with until(is_given_up), suppress(AbandonedError):
        return function(*arguments)
    return None
