"""What a bot's name stands for. None of the user's code runs here."""

import os
import re
from functools import partial
from typing import NamedTuple

from warroom.bots.base import Bot
from warroom.bots.catalogue import NAMES, built_in
from warroom.bots.classes import checked
from warroom.bots.importing import is_script
from warroom.bots.levels import LEVELS
from warroom.bots.parameters import split_parameters, tidy_parameters, unreadable, with_parameters
from warroom.bots.protocol.command import Command, names_command, read_command
from warroom.errors import InputError
from warroom.reading import FilePath, quote, suggest, tidy

BotLike = type[Bot] | Bot | partial[Bot] | FilePath
"""A bot's name, file or command, its class, an instance, or a `functools.partial` of its class."""

ENTRY_POINT_GROUP = "warroom.bots"
ENDINGS = (".py", ".trp")
_WITH_A_BRACKET = rf"(?is)(.*?\.(?:py|trp)(?::[\w: ]*)?|{'|'.join(NAMES)})\s*(\(.*)"


class BotFile(NamedTuple):
    path: str
    choice: str
    """The name of the class, or nothing for the only one."""
    parameters: str = ""
    """With their brackets, as `tidy_parameters` spells them."""


class Installed(NamedTuple):
    name: str
    target: str
    parameters: str = ""


BotSource = type[Bot] | BotFile | Installed | Command


def built_in_name(text: str) -> str | None:
    """The built-in bot that `text` names, in any case."""
    name = re.sub(r"[\s_]+", "-", tidy(text))
    return name if name in NAMES else None


def locate(spec: object) -> BotSource:
    """What `spec` stands for, without running any of the user's code."""
    if isinstance(spec, Bot):
        raise InputError(f"Give the class {type(spec).__name__} itself: each game makes its own.")
    if isinstance(spec, type):
        return checked(spec, quote(spec.__name__))
    if not isinstance(spec, str | os.PathLike):
        raise InputError(
            f"A bot is a name, a .py or .trp file or a subclass of Bot, not {quote(spec)}."
        )
    text = os.fsdecode(spec).strip()
    if isinstance(spec, str) and names_command(text):
        return read_command(text)
    name, parameters = split_parameters(text)
    if not parameters or os.path.isfile(f"{text}.py"):  # "bot (1)" may only lack its ending
        return _named(text)
    found = _named(name)
    if not (parameters := tidy_parameters(name, parameters)):
        return found
    if isinstance(found, type):
        # A built-in bot is made once now, so that a value out of range is refused before any game.
        with_parameters(found, quote(name), parameters)()
        return Installed(name, f"{found.__module__}:{found.__name__}", parameters)
    if isinstance(found, BotFile) and is_script(found.path):
        raise InputError(f"{name!r} is a TurboRisk script, which takes no parameters.")
    return found._replace(parameters=parameters)


def _named(text: str) -> type[Bot] | BotFile | Installed:
    if name := built_in_name(text):
        return built_in(name)
    # Only a colon after .py starts a class, so C:\bots\mine.py keeps its drive.
    if file := re.fullmatch(r"(?is)(.*\.trp$|.*\.py)(?:::?\s*([^:/\\(]*))?", text):
        path = os.path.expanduser(file[1])
        if not os.path.isfile(path):
            raise InputError(f"There is no bot file {file[1]!r}. {_near_file(path)}")
        return BotFile(path, file[2] or "")
    from importlib.metadata import entry_points

    points = entry_points(group=ENTRY_POINT_GROUP)
    for point in points:
        if tidy(point.name) == tidy(text):
            return Installed(point.name, point.value)
    stem, colon, choice = text.partition(":")
    if os.path.isfile(f"{stem}.py"):
        hint = f"Did you mean {f'{stem}.py{colon}{choice}'!r}?"
    elif os.path.isfile(script := stem if is_script(stem) else f"{stem}.trp"):
        hint = f"Did you mean {script!r}?"
    elif opened := re.fullmatch(_WITH_A_BRACKET, text):
        raise unreadable(opened[1], opened[2])
    elif any(mark in text for mark in "./\\"):
        hint = (
            "The name of a bot's file must end in .py, or in .trp for a TurboRisk script. Any "
            'other program is one word in quotes, as in "exec:node bot.js".'
        )
    elif level := next((one for one in LEVELS if tidy(one.name) == tidy(text)), None):
        hint = f'{level.name} is a level on the page. Its bot is "{level.bot}".'
    else:
        hint = suggest(text, [*NAMES, *points.names])
    raise InputError(f"Unknown bot {quote(text)}. {hint}")


def _near_file(path: str) -> str:
    from difflib import get_close_matches

    folder, name = os.path.split(path)
    try:
        files = {f.lower(): f for f in os.listdir(folder or ".") if f.lower().endswith(ENDINGS)}
    except (OSError, ValueError):
        files = {}
    if near := get_close_matches(name.lower()[:100], files, n=1, cutoff=0.75):
        return f"Did you mean {os.path.join(folder, files[near[0]])!r}?"
    return "Check the path, or write a first bot with `warroom new-bot NAME`."
