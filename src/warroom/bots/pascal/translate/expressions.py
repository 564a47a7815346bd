"""Translating expressions.

The translation follows the range of each whole number, and leaves out any check for overflow or
for an index that cannot fail. `and` and `or` skip their right side only where nobody could tell,
save that a real number might have overflowed there.
"""

from typing import Any, NamedTuple

from warroom.bots.pascal import runtime, signatures
from warroom.bots.pascal.translate.effects import has_effects
from warroom.bots.pascal.tree import CompileError, Expression, Routine, Variable
from warroom.bots.pascal.types import INTEGER, SINGLE, Type

_ONE_DIGIT = 2**30 - 1
"""Python compares numbers up to this size fastest."""
_ANY_SIZE = 2**2000
_DEEPEST_COMPARED = 20
"""Comparing the two sides of a deeper `and` or `or` would make a script slow to translate."""
_LONGEST_LITERAL = 100
"""A longer string is kept once and named, since a constant may be used any number of times."""
_SIGNS = {"=": "==", "<>": "!=", "and": "&", "or": "|", "xor": "^"}
_ARITHMETIC = ("+", "-", "*", "/", "negate")
_SET_SIGNS = {"+": "|", "*": "&"}


Shape = tuple[Any, ...]


class Code(NamedTuple):
    """`text` needs no brackets around it. `low` to `high` holds a whole number's values."""

    text: str
    low: int = 0
    high: int = 0
    harmless: bool = True
    """Whether it can neither fail nor change anything."""
    chain: str = ""
    """Its outermost operator, if more of the same may be added without brackets."""


class ExpressionTranslator:
    """`plain` turns every short cut off."""

    def __init__(self, plain: bool) -> None:
        self.plain = plain
        self.constants: dict[str, Any] = {}
        self.ranges: dict[Variable, tuple[int, int]] = {}
        """Those of the counters of the loops now being translated."""
        self.known: dict[Shape, Code] = {}
        """The calls to the host whose answers those loops already hold, as they walk its lists."""
        self.checked: set[Shape] = set()
        """The items that the left side of the present `and` or `or` has read."""
        self.reads: set[Variable | Routine] = set()
        """The variables and routines that the present routine has named so far."""
        self.harmless_routines: set[Routine] = set()
        self._names: dict[tuple[str, object], str] = {}
        self._temporaries = 0

    def constant(self, make: Any, source: object) -> str:
        """The name under which translated code finds `make(source)`."""
        key = make.__name__, source
        if key not in self._names:
            self._names[key] = f"k{len(self._names)}"
            self.constants[self._names[key]] = make(source)
        return self._names[key]

    def temporary(self) -> str:
        self._temporaries += 1
        return f"t{self._temporaries}"

    def variable(self, variable: Variable) -> str:
        if variable.type.is_whole_value or variable.is_global:
            return variable.code
        if variable.is_var_parameter:
            return f"{variable.code}[{variable.code}key]"
        return f"{variable.code}[0]" if variable.is_passed else variable.code

    def place(self, target: Expression) -> tuple[str, str, bool]:
        """The container and key of something to assign, and whether finding it is harmless."""
        if target.op == "variable":
            code = target.value.code
            if target.value.is_global:
                return "GLOBALS", repr(code), True
            return code, f"{code}key" if target.value.is_var_parameter else "0", True
        whole = self.value(target.parts[0])
        if target.op == "field":
            return whole.text, str(target.value), whole.harmless
        index = self.value(target.parts[1])
        if self._is_within(index, target.parts[0].type):
            return whole.text, index.text, whole.harmless and index.harmless
        container = name = whole.text
        if name.isidentifier() and index.text.isalnum():
            return name, f"{index.text} if {index.text} in {name} else out_of_range()", False
        if not name.isidentifier() or not index.harmless:
            name = self.temporary()
            container = f"({name} := {whole.text})"
        return container, f"(t if (t := {index.text}) in {name} else out_of_range())", False

    def _is_within(self, index: Code, array: Type) -> bool:
        fits = array.kind == "array" and array.low <= index.low and index.high <= array.high
        return fits and not self.plain

    def value(self, value: Expression) -> Code:
        return self._fitted(self._unchecked(value), value)

    def _fitted(self, code: Code, value: Expression) -> Code:
        """Whole numbers wrap around, and reals must stay finite."""
        kind, text = value.type, code.text
        if kind.kind == "real" and value.op in _ARITHMETIC:
            return Code(f"(t if (t := {text}) - t == 0.0 else overflow())", harmless=code.harmless)
        if kind.kind != "integer" or kind.low <= code.low <= code.high <= kind.high:
            return code
        wrap = f"wrap({text if self.plain else 't'}, {kind.low}, {kind.high})"
        if not self.plain:
            above = f"{max(kind.low, -_ONE_DIGIT)} <= " * (code.low < kind.low)
            below = f" <= {min(kind.high, _ONE_DIGIT)}" * (code.high > kind.high)
            wrap = f"(t if {above}(t := {text}){below} else {wrap})"
        return Code(wrap, kind.low, kind.high, code.harmless)

    def _unchecked(self, value: Expression) -> Code:
        op, kind = value.op, value.type
        if op == "constant":
            if kind.kind == "set":
                return Code(self.constant(frozenset, value.value))
            if kind.kind == "string" and len(value.value) > _LONGEST_LITERAL:
                return Code(self.constant(str, value.value))
            whole = value.value if isinstance(value.value, int) else 0
            return Code(f"({value.value!a})" if whole < 0 else ascii(value.value), whole, whole)
        if op in ("variable", "call"):
            self.reads.add(value.value)
        if op == "variable":
            return Code(self.variable(value.value), *self.ranges.get(value.value, _span(kind)))
        if op == "call":
            is_listed = self.known and value.value.name in signatures.LISTS.values()
            return (self.known.get(shape(value)) if is_listed else None) or self._call(value)
        if op in ("and", "or") and kind.kind == "boolean" and not self.plain:
            return self._both(value)
        if op in _ARITHMETIC and kind.kind in ("integer", "real"):
            return self._arithmetic(value)
        parts = [self.value(part) for part in value.parts]
        harmless = all(part.harmless for part in parts)
        if op == "convert":
            return self._convert(parts[0], value.parts[0].type, kind)
        if op == "index":
            array = value.parts[0].type
            pattern = "char_at({}, {})" if array.kind == "string" else "{}[{}]"
            text = pattern.format(parts[0].text, parts[1].text)
            is_checked = bool(self.checked) and shape(value) in self.checked
            harmless = is_checked or (harmless and self._is_within(parts[1], array))
        elif op == "field":
            text = f"{parts[0].text}[{value.value}]"
        elif op == "list":
            text = self._list(parts, kind)
        elif op == "length":
            return Code(f"len({parts[0].text})", 0, runtime.MOST_VALUES, harmless)
        elif op == "not":
            text = f"({'not ' if kind.kind == 'boolean' else '~'}{parts[0].text})"
        else:
            return self._binary(value, *parts)
        return Code(text, *_span(kind), harmless)

    def _both(self, value: Expression) -> Code:
        """An item that the left side has read cannot fail on the right."""
        left, right = value.parts
        a, outer = self.value(left), self.checked
        if not a.harmless and value.depth <= _DEEPEST_COMPARED and not has_effects(value):
            self.checked = outer | _items_read(left)
        b = self.value(right)
        self.checked = outer
        return self._binary(value, a, b)

    def _arithmetic(self, value: Expression) -> Code:
        """Wrapping a sum or a product once at the end is the same as wrapping at each step.

        So is checking a real for overflow, except in a divisor, where infinity would turn into 0.
        """
        parts = [
            self._unchecked(part)
            if part.type is value.type and not self.plain and (value.op, place) != ("/", 1)
            else self.value(part)
            for place, part in enumerate(value.parts)
        ]
        a, b = parts if len(parts) == 2 else (Code("0"), parts[0])
        op = "-" if value.op == "negate" else value.op
        if op == "*":
            ends = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
        else:
            ends = (
                [a.low + b.low, a.high + b.high] if op == "+" else [a.low - b.high, a.high - b.low]
            )
        divisor = value.parts[-1]
        while divisor.op == "convert":
            divisor = divisor.parts[0]
        divides = op != "/" or (divisor.op == "constant" and divisor.value != 0)
        chain = "+" if op in "+-" else "*"
        harmless = a.harmless and b.harmless and divides
        return Code(_joined(a, op, b, chain), min(ends), max(ends), harmless, chain)

    def _binary(self, value: Expression, a: Code, b: Code) -> Code:
        op, kind, harmless = value.op, value.type, a.harmless and b.harmless
        bits = (kind.high - kind.low).bit_length()
        if op in ("div", "mod"):
            harmless = harmless and not b.low <= 0 <= b.high
            most = max(-a.low, a.high)
            if a.low >= 0 and b.low >= 0 and not self.plain:
                return Code(
                    f"({a.text} {'//' if op == 'div' else '%'} {b.text})", 0, most, harmless
                )
            if op == "div" and b.low > 0 and kind is INTEGER and not self.plain:
                return Code(f"int({a.text} / {b.text})", -most // b.low, most // b.low, harmless)
            return Code(f"{op}({a.text}, {b.text})", -most, most, harmless)
        if op in ("shl", "shr"):
            sign = "<<" if op == "shl" else ">>"
            text = f"(({a.text} & {2**bits - 1}) {sign} ({b.text} & {bits - 1}))"
            return Code(text, 0, 4**bits, harmless)
        if kind.kind == "string":
            left = a.text[len("text(") : -1] if a.chain == "text" else a.text
            return Code(f"text({left} + {b.text})", 0, 0, harmless, "text")
        sign = (_SET_SIGNS if kind.kind == "set" else _SIGNS).get(op, op)
        if op in ("and", "or") and kind.kind == "boolean" and b.harmless and not self.plain:
            sign = op
        chain = sign if op in ("and", "or", "xor") else ""
        return Code(_joined(a, sign, b, chain), kind.low, kind.high, harmless, chain)

    def _convert(self, code: Code, given: Type, wanted: Type) -> Code:
        text, harmless = code.text, code.harmless
        if wanted.kind == "dynamic":
            text = f"unfixed({text}, {given.size}, {self.constant(runtime.copier, given)})"
        elif wanted is SINGLE:
            text, harmless = f"single({text})", False
        elif wanted.kind == "real":
            text = f"{text}.0" if text.isdigit() else f"float({text})"
        elif wanted.is_ordinal:
            if given.kind == "char":
                code = Code(f"ord({text})", 0, 0x10FFFF, harmless)
            elif given.kind == "boolean":
                code = Code(f"int({text})", 0, 1, harmless)
            if wanted.kind == "integer":
                return code
            pattern = {"char": "Chr({} & 255)", "boolean": "({} != 0)"}.get(wanted.kind, "{}")
            text = pattern.format(code.text)
        return Code(text, *_span(wanted), harmless)

    def _list(self, items: list[Code], kind: Type) -> str:
        texts = [item.text for item in items]
        if kind.kind == "set":
            return f"frozenset([{', '.join(texts)}])"
        if kind.item.is_whole_value:
            texts = [f"{self.constant(runtime.copier, kind.item)}({text})" for text in texts]
        return "{" + ", ".join(f"{n}: {text}" for n, text in enumerate(texts, kind.low)) + "}"

    def _call(self, call: Expression) -> Code:
        routine: Routine = call.value
        arguments: list[str] = []
        harmful = 0
        changed_later = False
        for parameter, given in zip(routine.parameters, call.parts, strict=True):
            if parameter.is_var_parameter and not parameter.type.is_whole_value:
                container, key, harmless = self.place(given)
                arguments.append(f"{container}, {key}")
            else:
                text, _, _, harmless, _ = self.value(given)
                if changed_later and given.type.is_whole_value and not parameter.is_var_parameter:
                    # The routine's own copy would come after the arguments to the left have run.
                    text = f"{self.constant(runtime.copier, given.type)}({text})"
                arguments.append(text)
            changed_later = changed_later or has_effects(given)
            harmful += not harmless
        name, low, high = routine.code, *_span(call.type)
        changes = any(parameter.is_var_parameter for parameter in routine.parameters)
        if routine.body is not None:
            # Arguments are evaluated from right to left, so routines take them in that order.
            harmless = not harmful and routine in self.harmless_routines
            return Code(f"{name}({', '.join(arguments[::-1])})", low, high, harmless)
        if name in signatures.DEBUGGING_NAMES:
            return Code(
                f"ignore({', '.join(arguments[::-1])})" if harmful else "0", 0, 0, not harmful
            )
        if name in signatures.SMALL_RESULTS:
            low, high = -1, 42
        elif name in ("Trunc", "Round", "StrToInt"):
            low, high = -_ANY_SIZE, _ANY_SIZE
        text = "me" if name == "PMe" and not self.plain else f"{name}({', '.join(arguments)})"
        if len(arguments) > 1 and any(map(has_effects, call.parts)):
            text = f"backwards({name}, {', '.join(f'({a},)' for a in arguments[::-1])})"
        if name in signatures.MAKING_STRINGS:
            text = f"(t if len(t := {text}) <= {runtime.TOO_SMALL_TO_COUNT} else text(t))"
        changes |= name in signatures.WITH_EFFECTS or name in signatures.FALLIBLE
        return Code(text, low, high, not harmful and not changes)


def _span(kind: Type) -> tuple[int, int]:
    """An enumeration can hold any number, as it does after a loop has counted through it."""
    return (INTEGER.low, INTEGER.high) if kind.kind == "enum" else (kind.low, kind.high)


def _joined(left: Code, sign: str, right: Code, chain: str) -> str:
    return (
        f"({left.text[1:-1] if chain and left.chain == chain else left.text} {sign} {right.text})"
    )


def shape(value: Expression) -> Shape:
    """Equal for expressions that are written alike."""
    meaning = value.value.code if value.op == "call" else value.value
    return value.op, value.type, meaning, *map(shape, value.parts)


def _items_read(value: Expression) -> set[Shape]:
    own = {shape(value)} if value.op == "index" else set()
    return own.union(*map(_items_read, value.parts))


def _is_constant(value: Expression) -> bool:
    if value.op == "variable" or (value.op == "call" and value.value.code not in runtime.FUNCTIONS):
        return False
    return all(map(_is_constant, value.parts))


def constant_value(value: Expression) -> Any:
    """Work out a constant by the rules that hold at run time."""
    if value.op == "constant":
        return value.value
    if not _is_constant(value) or value.type.kind in ("array", "dynamic"):
        raise CompileError(value.line, "A constant is needed here.")
    translator = ExpressionTranslator(plain=False)
    code = translator.value(value).text
    names = {"__builtins__": {}, **runtime.FUNCTIONS, **runtime.Memory().functions()}
    try:
        return eval(code, names | translator.constants)
    except (SyntaxError, MemoryError):
        raise CompileError(value.line, "The constant is nested too deeply.") from None
    except runtime.FAILURES as error:
        raise CompileError(value.line, f"In this constant, {runtime.cause_of(error)}.") from None
