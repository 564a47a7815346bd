"""How a bot comes to forfeit, and the slips that it gets away with."""

from pathlib import Path
from traceback import TracebackException
from typing import Any, NamedTuple

_PACKAGE = Path(__file__).parent.parent
_LONGEST_REASON = 300


class Disqualified(BaseException):
    """Raised in a bot to make it forfeit. A bot's `except Exception` does not catch it.

    `traceback` is for a bot that failed in another process.
    """

    def __init__(self, reason: str, traceback: str | None = None) -> None:
        super().__init__(reason)
        self.traceback = traceback


class Watch(NamedTuple):
    """What a referee shares with a supervisor that stops bots which hang."""

    pulse: Any
    """Three 64-bit numbers: the calls into bots so far, the seat now called or -1, and the moves
    made before that call."""
    doomed: dict[tuple[int, int], tuple[str, str]]
    """By move and seat, the reason and traceback of a bot that is to forfeit unasked."""


class _Fault(NamedTuple):
    seat: int
    move: int
    reason: str
    traceback: str


class Fault(_Fault):
    """Why a bot forfeited: its `seat`, the `reason`, and the `traceback` of its code.

    `move` is how many moves had been made, and `turn` is the turn; 0 during set-up.
    """

    turn = 0  # outside the tuple, which programs unpack into four


class Slip(NamedTuple):
    """A mistake that cost a bot a move but not the game, such as a script's illegal answer.

    It was made so many `times`, for one `cause`, at one `line` of the bot's `file`. `player` is a
    seat in a game, and a place in the list of bots in a tournament.
    """

    player: int
    file: str
    line: int
    cause: str
    times: int


SlipCounts = dict[tuple[int, str, int, str], int]
"""The times, by all other fields of a `Slip`."""


def slips_in(counts: SlipCounts) -> tuple[Slip, ...]:
    """By player, and then the most frequent first."""
    slips = (Slip(*where, times) for where, times in counts.items())
    return tuple(sorted(slips, key=lambda slip: (slip.player, -slip.times, slip)))


def blame(what: str, error: BaseException) -> tuple[str, str]:
    """A reason and a traceback, which starts at the bot's own code. `what` is what the bot did."""
    if isinstance(error, Disqualified) and error.traceback is not None:
        return str(error), error.traceback
    trace = TracebackException.from_exception(error)
    while trace.stack and _is_referee(trace.stack[0].filename):
        del trace.stack[0]
    said = "".join(trace.format_exception_only()).strip().splitlines() or [""]
    told = str(error) if isinstance(error, Disqualified) else f"{what}: {_plain(said[-1])}"
    return told[:_LONGEST_REASON], "".join(trace.format())


def _plain(message: str) -> str:
    return message.removeprefix("warroom.errors.").removeprefix("IllegalMoveError: ")


def _is_referee(filename: str) -> bool:
    return Path(filename).parts[-3:-1] == (_PACKAGE.name, "game")
