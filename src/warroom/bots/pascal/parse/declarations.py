"""Parsing a whole script: its constants, types, variables and routines."""

from functools import cache
from typing import Any

from warroom.bots.pascal import signatures, types
from warroom.bots.pascal.actions import CONSTANTS
from warroom.bots.pascal.parse.statements import STATEMENT_NAMES, StatementParser
from warroom.bots.pascal.parse.tokens import Token
from warroom.bots.pascal.parse.typing_rules import number
from warroom.bots.pascal.runtime import MOST_VALUES
from warroom.bots.pascal.tree import Expression, ParsedScript, Routine, Variable
from warroom.bots.pascal.types import BOOLEAN, Type
from warroom.reading import quote

_DEEPEST_TYPE = 20
_LARGEST_IN_A_SET = 255
_MOST_NAMES = 2_000
"""The most routines and global variables. Tracing their effects takes quadratic time."""


def parse(text: str) -> ParsedScript:
    """Raises `CompileError`."""
    return _ScriptParser(text, _built_in()).script()


@cache
def _built_in() -> dict[str, Any]:
    names: dict[str, Any] = dict(types.BUILT_IN)
    # The parser reads the arguments of these itself, because they take more than one type.
    names |= {name: name for name in ("low", "high", "length", "getarraylength", "ord")}
    names |= {name: name for name in STATEMENT_NAMES}
    names |= {str(b).lower(): Expression("constant", BOOLEAN, 0, value=b) for b in (False, True)}
    names |= {name.lower(): number(value, 0) for name, value in CONSTANTS.items()}
    parser = _ScriptParser(signatures.HOST + signatures.DEBUGGING + signatures.LANGUAGE, names)
    while parser.token.kind in ("function", "procedure"):
        routine, _ = parser.heading()
        routine.is_built_in = True
        names[routine.name.lower()] = routine
    return names


def heading_of(text: str) -> Routine:
    return _ScriptParser(f"procedure {text};", _built_in()).heading()[0]


class _ScriptParser(StatementParser):
    def script(self) -> ParsedScript:
        main, variables = self.routine, []
        self._routines: list[Routine] = []
        self._values = 0
        if self.accept("program"):
            self.expect("name")
            self.expect(";")
        while self.token.kind != "begin":
            if self.accept("const"):
                self._definitions(self.constant)
            elif self.accept("type"):
                self._definitions(self._type)
            elif self.accept("var"):
                variables += self._variables(is_global=True)
            elif self.accept("label"):
                self._labels_declared()
            elif self.token.kind in ("function", "procedure"):
                self._routine()
            else:
                self.missing("a declaration or the main block, begin … end.")
            if len(variables) + len(self._routines) > _MOST_NAMES:
                limit = f"{_MOST_NAMES:,} routines and global variables"
                self.fail(f"The script is past the limit of {limit}.")
        for routine in self._routines:
            if routine.body is None:
                self.fail(f"{routine.name} is declared forward, but has no body.", routine.line)
        self.routine, main.line = main, self.token.line
        main.body = self.body()
        self.expect("end")
        if self.token.kind != ".":
            self.missing("'.'")
        return ParsedScript(variables, self._routines, main)

    def _definitions(self, read: Any) -> None:
        while True:
            name = self.expect("name")
            self.expect("=")
            meaning = read()
            if isinstance(meaning, Type) and meaning.name in ("a record", "an enumeration"):
                meaning.name = name.text[:60]
            if isinstance(meaning, Expression) and meaning.type is types.STRING:
                self._make_room(len(meaning.value), name.line)
            self.declare(name, meaning)
            self.expect(";")
            if self.token.kind != "name":
                return

    def _names(self) -> list[Token]:
        names = [self.expect("name")]
        while self.accept(","):
            names.append(self.expect("name"))
        return names

    def _typed_names(self) -> list[tuple[Token, Type]]:
        names = self._names()
        self.expect(":")
        kind = self._type()
        return [(name, kind) for name in names]

    def _variables(self, is_global: bool = False) -> list[Variable]:
        variables: list[Variable] = []
        while not variables or self.token.kind == "name":
            for name, kind in self._typed_names():
                variables.append(Variable(kind, is_global))
                self.declare(name, variables[-1])
                self._make_room(kind.size, name.line)
            self.expect(";")
        return variables

    def _make_room(self, values: int, line: int) -> None:
        self._values += values
        if self._values > MOST_VALUES:
            self.fail(f"The variables hold more than the limit of {MOST_VALUES:,} values.", line)

    def _labels_declared(self) -> None:
        for name in self._names():
            self.declare(name, next(self.numbers))
        self.expect(";")

    def _type(self) -> Type:
        self.enter()
        line = self.token.line
        if self.accept("array"):
            kind = self._array()
        elif self.accept("record"):
            kind = self._record()
        elif self.accept("set"):
            self.expect("of")
            item = self._type()
            if not item.is_ordinal or not 0 <= item.low <= item.high <= _LARGEST_IN_A_SET:
                self.fail(
                    f"A set holds bytes, characters or an enumeration, not {item.name}.", line
                )
            kind = Type("set", f"set of {item.name}", item=item)
        elif self.accept("("):
            names = self._names()
            self.expect(")")
            kind = Type("enum", "an enumeration", 0, len(names) - 1)
            for place, name in enumerate(names):
                self.declare(name, Expression("constant", kind, line, value=place))
        else:
            name = self.expect("name")
            kind = self.names.get(name.value, "")
            if not isinstance(kind, Type):
                hint = " Use double." if name.value == "real" else ""
                self.fail(f"Unknown type {quote(name.text)}.{hint}", line)
        if kind.size > MOST_VALUES or kind.depth > _DEEPEST_TYPE:
            limits = f"{MOST_VALUES:,} values or {_DEEPEST_TYPE} levels"
            self.fail(f"The type is past the limit of {limits}.", line)
        self.leave()
        return kind

    def _array(self) -> Type:
        if not self.accept("["):
            self.expect("of")
            item = self._type()
            self._make_room(item.size, self.token.line)
            return Type("dynamic", f"array of {item.name}", item=item)
        low = self.constant()
        self.expect("..")
        high = self.constant()
        if {low.type.kind, high.type.kind} - {"integer", "enum"} or low.value > high.value:
            self.fail("An array's bounds must be whole numbers, the lower first.")
        if not types.INTEGER.low <= low.value <= types.INTEGER.high:
            self.fail("An array must begin within the range of an integer, as its index is one.")
        self.expect("]")
        self.expect("of")
        item = self._type()
        name = f"array [{low.value}..{high.value}] of {item.name}"
        return Type("array", name, low.value, high.value, item)

    def _record(self) -> Type:
        fields: dict[str, Type] = {}
        while not self.accept("end"):
            for name, kind in self._typed_names():
                if name.value in fields:
                    self.fail(f"The field {quote(name.text)} is declared twice.", name.line)
                fields[name.value] = kind
            if self.token.kind != "end":
                self.expect(";")
        return Type("record", "a record", fields=[*fields.items()])

    def heading(self) -> tuple[Routine, list[Token]]:
        """A routine as far as its first line declares it, and the names of its parameters."""
        is_function = self.advance().kind == "function"
        name = self.expect("name")
        routine = Routine(name.text, name.line)
        names: list[Token] = []
        if self.accept("("):
            while not self.accept(")"):
                if names:
                    self.expect(";")
                is_var = self.accept("var")
                self.accept("const")
                for parameter, kind in self._typed_names():
                    routine.parameters.append(Variable(kind, is_var_parameter=is_var))
                    names.append(parameter)
        if is_function:
            self.expect(":")
            routine.result = Variable(self._type())
        self.expect(";")
        return routine, names

    def _routine(self) -> None:
        routine, names = self.heading()
        name = Token("name", routine.name.lower(), routine.name, routine.line)
        earlier = self.names.maps[0].get(name.value)
        if isinstance(earlier, Routine) and earlier.body is None and is_alike(earlier, routine):
            routine = earlier
        else:
            self.declare(name, routine)
            self._routines.append(routine)
        if not self.accept("forward"):
            self._routine_body(routine, names)
        self.expect(";")

    def _routine_body(self, routine: Routine, names: list[Token]) -> None:
        self.routine = routine
        with self.scope():
            if routine.result is not None:
                self.names["result"] = routine.result
                self._make_room(routine.type.size, routine.line)
            for name, parameter in zip(names, routine.parameters, strict=True):
                self.declare(name, parameter)
                if not parameter.is_var_parameter:
                    self._make_room(parameter.type.size, name.line)
            while self.token.kind != "begin":
                if self.accept("var"):
                    routine.locals += self._variables()
                elif self.accept("label"):
                    self._labels_declared()
                elif self.token.kind in ("const", "type", "function", "procedure"):
                    self.fail(f"A routine cannot have a {self.token.kind} of its own.")
                else:
                    self.missing("'begin'")
            routine.body = self.body()
            self.expect("end")


def is_alike(one: Routine, other: Routine) -> bool:
    """Whether two routines take and give the same types in the same way."""
    return (
        one.type.is_same(other.type)
        and len(one.parameters) == len(other.parameters)
        and all(
            a.type.is_same(b.type) and a.is_var_parameter == b.is_var_parameter
            for a, b in zip(one.parameters, other.parameters, strict=True)
        )
    )
