"""From a name, a file or an entry point to a bot's class. Loading a Python file runs it."""

import builtins
import inspect
import os
import re
import sys
from collections.abc import Mapping, Sequence
from functools import cache, partial
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from itertools import count
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from warroom.bots import hang_limit
from warroom.bots.base import Bot
from warroom.bots.catalogue import NAMES, built_in
from warroom.bots.interrupting import interrupting
from warroom.errors import InputError
from warroom.game.faults import Disqualified
from warroom.reading import FilePath, blaming, decode, quote, read_bytes, read_text, suggest, tidy
from warroom.show.words import listed

BotLike = type[Bot] | Bot | partial[Bot] | FilePath
"""A bot's name or file, its class, an instance, or a `functools.partial` of its class."""

ENTRY_POINT_GROUP = "warroom.bots"
_CODING_LINE = rb"(?:.*\n)?[ \t\f]*#.*?coding[:=]"
"""How a Python file declares its encoding, in its first or second line."""
MOST_BYTES = 20_000_000
MOST_SCRIPT_BYTES = 1_000_000
ENDINGS = (".py", ".trp")
DECISIONS = [name for name, method in vars(Bot).items() if hasattr(method, "_by_pilot")]
PACKAGE = "_warroom_folder_"
_numbers = count(1)


class BotFile(NamedTuple):
    path: str
    choice: str
    """The name of the class, or nothing for the only one."""


class Installed(NamedTuple):
    name: str
    target: str


BotSource = type[Bot] | BotFile | Installed


def is_script(path: str) -> bool:
    """Whether a bot's file is one of TurboRisk's Pascal scripts."""
    return path.lower().endswith(".trp")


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
    if name := built_in_name(text):
        return built_in(name)
    # Only a colon after .py starts a class, so C:\bots\mine.py keeps its drive.
    if file := re.fullmatch(r"(?is)(.*\.trp$|.*\.py)(?:::?\s*([^:/\\]*))?", text):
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
    elif any(mark in text for mark in "./\\"):
        hint = "The name of a bot's file must end in .py, or in .trp for a TurboRisk script."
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


_UNDER_MAIN = 'Put what should not run on import under `if __name__ == "__main__":`.'


def still_loading(name: str, seconds: float, place: str = "") -> InputError:
    return InputError(f"{name!r} was still loading after {seconds:g} seconds{place}. {_UNDER_MAIN}")


def exited(name: str, place: str = "") -> InputError:
    return InputError(f"{name!r} exits while it loads{place}. {_UNDER_MAIN}")


def class_from(found: BotSource) -> type[Bot]:
    """Load the class, with no limit on time. `load_in_time` adds the limit."""
    if isinstance(found, type):
        return found
    if isinstance(found, BotFile) and is_script(found.path):
        from warroom.bots.pascal.bot import script_bot

        return script_bot(source_of(found.path), os.path.basename(found.path))
    try:
        if isinstance(found, BotFile):
            module = _import_file(os.path.abspath(found.path))
        else:
            from importlib.metadata import EntryPoint

            point = EntryPoint(found.name, found.target, ENTRY_POINT_GROUP).load()
    except (KeyboardInterrupt, Disqualified):
        raise
    except BaseException as error:
        raise _failure(found[0], error) from error
    if isinstance(found, BotFile):
        return _choose(module, found)
    return checked(point, f"The entry point {found.name} = {found.target}")


def load_in_time(source: BotSource, limit: float | None) -> type[Bot]:
    """Load the class, unless that takes `LOADING_SECONDS` longer than the hang `limit`."""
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


def load_bot(spec: type[Bot] | FilePath) -> type[Bot]:
    """Return the class for a built-in name, `file.py`, `file.py:Class`, an entry point or a class.

    A Python file runs as trusted code, with your permissions, and runs again only once it or a
    file that it imports from its folder has changed. `file.trp` is a TurboRisk script, which is
    translated. A file that fails, exits or is still loading after 15 seconds raises `InputError`.
    """
    return load_in_time(locate(spec), hang_limit.HANG_LIMIT)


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


def _is_bot(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Bot)


def checked(value: Any, what: str, given: partial[Bot] | None = None) -> type[Bot]:
    if not _is_bot(value):
        raise InputError(f"{what} is not a subclass of warroom.Bot. Write `class MyBot(Bot):`.")
    if given or inspect.isfunction(value.__init__):
        try:
            call = given or partial(value)
            inspect.signature(value).bind(*call.args, **call.keywords)
        except TypeError as error:
            if given:
                raise InputError(f"{what} cannot be made with those arguments: {error}.") from None
            raise InputError(
                f"{what} cannot be made without arguments ({error}). Give each one a default."
            ) from None
    bot: type[Bot] = value
    _warn_of_misspellings(bot, what)
    return bot


def _warn_of_misspellings(bot: type[Bot], what: str) -> None:
    """Without a warning, a misspelt decision would silently be left to the default."""
    left = [name for name in DECISIONS if hasattr(getattr(bot, name), "_by_pilot")]
    for name, method in vars(bot).items():
        if inspect.isfunction(method) and method.__code__.co_argcount == 2 and name[0] != "_":
            from difflib import get_close_matches

            near = get_close_matches(name.lower(), left, n=1, cutoff=0.85)
            if near:
                from logging import getLogger

                getLogger("warroom").warning(
                    "%s has %s(), which a game never calls. Did you mean %s()?", what, name, near[0]
                )


def _choose(module: ModuleType, file: BotFile) -> type[Bot]:
    bots = {name: value for name, value in vars(module).items() if _is_bot(value)}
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
    return checked(vars(module)[names[0]], f"{names[0]} in {file.path!r}")


def source_of(path: str) -> str:
    if is_script(path):
        return read_text(path, "bot file", MOST_SCRIPT_BYTES)
    data = read_bytes(path, "bot file", MOST_BYTES)
    with blaming(path):
        return decode(data, declared=bool(re.match(_CODING_LINE, data)))


def is_sibling(folder: str, name: str) -> bool:
    """Whether `import name` means something in the bot's folder. A standard module never does."""
    if name in sys.stdlib_module_names or name == "warroom":
        return False
    spec = PathFinder.find_spec(name, [folder])
    # As in Python itself, a folder with no __init__.py yields to an installed package.
    return spec is not None and bool(spec.origin or not (name in sys.modules or find_spec(name)))


class _BotPackage:
    """A bot's folder as a package of its own, so that two folders can each have a helper.py."""

    def __init__(self, path: str) -> None:
        self.name = f"{PACKAGE}{next(_numbers)}"
        self.sources: dict[str, str] = {}
        self.has = cache(lambda name: is_sibling(path, name))
        self.builtins = {**vars(builtins), "__import__": self._import}
        spec = ModuleSpec(self.name, None, is_package=True)
        spec.submodule_search_locations = [path]
        sys.modules[self.name] = module_from_spec(spec)
        sys.meta_path.insert(0, self)

    def _import(
        self,
        name: str,
        globals: Mapping[str, object] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        inside = f"{self.name}.{top}"
        own_name = globals and f"{globals.get('__package__')} {globals.get('__name__')}"
        if level or not self.has(top) or own_name == f"{self.name} {inside}":
            return __import__(name, globals, locals, fromlist, level)
        module = __import__(f"{self.name}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[inside]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(f"{self.name}.") else None
        if spec and spec.origin and spec.origin.endswith(".py"):
            spec.loader = _Loader(name, spec.origin, self)
        return spec

    def unchanged(self) -> bool:
        return all(os.path.isfile(p) and source_of(p) == text for p, text in self.sources.items())


class _Loader(SourceFileLoader):
    """Reads any encoding that an editor saves, and keeps no bytecode that could go stale."""

    def __init__(self, name: str, path: str, folder: _BotPackage) -> None:
        super().__init__(name, path)
        self.folder = folder

    def __reduce__(self) -> tuple[Any, ...]:
        """A module that is pickled whole takes its loader along, but not the folder."""
        return SourceFileLoader, (self.name, self.path)

    def get_code(self, fullname: str) -> CodeType:
        import linecache

        text = self.folder.sources[self.path] = source_of(self.path)
        lines = [f"{line}\n" for line in text.split("\n")]
        linecache.cache[self.path] = (len(text), None, lines, self.path)
        return compile(text, self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self.folder.builtins
        super().exec_module(module)


_imported: dict[str, tuple[_BotPackage, ModuleType]] = {}


def _import_file(path: str) -> ModuleType:
    if path in _imported and _imported[path][0].unchanged():
        return _imported[path][1]
    invalidate_caches()
    folder = _BotPackage(os.path.dirname(os.path.realpath(path)))
    name = f"{folder.name}.{os.path.basename(path)[:-3].replace('.', '_')}"
    spec = spec_from_file_location(name, path, loader=_Loader(name, path, folder))
    assert spec and spec.loader
    module = sys.modules[name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    _imported[path] = folder, module
    return module
