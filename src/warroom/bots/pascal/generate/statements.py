"""Statements and routines."""

from typing import NamedTuple

from warroom.bots.pascal import operations, tree
from warroom.bots.pascal.generate.assembler import Label
from warroom.bots.pascal.generate.conditions import Conditions
from warroom.bots.pascal.generate.effects import Effects
from warroom.bots.pascal.generate.places import is_fact
from warroom.bots.pascal.machine import layout
from warroom.bots.pascal.machine import opcodes as op
from warroom.bots.pascal.parse.typing_rules import binary, cast, number
from warroom.bots.pascal.tree import Expression, Routine, Statement, Variable
from warroom.bots.pascal.types import INTEGER, STRING


class _OpenLoop(NamedTuple):
    next_pass: Label
    end: Label
    tries: int
    """How many `try` statements are open around it."""


class _Finally(NamedTuple):
    """Its block is called like a routine, however the `try` is left."""

    entry: Label
    link: int


class Statements(Conditions):
    def __init__(self, effects: Effects) -> None:
        super().__init__(effects)
        self._loops: list[_OpenLoop] = []
        self._tries: list[_Finally | None] = []
        self._labels: dict[int, Label] = {}

    def routine(self, routine: Routine) -> range:
        """Returns the cells of its intermediate values."""
        self.forget_free_cells()
        self.line, self._frame, first = routine.line, self.frames[routine], self.size
        if routine in self.effects.labelled:
            self.may_be_lost.update(self.effects.bound[routine])
        self.mark(self._frame.entry)
        self._labels = {}
        self._block(routine.body or [])
        self._jump("exit", 0)
        return range(first, self.size)

    def _block(self, block: list[Statement]) -> None:
        for statement in block:
            self.line, kept = statement.line, len(self.taken)
            self._statement(statement)
            self.release(kept)

    def _statement(self, statement: Statement) -> None:
        match statement:
            case tree.Assign(_, target, value):
                self._assign(target, value)
            case tree.If():
                self._if(statement)
            case tree.Call(_, call):
                self.discard(call)
            case tree.For():
                self._for(statement)
            case tree.Loop():
                self._loop(statement)
            case tree.Bind(_, name, record):
                self._bind(name, record)
            case tree.Resize(_, target, length):
                self._resize(target, length)
            case tree.Try():
                self._try(statement)
            case tree.Jump(_, word, label):
                self._jump(word, label)

    def _assign(self, target: Expression, value: Expression) -> None:
        if target.type.is_whole_value:
            place = self.settled(self.place(target))
            self.copy(place, self.place(value), target.type.cells)
        elif target.op == "index" and target.parts[0].type is STRING:
            self._change_text(operations.with_char, *target.parts, value)
        elif self.is_in_register(target):
            self.value(value, self.value(target))
        else:
            source = self.operand(value, self.effects.of(target))
            self.put(self.place(target), source)

    def _change_text(self, change: operations.Operation, *parts: Expression) -> None:
        changed = self.applied(change, parts, self.operands(parts), STRING)
        self.put(self.place(parts[0]), changed)

    def _resize(self, target: Expression, length: Expression) -> None:
        if target.type is STRING:
            self._change_text(operations.padded, target, length)
        else:
            old, count = self.operands([target, length])
            new = self.resized(old, count, target.type.item)
            self.put(self.place(target), new)

    def _bind(self, name: Variable, record: Expression) -> None:
        if record.root is not None:
            self.address(self.place(record), self.variables[name].operands[0])
            return
        # A function's result must keep its cells for as long as the name may point to them.
        kept = len(self.taken)
        self.forget_free_cells()
        self.address(self.place(record), self.variables[name].operands[0])
        del self.taken[kept:]

    def _if(self, statement: tree.If) -> None:
        end, kept = Label(), len(self.taken)
        for n, (condition, block) in enumerate(statement.branches, 1):
            self.line = condition.line
            self.jump_if(condition, False, following := Label())
            self.release(kept)
            self._block(block)
            if statement.otherwise or n < len(statement.branches):
                self.emit(op.JUMP, end)
            self.mark(following)
        self._block(statement.otherwise)
        self.mark(end)

    def _passes(self, body: list[Statement], end: Label) -> Label:
        """A loop's body. Returns where it begins."""
        top, next_pass = self.mark(Label()), Label()
        self._loops.append(_OpenLoop(next_pass, end, len(self._tries)))
        self._block(body)
        self._loops.pop()
        self.mark(next_pass)
        return top

    def _loop(self, loop: tree.Loop) -> None:
        top, end = self.mark(Label()), Label()
        if not loop.is_repeat:
            self.jump_if(loop.condition, False, end)
        self._passes(loop.body, end)
        self.line = loop.condition.line if loop.is_repeat else loop.line
        if loop.is_repeat:
            self.jump_if(loop.condition, True, end)
        self.emit(op.AGAIN, top, self.since(top))
        self.mark(end)

    def _for(self, loop: tree.For) -> None:
        is_simple = self.is_in_register(loop.counter) and loop.limit.type.kind != "real"
        is_simple &= loop.counter.type is INTEGER or loop.counter.type.kind == "enum"
        if is_simple and (self.is_in_register(loop.limit) or self.effects.has_steady_limit(loop)):
            self._counted_passes(loop)
        else:
            self._tested_passes(loop)

    def _counted_passes(self, loop: tree.For) -> None:
        counter, end = self.value(loop.counter), Label()
        limit = self._begin_counting(loop, counter, end)
        top = self._passes(loop.body, end)
        self.line, step = loop.line, op.COUNT_UP if loop.step > 0 else op.COUNT_DOWN
        if step == op.COUNT_UP and self.written_at(top, 4)[::3] == [op.GET_PAIR, counter]:
            step = op.NEXT_IN_LIST
        self.emit(step, counter, limit, top, self.since(top))
        self.mark(end)

    def _begin_counting(self, loop: tree.For, counter: int, end: Label) -> int:
        """Returns the register with the limit."""
        start, last = loop.start, loop.limit
        is_list = is_fact(last) and [part.op for part in last.parts] == ["variable"]
        if is_list and loop.step > 0:
            first, limit = self.value(start), self.temporary()
            self.emit(op.BEGIN_LIST, counter, first, limit, end, *self.place(last).operands)
            return limit
        self.value(start, counter)
        limit = self.value(last)
        if not (start.op == last.op == "constant" and (last.value - start.value) * loop.step >= 0):
            self.emit(op.IF_LESS, *(limit, counter)[:: loop.step], end)
        return limit

    def _tested_passes(self, loop: tree.For) -> None:
        self._assign(loop.counter, loop.start)
        counter, line, top, end = loop.counter, loop.line, self.mark(Label()), Label()
        self.jump_if(binary("<=" if loop.step > 0 else ">=", counter, loop.limit, line), False, end)
        self._passes(loop.body, end)
        self.line = line
        old = counter if counter.type.kind == "integer" else cast(counter, INTEGER)
        self._assign(counter, cast(binary("+", old, number(loop.step, line), line), counter.type))
        self.emit(op.AGAIN, top, self.since(top))
        self.mark(end)

    def _try(self, statement: tree.Try) -> None:
        error, end = self.temporary(), Label()
        ending = _Finally(Label(), self.temporary()) if statement.is_finally else None
        self.emit(op.TRY, error, failed := Label())
        self._tries.append(ending)
        self._block(statement.body)
        self._leave_tries(len(self._tries) - 1)
        self._tries.pop()
        self.emit(op.JUMP, end)
        self.mark(failed)
        if ending:
            self.emit(op.CALL, *ending, 0, layout.DISCARD, op.RAISE, error)
            self.mark(ending.entry)
        self._block(statement.handler)
        if ending:
            self.emit(op.RETURN, ending.link, layout.ZERO, self.since(ending.entry))
        self.mark(end)

    def _leave_tries(self, staying: int) -> None:
        for ending in reversed(self._tries[staying:]):
            self.emit(op.END_TRY)
            if ending:
                self.emit(op.CALL, *ending, 0, layout.DISCARD)

    def _jump(self, word: str, label: int) -> None:
        fuel = self.since(self._frame.entry)
        if word == "label":
            self.mark(self._labels.setdefault(label, Label()))
        elif word == "goto":  # no label lies inside a `try`
            self._leave_tries(0)
            self.emit(op.AGAIN, self._labels.setdefault(label, Label()), fuel)
        elif word == "exit":
            self._leave_tries(0)
            self.emit(op.RETURN, self._frame.link, self._frame.result, fuel)
        else:
            loop = self._loops[-1]
            self._leave_tries(loop.tries)
            self.emit(op.JUMP, loop.end if word == "break" else loop.next_pass)
