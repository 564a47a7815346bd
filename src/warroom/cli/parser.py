"""An argparse parser from a command's signature.

Typer does this job, but its imports alone take longer than a whole answer may.
"""

import argparse
import inspect
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn, get_args

from warroom.errors import InputError
from warroom.reading import quote, suggest


class Argument(NamedTuple):
    help: str
    metavar: str | None = None


class Option(NamedTuple):
    """A flag named after its parameter. An empty `help` hides it."""

    help: str
    metavar: str | tuple[str, ...] | None = None
    many: bool = False
    """Whether one flag may be followed by several values."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


def call(command: Callable[..., int | None], name: str, words: list[str]) -> int:
    """Call `command` with the values in `words`. Every parameter is `Annotated` with its role."""
    parser = _Parser(f"warroom {name}", description=inspect.getdoc(command), allow_abbrev=False)
    flags = []
    for key, parameter in inspect.signature(command).parameters.items():
        kind, role = get_args(parameter.annotation)
        several = list[str] in (kind, *get_args(kind))
        required = parameter.default is parameter.empty
        details: dict[str, Any] = {"help": role.help.replace("%", "%%") or argparse.SUPPRESS}
        if kind is bool:
            details["action"] = "store_true"
        else:
            details |= {"metavar": role.metavar, "default": None if required else parameter.default}
        if isinstance(role, Argument):
            details["metavar"] = role.metavar or key.upper()
            if several or not required:
                details["nargs"] = ("+" if required else "*") if several else "?"
            parser.add_argument(key, **details)
            continue
        if several:
            details |= {"action": "extend", "nargs": "+" if role.many else 1}
        elif isinstance(role.metavar, tuple):
            details["nargs"] = len(role.metavar)
        flags.append(f"--{key.replace('_', '-')}")
        parser.add_argument(flags[-1], required=required, **details)
    try:
        values, extra = parser.parse_known_intermixed_args(words)
    except SystemExit:  # after --help
        return 0
    for word in extra:
        if word.startswith("-"):
            raise InputError(f"Unknown flag {quote(word)}. {suggest(word, flags)}")
    if extra:
        parser.error(f"there is no use for {quote(extra[0])}")
    return command(**vars(values)) or 0
