"""Calling a command with the words typed. Its signature says what it takes.

Typer does this job, but its imports alone take longer than a whole answer may. Even argparse is a
tenth of a short command's time, so it loads only for flags, help or a complaint.
"""

import inspect
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, NoReturn, get_args

from warroom.cli.output import check_output
from warroom.errors import InputError
from warroom.reading import quote, suggest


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
    bare: bool = False
    """Whether a flag of `many` values may also have none, which gives an empty list."""


class Argument(Option):
    """A value that is given by its place, with no flag."""


class _Parameter:
    def __init__(self, key: str, annotation: object, required: bool) -> None:
        kind, role = get_args(annotation)
        self.key = key
        self.role: Option = role
        self.switch = kind is bool
        self.several = list[str] in (kind, *get_args(kind))
        self.required = required
        flag = f"--{(role.flag or self.key).replace('_', '-')}"
        self.flag = "" if isinstance(role, Argument) else flag


def _parameters(command: Callable[..., object]) -> Iterator[_Parameter]:
    for key, given in inspect.signature(command).parameters.items():
        if given.kind is given.VAR_KEYWORD:  # `**flags: Unpack[SomeTypedDict]`
            for name, annotation in get_args(given.annotation)[0].__annotations__.items():
                yield _Parameter(name, annotation, required=False)
        else:
            yield _Parameter(key, given.annotation, given.default is given.empty)


def call(command: Callable[..., int | None], name: str, words: list[str]) -> int:
    """Call `command` with the values in `words`. Every parameter is `Annotated` with its role.

    A complaint about a library argument is given the name of the flag that set it.
    """
    parameters = list(_parameters(command))
    values = _by_place(parameters, words)
    if values is None:
        try:
            values = _parsed(parameters, words, f"warroom {name}", command.__doc__)
        except SystemExit:  # after --help
            return 0
    try:
        check_output(**values)
        return command(**values) or 0
    except InputError as error:
        flags = {p.role.argument or p.key: p.flag for p in parameters if p.flag}
        at_fault = f"{flags[error.argument]}: " if error.argument in flags else ""
        others = " and ".join(flags[name] for name in error.see_also if name in flags)
        raise InputError(f"{at_fault}{error}" + (f" See {others}." if others else "")) from None


def _by_place(parameters: list[_Parameter], words: list[str]) -> dict[str, Any] | None:
    """The values, if the words hold no flag and fill the arguments exactly."""
    values: dict[str, Any] = {}
    left = words
    for p in parameters:
        if left and not p.flag:
            values[p.key], left = (left, []) if p.several else (left[0], left[1:])
        elif p.required:
            return None
    return None if left or any(word.startswith("-") for word in words) else values


def _parsed(
    parameters: list[_Parameter], words: list[str], name: str, summary: str | None
) -> dict[str, Any]:
    import argparse

    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            raise InputError(f"{message[0].upper()}{message[1:]}. See `{name} --help`.")

    parser = Parser(name, description=summary, allow_abbrev=False, add_help=False)
    if "--help" not in words and "-h" not in words:  # measuring the terminal imports `shutil`
        parser.formatter_class = lambda prog: argparse.HelpFormatter(prog, width=80)
    parser.add_argument("-h", "--help", action="help", help="Show this help.")
    # The flags that choose the output's form come last in the help, even after `**flags`.
    for p in sorted(parameters, key=lambda p: p.key in ("json", "csv")):
        text = p.role.help.replace("%", "%%") or argparse.SUPPRESS
        parser.add_argument(p.flag or p.key, help=text, **_details(p))
    parsed, extra = parser.parse_known_intermixed_args(words)
    for word in extra:
        if word.startswith("-"):
            hint = suggest(word, [p.flag for p in parameters if p.flag])
            raise InputError(f"Unknown flag {quote(word)}. {hint}")
    if extra:
        parser.error(f"there is no use for {quote(extra[0])}")
    return {
        p.key: _only(given, p.flag) if p.flag and not (p.several or p.switch) else given
        for p in parameters
        if (given := getattr(parsed, p.key)) is not None and (given != [] or p.role.bare)
    }


def _details(p: _Parameter) -> dict[str, Any]:
    metavar = p.role.metavar
    if not p.flag:
        count = ("+" if p.required else "*") if p.several else (None if p.required else "?")
        default: object = None if p.required else []
        return {"metavar": metavar or p.key.upper(), "nargs": count, "default": default}
    if p.switch:
        return {"dest": p.key, "action": "store_true", "default": None}
    details = {"dest": p.key, "required": p.required, "metavar": metavar}
    if p.several:
        return details | {
            "action": "extend",
            "nargs": "*" if p.role.bare else "+" if p.role.many else 1,
        }
    return details | {"action": "append", "nargs": len(metavar) if type(metavar) is tuple else None}


def _only(given: list[Any], flag: str) -> Any:
    """The value of a flag that holds one, so that a second is never dropped in silence."""
    for value in given:
        if value != given[0]:
            both = " and ".join(
                quote(" ".join(v) if type(v) is list else v) for v in (given[0], value)
            )
            raise InputError(f"{flag} is given more than once, as {both}. Keep one.")
    return given[0]
