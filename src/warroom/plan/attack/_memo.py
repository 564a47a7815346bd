"""A hash table from a state's 64-bit key, which is never 0, to two numbers."""

from array import array

_MASK = 0xFFFFFFFFFFFFFFFF
_GOLDEN = 0x9E3779B97F4A7C15


class Memo:
    def __init__(self) -> None:
        self.count = 0
        self._make(8)

    def _make(self, bits: int) -> None:
        self.bits = bits
        self.keys = array("Q", [0]) * (1 << bits)
        self.values = array("d", [0.0]) * (2 << bits)

    def slot(self, key: int) -> int:
        """Where the key is, or where it would go."""
        slot = ((key * _GOLDEN) & _MASK) >> (64 - self.bits)
        while self.keys[slot] != key and self.keys[slot]:
            slot = (slot + 1) & ((1 << self.bits) - 1)
        return slot

    def put(self, key: int, first: float, second: float) -> None:
        self.count += 1
        if 3 * self.count > 2 << self.bits:
            self._grow()
        self._set(key, first, second)

    def _set(self, key: int, first: float, second: float) -> None:
        slot = self.slot(key)
        self.keys[slot] = key
        self.values[2 * slot] = first
        self.values[2 * slot + 1] = second

    def _grow(self) -> None:
        keys, values = self.keys, self.values
        self._make(self.bits + 1)
        for slot in range(len(keys)):
            if keys[slot]:
                self._set(keys[slot], values[2 * slot], values[2 * slot + 1])
