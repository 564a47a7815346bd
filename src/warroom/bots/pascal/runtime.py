"""The limits on a running script, and the errors that can end a call into it."""

from typing import NamedTuple

MOST_VALUES = 1_000_000
"""In all of a script's variables together, and in any one dynamic array."""
MOST_ALLOCATED = 10_000_000
"""The values in the arrays and long strings that a script may make in one turn."""
MOST_IN_STRINGS = 100_000_000
"""The characters in all the strings that a script holds at one time."""
LONGEST_STRING = 100_000
DEEPEST_RECURSION = 500
TOO_SMALL_TO_COUNT = 100


class ScriptError(Exception):
    """A run-time error that Python would not raise by itself."""


class RunTimeError(NamedTuple):
    """What ended a call into a script early."""

    line: int
    cause: str


CAUSES: dict[type[Exception], str] = {
    IndexError: "an index is out of range",
    ZeroDivisionError: "division by zero",
    OverflowError: "a real number is too large",
    ValueError: "a function is given a value that it cannot take",
}
FAILURES: tuple[type[Exception], ...] = (ScriptError, *CAUSES)


def cause_of(error: Exception) -> str:
    return next((cause for kind, cause in CAUSES.items() if isinstance(error, kind)), str(error))
