"""What a piece of a script can do. The generator takes short cuts only where that allows."""

from warroom.bots.pascal import signatures, tree
from warroom.bots.pascal.tree import Expression, Routine, Statement, Variable
from warroom.bots.pascal.types import INTEGER

CHANGES, ASSIGNS, STRAYS, STOPS, OVERFLOWS, READS, LOOPS, CALLS = (1 << n for n in range(8))
"""It may: change what outlasts its routine; assign a local variable; use an index out of range;
fail in another way or on another line, or never end; make too large a real number; read a global,
a buffer or a random number; loop; call the script's code."""
ANYTHING = (1 << 8) - 1
FAILS = STRAYS | STOPS
WRITES = CHANGES | ASSIGNS
HARM = WRITES | FAILS

Touched = set[Variable | Routine]
_MOST_LISTED = 42


class Effects:
    """With `plain`, anything is taken to do anything, which turns every short cut off."""

    def __init__(self, routines: list[Routine], plain: bool) -> None:
        self._plain = plain
        self._reach: dict[Routine, Touched] = {}
        self._known: dict[Expression | Routine, int] = {}
        self._spans: dict[Variable, tuple[int, int]] = {}
        """Those of the counters of the loops now being studied."""
        self._steady: set[Expression] = set()
        self._labels = 0
        self.labelled: set[Routine] = set()
        self.bound: dict[Routine, list[Variable]] = {}
        """The records that each routine's `with` statements name."""
        self._records: set[Variable] = set()
        for routine in routines:
            self._labels, self._bound = 0, self.bound.setdefault(routine, [])
            found = self._block(routine.body or []) & ~ASSIGNS
            self._known[routine] = found | FAILS * bool(found & FAILS)
            if self._labels:
                self.labelled.add(routine)

    def is_recursive(self, routine: Routine) -> bool:
        return self._known[routine] | ASSIGNS == ANYTHING and routine in self._reach_of(routine)

    def is_worth_remembering(self, routine: Routine) -> bool:
        """Whether it is slow, and its answer follows from the board and two arguments at most."""
        variables = [*routine.parameters, routine.result]
        return (
            not self._plain
            and self._known[routine] & (CHANGES | READS | LOOPS) == LOOPS
            and len(routine.parameters) <= 2
            and all(v and v.type.is_ordinal and not v.is_var_parameter for v in variables)
        )

    def has_steady_limit(self, loop: tree.For) -> bool:
        """Whether it is enough to work the limit out once."""
        return loop.limit in self._steady

    def matters_itself(self, value: Expression) -> bool:
        """Whether leaving it out could be noticed, even if its parts are still worked out."""
        return self._plain or bool(self._own(value) & (HARM | OVERFLOWS))

    def may_swap(self, one: Expression, other: Expression) -> bool:
        """Whether nobody could tell which of the two was worked out first."""
        return not (self.of(one) | self.of(other)) & (WRITES | STOPS | OVERFLOWS)

    def of(self, value: Expression) -> int:
        if self._plain:
            return ANYTHING
        if value.op == "constant":
            return 0
        if value.op == "variable":
            return READS if value.value.is_global else 0
        found = self._known.get(value)
        if found is None:
            found = self._own(value)
            for part in value.parts:
                found |= self.of(part)
            self._known[value] = found
        return found

    def _own(self, value: Expression) -> int:
        """Leaving aside those of its parts."""
        op, kind = value.op, value.type
        if op == "call":
            return self._call(value)
        if op == "index":
            array, (low, high) = value.parts[0].type, self._span(value.parts[1])
            return (
                0 if array.kind == "array" and array.low <= low and high <= array.high else STRAYS
            )
        if op in ("/", "div", "mod"):
            divisor = value.parts[1]
            is_safe = divisor.op == "constant" and divisor.value != 0
            return OVERFLOWS if is_safe else FAILS
        if op in ("convert", "list"):
            return FAILS if kind.kind == "dynamic" or kind.name == "single" else 0
        return OVERFLOWS if kind.kind == "real" and op != "field" else 0

    def _call(self, call: Expression) -> int:
        routine: Routine = call.value
        if not routine.is_built_in:
            return self._known.get(routine, ANYTHING) | CALLS
        found = CHANGES * (routine.name in signatures.WITH_EFFECTS)
        found |= READS * (routine.name in signatures.CHANGEABLE)
        found |= FAILS * (routine.name in signatures.FALLIBLE)
        for parameter, given in zip(routine.parameters, call.parts, strict=True):
            if parameter.is_var_parameter:
                found |= self._assigning(given)
        return found

    def _assigning(self, target: Expression) -> int:
        while target.op in ("index", "field") and target.parts[0].type.kind != "dynamic":
            target = target.parts[0]
        variable = target.value
        if target.op != "variable" or variable in self._records:
            return CHANGES
        return CHANGES if variable.is_global or variable.is_var_parameter else ASSIGNS

    def _span(self, value: Expression) -> tuple[int, int]:
        if value.op == "constant":
            return value.value, value.value
        if value.op == "call" and value.value.is_built_in:
            if value.value.name in signatures.SMALL_RESULTS:
                return -1, _MOST_LISTED
        elif value.op == "variable" and value.value in self._spans:
            return self._spans[value.value]
        return INTEGER.low, INTEGER.high

    def _block(self, block: list[Statement]) -> int:
        found = 0
        for statement in block:
            found |= self._statement(statement)
        return found

    def _statement(self, statement: Statement) -> int:
        match statement:
            case tree.Assign(_, target, value):
                return self._assigning(target) | self.of(target) | self.of(value)
            case tree.If(_, branches, otherwise):
                found = self._block(otherwise)
                for condition, block in branches:
                    found |= self.of(condition) | self._block(block)
                return found
            case tree.Call(_, call):
                return self.of(call)
            case tree.For():
                return self._for(statement)
            case tree.Loop(_, condition, body):
                return FAILS | LOOPS | self.of(condition) | self._block(body)
            case tree.Resize(_, target, length):
                return FAILS | self._assigning(target) | self.of(target) | self.of(length)
            case tree.Bind(_, name, record):
                self._bound.append(name)
                self._records.add(name)
                return self.of(record)
            case tree.Try(_, body, handler):
                return self._block(body) | self._block(handler)
        self._labels += statement.word == "label"
        return FAILS if statement.word == "goto" else 0

    def _for(self, loop: tree.For) -> int:
        counter = loop.counter
        found = LOOPS | self._assigning(counter) | self.of(counter)
        found |= self.of(loop.start) | self.of(loop.limit)
        changed = set(loop.touched)
        changed = changed.union(*[self._reach_of(r) for r in changed if isinstance(r, Routine)])
        if self._plain or counter.op != "variable" or _has_label(loop.body):
            return found | FAILS | self._block(loop.body)
        is_steady = _is_steady(loop.limit, {*changed, counter.value})
        if is_steady:
            self._steady.add(loop.limit)
        first, last = (loop.start, loop.limit)[:: loop.step]
        is_whole = counter.type is INTEGER and loop.limit.type is INTEGER
        if not (is_whole and _is_steady(counter, changed)):
            return found | FAILS | self._block(loop.body)
        self._spans[counter.value] = self._span(first)[0], self._span(last)[1]
        found |= self._block(loop.body)
        self._spans.pop(counter.value, None)
        return found if is_steady else found | FAILS

    def _reach_of(self, routine: Routine) -> Touched:
        """The globals that a call can assign, and the routines that it can lead to."""
        if routine not in self._reach:
            found: Touched = set()
            waiting = [routine]
            while waiting:
                for item in set(waiting.pop().touched) - found:
                    if isinstance(item, Routine):
                        waiting.append(item)
                    if isinstance(item, Routine) or item.is_global:
                        found.add(item)
            self._reach[routine] = found
        return self._reach[routine]


def _is_steady(value: Expression, changed: Touched) -> bool:
    """Whether the value stays the same while the `changed` variables are assigned."""
    if value.op == "variable":
        variable: Variable = value.value
        if variable in changed or variable.is_var_parameter:
            return False
        may_be_aliased = variable.is_global and variable.is_passed
        return not may_be_aliased or not any(getattr(v, "is_var_parameter", 0) for v in changed)
    if value.op == "call":
        routine: Routine = value.value
        if routine.body is not None or routine.name in signatures.CHANGEABLE:
            return False
    return value.op not in ("index", "field") and all(_is_steady(p, changed) for p in value.parts)


def _has_label(block: list[Statement]) -> bool:
    for statement in block:
        if isinstance(statement, tree.If):
            blocks = [statement.otherwise, *(branch for _, branch in statement.branches)]
            if any(map(_has_label, blocks)):
                return True
        elif isinstance(statement, tree.For | tree.Loop):
            if _has_label(statement.body):
                return True
        elif isinstance(statement, tree.Jump) and statement.word == "label":
            return True
    return False
