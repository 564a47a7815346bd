"""Which types go together, and the type of each operator's result."""

from warroom.bots.pascal.tree import CompileError, Expression
from warroom.bots.pascal.types import BOOLEAN, DOUBLE, INT64, INTEGER, LIST, NOTHING, STRING, Type

COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
_NUMBERS, _TEXT = {"integer", "real"}, {"char", "string"}


def converted(value: Expression, wanted: Type) -> Expression:
    """The value as it is assigned to a variable of that type."""
    given = value.type
    if given is LIST and wanted.kind in ("set", "dynamic", "array"):
        if wanted.kind != "array" or len(value.parts) == wanted.high - wanted.low + 1:
            items = [converted(part, wanted.item) for part in value.parts]
            return Expression("list", wanted, value.line, *items)
    elif given.is_same(wanted) and given not in (NOTHING, LIST):
        return value
    elif _widens(given, wanted):
        return Expression("convert", wanted, value.line, value)
    hint = " Use Trunc or Round, or div for /." * ((given.kind, wanted.kind) == ("real", "integer"))
    raise CompileError(value.line, f"Expected {wanted.name}, but found {given.name}.{hint}")


def _widens(given: Type, wanted: Type) -> bool:
    kinds = given.kind, wanted.kind
    if kinds == ("array", "dynamic"):
        return given.item.is_same(wanted.item)
    return kinds in (
        ("integer", "integer"),
        ("integer", "real"),
        ("real", "real"),
        ("char", "string"),
    )


def cast(value: Expression, wanted: Type) -> Expression:
    if value.type.is_ordinal and wanted.is_ordinal:
        return Expression("convert", wanted, value.line, value)
    return converted(value, wanted)


def _widest(*types: Type) -> Type:
    if any(kind.kind == "real" for kind in types):
        return DOUBLE
    return INT64 if any(kind.high > INTEGER.high for kind in types) else INTEGER


def unary(op: str, value: Expression, line: int) -> Expression:
    kind = value.type.kind
    if kind not in (("integer", "boolean") if op == "not" else _NUMBERS):
        raise CompileError(line, f"The operator {op} cannot take {value.type.name}.")
    if op == "+":
        return value
    if op == "-" and value.op == "constant":
        return number(-value.value, line)
    result = BOOLEAN if kind == "boolean" else _widest(value.type)
    return Expression("not" if op == "not" else "negate", result, line, value)


def number(value: float, line: int) -> Expression:
    fits = INTEGER.low <= value <= INTEGER.high
    kind = DOUBLE if isinstance(value, float) else INTEGER if fits else INT64
    return Expression("constant", kind, line, value=value)


def binary(op: str, left: Expression, right: Expression, line: int) -> Expression:
    if op == "in" and left.type.is_ordinal:
        item = _widest(left.type) if left.type.kind == "integer" else left.type
        if right.type is LIST:
            right = converted(right, Type("set", "a set", item=item))
        if right.type.kind == "set" and _comparable(left.type, right.type.item):
            return Expression(op, BOOLEAN, line, left, right)
    elif left.type.kind == "set" and right.type is LIST:
        right = converted(right, left.type)
    elif right.type.kind == "set" and left.type is LIST:
        left = converted(left, right.type)
    result = _result(op, left.type, right.type)
    if result is None:
        names = f"{left.type.name} and {right.type.name}"
        raise CompileError(line, f"The operator {op} cannot take {names}.")
    return Expression(op, result, line, left, right)


def _comparable(left: Type, right: Type) -> bool:
    kinds = {left.kind, right.kind}
    alike = left is right and left.is_ordinal
    return kinds <= _NUMBERS or kinds <= _TEXT or alike


def _result(op: str, left: Type, right: Type) -> Type | None:
    kinds = {left.kind, right.kind}
    if kinds == {"set"} and left.is_same(right):
        return BOOLEAN if op in ("=", "<>", "<=", ">=") else left if op in "+-*" else None
    if op in COMPARISONS:
        return BOOLEAN if _comparable(left, right) else None
    if op == "+" and kinds <= _TEXT:
        return STRING
    if op in "+-*/":
        return (DOUBLE if op == "/" else _widest(left, right)) if kinds <= _NUMBERS else None
    if op in ("and", "or", "xor") and kinds == {"boolean"}:
        return BOOLEAN
    return _widest(left, right) if kinds == {"integer"} and op != "in" else None
