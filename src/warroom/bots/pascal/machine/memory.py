"""One script's cells: those of its image, then what it has asked for during this turn.

Nothing is freed before the turn ends, when every variable that could point to it is zeroed. So no
pointer is ever stale, and the limits on a turn also bound the memory.
"""

from typing import Any

from warroom.arrays import long_array
from warroom.bots.pascal.runtime import (
    DEEPEST_RECURSION,
    MOST_ALLOCATED,
    MOST_VALUES,
    ScriptError,
)

_FIRST_HEAP = 4096


class Memory:
    def __init__(self, size: int) -> None:
        self.fixed = size
        self._hold(long_array(size + _FIRST_HEAP))
        self.saved: list[tuple[list[range], int]] = []
        """For each recursive call under way, the cells that were put aside, and where."""
        self.shelves: dict[tuple[int, int], int] = {}
        """The places for those cells, by the depth of the call and their number."""
        self.start_turn()

    def _hold(self, store: Any) -> None:
        self.store = self.cells = store
        self.reals: Any = memoryview(store).cast("B").cast("d")
        self.room = len(store)

    def start_turn(self) -> None:
        self.top, self.allocated, self.shelved = self.fixed, 0, 0
        self.shelves.clear()

    def count(self, values: int) -> None:
        self.allocated += values
        if self.allocated > MOST_ALLOCATED:
            raise ScriptError(f"arrays and strings grew past {MOST_ALLOCATED:,} values in a turn")

    def _take(self, size: int) -> int:
        if self.top + size > self.room:
            self._hold(self.store + long_array(size + self.top // 2))
        self.top += size
        return self.top - size

    def zero(self, start: int, stop: int) -> None:
        for n in range(start, stop):
            self.cells[n] = 0

    def _copy(self, target: int, source: int, size: int) -> None:
        for n in range(size):
            self.cells[target + n] = self.cells[source + n]

    def resized(self, old: int, length: int, stride: int, values: int) -> int:
        """A dynamic array at a new length. An item takes `stride` cells and counts as `values`."""
        if not 0 <= length <= MOST_VALUES // values:
            raise ScriptError(f"an array's length must be from 0 to {MOST_VALUES // values:,}")
        if length == self.cells[old]:
            return old
        if length == 0:
            return 0
        self.count(length * values)
        new, kept = self._take(1 + length * stride), min(length, self.cells[old]) * stride
        self.cells[new] = length
        self._copy(new + 1, old + 1, kept)
        self.zero(new + 1 + kept, self.top)
        return new

    def save(self, frame: list[range]) -> None:
        key = len(self.saved), sum(map(len, frame))
        needed = 0 if key in self.shelves else key[1]
        if len(self.saved) == DEEPEST_RECURSION or self.shelved + needed > MOST_ALLOCATED:
            raise ScriptError(
                f"recursion is past the limit of {DEEPEST_RECURSION} calls or of memory"
            )
        if needed:
            self.shelves[key] = self._take(needed)
            self.shelved += needed
        shelf = self.shelves[key]
        self.saved.append((frame, shelf))
        for part in frame:
            self._copy(shelf, part.start, len(part))
            shelf += len(part)

    def redirected(self, pointer: int) -> int:
        """Where the cell is now, after the last `save`."""
        frame, shelf = self.saved[len(self.saved) - 1]
        for part in frame:
            if pointer in part:
                return shelf + pointer - part.start
            shelf += len(part)
        return pointer

    def restore(self) -> None:
        frame, shelf = self.saved.pop()
        for part in frame:
            self._copy(part.start, shelf, len(part))
            shelf += len(part)
