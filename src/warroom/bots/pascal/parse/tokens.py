"""The words, numbers, strings and signs of a script."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from warroom.bots.pascal.runtime import LONGEST_STRING
from warroom.bots.pascal.tree import CompileError
from warroom.reading import quote

END_OF_FILE = "the end of the file"
MOST_TOKENS = 200_000
"""Compiling takes time and memory by their number. TurboRisk's `frank+` has 65,000."""
_DEEPEST_CONDITION = 100
_TOO_MANY_DIGITS = 100
_PAST_64_BITS = 2**63

_KEYWORDS = frozenset(
    re.findall(
        r"\w+",
        "and array begin case const div do downto else end except finally for forward function "
        "goto if in label mod not of or procedure program record repeat set shl shr then to try "
        "type until var while with xor",
    )
)
_CHARACTER = r"\#(?:\$[0-9a-f]{1,4}|[0-9]{1,5})"
_TOKEN = re.compile(
    rf"""(?P<space>[\s\0]+|//.*)
    |(?P<name>[a-z_][a-z0-9_]*)
    |(?P<comment>\{{[^}}]*\}}|\(\*[\s\S]*?\*\))
    |(?P<real>[0-9]+(?:\.(?!\.)[0-9]*(?:e[+-]?[0-9]+)?|e[+-]?[0-9]+))
    |(?P<integer>[0-9]+|\$[0-9a-f]+)
    |(?P<string>(?:'[^'\n]*'|{_CHARACTER})+)
    |(?P<open>\{{|\(\*|')
    |(?P<sign>:=|<=|>=|<>|\.\.|[-+*/=<>()\[\].,:;])
    |(?P<stray>.)""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


class Token(NamedTuple):
    kind: str
    """A keyword or a sign itself, or else `name`, `integer`, `real` or `string`."""
    value: Any
    """For a name, its spelling in lower case."""
    text: str
    line: int


def tokens(text: str) -> Iterator[Token]:
    """They are read on demand, because whatever follows a script's last `end.` is ignored."""
    line, directives = 1, _Directives()
    for match in _TOKEN.finditer(text):
        kind, word = match.lastgroup, match[0]
        if kind == "space" or kind == "comment":
            if word.startswith("{$"):
                directives.follow(word, line)
            line += word.count("\n")
        elif kind == "open" and word != "'":
            raise CompileError(line, "The comment never ends.")
        elif not all(directives.conditions):
            continue
        elif kind == "name":
            lower = word.lower()
            yield Token(lower if lower in _KEYWORDS else "name", lower, word, line)
        elif kind == "sign":
            yield Token(word, word, word, line)
        elif kind == "open":
            raise CompileError(line, "The string never ends.")
        elif kind == "stray":
            raise CompileError(line, f"The character {quote(word)} has no meaning here.")
        else:
            yield Token(str(kind), _literal(str(kind), word, line), word, line)
    while True:
        yield Token(END_OF_FILE, None, "", line)


def _literal(kind: str, word: str, line: int) -> object:
    if kind == "string":
        parts = re.findall(rf"(?i)((?:'[^']*')+)|({_CHARACTER})", word)
        text = "".join(
            quoted[1:-1].replace("''", "'") if quoted else chr(_whole(code[1:]))
            for quoted, code in parts
        )
        if len(text) > LONGEST_STRING:
            limit = f"{LONGEST_STRING:,} characters"
            raise CompileError(line, f"The string is past the limit of {limit}.")
        return text
    number = float(word) if kind == "real" else _whole(word)
    if number >= (_PAST_64_BITS if kind == "integer" else float("inf")):
        raise CompileError(line, f"The number {quote(word)} is too large.")
    return number


def _whole(word: str) -> int:
    if len(word) >= _TOO_MANY_DIGITS:  # `int` is slow on very long numbers, or refuses them
        return _PAST_64_BITS
    return int(word[1:], 16) if word.startswith("$") else int(word)


class _Directives:
    def __init__(self) -> None:
        self.defined: set[str] = set()
        self.conditions: list[bool] = []

    def follow(self, comment: str, line: int) -> None:
        command, name, *_ = [*comment[2:-1].lower().split(), "", ""]
        if command in ("ifdef", "ifndef") and len(self.conditions) < _DEEPEST_CONDITION:
            self.conditions.append((name in self.defined) == (command == "ifdef"))
        elif command == "else" and self.conditions:
            self.conditions[-1] = not self.conditions[-1]
        elif command == "endif" and self.conditions:
            self.conditions.pop()
        elif not all(self.conditions):
            pass
        elif command in ("define", "undef"):
            (self.defined.add if command == "define" else self.defined.discard)(name)
        else:
            raise CompileError(line, f"The directive {quote(comment)} is unknown or out of place.")
