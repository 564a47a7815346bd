"""The parameters in a bot's name, as in `tuned.py:Ready(least=0.7)`. They are read, never run."""

import ast
import os
import re
import warnings
from copy import deepcopy
from functools import partial
from typing import Any

from warroom.bots.base import Bot
from warroom.bots.classes import checked
from warroom.errors import InputError, LimitError
from warroom.game.seats import program_of
from warroom.reading import quote

LONGEST_PARAMETERS = 200
_EXAMPLE = "(least=0.7, style='bold')"


def split_parameters(text: str) -> tuple[str, str]:
    """The name, and the brackets that end it if they are written as in a call.

    Brackets may also be part of a path, as in `bot (1).py`, or of a parameter's value.
    """
    if text.endswith(")"):
        for place in range(max(len(text) - LONGEST_PARAMETERS, 1), len(text)):
            if text[place] == "(" and _as_call(text[place:]):
                name = text[:place].rstrip()
                return name, text[len(name) :]
    return text, ""


def without_folder(text: str) -> str:
    """A bot's name without its file's folder. A slash in a parameter stays."""
    name, parameters = split_parameters(text)
    return os.path.basename(name) + parameters


def _as_call(parameters: str) -> ast.Call | None:
    source = f"bot{parameters.strip()}"
    try:
        # Python warns of a backslash that escapes nothing, as in a Windows path.
        with warnings.catch_warnings(action="ignore"):
            call = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        return None
    if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
        return call if ast.get_source_segment(source, call) == source else None
    return None


def unreadable(name: str, parameters: str) -> InputError:
    if len(parameters) > LONGEST_PARAMETERS:
        return LimitError(
            f"The parameters of {name!r} are past the limit of {LONGEST_PARAMETERS} characters."
        )
    return InputError(
        f"Cannot read {quote(parameters)} as the parameters of {name!r}. Write them as in "
        f"{_EXAMPLE}, and in a shell put the whole name in double quotes."
    )


def tidy_parameters(name: str, parameters: str) -> str:
    """One spelling for the same values, and nothing for empty brackets."""
    call = _as_call(parameters)
    assert call, "split_parameters gives only what it could parse"
    names = [keyword.arg for keyword in call.keywords]
    if None in names:
        raise unreadable(name, parameters)
    if twice := [key for key in names if names.count(key) > 1]:
        raise InputError(f"{name!r} is given the parameter {quote(twice[0])} twice.")
    for value in [*call.args, *(keyword.value for keyword in call.keywords)]:
        try:
            ast.literal_eval(value)
        except (ValueError, TypeError):
            raise InputError(
                f"A parameter of {name!r} is {quote(ast.unparse(value))}, which is not a literal. "
                "Give a number, text in quotes, True, False, None, or a list or dict of those."
            ) from None
    tidied = re.sub(r"^bot(\(\)$)?", "", ast.unparse(call))
    if len(tidied) > LONGEST_PARAMETERS:
        raise unreadable(name, tidied)
    return tidied


def with_parameters(value: Any, what: str, parameters: str) -> type[Bot]:
    """The class, checked. With tidy `parameters` it is a subclass that needs no arguments."""
    if not (call := _as_call(parameters)) or not callable(value):
        return checked(value, what)
    named = {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in call.keywords}
    given = partial(value, *map(ast.literal_eval, call.args), **named)
    kind = checked(value, what, given)

    def start(self: Bot, /, **more: object) -> None:
        # A list that one game's bot changes must not reach the next game's.
        args, keywords = deepcopy((given.args, given.keywords))
        kind.__init__(self, *args, **keywords | more)

    members = {"__init__": start, "__module__": kind.__module__, "__doc__": kind.__doc__}
    return type(kind.__name__ + parameters, (kind,), members | {"file_name": program_of(kind)})
