"""Writing instructions, and handing out cells."""

from array import array
from collections import defaultdict
from typing import Any

from warroom.bots.pascal.machine import layout
from warroom.bots.pascal.machine.image import Application
from warroom.bots.pascal.runtime import MOST_VALUES
from warroom.bots.pascal.tree import CompileError

_MOST_CELLS = 10 * MOST_VALUES
_LONGEST_CODE = 4_000_000
"""Only jumps out of many `try` statements at once can come near it."""


class Label:
    """A place in the code, which may be named before it is known."""

    __slots__ = ("at",)
    at: int


class Assembler:
    """`line` is the script's line that the next instructions belong to."""

    def __init__(self) -> None:
        self.line = 1
        self.size = layout.FIRST_FREE
        self.applications: list[Application] = []
        self.constants: dict[tuple[str, Any], tuple[int, str, Any]] = {}
        self._code: list[int | Label] = []
        self._lines: list[int] = []
        self._free: defaultdict[int, list[int]] = defaultdict(list)
        """Temporary cells that may be used again, by their number in a row."""
        self.taken: list[tuple[int, int]] = []

    def emit(self, *words: int | Label) -> None:
        self._code += words
        self._lines += [self.line] * len(words)
        if len(self._code) > _LONGEST_CODE:
            limit = f"{_LONGEST_CODE:,} numbers"
            raise CompileError(self.line, f"The script's code is past the limit of {limit}.")

    def mark(self, label: Label) -> Label:
        label.at = len(self._code)
        return label

    def since(self, label: Label) -> int:
        """The fuel for running once through all the code from the label to here."""
        return len(self._code) - label.at + 1

    def written_at(self, label: Label, count: int) -> list[int | Label]:
        return self._code[label.at : label.at + count]

    def assembled(self) -> "tuple[array[int], array[int]]":
        """The code, and the line of each of its numbers."""
        code = [word.at if isinstance(word, Label) else word for word in self._code]
        return array("i", code), array("i", self._lines)

    def reserve(self, cells: int = 1) -> int:
        self.size += cells
        if self.size > _MOST_CELLS:
            limit = f"{_MOST_CELLS:,} values"
            raise CompileError(self.line, f"Variables and results are past the limit of {limit}.")
        return self.size - cells

    def constant(self, value: Any, kind: str = "integer") -> int:
        if not value and kind != "real":
            return layout.ZERO
        key = kind, value.hex() if kind == "real" else value  # -0.0 is equal to 0.0
        if key not in self.constants:
            self.constants[key] = self.reserve(), kind, value
        return self.constants[key][0]

    def temporary(self, cells: int = 1) -> int:
        """It is the caller's until `release`."""
        free = self._free[cells]
        address = free.pop() if free else self.reserve(cells)
        self.taken.append((cells, address))
        return address

    def release(self, kept: int) -> None:
        """Give back all but the first `kept` temporaries."""
        while len(self.taken) > kept:
            cells, address = self.taken.pop()
            self._free[cells].append(address)

    def forget_free_cells(self) -> None:
        """The next temporaries will share no cell with any earlier one."""
        self._free.clear()
