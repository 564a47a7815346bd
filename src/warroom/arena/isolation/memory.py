"""The memory that a worker shares with its parent, which can still read it after a crash."""

import mmap
from typing import Any

RESULT_BYTES = 65_536
GAME, TIMED, ENOUGH, STOP = range(4)
_HEAD = 56
SIZE = _HEAD + RESULT_BYTES


class WorkerMemory:
    def __init__(self, file: int = -1) -> None:
        memory = memoryview(mmap.mmap(file, SIZE))
        self.pulse: Any = memory[:24].cast("q")
        """The referee's count of calls into bots, the seat being asked or -1, and the moves."""
        self.marks = memory[24:_HEAD].cast("q")
        """`GAME` holds the number of the game in play, and `TIMED` a bit for each seat that has a
        user's bot. The parent sets `ENOUGH` to ask for no more games, and `STOP` to ask for a
        traceback and an exit on systems without signals."""
        self.results = memory[_HEAD:]
        self.pulse[1] = -1

    def timed_call(self) -> int | None:
        """The number of the call into a user's bot that is under way, if one is."""
        call, seat, _ = self.pulse
        return call if seat >= 0 and self.marks[TIMED] >> seat & 1 else None
