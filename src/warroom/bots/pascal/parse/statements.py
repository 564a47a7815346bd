"""Parsing statements."""

from warroom.bots.pascal import tree
from warroom.bots.pascal.parse.expressions import ExpressionParser, field_of, is_in_string
from warroom.bots.pascal.parse.tokens import END_OF_FILE, Token
from warroom.bots.pascal.parse.typing_rules import binary, cast, converted, number
from warroom.bots.pascal.tree import Expression, Statement, Variable, has_effects
from warroom.bots.pascal.types import BOOLEAN, INTEGER, LIST, NOTHING, Type
from warroom.reading import quote

Block = list[Statement]

_ENDINGS = ("end", "until", "except", "finally", "else", ";", END_OF_FILE)
_JUMPS = ("exit", "break", "continue")
_CHANGES = ("inc", "dec", "setlength", "setarraylength")
STATEMENT_NAMES = (*_JUMPS, *_CHANGES)


class _Fields(dict[str, Expression]):
    """The names that a `with` brings into scope. Each is made on use, as there may be thousands."""

    def __init__(self, record: Expression) -> None:
        self._record = record

    def __contains__(self, name: object) -> bool:
        return name in self._record.type.fields

    def __missing__(self, name: str) -> Expression:
        return field_of(self._record, name)


class StatementParser(ExpressionParser):
    _tries = 0

    def body(self) -> Block:
        """A routine's `begin` to `end`, less the `end`, after which a file may hold anything."""
        self._labels: set[int] = set()
        self._gotos: dict[int, Token] = {}
        self._loops = 0
        self.expect("begin")
        block = self._block()
        for label, name in self._gotos.items():
            if label not in self._labels:
                self.fail(f"The label {quote(name.text)} marks no statement.", name.line)
        return block

    def _block(self) -> Block:
        block: Block = []
        while True:
            # The semicolon may be left out, but not after the body of one of these.
            needs_semicolon = self.token.kind in ("if", "for", "while", "with")
            block += self._statement()
            if self.accept(";"):
                continue
            if self.token.kind in _ENDINGS:
                return block
            if needs_semicolon:
                self.missing("';'")

    def _statement(self) -> Block:
        if self.token.kind in _ENDINGS:
            return []
        parse = _STATEMENTS.get(self.token.kind)
        if parse is None:
            self.missing("a statement")
        self.enter()
        block = parse(self, self.advance())
        self.leave()
        return block

    def _begin(self, _: Token) -> Block:
        block = self._block()
        self.expect("end")
        return block

    def _condition(self) -> Expression:
        return converted(self.expression(), BOOLEAN)

    def _if(self, word: Token) -> Block:
        branches = []
        while True:  # a chain of `else if` is not nested, however long
            condition = self._condition()
            self.expect("then")
            branches.append((condition, self._statement()))
            if not self.accept("else"):
                return [tree.If(word.line, branches, [])]
            if not self.accept("if"):
                return [tree.If(word.line, branches, self._statement())]

    def _case(self, word: Token) -> Block:
        value = self.expression()
        if value.type in (NOTHING, LIST) or value.type.is_whole_value:
            self.fail(f"A case cannot choose by {value.type.name}.", word.line)
        chosen = self._temporary(value.type, word.line)
        self.expect("of")
        branches = []
        while self.token.kind not in ("end", "else"):
            condition = self._choice(chosen)
            while self.accept(","):
                condition = binary("or", condition, self._choice(chosen), condition.line)
            self.expect(":")
            branches.append((condition, self._statement()))
            self.accept(";")
        otherwise = self._statement() if self.accept("else") else []
        self.accept(";")
        self.expect("end")
        choosing = [tree.If(word.line, branches, otherwise)] if branches else otherwise
        return [tree.Assign(word.line, chosen, value), *choosing]

    def _choice(self, chosen: Expression) -> Expression:
        low = self.expression()
        if not self.accept(".."):
            return binary("=", chosen, low, low.line)
        above = binary(">=", chosen, low, low.line)
        return binary("and", above, binary("<=", chosen, self.expression(), low.line), low.line)

    def _temporary(self, kind: Type, line: int) -> Expression:
        self.routine.locals.append(variable := Variable(kind))
        self.routine.touched.append(variable)
        return Expression("variable", kind, line, value=variable)

    def _loop_body(self, whole_block: bool = False) -> Block:
        self._loops += 1
        block = self._block() if whole_block else self._statement()
        self._loops -= 1
        return block

    def _for(self, word: Token) -> Block:
        counter = self.named(self.expect("name"))
        self.assigned(counter)
        if counter.type.kind not in ("integer", "enum"):
            self.fail(f"A for loop cannot count with {counter.type.name}.", word.line)
        self.expect(":=")
        start = converted(self.expression(), counter.type)
        if self.token.kind not in ("to", "downto"):
            self.missing("'to' or 'downto'")
        step, before = 1 if self.advance().kind == "to" else -1, len(self.routine.touched)
        limit = self.expression()
        binary("<=", counter, limit, limit.line)
        self.expect("do")
        body = self._loop_body()
        touched = self.routine.touched[before:]
        return [tree.For(word.line, counter, start, limit, step, body, touched)]

    def _while(self, word: Token) -> Block:
        condition = self._condition()
        self.expect("do")
        body = self._loop_body()
        return [tree.Loop(word.line, condition, body, False)]

    def _repeat(self, word: Token) -> Block:
        body = self._loop_body(whole_block=True)
        self.expect("until")
        return [tree.Loop(word.line, self._condition(), body, True)]

    def _with(self, word: Token) -> Block:
        record = self.expression()
        if record.type.kind != "record":
            self.fail(f"A with needs a record, not {record.type.name}.", word.line)
        name = Variable(record.type, part_of=record.root)
        named = Expression("variable", record.type, word.line, value=name)
        with self.scope(_Fields(named)):
            self.enter()
            if self.accept(","):
                body = self._with(word)
            else:
                self.expect("do")
                body = self._statement()
            self.leave()
        return [tree.Bind(word.line, name, record), *body]

    def _try(self, word: Token) -> Block:
        self._tries += 1
        block = self._block()
        if self.token.kind not in ("except", "finally"):
            self.missing("'except' or 'finally'")
        for _ in range(2):
            if self.token.kind in ("except", "finally"):
                is_finally = self.advance().kind == "finally"
                block = [tree.Try(word.line, block, self._block(), is_finally)]
        self._tries -= 1
        self.expect("end")
        return block

    def _goto(self, word: Token) -> Block:
        name = self.expect("name")
        label = self.look_up(name)
        if type(label) is not int:
            self.fail(f"{quote(name.text)} is not a label.", name.line)
        self._gotos[label] = name
        return [tree.Jump(word.line, "goto", label)]

    def _named(self, name: Token) -> Block:
        meaning, line = self.look_up(name), name.line
        if type(meaning) is int:
            if meaning in self._labels or self._tries:
                self.fail("A label can mark only one statement, and none inside a try.", line)
            self._labels.add(meaning)
            self.expect(":")
            return [tree.Jump(line, "label", meaning), *self._statement()]
        if meaning in _JUMPS:
            self.arguments(name, 0)
            if meaning != "exit" and not self._loops:
                self.fail(f"{name.text} is not inside a loop.", line)
            return [tree.Jump(line, meaning)]
        if meaning in _CHANGES:
            return self._change(name)
        target = self.named(name)
        if target.op == "call" and self.token.kind != ":=":
            return [tree.Call(line, target)]
        self.expect(":=")
        self.assigned(target)
        steps, target = self._found_once(target) if is_in_string(target) else ([], target)
        return [*steps, tree.Assign(line, target, converted(self.expression(), target.type))]

    def _found_once(self, target: Expression) -> tuple[Block, Expression]:
        """A target that is both read and written has any index with effects worked out first."""
        if not has_effects(target):
            return [], target
        steps, whole = self._found_once(target.parts[0])
        indices = [self._temporary(index.type, index.line) for index in target.parts[1:]]
        if indices:
            steps.append(tree.Assign(target.line, indices[0], target.parts[1]))
        found = Expression(target.op, target.type, target.line, whole, *indices, value=target.value)
        return steps, found

    def _change(self, name: Token) -> Block:
        """`Inc`, `Dec`, `SetLength` or `SetArrayLength`."""
        counts = name.value in ("inc", "dec")
        target, *length = self.arguments(name, 1 if counts else 2)
        self.assigned(target)
        if target.type.kind not in (
            ("integer", "enum", "char") if counts else ("dynamic", "string")
        ):
            self.fail(f"{name.text} cannot take {target.type.name}.", name.line)
        steps, target = self._found_once(target)
        if not counts:
            return [*steps, tree.Resize(name.line, target, converted(length[0], INTEGER))]
        old = target if target.type.kind == "integer" else cast(target, INTEGER)
        new = binary("+" if name.value == "inc" else "-", old, number(1, name.line), name.line)
        return [*steps, tree.Assign(name.line, target, cast(new, target.type))]


_STATEMENTS = {
    "begin": StatementParser._begin,
    "if": StatementParser._if,
    "case": StatementParser._case,
    "for": StatementParser._for,
    "while": StatementParser._while,
    "repeat": StatementParser._repeat,
    "with": StatementParser._with,
    "try": StatementParser._try,
    "goto": StatementParser._goto,
    "name": StatementParser._named,
}
