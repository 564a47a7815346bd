"""How a bot comes to forfeit."""

from pathlib import Path
from traceback import TracebackException
from typing import NamedTuple

_PACKAGE = Path(__file__).parent.parent
_LONGEST_REASON = 300


class TooSlow(BaseException):
    """Raised inside a bot that is past its time. A bot's `except Exception` does not catch it."""


class Fault(NamedTuple):
    """Why a bot forfeited."""

    seat: int
    move: int
    """How many moves had been made."""
    reason: str
    traceback: str


def fault_from(seat: int, move: int, what: str, error: BaseException) -> Fault:
    """`what` says what the bot did. The traceback starts at the bot's own code."""
    trace = TracebackException.from_exception(error)
    while trace.stack and _is_referee(trace.stack[0].filename):
        del trace.stack[0]
    said = "".join(trace.format_exception_only()).strip().splitlines() or [""]
    told = str(error) if isinstance(error, TooSlow) else f"{what}: {_plain(said[-1])}"
    return Fault(seat, move, told[:_LONGEST_REASON], "".join(trace.format()))


def _plain(message: str) -> str:
    return message.removeprefix("warroom.errors.").removeprefix("IllegalMoveError: ")


def _is_referee(filename: str) -> bool:
    return Path(filename).parts[-3:-1] == (_PACKAGE.name, "game")
