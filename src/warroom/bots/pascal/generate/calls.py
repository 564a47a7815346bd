"""Calls to a script's own routines.

Each routine's variables have fixed addresses, so they are registers. A call to one that may be
running already puts them aside first, and brings them back afterwards.
"""

from typing import NamedTuple

from warroom.bots.pascal.generate.assembler import Label
from warroom.bots.pascal.generate.effects import CALLS, Effects
from warroom.bots.pascal.generate.places import Places, pointed_to, register
from warroom.bots.pascal.machine import layout
from warroom.bots.pascal.machine import opcodes as op
from warroom.bots.pascal.tree import Expression, Routine, Variable


class Frame(NamedTuple):
    """Its `cells` hold the parameters, the `link` back to the caller, and the other variables."""

    number: int
    entry: Label
    cells: range
    link: int
    result: int
    transfer: int
    """Where the result waits while a recursive routine's variables are brought back."""


def _cells(variable: Variable) -> int:
    return 1 if variable.is_var_parameter else variable.type.cells


class Calls(Places):
    def __init__(self, effects: Effects) -> None:
        super().__init__(effects)
        self.frames: dict[Routine, Frame] = {}
        self._keys: dict[object, int] = {}

    def declare(self, variable: Variable) -> int:
        address = self.reserve(_cells(variable))
        self.variables[variable] = (pointed_to if variable.is_var_parameter else register)(address)
        return address

    def lay_out(self, routine: Routine) -> None:
        first = self.size
        for variable in routine.parameters:
            self.declare(variable)
        link = self.reserve()
        result = self.declare(routine.result) if routine.result else layout.ZERO
        for variable in routine.locals:
            self.declare(variable)
        for variable in self.effects.bound[routine]:
            self.variables[variable] = pointed_to(self.reserve())
        cells = range(first, self.size)
        is_wide = routine.type.is_whole_value and self.effects.is_recursive(routine)
        transfer = self.reserve(routine.type.cells) if is_wide else layout.TRANSFER
        self.frames[routine] = Frame(len(self.frames), Label(), cells, link, result, transfer)

    def question(self, stamp: int, subject: object, arguments: list[int]) -> tuple[int, ...]:
        """The first operands of `RECALL` and `REMEMBER`."""
        key = self._keys.setdefault(subject, len(self._keys) + 1)
        return stamp, key, *[*arguments, layout.ZERO, layout.ZERO][:2]

    def call(self, call: Expression, into: int | None) -> int:
        """The address of the result."""
        routine: Routine = call.value
        if self.effects.is_worth_remembering(routine):
            return self._remembered(call, into)
        frame, kind = self.frames[routine], routine.type
        is_recursive = self.effects.is_recursive(routine)
        waiting = self._arguments(call, is_recursive)
        if is_recursive:
            line, self.line = self.line, routine.line
            self.emit(op.SAVE, frame.number)
            self.line = line
        for parameter, source in waiting:
            target = self.variables[parameter].operands[0]
            self._move(target, source, _cells(parameter))
            if is_recursive and parameter.is_var_parameter:
                self.emit(op.REDIRECT, target)
        into = into or self.temporary(kind.cells)
        if is_recursive:
            self._enter(frame, frame.transfer, kind.cells)
            self.emit(op.RESTORE)
            self._move(into, frame.transfer, kind.cells)
        else:
            self._enter(frame, into, kind.cells)
        return into

    def _arguments(self, call: Expression, is_recursive: bool) -> list[tuple[Variable, int]]:
        """Work them out from right to left. Returns those that are not yet in their parameters.

        An argument must wait elsewhere if the routine may run before the call itself.
        """
        pairs = list(zip(call.value.parameters, call.parts, strict=True))
        calling = (n for n, part in enumerate(call.parts) if self.effects.of(part) & CALLS)
        last_safe = -1 if is_recursive else next(calling, len(pairs))
        waiting = []
        for n, (parameter, given) in reversed(list(enumerate(pairs))):
            target = self.variables[parameter].operands[0]
            if n > last_safe:
                target = self.temporary(_cells(parameter))
                waiting.append((parameter, target))
            if parameter.is_var_parameter:
                self.address(self.place(given), target)
            else:
                self.store(given, target)
        return waiting

    def _move(self, target: int, source: int, cells: int) -> None:
        if cells == 1:
            self.get(register(source), target)
        else:
            self.copy(register(target), register(source), cells)

    def _enter(self, frame: Frame, into: int, cells: int) -> None:
        zeroed = frame.cells.stop - frame.link - 1
        self.emit(op.CALL, frame.entry, frame.link, zeroed, into)
        if cells > 1:  # `RETURN` brings only one
            self._move(into, frame.result, cells)

    def backwards(self, call: Expression) -> list[int]:
        """Registers with the arguments, worked out from right to left."""
        later = [0]
        for part in call.parts[:-1]:
            later.append(later[-1] | self.effects.of(part))
        found = []
        for n in reversed(range(len(call.parts))):
            if call.value.parameters[n].is_var_parameter:
                found.append(self.address(self.place(call.parts[n])))
            else:
                found.append(self.operand(call.parts[n], later[n]))
        return found[::-1]

    def _remembered(self, call: Expression, into: int | None) -> int:
        routine, arguments = call.value, self.backwards(call)
        if into is None or into in arguments:
            into = self.temporary()
        question = self.question(layout.CALL_STAMP, routine, arguments)
        self.emit(op.RECALL, *question, into, known := Label())
        for parameter, source in zip(routine.parameters, arguments, strict=True):
            self.put(self.variables[parameter], source)
        self._enter(self.frames[routine], into, 1)
        self.emit(op.REMEMBER, *question, into)
        self.mark(known)
        return into
