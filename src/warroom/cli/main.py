"""The `warroom` command."""

import os
import re
import sys
from importlib import import_module
from typing import Annotated

import typer

import warroom
from warroom.errors import InputError, MissingExtraError
from warroom.show.words import printable

COMMANDS = {
    "Odds": ("roll", "odds", "table", "rules"),
    "Advice": ("need", "hold", "defend", "advise"),
}


def _show_version(asked: bool) -> None:
    if asked:
        from warroom.odds import _band

        build = "interpreted" if _band.__file__.endswith(".py") else "compiled"
        print(f"warroom {warroom.__version__} ({build})")
        raise typer.Exit


def _top(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, help="Show the version and the build."),
    ] = False,
) -> None:
    """Exact odds, plans and bots for Risk and its kin. Try: warroom odds 20 3 5:bunker 2"""


def _app(first: str) -> typer.Typer:
    """Loads only the command that was asked for, if it is known."""
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_top)
    panels = {name: panel for panel, names in COMMANDS.items() for name in names}
    for name in [first] if first in panels else panels:
        command = import_module(f"warroom.cli.{name.replace('-', '_')}").command
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=panels[name])
        else:
            app.command(name, rich_help_panel=panels[name])(command)
    return app


def _tidied(word: str) -> str:
    """A negative number is no flag: a space in front takes it to the message that it deserves."""
    if re.match(r"-[\d.]", word):
        return f" {word}"
    flag, equals, value = word.partition("=")
    return flag.lower() + equals + value if word.startswith("--") else word


def run(arguments: list[str]) -> int:
    """Run a command and return its exit status."""
    first, *rest = [_tidied(word) for word in arguments] or ["--help"]
    first = first.strip().lower()
    try:
        status = _app(first)([first, *rest], prog_name="warroom", standalone_mode=False)
    except (InputError, MissingExtraError) as error:
        message = str(error)
    except typer.TyperException as error:
        known = any(first in names for names in COMMANDS.values())
        see = f"See `warroom {first + ' ' if known else ''}--help`."
        message = f"{error.format_message().rstrip('.')}. {see}"
    except (KeyboardInterrupt, typer.Abort):
        return 130
    else:
        return status or 0
    print(f"warroom: {printable(message)}", file=sys.stderr)
    return 2


def main() -> None:
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)
