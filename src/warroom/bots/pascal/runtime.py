"""All that translated code can reach, besides the host.

A record is a list. An array is a dict from each index to its item, so that reading past its end
fails by itself. A `var` parameter is a container and a key.
"""

import math
from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NoReturn

from warroom.bots.pascal.types import Type

MOST_VALUES = 1_000_000
"""In all of a script's variables together, and in any one dynamic array."""
MOST_ALLOCATED = 10_000_000
"""The values that a script may add to its arrays and long strings in one turn."""
LONGEST_STRING = 100_000
DEEPEST_RECURSION = 500
TOO_SMALL_TO_COUNT = 100

_ZEROS = {"real": 0.0, "boolean": False, "char": "\0", "string": "", "set": frozenset[int]()}


class ScriptError(Exception):
    """A run-time error that Python would not raise by itself."""


class GotoError(BaseException):
    """Starts a routine's body again, in search of a label. No `except` of a script catches it."""


CAUSES: dict[type[Exception], str] = {
    KeyError: "an index is out of range",
    ZeroDivisionError: "division by zero",
    OverflowError: "a real number is too large",
    ValueError: "a function is given a value that it cannot take",
    RecursionError: "routines call each other too deeply",
    NameError: "a goto has jumped into a with",
}
FAILURES: tuple[type[Exception], ...] = (ScriptError, *CAUSES)


def cause_of(error: Exception) -> str:
    return next((cause for kind, cause in CAUSES.items() if isinstance(error, kind)), str(error))


def zero(kind: Type) -> Any:
    """The first value of a type that assignment does not copy."""
    return {} if kind.kind == "dynamic" else _ZEROS.get(kind.kind, 0)


def copier(kind: Type) -> Callable[[Any], Any]:
    if not kind.is_whole_value:
        return lambda value: value
    parts = kind.fields.values() if kind.kind == "record" else [kind.item]
    if not any(part.is_whole_value for part in parts):
        return list.copy if kind.kind == "record" else dict.copy
    copiers = [copier(part) for part in parts]
    if kind.kind == "record":
        return lambda record: [copy(field) for copy, field in zip(copiers, record, strict=True)]
    return lambda items: dict(zip(items, map(copiers[0], items.values()), strict=True))


def blank(kind: Type) -> Any:
    """A value that is all zeros. Its parts are shared, so it is only for copying."""
    if kind.kind == "record":
        return [blank(field) for field in kind.fields.values()]
    if kind.kind == "array":
        return dict.fromkeys(range(kind.low, kind.high + 1), blank(kind.item))
    return zero(kind)


def assign(kind: Type, target: Any, source: Any) -> None:
    """Copy in place, since a `var` parameter or a `with` may refer to a part of the target."""
    if kind.kind == "array" and not kind.item.is_whole_value:
        target.update(source)
        return
    parts = enumerate(kind.fields.values()) if kind.fields else ((k, kind.item) for k in source)
    for key, part in parts:
        if part.is_whole_value:
            assign(part, target[key], source[key])
        else:
            target[key] = source[key]


class Memory:
    """Keeps one script within its limits."""

    def __init__(self) -> None:
        self.allocated = self.depth = self.on_stack = 0

    def functions(self) -> dict[str, Any]:
        """The methods that translated code calls, by name."""
        methods = self.resized, self.unfixed, self.text, self.padded, self.enter, self.leave
        return {method.__name__: method for method in methods}

    def _allocate(self, values: int) -> None:
        self.allocated += values
        if self.allocated > MOST_ALLOCATED:
            raise ScriptError(f"arrays and strings grew past {MOST_ALLOCATED:,} values in a turn")

    def resized(self, items: Any, length: int, size: int, empty: Any, copy: Any) -> Any:
        """A dynamic array at a new length. Each item holds `size` values, and starts as `empty`.

        `copy` copies an item that is a record or a fixed array, and is otherwise None.
        """
        if not 0 <= length * size <= MOST_VALUES:
            raise ScriptError(f"an array's length must be from 0 to {MOST_VALUES // size:,}")
        old = len(items)
        if length == old:
            return items
        self._allocate(size * (length if length > TOO_SMALL_TO_COUNT else max(length - old, 0)))
        if copy is not None:
            return {n: copy(items.get(n, empty)) for n in range(length)}
        if length < old:
            return {n: items[n] for n in range(length)}
        if not old and length <= TOO_SMALL_TO_COUNT and empty != {}:
            return _filled(length, empty).copy()
        return items | dict.fromkeys(range(old, length), empty)

    def unfixed(self, items: Any, size: int, copy: Any) -> Any:
        """A fixed array as a dynamic one."""
        self._allocate(size)
        return dict(enumerate(copy(items).values()))

    def text(self, text: str) -> str:
        if len(text) > TOO_SMALL_TO_COUNT:
            self._allocate(len(text) // TOO_SMALL_TO_COUNT)
            if len(text) > LONGEST_STRING:
                raise ScriptError(f"a string is past the limit of {LONGEST_STRING:,} characters")
        return text

    def padded(self, text: str, length: int) -> str:
        return self.text(text[: max(length, 0)].ljust(min(length, LONGEST_STRING + 1), "\0"))

    def enter(self, size: int) -> None:
        """Note a call to a routine that may recurse, whose variables hold `size` values."""
        if self.depth == DEEPEST_RECURSION or self.on_stack + size > MOST_ALLOCATED:
            raise ScriptError(
                f"recursion is past the limit of {DEEPEST_RECURSION} calls or of memory"
            )
        self.depth += 1
        self.on_stack += size

    def leave(self, size: int) -> None:
        self.depth -= 1
        self.on_stack -= size


@lru_cache(maxsize=512, typed=True)
def _filled(length: int, value: object) -> dict[int, object]:
    return dict.fromkeys(range(length), value)


class Listing(dict[int, tuple[tuple[int, int], ...]]):
    """For each territory or continent, the places and items of one of the host's lists."""

    def __init__(self, count: Callable[[int], int], item: Callable[[int, int], int]) -> None:
        self._count, self._item = count, item

    def __missing__(self, key: int) -> tuple[tuple[int, int], ...]:
        pairs = tuple((n, self._item(key, n)) for n in range(1, self._count(key) + 1))
        if pairs:
            self[key] = pairs
        return pairs


def _fail(error: type[Exception]) -> NoReturn:
    raise error


def _div(a: int, b: int) -> int:
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def _char_at(text: str, index: int) -> str:
    return text[index - 1] if 1 <= index <= len(text) else _fail(KeyError)


def _with_char(text: str, index: int, char: str) -> str:
    _char_at(text, index)
    return text[: index - 1] + char + text[index:]


def _ascii_case(change: Callable[[str], str]) -> Callable[[str], str]:
    table = {code: change(chr(code)) for code in range(128)}
    return lru_cache(maxsize=256)(lambda text: text.translate(table))


FUNCTIONS: dict[str, Any] = {
    "Trunc": math.trunc,
    "Round": round,
    "Abs": abs,
    "Int": lambda x: float(math.trunc(x)),
    "Sqrt": math.sqrt,
    "Sin": math.sin,
    "Cos": math.cos,
    "Pi": lambda: math.pi,
    "IntToStr": str,
    "FloatToStr": lambda x: f"{x:.15G}",
    "StrToInt": int,
    "Chr": chr,
    "Pos": lru_cache(maxsize=256)(lambda part, whole: whole.find(part) + 1 if part else 0),
    "Copy": lambda text, start, count: text[max(start, 1) - 1 :][: max(count, 0)],
    "LowerCase": _ascii_case(str.lower),
    "UpperCase": _ascii_case(str.upper),
    "Trim": lambda text: text.strip("".join(map(chr, range(33)))),
    "wrap": lambda number, low, high: (number - low) % (high - low + 1) + low,
    "div": _div,
    "mod": lambda a, b: a - b * _div(a, b),
    "single": lambda x: x if math.isfinite(x := array("f", [x])[0]) else _fail(OverflowError),
    "out_of_range": lambda: _fail(KeyError),
    "overflow": lambda: _fail(OverflowError),
    "char_at": _char_at,
    "with_char": _with_char,
    "assign": assign,
    "backwards": lambda function, *groups: function(*sum(groups[::-1], ())),
    "ignore": lambda *_: 0,
    "FAILURES": FAILURES,
    "GotoError": GotoError,
    **{f.__name__: f for f in (len, range, float, int, ord, frozenset)},
}
