"""Operators, conversions and built-in functions."""

from abc import abstractmethod
from collections.abc import Sequence

from warroom.bots.pascal import signatures
from warroom.bots.pascal.generate.assembler import Label
from warroom.bots.pascal.generate.calls import Calls
from warroom.bots.pascal.generate.effects import HARM, OVERFLOWS
from warroom.bots.pascal.generate.places import DYNAMIC, FACT, ITEM, pointed_to, register
from warroom.bots.pascal.machine import layout
from warroom.bots.pascal.machine import opcodes as op
from warroom.bots.pascal.machine.image import Application
from warroom.bots.pascal.operations import Operation, operation_of
from warroom.bots.pascal.parse.typing_rules import COMPARISONS
from warroom.bots.pascal.tree import Expression
from warroom.bots.pascal.types import DOUBLE, INTEGER, Type

_ON_BITS = {"and": op.AND, "or": op.OR, "xor": op.XOR}
_ON_INTEGERS = {"-": op.SUBTRACT, "*": op.MULTIPLY, "div": op.DIV, "mod": op.MOD}
_ADDING = {ITEM: op.ADD_ITEM, DYNAMIC: op.ADD_DYNAMIC, FACT: op.ADD_FACT}
_ON_REALS = {"+": op.ADD_REAL, "-": op.SUBTRACT_REAL, "*": op.MULTIPLY_REAL, "/": op.DIVIDE_REAL}
_OF_A_NUMBER = {"Trunc": op.TRUNC, "Round": op.ROUND, "Abs": op.ABS, "URandom": op.RANDOM}
_OF_THE_HOST = {
    "UBufferGet": op.GET_BUFFER,
    "UBufferSet": op.SET_BUFFER,
    "TFront": op.FRONT,
    "TStrongestFront": op.STRONGEST_FRONT,
    "TWeakestFront": op.WEAKEST_FRONT,
    "TShortestPath": op.SHORTEST_PATH,
    "TWeakestPath": op.WEAKEST_PATH,
    "TPressure": op.PRESSURE,
    "TDistance": op.DISTANCE,
    "TPathToFront": op.PATH_TO_FRONT,
    "PCardCount": op.CARD_COUNT,
    "PNewArmies": op.NEW_ARMIES,
    "PCardTurnInValue": op.TURN_IN_VALUE,
    "CAnalysis": op.ANALYSIS,
    "CLeader": op.LEADER,
    "HCount": op.EVENT_COUNT,
    "HGet": op.EVENT,
}
_HOST_OPERANDS = 5
_STAMPS = {
    **dict.fromkeys(("PName", "PProgram", "PHuman"), layout.TURN_STAMP),
    **dict.fromkeys(("TName", "Pos", "LowerCase", "UpperCase", "IntToStr"), layout.ZERO),
}
"""The functions whose answers are remembered, and for how long."""
_LAST_CHARACTER = 0x10FFFF


def widened(value: Expression, wanted: Type) -> Expression:
    """A number as a real, or a character as a string."""
    if value.type.kind == wanted.kind:
        return value
    if value.op == "constant":
        same = float(value.value) if wanted is DOUBLE else value.value
        return Expression("constant", wanted, value.line, value=same)
    return Expression("convert", wanted, value.line, value)


def _fits(given: Type, wanted: Type) -> bool:
    """An enumeration can hold any integer, as it does after a loop has counted through it."""
    given, wanted = (INTEGER if kind.kind == "enum" else kind for kind in (given, wanted))
    high = _LAST_CHARACTER if given.kind == "char" else given.high
    return wanted.kind == "integer" and wanted.low <= given.low and high <= wanted.high


class Expressions(Calls):
    @abstractmethod
    def truth(self, comparison: Expression, into: int | None) -> int:
        """A register that holds 1 if the comparison holds, and otherwise 0."""

    def operands(self, parts: Sequence[Expression]) -> list[int]:
        """Registers with the values, worked out from left to right."""
        later = [0]
        for part in parts[:0:-1]:
            later.append(later[-1] | self.effects.of(part))
        return list(map(self.operand, parts, reversed(later)))

    def discard(self, value: Expression) -> None:
        """Do only what could be noticed of a value that nobody reads, such as a debugging text."""
        if not self.effects.of(value) & (HARM | OVERFLOWS):
            return
        if self.effects.matters_itself(value):
            self.get(self.place(value))
        else:
            for part in value.parts[:: -1 if value.op == "call" else 1]:
                self.discard(part)

    def _result(self, opcode: int, into: int | None, *operands: int) -> int:
        into = into or self.temporary()
        self.emit(opcode, into, *operands)
        return into

    def computed(self, value: Expression, into: int | None) -> int:
        name, kind, parts = value.op, value.type, value.parts
        if name == "call":
            return (self._built_in if value.value.is_built_in else self.call)(value, into)
        if name == "convert":
            return self._converted(value, into)
        if name in COMPARISONS:
            return self.truth(value, into)
        if name in _ON_BITS:
            return self._result(_ON_BITS[name], into, *self.operands(parts))
        if name == "+" and kind is INTEGER:
            place, other, _ = self.place_and_register(*parts)
            if place.way in _ADDING:
                return self._result(_ADDING[place.way], into, other, *place.operands)
            return self._result(op.ADD, into, other, self.get(place))
        if name in _ON_INTEGERS and kind is INTEGER:
            return self._result(_ON_INTEGERS[name], into, *self.operands(parts))
        if name in _ON_REALS and kind is DOUBLE:
            reals = [widened(part, DOUBLE) for part in parts]
            return self._result(_ON_REALS[name], into, *self.operands(reals))
        if name == "not":
            ones = self.constant(1 if kind.kind == "boolean" else -1)
            return self._result(op.XOR, into, self.value(parts[0]), ones)
        if name == "negate" and kind in (INTEGER, DOUBLE):
            subtract = op.SUBTRACT if kind is INTEGER else op.SUBTRACT_REAL
            return self._result(subtract, into, layout.ZERO, self.value(parts[0]))
        if name == "length" and parts[0].type.kind == "dynamic":
            return self.get(pointed_to(self.value(parts[0])), into)
        if name == "list" and kind.kind != "set":
            return self._listed(value)
        return self.applied(operation_of(value), parts, self.operands(parts), kind, into)

    def applied(
        self,
        function: Operation | str,
        parts: Sequence[Expression],
        registers: list[int],
        result: Type,
        into: int | None = None,
    ) -> int:
        """Have Python work out a function of the parts, whose values are in the registers."""
        arguments = tuple(zip([part.type.kind for part in parts], registers, strict=True))
        self.applications.append(Application(function, arguments, result.kind))
        return self._result(op.APPLY, into, len(self.applications) - 1)

    def _converted(self, value: Expression, into: int | None) -> int:
        [given], wanted = value.parts, value.type
        if wanted.kind == "dynamic":
            count = given.type.high - given.type.low + 1
            return self._unfixed(self.address(self.place(given)), count, wanted.item)
        if wanted is DOUBLE and given.type.kind == "integer" and given.op != "constant":
            return self._result(op.TO_REAL, into, self.value(given))
        if wanted is DOUBLE or (wanted.kind == "string" and given.op == "constant"):
            return self.value(widened(given, wanted), into)
        if _fits(given.type, wanted):
            return self.value(given, into)
        return self.applied(operation_of(value), [given], [self.value(given)], wanted, into)

    def _listed(self, value: Expression) -> int:
        item, count = value.type.item, len(value.parts)
        first = self.temporary(count * item.cells)
        for n, part in enumerate(value.parts):
            self.store(part, first + n * item.cells)
        if value.type.kind == "array":
            return first
        return self._unfixed(self.address(register(first)), count, item)

    def _unfixed(self, pointer: int, count: int, item: Type) -> int:
        """A new dynamic array with the items at the pointer."""
        items = self.resized(layout.ZERO, self.constant(count), item)
        self.copy(pointed_to(items).moved(1), pointed_to(pointer), count * item.cells)
        return items

    def resized(self, items: int, length: int, item: Type) -> int:
        return self._result(op.RESIZE, None, items, length, item.cells, item.size)

    def _built_in(self, call: Expression, into: int | None) -> int:
        name: str = call.value.name
        if name in signatures.DEBUGGING_NAMES:
            if self.effects.of(call) & HARM:
                for part in reversed(call.parts):
                    self.discard(part)
            return layout.ZERO
        arguments = self.backwards(call)
        if name in layout.TABLES:
            return self._result(op.GET_PAIR, into, *arguments, layout.TABLES[name])
        if name in _OF_A_NUMBER:
            return self._result(_OF_A_NUMBER[name], into, *arguments)
        if name in _OF_THE_HOST:
            unused = [layout.ZERO] * (_HOST_OPERANDS - len(arguments))
            return self._result(_OF_THE_HOST[name], into, *arguments, *unused)
        function = name if name in signatures.HOST_NAMES else operation_of(call)
        if name not in _STAMPS:
            return self.applied(function, call.parts, arguments, call.type, into)
        if into is None or into in arguments:
            into = self.temporary()
        question = self.question(_STAMPS[name], name, arguments)
        self.emit(op.RECALL, *question, into, known := Label())
        self.applied(function, call.parts, arguments, call.type, into)
        self.emit(op.REMEMBER, *question, into)
        self.mark(known)
        return into
