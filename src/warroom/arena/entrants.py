"""The bots of a game or tournament, in a form that can go to another process."""

import os
import reprlib
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from functools import partial
from numbers import Number
from typing import NamedTuple

from warroom.bots.base import Bot
from warroom.bots.catalogue import NAMES, built_in
from warroom.bots.classes import DECISIONS, checked
from warroom.bots.importing import PACKAGE
from warroom.bots.loading import described, load_in_time
from warroom.bots.naming import BotFile, BotLike, BotSource, Installed, built_in_name, locate
from warroom.bots.parameters import split_parameters
from warroom.bots.protocol.command import Command
from warroom.errors import InputError, LimitError
from warroom.game.seats import program_of
from warroom.reading import quote

MOST_BOTS = 10
_LONGEST_LABEL = 80


class Entrant(NamedTuple):
    name: str
    """As the command line would take it, or else the name of the class with any settings.

    A command's arguments, which may hold a key, are left out."""
    source: "BotSource | Bot | partial[Bot] | bytes"
    """Bytes are a pickle of a class, an instance or a partial."""
    built_in: bool = False

    @property
    def nameable(self) -> bool:
        """Whether its name would load it again."""
        return self.built_in or isinstance(self.source, BotFile | Installed | Command)

    @property
    def is_command(self) -> bool:
        return isinstance(self.source, Command)

    @property
    def player(self) -> str:
        """What a game, and so its record, calls it."""
        return self.source.label if isinstance(self.source, Command) else self.name

    def load(self, limit: float | None = None) -> type[Bot]:
        """A class that makes a new bot when it is called with no arguments."""
        source = self.source
        if isinstance(source, bytes):
            import pickle

            with _travelling(self.name):
                return self._replace(source=pickle.loads(source)).load()
        if isinstance(source, Bot):
            return _made_by(partial(deepcopy, source), type(source))
        if isinstance(source, partial):
            return _made_by(source, _class_of(source))
        return load_in_time(source, limit)


def _class_of(bot: object) -> type:
    maker = bot.func if isinstance(bot, partial) else bot
    return maker if isinstance(maker, type) else type(maker)


def _made_by(make: Callable[[], Bot], kind: type) -> type[Bot]:
    """A class that looks like `kind` to the referee, so that `make` runs under the hang limit."""
    members = {name: getattr(kind, name) for name in (*DECISIONS, "_pilot", "_expect_map")}
    members["file_name"] = program_of(kind)
    return type(kind.__name__, (Bot,), members | {"__new__": lambda _: make()})


def timed_seats(seated: Iterable[Entrant]) -> int:
    """A bit for each seat that the watchdog times.

    Built-in bots have no limit, so that their seeds repeat. A command's seat times itself.
    """
    timed = [not (entrant.built_in or entrant.is_command) for entrant in seated]
    return sum(bit << seat for seat, bit in enumerate(timed))


@contextmanager
def ending_commands(entrants: Iterable[Entrant]) -> Iterator[None]:
    """After the block, the processes that wait for another game are ended."""
    try:
        yield
    finally:
        if any(entrant.is_command for entrant in entrants):
            from warroom.bots.protocol import bench

            bench.clear()


def entrant_for(spec: BotLike) -> Entrant:
    if isinstance(spec, partial):
        checked(spec.func, quote(_shown(spec.func)), spec)
        return Entrant(_label(spec, spec.args, spec.keywords), spec)
    if isinstance(spec, Bot):
        name = type(spec).__name__
        try:
            spec = deepcopy(spec)  # so that a game repeats even after the original has changed
        except Exception as error:
            raise InputError(
                f"Each game needs a copy of this {name}, which cannot be made ({described(error)})."
                f" Give functools.partial({name}, ...) instead."
            ) from None
        settings = {k: v for k, v in vars(spec).items() if k[0] != "_" and _is_setting(v)}
        return Entrant(_label(spec, (), settings), spec)
    found = locate(spec)
    # A class that `load_bot` made for a command is entered as that command.
    if isinstance(command := getattr(found, "_command", found), Command):
        return Entrant(command.name, command)
    if not isinstance(spec, type):
        text = os.fsdecode(spec).strip()
        parameters = found.parameters if isinstance(found, BotFile | Installed) else ""
        if isinstance(found, type | BotFile | Installed):
            text, _ = split_parameters(text)
        known = built_in_name(text)
        return Entrant((known or text) + parameters, found, known is not None)
    for name in NAMES if spec.__module__.startswith("warroom.") else ():
        if built_in(name) is spec:
            return Entrant(name, spec, True)
    return Entrant(spec.__name__, spec)


def _is_setting(value: object) -> bool:
    """Whether a value belongs in a bot's label. An empty list, say, is only working memory."""
    if isinstance(value, tuple | list):
        return bool(value) and all(isinstance(item, Number | str) for item in value)
    return isinstance(value, Number | str)


def _shown(value: object) -> str:
    if value is None or _is_setting(value):
        return str(value) if isinstance(value, Number) else reprlib.repr(value)
    return str(getattr(value, "__name__", type(value).__name__))


def _label(bot: object, values: Iterable[object], named: dict[str, object]) -> str:
    text = ", ".join([*map(_shown, values), *(f"{k}={_shown(v)}" for k, v in named.items())])
    text = text if len(text) <= _LONGEST_LABEL else f"{text[:_LONGEST_LABEL]}..."
    return _class_of(bot).__name__ + (text and f"({text})")


def as_list(bots: Iterable[BotLike] | BotLike) -> list[BotLike]:
    if isinstance(bots, str | os.PathLike | type | Bot | partial):
        return [bots]
    if not isinstance(bots, Iterable):
        raise InputError(
            f"The bots must be a list such as ['greedy', 'mine.py'], not {quote(bots)}."
        )
    return list(bots)


def enter(bots: Iterable[BotLike]) -> list[Entrant]:
    specs = as_list(bots)
    if len(specs) > MOST_BOTS:
        raise LimitError(f"{len(specs):,} bots are past the limit of {MOST_BOTS} in one game.")
    entrants = [entrant_for(spec) for spec in specs]
    if len(entrants) < 2:
        raise InputError(
            f"Name 2 to {MOST_BOTS} bots, not {len(entrants)}, as in: greedy random. "
            "The same one may play several times. `warroom bots` lists those built in."
        )
    return entrants


def labels(names: list[str]) -> list[str]:
    """The names, numbered where one is there more than once."""
    plain = [name.casefold() for name in names]
    return [
        f"{name} #{plain[: place + 1].count(plain[place])}"
        if plain.count(plain[place]) > 1
        else name
        for place, name in enumerate(names)
    ]


class CannotTravelError(InputError):
    """A bot that cannot go to another process."""


@contextmanager
def _travelling(name: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise CannotTravelError(
            f"The bot {name} cannot go to another process ({described(error)}). "
            "Save it in a .py file and give that, or use one job."
        ) from None


def packed(entrant: Entrant) -> Entrant:
    """The entrant with any class of the user's pickled whole, since a notebook is no module."""
    if entrant.nameable:
        return entrant
    import cloudpickle  # type: ignore[import-untyped]

    kind = _class_of(entrant.source)
    with _travelling(entrant.name):
        try:
            with _by_value(kind):
                return entrant._replace(source=cloudpickle.dumps(entrant.source))
        except Exception:  # its module may hold a lock or a file, and still be importable by name
            if kind.__module__.startswith(PACKAGE):
                raise
            return entrant._replace(source=cloudpickle.dumps(entrant.source))


@contextmanager
def _by_value(bot: type) -> Iterator[None]:
    import cloudpickle

    names = {base.__module__.partition(".")[0] for base in bot.__mro__}
    names |= {name for name in list(sys.modules) if name.startswith(PACKAGE)}
    names -= {"warroom", *sys.stdlib_module_names, *cloudpickle.list_registry_pickle_by_value()}
    with ExitStack() as stack:
        for module in [sys.modules[name] for name in names if name in sys.modules]:
            if "-packages" not in str(getattr(module, "__file__", "")):
                cloudpickle.register_pickle_by_value(module)
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
        yield


def seed_shared_generators(seed: int) -> None:
    """Make a bot that uses `random` or `numpy.random`, not its own generator, repeat as well."""
    import random

    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(divmod(seed, 2**32))


@contextmanager
def keeping_shared_generators() -> Iterator[None]:
    """Put the caller's `random` and `numpy.random` back as they were."""
    import random

    with ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        if numpy := sys.modules.get("numpy"):
            stack.callback(numpy.random.set_state, numpy.random.get_state())
        yield
