"""The meter that long computations report their work to.

This module is never compiled. A compiled loop that calls `spend` passes through the
interpreter, which is what lets Ctrl-C and other threads in.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import SimpleNamespace

from warroom.errors import TooMuchWorkError

PYTHON_STEP = 200
"""The work of one step of an interpreted loop. The unit is one compiled multiply-and-add."""

Progress = Callable[[int, int], None]
"""Told how much is done and how much there is in all."""


_allowance: ContextVar[SimpleNamespace | None] = ContextVar("allowance", default=None)
_given_up: ContextVar[Callable[[], bool]] = ContextVar("given_up", default=lambda: False)


class AbandonedError(Exception):
    """Nobody waits for the answer any more.

    It is no `TooMuchWorkError`, because a search meets that by trying a cheaper method.
    """


class ShuttingDown(KeyboardInterrupt):
    """Ctrl-C, as it reaches a thread of the server that waits for a bot. The bot is not blamed."""


def spend(work: float) -> None:
    """Report work that is about to be done."""
    allowance = _allowance.get()
    if allowance is not None:
        allowance.work -= work
        if allowance.work < 0:
            raise TooMuchWorkError(allowance.refusal)
        if _given_up.get()():
            raise AbandonedError


def foresee(work: float) -> None:
    """Refuse at once if the allowance cannot cover work that `spend` will be told of later."""
    allowance = _allowance.get()
    if allowance is not None and work > allowance.work:
        raise TooMuchWorkError(allowance.refusal)


def is_abandoned() -> bool:
    """Whether the asker has left, for a caller that waits while another process does the work."""
    return _given_up.get()()


@contextmanager
def allowing(work: float, refusal: str) -> Iterator[None]:
    """Raise `TooMuchWorkError(refusal)` inside the block once it asks for more than `work`."""
    token = _allowance.set(SimpleNamespace(work=work, refusal=refusal))
    try:
        yield
    finally:
        _allowance.reset(token)


@contextmanager
def until(given_up: Callable[[], bool]) -> Iterator[None]:
    """Make work under an allowance raise `AbandonedError` inside the block, once `given_up()`."""
    token = _given_up.set(given_up)
    try:
        yield
    finally:
        _given_up.reset(token)
