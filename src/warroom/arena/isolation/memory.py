"""The memory that a worker shares with its parent, which can still read it after a crash."""

import mmap
from typing import Any

RESULT_BYTES = 65_536
GAME, TIMED, ENOUGH, STOP = range(4)
_PULSE_BYTES = 3 * 8
_HEAD = _PULSE_BYTES + 4 * 8
"""The results come after the three 64-bit numbers of the pulse and the four of the marks."""
SIZE = _HEAD + RESULT_BYTES


class WorkerMemory:
    def __init__(self, file: int = -1) -> None:
        memory = memoryview(mmap.mmap(file, SIZE))
        self.pulse: Any = memory[:_PULSE_BYTES].cast("q")
        """The referee's count of calls into bots, the seat being asked or -1, and the moves."""
        self.marks = memory[_PULSE_BYTES:_HEAD].cast("q")
        """`GAME` holds the number of the game in play, and `TIMED` a bit for each seat that has a
        user's bot. The parent sets `ENOUGH` to ask for no more games, and `STOP` to ask for a
        traceback and an exit on systems without signals."""
        self.results = memory[_HEAD:]
        self.pulse[1] = -1

    def timed_call(self) -> int | None:
        """The number of the call into a user's bot that is under way, if one is."""
        call, seat, _ = self.pulse
        return call if seat >= 0 and self.marks[TIMED] >> seat & 1 else None
