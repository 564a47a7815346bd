"""What a piece of a script can change. The translation takes short cuts only where that allows."""

from collections.abc import Iterable

from warroom.bots.pascal import signatures
from warroom.bots.pascal.tree import Expression, Routine, Variable

Touched = set[Variable | Routine]


class Effects:
    def __init__(self) -> None:
        self._reach: dict[Routine, Touched] = {}

    def of_routine(self, routine: Routine) -> Touched:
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

    def of_block(self, touched: Iterable[Variable | Routine]) -> Touched:
        own = set(touched)
        return own.union(*[self.of_routine(item) for item in own if isinstance(item, Routine)])


def has_effects(value: Expression) -> bool:
    """Whether working out the value may change anything."""
    if value.op == "call":
        routine: Routine = value.value
        changes = any(parameter.is_var_parameter for parameter in routine.parameters)
        if changes or not routine.is_built_in or routine.name in signatures.WITH_EFFECTS:
            return True
    return any(map(has_effects, value.parts))


def is_steady(value: Expression, changed: Touched) -> bool:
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
    return value.op not in ("index", "field") and all(is_steady(p, changed) for p in value.parts)
