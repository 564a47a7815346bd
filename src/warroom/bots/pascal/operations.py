"""The language's operators and functions on Python's values.

They work out constants, and whatever the machine has no instruction for.
"""

import math
import operator
from array import array
from collections.abc import Callable
from functools import partial
from typing import Any

from warroom.bots.pascal.runtime import FAILURES, LONGEST_STRING, ScriptError, cause_of
from warroom.bots.pascal.tree import CompileError, Expression
from warroom.bots.pascal.types import INTEGER, SINGLE, Type

Operation = Callable[..., Any]


def _div(a: int, b: int) -> int:
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def _char_at(text: str, index: int) -> str:
    if index < 1:
        raise IndexError
    return text[index - 1]


def with_char(text: str, index: int, char: str) -> str:
    _char_at(text, index)
    return text[: index - 1] + char + text[index:]


def padded(text: str, length: int) -> str:
    return _short(text[: max(length, 0)].ljust(min(length, LONGEST_STRING + 1), "\0"))


def _short(text: str) -> str:
    if len(text) > LONGEST_STRING:
        raise ScriptError(f"a string is past the limit of {LONGEST_STRING:,} characters")
    return text


def _finite(real: float) -> float:
    if not math.isfinite(real):
        raise OverflowError
    return real


def _wrapped(kind: Type, number: int) -> int:
    return (number - kind.low) % (kind.high - kind.low + 1) + kind.low


def _ascii_case(change: Callable[[str], str]) -> Callable[[str], str]:
    table = {code: change(chr(code)) for code in range(128)}
    return lambda text: text.translate(table)


_BLANKS = "".join(map(chr, range(33)))
_FUNCTIONS: dict[str, Operation] = {
    "Trunc": math.trunc,
    "Round": round,
    "Abs": abs,
    "Int": math.trunc,
    "Sqrt": math.sqrt,
    "Sin": math.sin,
    "Cos": math.cos,
    "Pi": lambda: math.pi,
    "IntToStr": str,
    "FloatToStr": lambda x: f"{x:.15G}",
    "StrToInt": int,
    "Chr": chr,
    "Pos": lambda part, whole: whole.find(part) + 1 if part else 0,
    "Copy": lambda text, start, count: text[max(start, 1) - 1 :][: max(count, 0)],
    "LowerCase": _ascii_case(str.lower),
    "UpperCase": _ascii_case(str.upper),
    "Trim": lambda text: text.strip(_BLANKS),
}
_OPERATORS: dict[str, Operation] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "negate": operator.neg,
    "not": operator.invert,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "div": _div,
    "mod": lambda a, b: a - b * _div(a, b),
    "in": lambda item, items: item in items,
    "index": _char_at,
    "length": len,
    "list": lambda *items: frozenset(items),
}
_FOR_KIND: dict[tuple[str, str], Operation] = {
    ("set", "+"): operator.or_,
    ("set", "*"): operator.and_,
    ("boolean", "not"): operator.not_,
}


def _converted(wanted: Type, value: Any) -> Any:
    if not wanted.is_ordinal:
        return array("f", [value])[0] if wanted is SINGLE else value
    number = ord(value) if isinstance(value, str) else int(value)
    if wanted.kind == "char":
        return chr(number & 255)
    return number != 0 if wanted.kind == "boolean" else number


def _unfitted(value: Expression) -> Operation:
    op, kind = value.op, value.type
    if op == "call":
        return _FUNCTIONS[value.value.name]
    if op == "convert":
        return partial(_converted, kind)
    if op in ("shl", "shr"):
        bits = (kind.high - kind.low).bit_length()
        shift = operator.lshift if op == "shl" else operator.rshift
        return lambda a, b: shift(a % 2**bits, b % bits)
    return _FOR_KIND.get((kind.kind, op)) or _OPERATORS[op]


def operation_of(value: Expression) -> Operation:
    """What gives the value from those of its parts. Integers wrap, and reals must stay finite."""
    operation, kind = _unfitted(value), value.type
    if kind.kind in ("integer", "enum"):
        span = kind if kind.kind == "integer" else INTEGER
        return lambda *parts: _wrapped(span, operation(*parts))
    if kind.kind == "real":
        return lambda *parts: _finite(float(operation(*parts)))
    if kind.kind == "string":
        return lambda *parts: _short(operation(*parts))
    return operation


def _is_constant(value: Expression) -> bool:
    if value.op == "call" and not (value.value.is_built_in and value.value.name in _FUNCTIONS):
        return False
    if value.op == "variable" or value.type.kind in ("array", "dynamic", "record"):
        return False
    return all(map(_is_constant, value.parts))


def _worked_out(value: Expression) -> Any:
    if value.op == "constant":
        return value.value
    return operation_of(value)(*map(_worked_out, value.parts))


def constant_value(value: Expression) -> Any:
    """Work out a constant by the rules that hold at run time."""
    if not _is_constant(value):
        raise CompileError(value.line, "A constant is needed here.")
    try:
        return _worked_out(value)
    except FAILURES as error:
        raise CompileError(value.line, f"In this constant, {cause_of(error)}.") from None
