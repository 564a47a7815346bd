"""An argparse parser from a command's signature.

Typer does this job, but its imports alone take longer than a whole answer may.
"""

import argparse
import inspect
from collections.abc import Callable
from functools import partial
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
    argument: str | None = None
    """The library's name for this value, where it is not the parameter's."""
    flag: str | None = None
    """The flag's name, without hyphens, where it cannot be the parameter's: `from`."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message[0].upper()}{message[1:]}. See `{self.prog} --help`.")


def call(command: Callable[..., int | None], name: str, words: list[str]) -> int:
    """Call `command` with the values in `words`. Every parameter is `Annotated` with its role.

    A complaint about a library argument is given the name of the flag that set it.
    """
    parser = _Parser(
        f"warroom {name}", description=command.__doc__, allow_abbrev=False, add_help=False
    )
    if "--help" not in words and "-h" not in words:  # measuring the terminal imports `shutil`
        parser.formatter_class = partial(argparse.HelpFormatter, width=80)
    parser.add_argument("-h", "--help", action="help", help="Show this help.")
    flags: dict[str, str] = {}  # by library argument
    singles: dict[str, str] = {}  # the flags that hold one value, by parameter
    for key, parameter in inspect.signature(command).parameters.items():
        kind, role = get_args(parameter.annotation)
        several = list[str] in (kind, *get_args(kind))
        required = parameter.default is parameter.empty
        details: dict[str, Any] = {"help": role.help.replace("%", "%%") or argparse.SUPPRESS}
        if isinstance(role, Argument):
            if several or not required:
                details["nargs"] = ("+" if required else "*") if several else "?"
            default = None if required else parameter.default
            parser.add_argument(
                key, metavar=role.metavar or key.upper(), default=default, **details
            )
            continue
        flag = flags[role.argument or key] = f"--{(role.flag or key).replace('_', '-')}"
        if kind is bool:
            details["action"] = "store_true"
        elif several:
            details |= {"action": "extend", "nargs": "+" if role.many else 1}
        else:
            singles[key] = flag
            count = len(role.metavar) if isinstance(role.metavar, tuple) else None
            details |= {"action": "append", "nargs": count}
        if kind is not bool:
            details["metavar"] = role.metavar
        parser.add_argument(flag, dest=key, required=required, default=argparse.SUPPRESS, **details)
    try:
        parsed, extra = parser.parse_known_intermixed_args(words)
    except SystemExit:  # after --help
        return 0
    for word in extra:
        if word.startswith("-"):
            raise InputError(f"Unknown flag {quote(word)}. {suggest(word, flags.values())}")
    if extra:
        parser.error(f"there is no use for {quote(extra[0])}")
    values = vars(parsed)
    values |= {key: _only(values[key], flag) for key, flag in singles.items() if key in values}
    try:
        return command(**values) or 0
    except InputError as error:
        raise InputError(_with_flags(error, flags)) from None


def _only(given: list[Any], flag: str) -> Any:
    """The value of a flag that holds one, so that a second is never dropped in silence."""
    for value in given:
        if value != given[0]:
            both = " and ".join(
                quote(" ".join(v) if type(v) is list else v) for v in (given[0], value)
            )
            raise InputError(f"{flag} is given more than once, as {both}. Keep one.")
    return given[0]


def _with_flags(error: InputError, flags: dict[str, str]) -> str:
    at_fault = f"{flags[error.argument]}: " if error.argument in flags else ""
    others = " and ".join(flags[name] for name in error.see_also if name in flags)
    return f"{at_fault}{error}" + (f" See {others}." if others else "")
