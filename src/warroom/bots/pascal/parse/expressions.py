"""Parsing expressions."""

from warroom.bots.pascal.operations import constant_value
from warroom.bots.pascal.parse.cursor import Cursor
from warroom.bots.pascal.parse.tokens import Token
from warroom.bots.pascal.parse.typing_rules import (
    COMPARISONS,
    binary,
    cast,
    converted,
    number,
    unary,
)
from warroom.bots.pascal.tree import Expression, Routine, Variable
from warroom.bots.pascal.types import CHAR, INTEGER, LIST, STRING, Type
from warroom.reading import quote
from warroom.show.words import counted

_PRECEDENCE = {
    **dict.fromkeys((*COMPARISONS, "in"), 1),
    **dict.fromkeys(("+", "-", "or", "xor"), 2),
    **dict.fromkeys(("*", "/", "div", "mod", "and", "shl", "shr"), 3),
}


class ExpressionParser(Cursor):
    def expression(self, least: int = 1) -> Expression:
        left = self._factor()
        while (precedence := _PRECEDENCE.get(self.token.kind, 0)) >= least:
            op = self.advance()
            left = binary(op.kind, left, self.expression(precedence + 1), op.line)
        return left

    def constant(self) -> Expression:
        found = self.expression()
        if found.type is LIST:
            self.fail("A constant cannot be a list.", found.line)
        return Expression("constant", found.type, found.line, value=constant_value(found))

    def _factor(self) -> Expression:
        self.enter()
        token = self.token
        if token.kind == "name":
            found = self.named(self.advance())
        elif token.kind in ("integer", "real"):
            found = number(self.advance().value, token.line)
        elif token.kind == "string":
            kind = CHAR if len(token.value) == 1 else STRING
            found = Expression("constant", kind, token.line, value=self.advance().value)
        elif token.kind in ("not", "-", "+"):
            found = unary(self.advance().kind, self._factor(), token.line)
        elif self.accept("("):
            found = self.expression()
            self.expect(")")
        elif self.accept("["):
            found = Expression("list", LIST, token.line, *self._listed("]"))
        else:
            self.missing("a value")
        self.leave()
        return found

    def _listed(self, closing: str) -> list[Expression]:
        items = [] if self.token.kind == closing else [self.expression()]
        while self.accept(","):
            items.append(self.expression())
        self.expect(closing)
        return items

    def arguments(self, name: Token, count: int) -> list[Expression]:
        given = self._listed(")") if self.accept("(") else []
        if len(given) != count:
            wanted = counted(count, "argument")
            self.fail(f"{name.text} takes {wanted}, not {len(given):,}.", name.line)
        return given

    def named(self, name: Token) -> Expression:
        """A name, with any arguments, indices and fields that follow it."""
        meaning = self.look_up(name)
        if isinstance(meaning, Variable):
            found = Expression("variable", meaning.type, name.line, value=meaning)
        elif isinstance(meaning, Expression):
            found = Expression(
                meaning.op, meaning.type, name.line, *meaning.parts, value=meaning.value
            )
        elif isinstance(meaning, Routine):
            found = self._call(name, meaning)
        elif isinstance(meaning, Type):
            found = cast(self.arguments(name, 1)[0], meaning)
        elif meaning in ("low", "high"):
            found = self._bound(name)
        elif meaning in ("length", "getarraylength"):
            found = self._length(self.arguments(name, 1)[0])
        elif meaning == "ord":
            found = cast(self.arguments(name, 1)[0], INTEGER)
        else:
            self.fail(f"{quote(name.text)} has no value.", name.line)
        while self.token.kind in ("[", "."):
            found = self._index(found) if self.advance().kind == "[" else self._field(found)
        return found

    def _index(self, array: Expression) -> Expression:
        kind = array.type
        if kind.kind not in ("array", "dynamic", "string"):
            self.fail(f"Only an array or a string has an index, not {kind.name}.")
        index = self.expression()
        if index.type.kind != "enum" or not index.type.is_ordinal:
            index = converted(index, INTEGER)
        if self.token.kind == ",":
            self.fail("Write a[i][j], not a[i, j].")
        self.expect("]")
        return Expression("index", CHAR if kind is STRING else kind.item, array.line, array, index)

    def _field(self, record: Expression) -> Expression:
        name = self.expect("name")
        if name.value not in record.type.fields:
            self.fail(f"There is no field {quote(name.text)} in {record.type.name}.", name.line)
        return field_of(record, name.value)

    def _call(self, name: Token, routine: Routine) -> Expression:
        if self.token.kind == ":=":
            self.fail(f"{name.text} is a routine. A function returns its value through Result.")
        arguments = self.arguments(name, len(routine.parameters))
        for place, parameter in enumerate(routine.parameters):
            given = arguments[place]
            if not parameter.is_var_parameter:
                arguments[place] = converted(given, parameter.type)
                continue
            self.assigned(given)
            if not given.type.is_same(parameter.type) or is_in_string(given):
                wanted = f"a variable of exactly the type {parameter.type.name}"
                self.fail(f"{name.text} needs {wanted}, not {given.type.name}.", given.line)
            if given.op == "variable":
                given.value.is_passed = True
        self.routine.touched.append(routine)
        return Expression("call", routine.type, name.line, *arguments, value=routine)

    def assigned(self, target: Expression) -> None:
        if target.root is None:
            self.fail("A variable is needed here, since it is given a value.", target.line)
        self.routine.touched.append(target.root)

    def _length(self, array: Expression) -> Expression:
        if array.type.kind == "array":
            return number(array.type.high - array.type.low + 1, array.line)
        if array.type.kind != "dynamic":
            array = converted(array, STRING)
        return Expression("length", INTEGER, array.line, array)

    def _bound(self, name: Token) -> Expression:
        """`Low` or `High`, of a value or of a type."""
        self.expect("(")
        value = None
        if self.token.kind == "name" and isinstance(kind := self.look_up(self.token), Type):
            self.advance()
        else:
            value = self.expression()
            kind = value.type
        self.expect(")")
        if kind.kind in ("dynamic", "string") and value is not None:
            first = int(kind is STRING)
            if name.value == "low":
                return number(first, name.line)
            return binary("-", self._length(value), number(1 - first, name.line), name.line)
        if kind.kind != "array" and not kind.is_ordinal:
            self.fail(f"{name.text} cannot take {kind.name}.", name.line)
        bound = number(kind.low if name.value == "low" else kind.high, name.line)
        return bound if kind.kind in ("array", "integer") else cast(bound, kind)


def field_of(record: Expression, name: str) -> Expression:
    kind = record.type
    return Expression(
        "field", kind.fields[name], record.line, record, value=kind.field_numbers[name]
    )


def is_in_string(value: Expression) -> bool:
    return value.op == "index" and value.parts[0].type is STRING
