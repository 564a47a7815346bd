"""One bot's running copy of a script: calls into it, its errors, and the slower instructions."""
# ruff: noqa: F403, F405

from functools import partial
from typing import Any

from warroom import pace
from warroom.bots.pascal import runtime, signatures
from warroom.bots.pascal.host import Host
from warroom.bots.pascal.machine import layout
from warroom.bots.pascal.machine.boxes import Boxes
from warroom.bots.pascal.machine.core import execute
from warroom.bots.pascal.machine.facts import write_armies, write_map, write_owners
from warroom.bots.pascal.machine.image import Image
from warroom.bots.pascal.machine.memory import Memory
from warroom.bots.pascal.machine.opcodes import *
from warroom.bots.pascal.machine.tracebacks import raise_again, standing_at

_STRETCH = 20_000 if __file__.endswith(".py") else 10_000_000
"""The fuel between two pauses, which lasts a few milliseconds, compiled or not."""
_SLOW_STEP = 500
"""The fuel that one of the instructions here takes."""
_ANSWERS, _CALL_STAMP, _TURN_STAMP = layout.ANSWERS, layout.CALL_STAMP, layout.TURN_STAMP
_STAMP_STEP = layout.STAMP_STEP
_NUMBERS = {name: number for number, name in enumerate(signatures.PROCEDURES)}
_MAIN = len(_NUMBERS)
_EMPTY = {"string": "", "set": frozenset[int]()}


class Run:
    """`error` is what ended the last call early, if anything."""

    def __init__(self, image: Image, file_name: str, host: Host) -> None:
        self.image, self.file_name, self.host = image, file_name, host
        self.code, self.entries, self.applications = image.code, image.entries, image.applications
        self.first_global, self.last_global = image.globals.start, image.globals.stop
        self.memory, self.boxes = Memory(image.size), Boxes()
        self.at, self.ownership, self.neutral = 0, -1, 0
        self.error: runtime.RunTimeError | None = None
        self.handlers: list[tuple[int, int]] = []
        """For each `try` under way, its place in the code and the depth of recursion there."""
        self.caught: list[runtime.RunTimeError] = []
        """Each different error that a `try` has caught, since a cell can hold only a number."""
        for register, kind, value in image.constants:
            self._write(register, kind, value)
        write_map(host, self.memory.cells)

    def zero_globals(self) -> None:
        self.memory.zero(self.first_global, self.last_global)
        self.memory.start_turn()
        self.memory.cells[_TURN_STAMP] += _STAMP_STEP

    def main(self) -> runtime.RunTimeError | None:
        self.ask(_MAIN, 0, 0, 0)
        return self.error

    def call(self, procedure: str, *values: int) -> tuple[list[int], runtime.RunTimeError | None]:
        """The parameters' values once the call has ended, and what ended it early, if anything."""
        a, b, c = values + (0,) * (3 - len(values))
        self.ask(_NUMBERS[procedure], a, b, c)
        return [self.answer(place) for place in range(len(values))], self.error

    def answer(self, place: int) -> int:
        """A parameter's value after the last call."""
        return self.memory.cells[_ANSWERS + place] if 0 <= place < 3 else 0

    def ask(self, procedure: int, a: int, b: int, c: int) -> bool:
        """Call a procedure by its place in `signatures.PROCEDURES`. True if it ends in an error."""
        self._read_board()
        memory = self.memory
        memory.cells[_ANSWERS], memory.cells[_ANSWERS + 1], memory.cells[_ANSWERS + 2] = a, b, c
        self.at, self.error = self.entries[procedure], None
        if self.handlers or memory.saved:  # the last call was cut short
            self.handlers, memory.saved = [], []
        has_ended = False
        try:
            has_ended = self._stretch()
        except BaseException as error:
            self._on_its_line(partial(raise_again, error))
        stretches = 1
        while not has_ended:
            has_ended = self._on_its_line(partial(self._stretches, stretches))
            stretches *= 2
        return self.error is not None

    def _read_board(self) -> None:
        host, memory = self.host, self.memory
        if self.ownership != host.ownership:
            self.ownership = host.ownership
            write_owners(host, memory.cells)
        if self.neutral != host.neutral:  # which changes a player's name
            self.neutral = host.neutral
            memory.cells[_TURN_STAMP] += _STAMP_STEP
        write_armies(host, memory.cells)
        memory.cells[_CALL_STAMP] += _STAMP_STEP

    def _on_its_line(self, work: Any) -> Any:
        return standing_at(self.file_name, self.image.lines[self.at], work)

    def _stretches(self, count: int) -> bool:
        for _ in range(count):
            pace.spend(_STRETCH)
            if self._stretch():
                return True
        return False

    def _stretch(self) -> bool:
        """Run up to the next pause. Returns whether the call has ended."""
        memory = self.memory
        memory.cells[FUEL] = _STRETCH
        while True:
            self.at = execute(self.code, self.at, memory.cells, memory.reals, self.host)
            if self.code[self.at] == STOP:
                return True
            if memory.cells[FUEL] <= 0:
                return False
            memory.cells[FUEL] -= _SLOW_STEP
            try:
                error = self._step(self.at)
            except runtime.FAILURES as failure:
                error = self._error(runtime.cause_of(failure))
            if error is not None and not self._catch(error):
                self.error = error
                return True

    def _error(self, cause: str) -> runtime.RunTimeError:
        return runtime.RunTimeError(self.image.lines[self.at], cause)

    def _catch(self, error: runtime.RunTimeError) -> bool:
        if not self.handlers:
            return False
        at, depth = self.handlers.pop()
        while len(self.memory.saved) > depth:
            self.memory.restore()
        if error not in self.caught:
            self.caught.append(error)
        self.memory.cells[self.code[at + 1]] = self.caught.index(error)
        self.at = self.code[at + 2]
        return True

    def _step(self, at: int) -> runtime.RunTimeError | None:
        """Carry out the instruction at which `execute` has stopped, or say how it fails."""
        memory, op = self.memory, self.code[at]
        if op == APPLY:
            self._apply(self.code[at + 1], self.applications[self.code[at + 2]])
            self.at += 3
        elif op == RANDOM:
            memory.reals[self.code[at + 1]] = self.host.URandom(memory.cells[self.code[at + 2]])
            self.at += 3
        elif op == RESIZE:
            old, length = memory.cells[self.code[at + 2]], memory.cells[self.code[at + 3]]
            new = memory.resized(old, length, self.code[at + 4], self.code[at + 5])
            memory.cells[self.code[at + 1]] = new
            self.at += 6
        elif op == SAVE:
            memory.save(self.image.frames[self.code[at + 1]])
            self.at += 2
        elif op == REDIRECT:
            memory.cells[self.code[at + 1]] = memory.redirected(memory.cells[self.code[at + 1]])
            self.at += 2
        elif op == RESTORE:
            memory.restore()
            self.at += 1
        elif op == TRY:
            self.handlers.append((at, len(memory.saved)))
            self.at += 3
        elif op == END_TRY:
            self.handlers.pop()
            self.at += 1
        elif op == RAISE:
            return self.caught[memory.cells[self.code[at + 1]]]  # type: ignore[no-any-return]
        else:
            return self._error(self._cause(op, at))
        return None

    def _cause(self, op: int, at: int) -> str:
        if op == LOST:
            return "a goto has jumped into a with"
        if op in (DIV, MOD) or (op == DIVIDE_REAL and self.memory.reals[self.code[at + 3]] == 0):
            return runtime.CAUSES[ZeroDivisionError]
        is_real = op in (ADD_REAL, SUBTRACT_REAL, MULTIPLY_REAL, DIVIDE_REAL)
        return runtime.CAUSES[OverflowError if is_real else IndexError]

    def _apply(self, target: int, application: Any) -> None:
        memory = self.memory
        function, arguments, result = application
        if isinstance(function, str):
            function = getattr(self.host, function)
        value = function(*[self._read(register, kind) for kind, register in arguments])
        if result in _EMPTY:
            if result == "string" and len(value) > runtime.TOO_SMALL_TO_COUNT:
                memory.count(len(value) // runtime.TOO_SMALL_TO_COUNT)
            if self.boxes.is_full:
                memory.zero(MEMORIES, MEMORIES + 4 * MEMORY_COUNT)
                self.boxes.sweep(memoryview(memory.store)[: memory.top], memory.top)
        self._write(target, result, value)

    def _read(self, register: int, kind: str) -> Any:
        if kind == "real":
            return self.memory.reals[register]
        cell = self.memory.cells[register]
        if kind in _EMPTY:
            return self.boxes.values[cell] if cell else _EMPTY[kind]
        return chr(cell) if kind == "char" else cell

    def _write(self, register: int, kind: str, value: Any) -> None:
        if kind == "real":
            self.memory.reals[register] = value
        elif kind in _EMPTY:
            self.memory.cells[register] = self.boxes.number_of(value)
        else:
            self.memory.cells[register] = ord(value) if kind == "char" else value or 0
