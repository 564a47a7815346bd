"""A script once it is parsed: every name is resolved, and every expression has its type."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from warroom.bots.pascal.signatures import WITH_EFFECTS
from warroom.bots.pascal.types import NOTHING, Type

DEEPEST_EXPRESSION = 150


class CompileError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


@dataclass(eq=False)
class Variable:
    type: Type
    is_global: bool = False
    is_var_parameter: bool = False
    is_passed: bool = False
    """Whether it is ever given to a `var` parameter."""
    part_of: "Variable | None" = None
    """For the record of a `with`, the variable that it lies in."""


@dataclass(eq=False)
class Routine:
    """A routine of the script, or else one of the language or the host, which has no `body`."""

    name: str
    line: int
    parameters: list[Variable] = field(default_factory=list)
    result: Variable | None = None
    locals: list[Variable] = field(default_factory=list)
    body: "list[Statement] | None" = None
    touched: "list[Variable | Routine]" = field(default_factory=list)
    """The variables that it assigns and the routines that it calls, in the order of the text."""
    is_built_in: bool = False

    @property
    def type(self) -> Type:
        return NOTHING if self.result is None else self.result.type


class Expression:
    """`op` is an operator, or one of these, with its `value` and `parts`:

    `constant` (the value), `variable` (a `Variable`), `index` (array and index), `field` (its
    number; the record), `call` (a `Routine`; the arguments), `convert` (a value of another type),
    `list` (the items), `length` (a string or array), `negate`.
    """

    __slots__ = ("depth", "line", "op", "parts", "type", "value")

    def __init__(self, op: str, type: Type, line: int, *parts: "Expression", value: Any = None):
        self.op, self.type, self.line, self.parts, self.value = op, type, line, parts, value
        self.depth: int = 1 + max([part.depth for part in parts], default=0)
        if self.depth > DEEPEST_EXPRESSION:
            raise CompileError(
                line,
                f"The expression is past the limit of {DEEPEST_EXPRESSION} operators in a row.",
            )

    @property
    def root(self) -> Variable | None:
        """The variable that it is, or is an item or a field of."""
        if self.op in ("index", "field"):
            return self.parts[0].root
        return self.value.part_of or self.value if self.op == "variable" else None


def has_effects(value: Expression) -> bool:
    """Whether working out the value may change anything, whatever the script's routines do."""
    if value.op == "call":
        routine: Routine = value.value
        changes = any(parameter.is_var_parameter for parameter in routine.parameters)
        if changes or not routine.is_built_in or routine.name in WITH_EFFECTS:
            return True
    return any(map(has_effects, value.parts))


class Assign(NamedTuple):
    line: int
    target: Expression
    value: Expression


class Bind(NamedTuple):
    """Gives the record of a `with` a name, without copying it."""

    line: int
    name: Variable
    record: Expression


class Resize(NamedTuple):
    line: int
    target: Expression
    length: Expression


class Call(NamedTuple):
    line: int
    call: Expression


class If(NamedTuple):
    """A `case` is one too."""

    line: int
    branches: "list[tuple[Expression, list[Statement]]]"
    otherwise: "list[Statement]"


class For(NamedTuple):
    line: int
    counter: Expression
    start: Expression
    limit: Expression
    step: int
    body: "list[Statement]"
    touched: "list[Variable | Routine]"
    """The variables that the limit and the body assign, and the routines that they call."""


class Loop(NamedTuple):
    """A `while`, or with `is_repeat` a loop that runs until the condition holds."""

    line: int
    condition: Expression
    body: "list[Statement]"
    is_repeat: bool


class Try(NamedTuple):
    line: int
    body: "list[Statement]"
    handler: "list[Statement]"
    is_finally: bool


class Jump(NamedTuple):
    """`word` is `break`, `continue`, `exit`, `goto`, or `label` for where a `goto` lands."""

    line: int
    word: str
    label: int = 0


Statement = Assign | Bind | Resize | Call | If | For | Loop | Try | Jump


class ParsedScript(NamedTuple):
    globals: list[Variable]
    routines: list[Routine]
    main: Routine
