"""The bots of a game or tournament, in a form that can go to another process."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from warroom.bots.base import Bot
from warroom.bots.catalogue import NAMES, built_in
from warroom.bots.loading import (
    PACKAGE,
    BotFile,
    BotLike,
    Installed,
    built_in_name,
    load_in_time,
    load_located,
    locate,
)
from warroom.errors import InputError, LimitError
from warroom.reading import quote

MOST_BOTS = 10


class Entrant(NamedTuple):
    name: str
    """As the command line would take it, or else the name of the class."""
    source: type[Bot] | BotFile | Installed | bytes
    """Bytes are a pickled class."""
    built_in: bool = False

    @property
    def nameable(self) -> bool:
        """Whether its name would load it again."""
        return self.built_in or isinstance(self.source, BotFile | Installed)

    def load(self, *, timed: bool = False) -> type[Bot]:
        if not isinstance(self.source, bytes):
            return load_in_time(self.source) if timed else load_located(self.source)
        import pickle

        try:
            bot: type[Bot] = pickle.loads(self.source)
        except Exception as error:
            raise _cannot_travel(self.name, error) from None
        return bot


def is_built_in(bot: type) -> bool:
    return bot.__module__.startswith("warroom.") and any(bot is built_in(name) for name in NAMES)


def _enter(spec: BotLike) -> Entrant:
    found = locate(spec)
    if not isinstance(spec, type):
        text = os.fsdecode(spec).strip()
        name = built_in_name(text)
        return Entrant(name or text, found, name is not None)
    if is_built_in(spec):
        return Entrant(next(name for name in NAMES if built_in(name) is spec), spec, True)
    return Entrant(spec.__name__, spec)


def as_list(bots: Iterable[BotLike] | BotLike) -> list[BotLike]:
    if isinstance(bots, str | os.PathLike | type):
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
    entrants = [_enter(spec) for spec in specs]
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


class StuckHereError(InputError):
    """A class that cannot go to another process."""


def _cannot_travel(name: str, error: Exception) -> StuckHereError:
    return StuckHereError(
        f"The class {name} cannot go to another process ({type(error).__name__}: {error}). "
        "Save it in a .py file and give that, or use one job."
    )


def packed(entrant: Entrant) -> Entrant:
    """The entrant with any class of the user's pickled whole, since a notebook is no module."""
    if entrant.built_in or not isinstance(entrant.source, type):
        return entrant
    import cloudpickle  # type: ignore[import-untyped]

    try:
        try:
            with _by_value(entrant.source):
                return entrant._replace(source=cloudpickle.dumps(entrant.source))
        except Exception:  # it may hold a lock or a file, and still be importable by name
            if entrant.source.__module__.startswith(PACKAGE):
                raise
            return entrant._replace(source=cloudpickle.dumps(entrant.source))
    except Exception as error:
        raise _cannot_travel(entrant.name, error) from None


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
