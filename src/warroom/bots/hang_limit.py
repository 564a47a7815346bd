"""The hang limit, and the watchdog that keeps it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from warroom.errors import InputError, LimitError
from warroom.reading import blaming, quote, read_amount, tidy

HangLimit = float | str | None

HANG_LIMIT = 3.0
LOADING_SECONDS = 12.0
"""The time that a file may take to load, on top of the hang limit."""
LEAST_LIMIT = 0.05
MOST_LIMIT = 86_400


@blaming(argument="hang_limit")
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


@contextmanager
def watchdog(call: Callable[[], object], limit: float, stop: Callable[[], None]) -> Iterator[None]:
    """Inside the block, a thread calls `stop` for as long as one call is past the limit.

    `call` gives a value that tells the present call from the last, or None between calls.
    """
    done, tick = threading.Event(), min(limit / 10, 0.1)

    def watch() -> None:
        last, lasted, looked = None, 0.0, monotonic()
        while not done.wait(tick):
            present, now = call(), monotonic()
            # Time in which this thread did not run either, as after Ctrl-Z, is not the bot's.
            passed = min(now - looked, 3 * tick)
            lasted = lasted + passed if present is not None and present == last else 0.0
            last, looked = present, now
            if lasted >= limit:
                stop()

    thread = threading.Thread(target=watch, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
