"""Strings and sets, for which a cell holds a number.

Equal values have the same number, so the machine compares them as it does integers. Whatever is
empty has the number 0, so zeroing a variable is the same for every type.
"""

from collections.abc import Iterable
from typing import Any

from warroom.bots.pascal.runtime import MOST_IN_STRINGS, ScriptError

_FIRST_NUMBER = 2**40
"""No integer of 32 bits can be taken for a box."""
_OVERHEAD = 100
_LEAST_BETWEEN_SWEEPS = 1_000_000


def _weight(value: Any) -> int:
    """In characters."""
    return _OVERHEAD + len(value) * (1 if isinstance(value, str) else _OVERHEAD)


class Boxes:
    def __init__(self) -> None:
        self.values: dict[int, Any] = {}
        self._numbers: dict[Any, int] = {}
        self._last = _FIRST_NUMBER
        self._room = _LEAST_BETWEEN_SWEEPS
        self.is_full = False
        """Whether it is time to `sweep`."""

    def number_of(self, value: Any) -> int:
        if not value:
            return 0
        number = self._numbers.get(value)
        if number is None:
            number = self._numbers[value] = self._last = self._last + 1
            self.values[number] = value
            self._room -= _weight(value)
            self.is_full = self._room < 0
        return number

    def sweep(self, cells: Iterable[int], count: int) -> None:
        """Keep only the values whose numbers are in the `count` cells."""
        self.values = {n: self.values[n] for n in filter(self.values.__contains__, cells)}
        self._numbers = {value: number for number, value in self.values.items()}
        held = sum(map(_weight, self._numbers))
        if held > MOST_IN_STRINGS:
            raise ScriptError(f"strings and sets hold over {MOST_IN_STRINGS:,} characters")
        self._room, self.is_full = max(held // 2, count, _LEAST_BETWEEN_SWEEPS), False
