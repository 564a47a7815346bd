"""The types of Pascal Script."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Literal

Kind = Literal[
    "integer", "real", "boolean", "char", "string", "enum", "set", "record", "array", "dynamic"
]


class Type:
    """`low` to `high` are an ordinal's values or a fixed array's indices.

    `item` is what an array or a set holds.
    """

    def __init__(
        self,
        kind: Kind,
        name: str,
        low: int = 0,
        high: int = 0,
        item: "Type | None" = None,
        fields: Sequence[tuple[str, "Type"]] = (),
    ) -> None:
        self.kind, self.name, self.low, self.high = kind, name, low, high
        self.item = self if item is None else item
        self.fields = dict(fields)
        self.field_numbers = {field: number for number, field in enumerate(self.fields)}
        self.is_whole_value = kind in ("record", "array")
        """Whether assigning one copies its parts."""
        self.size: int = sum(field.size for _, field in fields) + 1
        """The values that one holds, itself included."""
        self.depth: int = max((part.depth for _, part in fields), default=0) + 1
        *self.offsets, cells = accumulate([part.cells for _, part in fields], initial=0)
        self.cells: int = (high - low + 1) * self.item.cells if kind == "array" else max(cells, 1)
        """The room that one takes in the machine's memory."""
        if item is not None:
            self.depth += item.depth
            self.size += (high - low + 1) * item.size * (kind == "array")

    @property
    def is_ordinal(self) -> bool:
        return self.kind in ("integer", "boolean", "char", "enum") and self not in (NOTHING, LIST)

    # Without the cache, comparing nested records could take exponential time.
    @lru_cache(maxsize=4096)  # noqa: B019
    def is_same(self, other: "Type") -> bool:
        """Arrays and sets are the same if they are laid out alike, and so are records."""
        if self is other or self.kind != other.kind:
            return self is other
        if self.kind == "record":
            own, theirs = self.fields.values(), other.fields.values()
            return (
                self.size == other.size
                and len(own) == len(theirs)
                and all(map(Type.is_same, own, theirs))
            )
        alike = self.kind in ("array", "dynamic", "set") and self.item.is_same(other.item)
        return alike and (self.low, self.high) == (other.low, other.high)


def _whole(name: str, bits: int, signed: bool) -> Type:
    low = -(2 ** (bits - 1)) if signed else 0
    return Type("integer", name, low, low + 2**bits - 1)


INTEGER, INT64 = _whole("integer", 32, True), _whole("int64", 64, True)
DOUBLE, SINGLE = Type("real", "double"), Type("real", "single")
BOOLEAN = Type("boolean", "boolean", 0, 1)
CHAR, STRING = Type("char", "char", 0, 255), Type("string", "string")
NOTHING = Type("enum", "no value", 0, -1)
"""The result of a procedure."""
LIST = Type("enum", "a list in brackets", 0, -1)
"""Such a list becomes a set or an array, according to where it is used."""

BUILT_IN = {
    **{kind.name: kind for kind in (INTEGER, INT64, DOUBLE, SINGLE, BOOLEAN, CHAR, STRING)},
    "longint": INTEGER,
    "extended": DOUBLE,
    "ansistring": STRING,
    "byte": _whole("byte", 8, False),
    "shortint": _whole("shortint", 8, True),
    "word": _whole("word", 16, False),
    "smallint": _whole("smallint", 16, True),
    **dict.fromkeys(("cardinal", "longword"), _whole("cardinal", 32, False)),
}
