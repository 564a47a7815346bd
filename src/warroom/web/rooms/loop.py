"""Each room's own task, which plays its bots and keeps its clock with no page open."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from warroom.errors import InputError
from warroom.game.moves import Move
from warroom.match.match import SECONDS, Match
from warroom.web import workers
from warroom.web.refusal import RefusedError
from warroom.web.rooms.table import Table

PAUSE_SECONDS = 0.6
"""Before a bot's turn, if a page is following, so that people can see each turn."""
BEAT_SECONDS = 0.1
"""In fog a bot's turn takes a whole number of beats, so its length does not count its moves."""
IDLE_SECONDS = 600
"""A game that nobody follows leaves memory after so long."""
RETRY_SECONDS = 2
"""After a failure. It doubles with each that follows."""

_log = logging.getLogger("uvicorn.error")


@contextmanager
def _on_the_beat(table: Table) -> Iterator[None]:
    began = time.monotonic()
    yield
    if table.match.is_fogged:
        time.sleep(BEAT_SECONDS - (time.monotonic() - began) % BEAT_SECONDS)


def _play_quick_turn(table: Table) -> Match | None:
    """Play one bot's turn. If the bot thinks for long, return a copy for it to think about."""
    with table.changing():
        match, turn = table.match, table.match.game.turns
        table.begin_change()
        if match.needs_thought:
            return match.copy()
        with _on_the_beat(table):
            deadline = time.monotonic() + SECONDS
            match.run_bots(lambda: match.game.turns != turn or match.needs_thought, deadline)
    return None


def _play_thought_turn(table: Table, copy: Match, moves: list[Move]) -> None:
    with table.changing():
        match = table.match
        if (match.changes, match.bots) == (copy.changes, copy.bots):  # no seat was handed over
            table.begin_change()
            for move in moves:
                match.game.play(move)


async def _play_bots(table: Table) -> None:
    """The room is not locked while a bot thinks, so its chat and its seats go on working."""
    if copy := await table.run(partial(_play_quick_turn, table)):
        moves = await workers.bot_moves(copy)
        await table.run(partial(_play_thought_turn, table, copy, moves))


def _is_late(table: Table) -> bool:
    clock = table.room.clock
    return table.room.stage == "playing" and clock is not None and clock.is_out(time.time())


def _finish_late_turn(table: Table) -> None:
    with table.changing():
        if not _is_late(table):  # the move came just in time
            return
        table.begin_change()
        match = table.match
        # A defender's lateness would tell everyone of a battle in the fog.
        if match.game.player == match.game.mover or not match.is_fogged:
            table.room.note_late(match.game.player)
        with _on_the_beat(table):
            match.finish_turn(time.monotonic() + SECONDS)


def _look_over(table: Table) -> None:
    """Settling finds out who must move and who has gone away, and tells the guests."""
    with table.changing():
        pass


def _is_idle(table: Table) -> bool:
    return not table.streams and time.time() >= table.used + IDLE_SECONDS


def _seconds_to_wait(table: Table) -> float | None:
    now, clock = time.time(), table.room.clock
    times = [when for when in table.going_away().values() if when > now]
    if table.room.stage == "playing" and clock and clock.seat is not None:
        times.append(clock.ends)
    if table.has_match_in_memory and not table.streams:
        times.append(table.used + IDLE_SECONDS)
    return max(min(times) - now, 0) if times else None


async def _step(table: Table) -> None:
    if table.bot_must_move:
        if any(stream.is_page for stream in table.streams):
            await asyncio.sleep(PAUSE_SECONDS)
        await _play_bots(table)
    elif _is_late(table):
        await table.run(partial(_finish_late_turn, table))
    else:
        with suppress(TimeoutError):
            async with asyncio.timeout(_seconds_to_wait(table)):
                await table.woken.wait()
        is_time = not table.woken.is_set()
        table.woken.clear()
        is_lost = table.room.stage == "playing" and not table.has_match_in_memory
        if is_time or is_lost or not all(stream.is_open for stream in table.streams):
            await table.run(partial(_look_over, table))
        if _is_idle(table):
            await table.run(table.forget_match)


async def keep_playing(table: Table) -> None:
    """A failure stops only this room, whose guests are told why, and it is tried again."""
    pause = RETRY_SECONDS
    while not table.is_closed:
        try:
            await table.run(partial(_look_over, table))
            if table.trouble and not (table.bot_must_move or _is_late(table)):
                table.trouble = None
                continue
            while not table.is_closed:
                await _step(table)
                pause = RETRY_SECONDS
        except (InputError, RefusedError) as error:
            table.trouble = str(error)
        except Exception:
            _log.exception("Room %s has stopped.", table.room.id)
            table.trouble = "The server met a fault in this room."
        if not table.is_closed:
            with suppress(Exception):
                await table.run(partial(_look_over, table))
            await asyncio.sleep(pause)
            pause = min(2 * pause, IDLE_SECONDS)
