"""From a name, a file or an entry point to a bot's class. Loading a Python file runs it."""

import os
import sys
from types import ModuleType

from warroom.bots import hang_limit
from warroom.bots.base import Bot
from warroom.bots.classes import is_bot
from warroom.bots.hang_limit import HANG_LIMIT, HangLimit, read_hang_limit
from warroom.bots.importing import PACKAGE, import_file, is_script, source_of
from warroom.bots.interrupting import interrupting
from warroom.bots.naming import ENTRY_POINT_GROUP, BotFile, BotSource, Installed, locate
from warroom.bots.parameters import with_parameters
from warroom.bots.protocol.command import Command
from warroom.errors import InputError
from warroom.game.faults import Disqualified
from warroom.reading import FilePath, quote, suggest
from warroom.show.words import listed

_UNDER_MAIN = 'Put what should not run on import under `if __name__ == "__main__":`.'


def still_loading(name: str, seconds: float, place: str = "") -> InputError:
    return InputError(f"{name!r} was still loading after {seconds:g} seconds{place}. {_UNDER_MAIN}")


def exited(name: str, place: str = "") -> InputError:
    return InputError(f"{name!r} exits while it loads{place}. {_UNDER_MAIN}")


def class_from(found: type[Bot] | BotFile | Installed) -> type[Bot]:
    """Load the class, with no limit on time. `load_in_time` adds the limit."""
    if isinstance(found, type):
        return found
    if isinstance(found, BotFile) and is_script(found.path):
        from warroom.bots.pascal.bot import script_bot

        return script_bot(source_of(found.path), os.path.basename(found.path))
    try:
        if isinstance(found, BotFile):
            module = import_file(os.path.abspath(found.path))
        else:
            from importlib.metadata import EntryPoint

            point = EntryPoint(found.name, found.target, ENTRY_POINT_GROUP).load()
    except (KeyboardInterrupt, Disqualified):
        raise
    except BaseException as error:
        raise _failure(found[0], error) from error
    if isinstance(found, BotFile):
        return _choose(module, found)
    return with_parameters(
        point, f"The entry point {found.name} = {found.target}", found.parameters
    )


def load_in_time(source: BotSource, limit: float | None) -> type[Bot]:
    """Load the class, unless that takes `LOADING_SECONDS` longer than the hang `limit`."""
    if isinstance(source, Command):
        from warroom.bots.protocol.bot import protocol_bot

        return protocol_bot(source, limit)
    # A debugger may rightly sit at a breakpoint.
    if isinstance(source, type) or limit is None or sys.gettrace():
        return class_from(source)
    seconds, loading = limit + hang_limit.LOADING_SECONDS, [source]
    try:
        with interrupting(lambda: loading[0] if loading else None, seconds):
            try:
                return class_from(source)
            finally:
                loading.clear()
    except Disqualified:
        raise still_loading(source[0], seconds) from None


def load_bot(spec: type[Bot] | FilePath, *, hang_limit: HangLimit = HANG_LIMIT) -> type[Bot]:
    """Return the class for a built-in name, `file.py`, `file.py:Class`, an entry point or a class.

    A Python file runs as trusted code, with your permissions, and runs again only once it or a
    file that it imports from its folder has changed. `file.trp` is a TurboRisk script, which runs
    on a register machine. A file that fails, exits or is still loading after 15 seconds raises
    `InputError`.

    A Python bot's name may end in literal parameters, as in `tuned.py:Ready(least=0.7)`. That gives
    a subclass which passes them to `__init__`.

    `exec:COMMAND` is a program, also trusted, that speaks the line protocol. In `Game.run` and the
    learning environments it forfeits if an answer takes longer than `hang_limit` seconds.
    """
    return load_in_time(locate(spec), read_hang_limit(hang_limit))


def described(error: BaseException) -> str:
    """The kind of an error and its message, on one line, even if its `__str__` raises."""
    from traceback import format_exception_only

    said = " ".join("".join(format_exception_only(error)).split()).rstrip(".")
    return said[max(said.find(type(error).__name__), 0) :][:500]


def _failure(name: str, error: BaseException) -> InputError:
    from traceback import walk_tb

    if isinstance(error, SyntaxError) and error.lineno:
        file = os.path.basename(error.filename or name)
        return InputError(
            f"{name!r} has a syntax error at line {error.lineno} of {file}: {error.msg}."
        )
    places = [
        f", at line {line} of {os.path.basename(frame.f_code.co_filename)}"
        for frame, line in walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).startswith(PACKAGE)
    ]
    place = places[-1] if places else ""
    if isinstance(error, SystemExit):
        return exited(name, place)
    if isinstance(error, InputError) and not place:
        return InputError(str(error))
    return InputError(f"{name!r} fails while it loads{place}: {described(error)}.")


def _choose(module: ModuleType, file: BotFile) -> type[Bot]:
    bots = {name: value for name, value in vars(module).items() if is_bot(value)}
    own = {bot: name for name, bot in reversed(bots.items()) if bot.__module__ == module.__name__}
    names = sorted(name for name in own.values() if name[0] != "_") or sorted(own.values())
    if file.choice in vars(module):
        names = [file.choice]
    elif not names:
        raise InputError(
            f"{file.path!r} has no bot class. After `from warroom import Bot`, write "
            "`class MyBot(Bot):`."
        )
    elif file.choice:
        same = [name for name in bots if name.lower() == file.choice.lower()]
        if len(same) != 1:
            hint = suggest(file.choice, names)
            raise InputError(f"{file.path!r} has no class {quote(file.choice)}. {hint}")
        names = same
    elif len(names) > 1:
        raise InputError(
            f"{file.path!r} has several bot classes: {listed(names)}. "
            f"Name one, as in {file.path}:{names[0]}"
        )
    return with_parameters(vars(module)[names[0]], f"{names[0]} in {file.path!r}", file.parameters)
