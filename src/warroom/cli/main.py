"""The `warroom` command."""

import atexit
import gc
import os
import re
import sys
from importlib import import_module
from typing import Any

import warroom
from warroom.cli.output import write
from warroom.cli.parser import call
from warroom.errors import InputError, MissingExtraError
from warroom.reading import quote, suggest, tidy
from warroom.show.words import listed, printable

COMMANDS = {
    "Odds": ("roll", "odds", "table", "rules"),
    "Advice": ("need", "hold", "defend", "advise", "blitz", "missile"),
    "Plans": ("plan", "guard", "cards"),
    "Judging": ("analyse", "review"),
    "Games": ("game", "replay", "tournament", "compare", "league", "bots", "new-bot", "map"),
    "Pages": ("play", "serve", "site"),
}


def _module(name: str) -> Any:
    return import_module(f"warroom.cli.{re.sub('[- ]', '_', name)}")


def _command(name: str) -> Any:
    return _module(name).command


def _listing(name: str) -> str:
    """A command's line in the help. One that has actions is described by its module."""
    module = _module(name)
    summary = getattr(module, "command", module).__doc__.splitlines()[0]
    return f"  {name.split()[-1]:<12}{summary}"


def _version() -> str:
    from warroom.odds.build import COMPILED

    build = "compiled" if COMPILED else "interpreted"
    return f"warroom {warroom.__version__} ({build})"


def _overview() -> str:
    lines = ["Exact odds, plans and bots for Risk and its kin. Try: warroom odds 20 3 5:bunker 2"]
    for group, names in COMMANDS.items():
        lines += ["", group, *map(_listing, names)]
    last = "`warroom COMMAND --help` lists its flags. `warroom --version` names the build."
    return "\n".join([*lines, "", last])


def _tidied(word: str) -> str:
    """Flags in lower case. A negative number gets a leading space, or it would pass for a flag."""
    if word[:1] == "-" and (word[1:2].isdecimal() or word[1:2] == "."):
        return f" {word}"
    flag, equals, value = word.partition("=")
    return flag.lower() + equals + value if word.startswith("--") else word


def _rejoined(words: list[str]) -> list[str]:
    """`5: bunker` and `5:capital, wall` are each one side, though the shell splits them."""
    joined: list[str] = []
    for word in words:
        if joined and word[:1].isalpha() and re.fullmatch(r"\d+:(\S*,)?", joined[-1]):
            joined[-1] += word
        else:
            joined.append(word)
    return joined


def _act(name: str, words: list[str]) -> int:
    """Run a command whose first word picks an action, as in `warroom map check FILE`."""
    actions = _module(name).ACTIONS
    place = next((n for n, word in enumerate(words) if not word.startswith("-")), None)
    if place is None and ("--help" in words or "-h" in words):
        lines = [_listing(f"{name} {action}") for action in actions]
        last = f"`warroom {name} ACTION --help` lists its flags."
        write("\n".join([f"usage: warroom {name} ACTION", "", *lines, "", last]))
        return 0
    if place is None or (action := tidy(words[place])) not in actions:
        fault = "Name an action" if place is None else f"Unknown action {quote(words[place])}"
        ways = [f"`warroom {name} {action} {needs}`" for action, needs in actions.items()]
        raise InputError(f"{fault}. Run {listed(ways, 'or')}.")
    name = f"{name} {action}"
    return call(_command(name), name, words[:place] + words[place + 1 :])


def _dispatch(name: str, words: list[str]) -> int:
    known = [name for names in COMMANDS.values() for name in names]
    name = "analyse" if name == "analyze" else name
    if name in known and hasattr(_module(name), "ACTIONS"):
        return _act(name, words)
    if name in known:
        return call(_command(name), name, _rejoined(words))
    if name not in ("--version", "--help", "-h", "help"):
        raise InputError(f"Unknown command {quote(name)}. {suggest(name, known)}")
    write(_version() if name == "--version" else _overview())
    return 0


def run(arguments: list[str]) -> int:
    """Run a command and return its exit status."""
    name, *words = [_tidied(word) for word in arguments] or ["--help"]
    try:
        return _dispatch(name.strip().lower(), words)
    except (InputError, MissingExtraError) as error:
        print(f"warroom: {printable(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def main() -> None:
    status = 1
    gc.disable()  # modules are never garbage, and searching them as they load slows a short command
    if sys.argv[1:] and sys.argv[1] in COMMANDS["Odds"] + COMMANDS["Advice"]:
        _command(sys.argv[1])
        # These commands leave no file open, so the process ends without freeing each object.
        atexit.register(lambda: os._exit(status))
    gc.freeze()
    gc.enable()
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)
