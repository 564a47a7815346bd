"""Translating statements and routines.

A `goto` sets `jump` to its label's number and starts the routine's body again. While `jump` is
set, each statement is skipped unless the label lies inside it.
"""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from warroom.bots.pascal import runtime, tree
from warroom.bots.pascal.signatures import CHANGEABLE, LISTS
from warroom.bots.pascal.translate.effects import Effects, is_steady
from warroom.bots.pascal.translate.expressions import Code, ExpressionTranslator, shape
from warroom.bots.pascal.tree import Expression, ParsedScript, Routine, Statement, Variable
from warroom.bots.pascal.types import INTEGER, STRING, Type

_LONGEST_CHAIN = 50
"""Python nests each `elif` inside the one before, so a longer chain is cut into several."""


class Translator(ExpressionTranslator):
    """`lines` holds each line of Python with the line of the script that it comes from."""

    def __init__(self, script: ParsedScript, plain: bool) -> None:
        super().__init__(plain)
        self.lines: list[tuple[str, int]] = []
        self._indent, self._line = "", 1
        self._effects = Effects()
        self._pure: set[Routine] = set()
        self.remembered: list[str] = []
        """The slow functions whose answers follow from their arguments and the board alone."""
        with self._inside("def zero_globals():"):
            for variable in script.globals:
                self._write(f"GLOBALS[{variable.code!r}] = {self._zero(variable.type)}")
        for routine in (*script.routines, script.main):
            self._routine(routine)

    def _write(self, *texts: str) -> None:
        self.lines += [(self._indent + text, self._line) for text in texts]

    @contextmanager
    def _inside(self, heading: str) -> Iterator[None]:
        self._write(heading)
        outer, before = self._indent, len(self.lines)
        self._indent += " "
        yield
        if len(self.lines) == before:
            self._write("pass")
        self._indent = outer

    def _text(self, value: Expression) -> str:
        code = self.value(value)
        self._harmless &= code.harmless
        return code.text

    def _zero(self, kind: Type) -> str:
        if kind.is_whole_value:
            return f"{self.constant(runtime.copier, kind)}({self.constant(runtime.blank, kind)})"
        return repr(runtime.zero(kind))

    def _routine(self, routine: Routine) -> None:
        assert routine.body is not None
        self._line, self._harmless, self.reads = routine.line, True, set()
        first = len(self.lines)
        self._exit = f"return {self.variable(routine.result)}" if routine.result else "return"
        self._labelled = bool(_labels_in(routine.body))
        own = [*routine.locals, *filter(None, [routine.result])]
        assigned = dict.fromkeys(v for v in routine.touched if isinstance(v, Variable))
        reach = self._effects.of_routine(routine)
        names = [
            f"{v.code}, {v.code}key" if v.is_var_parameter and not v.type.is_whole_value else v.code
            for v in routine.parameters[::-1]
        ]
        with self._inside(f"def {routine.code}({', '.join(names)}):"):
            self._write(*[f"global {variable.code}" for variable in assigned if variable.is_global])
            size = sum(variable.type.size for variable in [*own, *routine.parameters])
            if routine in reach:
                self._write(f"enter({size})")
            with self._inside("try:") if routine in reach else nullcontext():
                for variable in routine.parameters:
                    self._take_parameter(variable)
                for variable in own:
                    self._start(variable, self._zero(variable.type))
                self._body(routine.body)
            if routine in reach:
                self._write(f"finally: leave({size})")
        # A local dynamic array may share its items with a global one. Assigning such an item can
        # always fail, so a routine that does it is already known not to be harmless.
        changes = any(variable.is_global or variable.is_var_parameter for variable in assigned)
        if self._harmless and not changes and not self._labelled:
            self.harmless_routines.add(routine)
            if not self.plain and self._is_pure(routine):
                self._pure.add(routine)
                if any(text.lstrip().startswith("for ") for text, _ in self.lines[first:]):
                    self.remembered.append(routine.code)

    def _is_pure(self, routine: Routine) -> bool:
        kinds = [routine.type, *(parameter.type for parameter in routine.parameters)]
        by_reference = any(parameter.is_var_parameter for parameter in routine.parameters)
        if by_reference or not all(kind.is_ordinal for kind in kinds):
            return False
        return not any(
            item.is_global
            if isinstance(item, Variable)
            else item.name in CHANGEABLE or (item.body is not None and item not in self._pure)
            for item in self.reads
        )

    def _take_parameter(self, variable: Variable) -> None:
        if variable.is_var_parameter:
            return
        if variable.type.is_whole_value:
            self._start(
                variable, f"{self.constant(runtime.copier, variable.type)}({variable.code})"
            )
        elif variable.is_passed:
            self._start(variable, variable.code)

    def _start(self, variable: Variable, value: str) -> None:
        boxed = self.variable(variable) != variable.code
        self._write(f"{variable.code} = {f'[{value}]' if boxed else value}")

    def _body(self, body: list[Statement]) -> None:
        if not self._labelled:
            self._block(body)
            self._write(self._exit)
            return
        self._write("jump = 0")
        with self._inside("while True:"):
            with self._inside("try:"):
                self._block(body)
                self._write(self._exit)
            self._write("except GotoError: pass")

    def _labels(self, block: list[Statement]) -> tuple[int, ...]:
        return _labels_in(block) if self._labelled else ()

    def _block(self, block: list[Statement]) -> None:
        labels = [self._labels([statement]) for statement in block]
        last = max((place for place, found in enumerate(labels) if found), default=-1)
        for place, statement in enumerate(block):
            self._line = statement.line
            guard = f"if not jump or jump in {labels[place]}:" if labels[place] else "if not jump:"
            with self._inside(guard) if place < last else nullcontext():
                self._statement(statement)

    def _statement(self, statement: Statement) -> None:
        match statement:
            case tree.Assign(_, target, value) if target.type.is_whole_value:
                kind = self.constant(_itself, target.type)
                self._write(f"assign({kind}, {self._text(target)}, {self._text(value)})")
            case tree.Assign(_, target, value):
                self._assign(target, self._text(value))
            case tree.Bind(_, name, record):
                self._write(f"{name.code} = {self._text(record)}")
            case tree.Resize(_, target, length):
                self._resize(target, self._text(length))
            case tree.Call(_, call):
                self._write(self._text(call))
            case tree.If():
                self._if(statement)
            case tree.For():
                self._for(statement)
            case tree.Loop():
                self._loop(statement)
            case tree.Try():
                self._try(statement)
            case tree.Jump(_, "goto", label):
                self._write(f"jump = {label}; raise GotoError")
            case tree.Jump(_, "label", label):
                self._write(f"if jump == {label}: jump = 0")
            case tree.Jump(_, word):
                self._write(self._exit if word == "exit" else word)

    def _try(self, statement: tree.Try) -> None:
        if not statement.is_finally:
            with self._inside("try:"):
                self._block(statement.body)
            with self._inside("except FAILURES:"):
                self._block(statement.handler)
            return
        # Ctrl-C and the hang limit skip a `finally`, which could otherwise outlast or swallow them.
        interrupted = self.temporary()
        self._write(f"{interrupted} = False")
        with self._inside("try:"):
            self._block(statement.body)
        self._write("except (*FAILURES, GotoError): raise", f"except: {interrupted} = True; raise")
        with self._inside("finally:"), self._inside(f"if not {interrupted}:"):
            self._block(statement.handler)

    def _target(self, target: Expression) -> str:
        if target.op == "variable":
            return self.variable(target.value)
        container, key, harmless = self.place(target)
        self._harmless &= harmless
        return f"{container}[{key}]"

    def _assign(self, target: Expression, value: str) -> None:
        if target.op == "index" and target.parts[0].type is STRING:
            text, index = target.parts
            target, value = (
                text,
                f"text(with_char({self._text(text)}, {self._text(index)}, {value}))",
            )
            self._harmless = False
        self._write(f"{self._target(target)} = {value}")

    def _resize(self, target: Expression, length: str) -> None:
        self._harmless = False
        old, item = self._text(target), target.type.item
        if target.type is STRING:
            self._assign(target, f"padded({old}, {length})")
            return
        copy = self.constant(runtime.copier, item) if item.is_whole_value else "None"
        empty = self.constant(runtime.blank, item)
        self._assign(target, f"resized({old}, {length}, {item.size}, {empty}, {copy})")

    def _if(self, statement: tree.If) -> None:
        seeking, branches = bool(self._labels([statement])), statement.branches
        if len(branches) <= _LONGEST_CHAIN:
            self._chain(branches, seeking)
            otherwise = "else:"
        else:
            undecided = self.temporary()
            otherwise = f"if {undecided}:"
            self._write(f"{undecided} = True")
            for first in range(0, len(branches), _LONGEST_CHAIN):
                with self._inside(otherwise):
                    self._write(f"{undecided} = False")
                    self._chain(branches[first : first + _LONGEST_CHAIN], seeking)
                    self._write(f"else: {undecided} = True")
        if statement.otherwise:
            with self._inside(otherwise):
                self._block(statement.otherwise)

    def _chain(self, branches: list[tuple[Expression, list[Statement]]], seeking: bool) -> None:
        """`seeking` says that a `goto` may be looking for a label in the statement."""
        for place, (condition, block) in enumerate(branches):
            self._line, test = condition.line, self._text(condition)
            if seeking:
                test = f"jump in {self._labels(block)} or not jump and {test}"
            with self._inside(f"{'elif' if place else 'if'} {test}:"):
                self._block(block)

    def _loop(self, loop: tree.Loop) -> None:
        test, self._harmless = self._text(loop.condition), False
        if loop.is_repeat:
            self._passes(loop, "True", f"if {test}: break", loop.condition.line)
        else:
            with self._inside(f"while {'jump or ' * bool(self._labels(loop.body))}{test}:"):
                self._block(loop.body)

    def _for(self, loop: tree.For) -> None:
        counter, step, kind = loop.counter, loop.step, loop.counter.type
        seeking = self._labels(loop.body)
        changed = self._effects.of_block(loop.touched)
        start, limit = self.value(loop.start), self.value(loop.limit)
        self._harmless &= start.harmless and limit.harmless
        low, high = (start.low, limit.high) if step > 0 else (limit.low, start.high)
        # A counter that steps past the end of its type wraps around, and never stops. Any integer
        # limit might be that very end, so there alone the short cut stays, and the loop stops.
        room = kind.high - high if step > 0 else low - kind.low
        wraps = kind.kind == "integer" and room < (0 if kind is INTEGER else 1)
        counts = counter.op == "variable" and is_steady(counter, changed) and not seeking
        counts &= not self.plain and not wraps and loop.limit.type.kind != "real"
        if counts:
            self.ranges[counter.value] = low, high
        target, old = self._target(counter), self._text(counter)
        following = f"{old} + {step}"
        if kind.kind == "integer" and (not counts or high == kind.high or low == kind.low):
            ends = f"{kind.low}, {kind.high}"
            following = f"t if {kind.low} <= (t := {following}) <= {kind.high} else wrap(t, {ends})"
        harmless = start.harmless and limit.harmless
        if counts and harmless and is_steady(loop.limit, {*changed, counter.value}):
            self._counted_passes(loop, start, limit)
            self._line = loop.line
            self._write(f"else: {target} = {following}")
        else:
            self._harmless = False
            self._write(f"{'if not jump: ' * bool(seeking)}{target} = {start.text}")
            test = f"{'jump or ' * bool(seeking)}{old} {'<=' if step > 0 else '>='} {limit.text}"
            self._passes(loop, test, f"{target} = {following}", loop.line)
        if counts:
            self.ranges.pop(counter.value, None)

    def _passes(self, loop: tree.For | tree.Loop, test: str, ending: str, line: int) -> None:
        """A Python `while`, with an `ending` after each pass. `line` is that of the ending."""
        if not loop.continues:
            with self._inside(f"while {test}:"):
                self._block(loop.body)
                self._line = line
                self._write(ending)
            return
        # A `continue` would skip the ending, so it comes at the start of the next pass instead.
        begun, self._line = self.temporary(), line
        self._write(f"{begun} = False")
        with self._inside("while True:"):
            with self._inside(f"if {begun}:"):
                self._write(ending)
            self._write(f"if not ({test}): break", f"{begun} = True")
            self._block(loop.body)

    def _counted_passes(self, loop: tree.For, start: Code, limit: Code) -> None:
        """A Python `for`. The counter starts a step early, to end up right after no passes too."""
        target, step, end = self._target(loop.counter), loop.step, loop.limit
        known, values = self.known, f"range({target} + {step}, {limit.text} + {step}, {step})"
        self._write(f"{target} = {start.text} - {step}")
        if start.low == start.high and limit.low == limit.high:
            values = f"k{len(self.constants)}range"
            self.constants[values] = range(start.low, limit.low + step, step)
        elif end.op == "call" and end.value.code in LISTS and start.low == start.high == step == 1:
            # Such a loop nearly always asks for each item, so it walks the list itself.
            name, item = LISTS[end.value.code], self.temporary()
            asked = "call", INTEGER, name, shape(end.parts[0]), shape(loop.counter)
            self.known = known | {asked: Code(item, 1, 42)}
            target, values = f"{target}, {item}", f"each_{name}[{self._text(end.parts[0])}]"
        with self._inside(f"for {target} in {values}:"):
            self._block(loop.body)
        self.known = known


def _itself(kind: Type) -> Type:
    return kind


def _labels_in(block: list[Statement]) -> tuple[int, ...]:
    found: list[int] = []
    for statement in block:
        if isinstance(statement, tree.Jump) and statement.word == "label":
            found.append(statement.label)
        elif isinstance(statement, tree.If):
            for _, branch in [*statement.branches, (None, statement.otherwise)]:
                found += _labels_in(branch)
        elif isinstance(statement, tree.For | tree.Loop):
            found += _labels_in(statement.body)
    return tuple(found)
