"""Where the parser stands: the next token, and the names in scope."""

from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, NoReturn

from warroom.bots.pascal.parse.tokens import END_OF_FILE, MOST_TOKENS, Token, tokens
from warroom.bots.pascal.tree import CompileError, Routine
from warroom.reading import quote

DEEPEST_NESTING = 80


class Cursor:
    """A name means a `Type`, a `Variable`, a `Routine`, an `Expression` or a label's number."""

    def __init__(self, text: str, built_in: dict[str, Any]) -> None:
        self._tokens = tokens(text)
        self.token = next(self._tokens)
        self.names: ChainMap[str, Any] = ChainMap({}, built_in)
        self.routine = Routine("the main block", 1)
        self.numbers = count(1)
        self._depth = self._tokens_read = 0

    def advance(self) -> Token:
        self._tokens_read += 1
        if self._tokens_read > MOST_TOKENS:
            self.fail(f"The script is past the limit of {MOST_TOKENS:,} words, values and signs.")
        token, self.token = self.token, next(self._tokens)
        return token

    def accept(self, kind: str) -> bool:
        found = self.token.kind == kind
        if found:
            self.advance()
        return found

    def expect(self, kind: str) -> Token:
        if self.token.kind != kind:
            self.missing("a name" if kind == "name" else quote(kind))
        return self.advance()

    def missing(self, wanted: str) -> NoReturn:
        found = END_OF_FILE if self.token.kind == END_OF_FILE else quote(self.token.text)
        self.fail(f"Expected {wanted}, but found {found}.")

    def fail(self, cause: str, line: int = 0) -> NoReturn:
        raise CompileError(line or self.token.line, cause)

    def declare(self, name: Token, meaning: object) -> None:
        if name.value in self.names.maps[0]:
            self.fail(f"The name {quote(name.text)} is declared twice.", name.line)
        self.names[name.value] = meaning

    def look_up(self, name: Token) -> Any:
        for scope in self.names.maps:
            if name.value in scope:
                return scope[name.value]
        raise CompileError(
            name.line, f"Unknown name {quote(name.text)}. Declare it before its use."
        )

    @contextmanager
    def scope(self, names: dict[str, Any] | None = None) -> Iterator[None]:
        self.names = self.names.new_child(names)
        yield
        self.names = self.names.parents

    def enter(self) -> None:
        self._depth += 1
        if self._depth > DEEPEST_NESTING:
            self.fail(f"The script is nested past the limit of {DEEPEST_NESTING} levels.")

    def leave(self) -> None:
        self._depth -= 1
