"""The memory that a worker shares with its supervisor, which can still read it after a crash."""

import mmap
import struct
from typing import Any

MOST_AT_ONCE = 8192
NOBODY = 255
OUTCOME = struct.Struct("BBHI")
"""One game: the winner's place in the list, its seat, a bit for each forfeit, and the turns."""

LOADING = -1
GAME, ENOUGH, STOP = range(3)
_HEAD = 48
SIZE = _HEAD + MOST_AT_ONCE * OUTCOME.size


class Slate:
    def __init__(self, file: int = -1) -> None:
        memory = memoryview(mmap.mmap(file, SIZE))
        self.pulse: Any = memory[:24].cast("q")
        """The referee's: calls so far, the seat being asked or -1, and moves so far."""
        self.marks = memory[24:_HEAD].cast("q")
        """At `GAME`, the game in play or `LOADING`. `ENOUGH` is set to ask for no more games,
        and `STOP` for a traceback and an end, where there are no signals to do that."""
        self.outcomes = memory[_HEAD:]
        self.pulse[1] = -1
        self.marks[GAME] = LOADING
