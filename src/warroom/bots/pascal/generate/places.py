"""Where values lie, and the instructions that read and write them there."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from warroom.bots.pascal.generate.assembler import Assembler, Label
from warroom.bots.pascal.generate.effects import WRITES, Effects
from warroom.bots.pascal.machine import layout
from warroom.bots.pascal.machine import opcodes as op
from warroom.bots.pascal.tree import Expression, Variable
from warroom.bots.pascal.types import STRING

REGISTER, FIELD, ITEM, DYNAMIC, FACT = range(5)
_GET = op.MOVE, op.GET_FIELD, op.GET_ITEM, op.GET_DYNAMIC, op.GET_FACT
_PUT = {FIELD: op.PUT_FIELD, ITEM: op.PUT_ITEM, DYNAMIC: op.PUT_DYNAMIC}


class Place(NamedTuple):
    """A way to reach a cell, and its operands as `opcodes` lists them.

    For a record or an array, the last operand is added to the address, so an offset can go there.
    """

    way: int
    operands: tuple[int, ...]

    def moved(self, cells: int) -> "Place":
        return Place(self.way, (*self.operands[:-1], self.operands[-1] + cells))


def register(address: int) -> Place:
    return Place(REGISTER, (address,))


def pointed_to(pointer: int) -> Place:
    return Place(FIELD, (pointer, 0))


def is_fact(value: Expression) -> bool:
    """Whether it is read from one of the host's tables."""
    return value.op == "call" and value.value.is_built_in and value.value.name in layout.TABLES


def _lies(value: Expression) -> bool:
    return value.op in ("index", "field") or is_fact(value)


class Places(Assembler, ABC):
    def __init__(self, effects: Effects) -> None:
        super().__init__()
        self.effects = effects
        self.variables: dict[Variable, Place] = {}
        self.may_be_lost: set[Variable] = set()
        """The records of `with` statements that a `goto` may have skipped."""

    @abstractmethod
    def computed(self, value: Expression, into: int | None) -> int:
        """The register that holds a value which lies nowhere yet. It may be `into`."""

    def value(self, value: Expression, into: int | None = None) -> int:
        """A register that holds it: `into` if given, which only the last instruction writes."""
        place = self.lying(value)
        return self.get(place or register(self.computed(value, into)), into)

    def operand(self, value: Expression, later: int) -> int:
        """A register that keeps the value while something with the effects `later` is done."""
        is_at_risk = later & WRITES and value.op != "constant"
        return self.value(value, self.temporary() if is_at_risk else None)

    def is_in_register(self, value: Expression) -> bool:
        """Whether it takes no instruction to read."""
        if value.op == "variable":
            return self.variables[value.value].way == REGISTER
        return value.op == "constant" or (is_fact(value) and not value.parts)

    def place_and_register(self, left: Expression, right: Expression) -> tuple[Place, int, bool]:
        """Two operands for an instruction that reads one from its place, and if that is `left`."""
        if self.is_in_register(right):
            return self.place(left), self.value(right), True
        if _lies(left) and not _lies(right) and self.effects.may_swap(left, right):
            other = self.value(right)
            return self.place(left), other, True
        other = self.operand(left, self.effects.of(right))
        return self.place(right), other, False

    def place(self, value: Expression) -> Place:
        return self.lying(value) or register(self.computed(value, None))

    def lying(self, value: Expression) -> Place | None:
        """Its place, if it has one. Use that at once, since the last index is not yet checked."""
        kind = value.op
        if kind == "variable":
            place = self.variables[value.value]
            if value.value in self.may_be_lost:
                self.emit(op.IF_UNEQUAL, place.operands[0], layout.ZERO, found := Label(), op.LOST)
                self.mark(found)
            return place
        if kind == "constant":
            return register(self.constant(value.value, value.type.kind))
        if kind == "field":
            record = value.parts[0]
            return self.place(record).moved(record.type.offsets[value.value])
        if kind == "index" and value.parts[0].type is not STRING:
            return self._item(*value.parts)
        if is_fact(value):
            return self._fact(layout.TABLES[value.value.name], value.parts)
        return None

    def _item(self, array: Expression, index: Expression) -> Place:
        kind, stride = array.type, array.type.item.cells
        if kind.kind == "dynamic":
            items = self.operand(array, self.effects.of(index))
            item = Place(DYNAMIC, (items, self.value(index)))
            if not kind.item.is_whole_value:
                return item
            self.emit(op.FIND_DYNAMIC, pointer := self.temporary(), *item.operands, stride)
            return pointed_to(pointer)
        whole = self.place(array)
        if index.op == "constant" and kind.low <= index.value <= kind.high:
            return whole.moved((index.value - kind.low) * stride)
        whole = self.settled(whole)
        bounds = self.value(index), kind.low, kind.high - kind.low + 1, stride, whole.operands[-1]
        if whole.way == REGISTER:
            return Place(ITEM, bounds)
        self.emit(op.FIND_ITEM, pointer := self.temporary(), *bounds, whole.operands[0])
        return pointed_to(pointer)

    def _fact(self, table: int, arguments: tuple[Expression, ...]) -> Place | None:
        if not arguments:
            return register(table)
        if len(arguments) > 1:
            return None
        index = arguments[0]
        if index.op == "constant":
            return register(table + (index.value if 0 <= index.value < op.SPAN else 0))
        return Place(FACT, (self.value(index), table))

    def settled(self, place: Place) -> Place:
        """The same cell, in a way that cannot fail or come to mean another."""
        return place if place.way in (REGISTER, FIELD) else pointed_to(self.address(place))

    def address(self, place: Place, into: int | None = None) -> int:
        """A register that points to the place."""
        way, operands = place
        if way == REGISTER:
            return self.get(register(self.constant(operands[0])), into)
        if way == FIELD and not operands[1]:
            return self.get(register(operands[0]), into)
        into = into or self.temporary()
        if way == FIELD:
            self.emit(op.ADD, into, operands[0], self.constant(operands[1]))
        elif way == ITEM:
            self.emit(op.FIND_ITEM, into, *operands, layout.ZERO)
        else:
            self.emit(op.FIND_DYNAMIC, into, *operands, 1)
        return into

    def get(self, place: Place, into: int | None = None) -> int:
        if place.way == REGISTER and into in (None, place.operands[0]):
            return place.operands[0]
        into = into or self.temporary()
        self.emit(_GET[place.way], into, *place.operands)
        return into

    def put(self, place: Place, source: int) -> None:
        if place.way == REGISTER:
            self.get(register(source), place.operands[0])
        else:
            self.emit(_PUT[place.way], source, *place.operands)

    def copy(self, target: Place, source: Place, cells: int) -> None:
        self.emit(op.COPY, self.address(target), self.address(source), cells)

    def store(self, value: Expression, address: int) -> None:
        """Put a value of any type in the cells from `address` on."""
        if value.type.is_whole_value:
            self.copy(register(address), self.place(value), value.type.cells)
        else:
            self.value(value, address)
