"""Conditions, which become jumps.

`and` and `or` skip their right side only where nobody could tell, save that a real number might
have overflowed there.
"""

from itertools import repeat

from warroom.bots.pascal.generate.assembler import Label
from warroom.bots.pascal.generate.effects import FAILS, WRITES
from warroom.bots.pascal.generate.expressions import Expressions, widened
from warroom.bots.pascal.generate.places import DYNAMIC, FACT, FIELD, ITEM, REGISTER, register
from warroom.bots.pascal.machine import layout
from warroom.bots.pascal.machine import opcodes as op
from warroom.bots.pascal.machine.opcodes import EQUAL, GREATER, LESS
from warroom.bots.pascal.operations import operation_of
from warroom.bots.pascal.tree import Expression, Variable
from warroom.bots.pascal.types import BOOLEAN, DOUBLE, STRING

Shape = tuple[object, ...]

_ORDERS = {
    "=": EQUAL,
    "<>": LESS | GREATER,
    "<": LESS,
    "<=": LESS | EQUAL,
    ">": GREATER,
    ">=": GREATER | EQUAL,
}
_DEEPEST_COMPARED = 20
"""Comparing the two sides of a deeper `and` or `or` would make a script slow to compile."""
_ALL_ORDERS = LESS | EQUAL | GREATER
_BETWEEN_REGISTERS = {
    EQUAL: op.IF_EQUAL,
    LESS | GREATER: op.IF_UNEQUAL,
    LESS: op.IF_LESS,
    LESS | EQUAL: op.IF_AT_MOST,
}
_AT_A_PLACE = {FIELD: op.IF_FIELD, ITEM: op.IF_ITEM, DYNAMIC: op.IF_DYNAMIC, FACT: op.IF_FACT}
_FALSE = Expression("constant", BOOLEAN, 0, value=False)


def _mirrored(orders: int) -> int:
    return orders & EQUAL | GREATER * bool(orders & LESS) | LESS * bool(orders & GREATER)


def _shape(value: Expression) -> Shape:
    """Equal for expressions that are written alike."""
    return value.op, value.type, value.value, *map(_shape, value.parts)


def _items_read(value: Expression) -> set[Shape]:
    own = {_shape(value)} if value.op == "index" else set()
    return own.union(*map(_items_read, value.parts))


class Conditions(Expressions):
    def truth(self, comparison: Expression, into: int | None) -> int:
        into = into or self.temporary()
        self.jump_if(comparison, True, holds := Label())
        self.emit(op.MOVE, into, layout.ZERO, op.JUMP, done := Label())
        self.mark(holds)
        self.emit(op.MOVE, into, self.constant(1))
        self.mark(done)
        return into

    def jump_if(self, condition: Expression, wanted: bool, to: Label) -> None:
        name = condition.op
        if name == "not":
            self.jump_if(condition.parts[0], not wanted, to)
        elif name in ("and", "or") and not self.effects.of(condition.parts[1]) & WRITES:
            self._both(condition, wanted, to)
        elif name in _ORDERS:
            self._comparison(condition, _ORDERS[name] ^ (0 if wanted else _ALL_ORDERS), to)
        elif name != "constant":
            self._compare(condition, _FALSE, _ORDERS["<>" if wanted else "="], to)
        elif condition.value == wanted:
            self.emit(op.JUMP, to)

    def _both(self, condition: Expression, wanted: bool, to: Label) -> None:
        left, right = condition.parts
        if self.effects.of(right) & FAILS:
            if self.effects.may_swap(left, right):
                is_small = condition.depth <= _DEEPEST_COMPARED
                right = self._made_safe(right, _items_read(left) if is_small else set())
            else:
                if self.effects.of(left) & WRITES:
                    left = self._held(left)
                left, right = self._made_safe(left, set()), self._made_safe(right, set())
        settling = condition.op == "or"
        after = Label()
        self.jump_if(left, settling, to if settling == wanted else after)
        self.jump_if(right, wanted, to)
        self.mark(after)

    def _made_safe(self, condition: Expression, checked: set[Shape]) -> Expression:
        """Work out now whatever can fail in it, save the `checked` items, so it may be skipped."""
        if not self._may_fail(condition, checked):
            return condition
        if condition.op in ("not", "and", "or") or condition.op in _ORDERS:
            parts = map(self._made_safe, condition.parts, repeat(checked))
            return Expression(condition.op, condition.type, condition.line, *parts)
        return self._held(condition)

    def _may_fail(self, value: Expression, checked: set[Shape]) -> bool:
        fails = bool(self.effects.of(value) & FAILS)
        if not (fails and checked):
            return fails
        if value.op == "index":
            return _shape(value) not in checked
        return any(self._may_fail(part, checked) for part in value.parts)

    def _held(self, value: Expression) -> Expression:
        variable = Variable(value.type)
        self.variables[variable] = register(self.value(value))
        return Expression("variable", value.type, value.line, value=variable)

    def _comparison(self, comparison: Expression, orders: int, to: Label) -> None:
        """Jump if the two sides are in one of these orders."""
        left, right = parts = comparison.parts
        kinds = {left.type.kind, right.type.kind}
        if "real" in kinds:
            reals = self.operands([widened(part, DOUBLE) for part in parts])
            self.emit(op.IF_REAL, *reals, orders, to)
        elif not kinds & {"string", "set"}:
            self._compare(left, right, orders, to)
        elif comparison.op not in ("=", "<>"):
            holds = self.applied(operation_of(comparison), parts, self.operands(parts), BOOLEAN)
            jump = op.IF_UNEQUAL if orders == _ORDERS[comparison.op] else op.IF_EQUAL
            self.emit(jump, holds, layout.ZERO, to)
        elif "string" in kinds:
            self._compare(widened(left, STRING), widened(right, STRING), orders, to)
        else:
            self._compare(left, right, orders, to)

    def _compare(self, left: Expression, right: Expression, orders: int, to: Label) -> None:
        """One side is read from its place by the jump itself."""
        place, other, is_left = self.place_and_register(left, right)
        orders = orders if is_left else _mirrored(orders)
        if place.way != REGISTER:
            self.emit(_AT_A_PLACE[place.way], other, orders, to, *place.operands)
        elif orders in _BETWEEN_REGISTERS:
            self.emit(_BETWEEN_REGISTERS[orders], place.operands[0], other, to)
        else:
            self.emit(_BETWEEN_REGISTERS[_mirrored(orders)], other, place.operands[0], to)
