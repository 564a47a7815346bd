"""The hang limit, and the best that can be done about it inside one process.

This guard interrupts Python code in any thread, and a sleep or a wait in the main one. It cannot
stop C code that holds the GIL, nor `os._exit`: that takes a worker process (`worker.py`).
"""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from types import FrameType
from typing import TYPE_CHECKING, Any

from warroom.arena.entrants import is_built_in
from warroom.bots.base import Bot
from warroom.bots.loading import raise_in
from warroom.errors import InputError, LimitError
from warroom.game._referee import Referee
from warroom.game.faults import TooSlow
from warroom.reading import quote, read_amount, tidy

if TYPE_CHECKING:
    from warroom.game.game import Game

HangLimit = float | str | None

HANG_LIMIT = 3.0
LEAST_LIMIT = 0.05
MOST_LIMIT = 86_400


def read_hang_limit(value: HangLimit) -> float | None:
    """Seconds, or `None` for no limit."""
    text = tidy(str(value))
    if text in ("none", "off", "no", "false", "inf"):
        return None
    try:
        seconds = read_amount(text.removesuffix("s"), "The hang limit", MOST_LIMIT)
    except LimitError:
        raise
    except InputError:
        raise InputError(
            f"The hang limit must be seconds, such as 10 or 0.5, or off, not {quote(value)}."
        ) from None
    if 0 < seconds < LEAST_LIMIT:
        raise InputError(f"The hang limit must be at least {LEAST_LIMIT} seconds, or off.")
    return seconds or None


def too_slow(limit: float) -> str:
    return f"took longer than the hang limit of {limit:g} s over one decision"


class Stopwatch:
    """How long one call has lasted, from looks at the referee's pulse every `tick` seconds."""

    def __init__(self, limit: float) -> None:
        self.tick = min(limit / 10, 0.1)
        self._call: object = None
        self._lasted = 0.0
        self._looked = time.monotonic()

    def lasted(self, call: object) -> float:
        """`call` is anything that tells one call from the next, or `None` between them."""
        now = time.monotonic()
        # Time in which this process did not run either, as after Ctrl-Z, is not the bot's.
        passed = min(now - self._looked, 3 * self.tick)
        self._lasted = self._lasted + passed if call is not None and call == self._call else 0.0
        self._call, self._looked = call, now
        return self._lasted


@contextmanager
def guarding(
    referee: Referee, watched: Callable[[int], bool], limit: float | None
) -> Iterator[None]:
    """Inside the block, a bot in a `watched` seat forfeits if one call to it passes the limit."""
    if limit is None or sys.platform == "emscripten":
        yield
        return
    pulse, thread, watch = referee.pulse, threading.get_ident(), Stopwatch(limit)
    done = threading.Event()
    tracer = sys.gettrace()
    late = -1
    stubborn = False

    def stop(frame: FrameType, event: str, argument: object) -> None:
        if pulse[0] == late and pulse[1] >= 0:
            raise TooSlow(too_slow(limit))

    class Late(TooSlow):
        # Another thread can raise only a class here, so the work is done in its constructor.
        def __init__(self) -> None:
            super().__init__(too_slow(limit or 0))
            if stubborn:
                _raise_at_next_line(stop)

    def alarm(*_: object) -> None:
        if pulse[0] == late and pulse[1] >= 0:
            raise Late

    signals = (
        hasattr(signal, "pthread_kill") and threading.current_thread() is threading.main_thread()
    )

    def keep_watch() -> None:
        nonlocal late, stubborn
        while not done.wait(watch.tick):
            call, seat = pulse[0], pulse[1]
            if watch.lasted(call if seat >= 0 and watched(seat) else None) >= limit:
                stubborn, late = late == call, call
                if signals:
                    signal.pthread_kill(thread, signal.SIGUSR2)
                elif pulse[0] == call and pulse[1] >= 0:
                    raise_in(thread, Late)

    with ExitStack() as stack:
        if signals:
            before = signal.signal(signal.SIGUSR2, alarm)
            stack.callback(signal.signal, signal.SIGUSR2, before or signal.SIG_DFL)
        watcher = threading.Thread(target=keep_watch, daemon=True)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()
            if late >= 0:
                raise_in(thread, None)
                sys.settrace(tracer)


def _raise_at_next_line(stop: Callable[[FrameType, str, Any], None]) -> None:
    """A bot that catches everything is stopped again inside its `except`, where it cannot."""
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        if not str(frame.f_globals.get("__name__")).startswith(("warroom.", "contextlib")):
            frame.f_trace = lambda *step: stop(*step) if step[1] == "line" else None
        frame = frame.f_back
    sys.settrace(lambda *_: None)


def run_guarded(
    game: "Game",
    bots: Sequence[type[Bot]],
    turns: int | None = None,
    hang_limit: float | None = HANG_LIMIT,
) -> None:
    """`game.run(bots, turns)` under the hang limit, from any thread. Built-in bots are exempt."""
    watched = [isinstance(bot, type) and not is_built_in(bot) for bot in bots]
    with guarding(game._referee, watched.__getitem__, hang_limit if any(watched) else None):
        game.run(bots, turns)
