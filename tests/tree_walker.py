"""Runs a parsed script the slow and obvious way, as an oracle for the generator and the machine.

A variable is a list of one value, an array or a record is a list of such lists, and a dynamic array
is a tuple of them, so that copying shares it. Only a routine's top level may have labels.
"""

import operator

from warroom.bots.pascal import operations, runtime, signatures, tree
from warroom.bots.pascal.parse.declarations import parse

ZEROS = {"real": 0.0, "char": "\0", "string": "", "set": frozenset(), "dynamic": ()}


class Leaving(Exception):
    pass


def new(kind):
    if kind.kind == "array":
        return [[new(kind.item) for _ in range(kind.low, kind.high + 1)]]
    if kind.kind == "record":
        return [[new(field) for field in kind.fields.values()]]
    return [ZEROS.get(kind.kind, 0)]


def put(cell, value):
    if isinstance(value, list):
        for part, [given] in zip(cell[0], value, strict=True):
            put(part, given)
    else:
        cell[0] = value


def holding(kind, value):
    put(cell := new(kind), value)
    return cell


class Walker:
    def __init__(self, host):
        self.host, self.own = host, {}

    def run(self, text):
        """The cause of any error."""
        script = parse(text)
        self.globals = {variable: new(variable.type) for variable in script.globals}
        try:
            self.call(script.main, {})
        except runtime.FAILURES as error:
            return [runtime.cause_of(error)]
        return []

    def call(self, routine, own):
        own |= {v: new(v.type) for v in [*routine.locals, routine.result] if v}
        outer, self.own, block = self.own, own, routine.body
        try:
            while block:
                try:
                    block = self.block(block)
                except Leaving as leaving:
                    jump = leaving.args[0]
                    marks = [isinstance(s, tree.Jump) and s[1:] for s in routine.body]
                    is_goto = jump.word == "goto"
                    block = is_goto and routine.body[marks.index(("label", jump.label)) :]
        finally:
            self.own = outer
        return own[routine.result][0] if routine.result else None

    def cell(self, value):
        if value.op == "variable":
            return (self.globals if value.value.is_global else self.own)[value.value]
        if value.op == "field":
            return self.value(value.parts[0])[value.value]
        items, index = map(self.value, value.parts)
        if index < value.parts[0].type.low:
            raise IndexError
        return items[index - value.parts[0].type.low]

    def value(self, value):
        op, kind, parts = value.op, value.type, value.parts
        if op == "constant":
            return value.value
        if op in ("variable", "field") or (op == "index" and parts[0].type.kind != "string"):
            return self.cell(value)[0]
        if op == "call":
            return self.called(value)
        if kind.kind == "dynamic":
            items = map(self.value, parts) if op == "list" else [c[0] for c in self.value(*parts)]
            return tuple(holding(kind.item, item) for item in items)
        return operations.operation_of(value)(*map(self.value, parts))

    def called(self, call):
        routine, own = call.value, {}
        for v, given in reversed([*zip(routine.parameters, call.parts, strict=True)]):
            own[v] = self.cell(given) if v.is_var_parameter else holding(v.type, self.value(given))
        if not routine.is_built_in:
            return self.call(routine, own)
        values = [own[v][0] for v in routine.parameters if not v.is_var_parameter]
        if routine.name not in signatures.HOST_NAMES:
            return operations.operation_of(call)(*values)
        answer = getattr(self.host, routine.name)(*values)
        references = [own[v] for v in routine.parameters if v.is_var_parameter]
        for cell, given in zip(references, self.host.answers, strict=False):
            cell[0] = given
        return answer

    def block(self, block):
        for statement in block:
            getattr(self, type(statement).__name__)(statement)

    def Assign(self, statement):
        _, target, value = statement
        if target.type.is_whole_value:
            put(self.cell(target), self.value(value))
        elif target.op == "index" and target.parts[0].type.kind == "string":
            text = operations.with_char(*map(self.value, [*target.parts, value]))
            self.cell(target.parts[0])[0] = text
        else:
            self.cell(target)[0] = self.value(value)

    def Bind(self, statement):
        self.own[statement.name] = [self.value(statement.record)]

    def Resize(self, statement):
        old, length = self.value(statement.target), self.value(statement.length)
        if length != len(old):
            item = statement.target.type.item
            kept = [holding(item, value) for [value] in old[:length]]
            self.cell(statement.target)[0] = (*kept, *(new(item) for _ in range(len(old), length)))

    def Call(self, statement):
        self.value(statement.call)

    def If(self, statement):
        chosen = (block for condition, block in statement.branches if self.value(condition))
        self.block(next(chosen, statement.otherwise))

    def goes_on(self, body):
        try:
            self.block(body)
        except Leaving as leaving:
            if leaving.args[0].word not in ("break", "continue"):
                raise
            return leaving.args[0].word == "continue"
        return True

    def For(self, loop):
        self.cell(loop.counter)[0] = self.value(loop.start)
        within = operator.le if loop.step > 0 else operator.ge
        while within(self.value(loop.counter), self.value(loop.limit)) and self.goes_on(loop.body):
            stepped = self.value(loop.counter) + loop.step
            self.cell(loop.counter)[0] = (stepped + 2**31) % 2**32 - 2**31
            if not -(2**31) <= stepped < 2**31:
                break

    def Loop(self, loop):
        while (loop.is_repeat or self.value(loop.condition)) and self.goes_on(loop.body):
            if loop.is_repeat and self.value(loop.condition):
                break

    def Try(self, statement):
        try:
            self.block(statement.body)
        except runtime.FAILURES:
            if statement.is_finally:
                raise
            self.block(statement.handler)
        finally:
            if statement.is_finally:
                self.block(statement.handler)

    def Jump(self, statement):
        if statement.word != "label":
            raise Leaving(statement)
