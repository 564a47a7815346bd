"""A compiled script, as the generator hands it to the machine."""

from array import array
from collections.abc import Callable
from typing import Any, NamedTuple


class Application(NamedTuple):
    """Something that Python works out: all that involves strings, sets or 64 bits, and more."""

    function: Callable[..., Any] | str
    """A name is that of one of the host's functions."""
    arguments: tuple[tuple[str, int], ...]
    """The kind of each one's type, and its register."""
    result: str


class Image(NamedTuple):
    code: "array[int]"
    lines: "array[int]"
    """For each number in the code, the script's line."""
    size: int
    """The cells that it needs before any dynamic array or recursion."""
    constants: list[tuple[int, str, Any]]
    """The register, kind of type and value of each."""
    globals: range
    applications: list[Application]
    frames: list[list[range]]
    """For each routine, the cells of its variables and of its intermediate values."""
    entries: list[int]
    """Where to start for each of the five procedures, and then for the main block."""
