"""Whether a class can play as a bot."""

import inspect
from functools import partial
from typing import Any

from warroom.bots.base import Bot
from warroom.errors import InputError
from warroom.reading import quote
from warroom.show.words import listed

DECISIONS = [name for name, method in vars(Bot).items() if hasattr(method, "_by_pilot")]


def is_bot(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Bot)


def checked(value: Any, what: str, given: partial[Bot] | None = None) -> type[Bot]:
    if not is_bot(value):
        raise InputError(f"{what} is not a subclass of warroom.Bot. Write `class MyBot(Bot):`.")
    if given or inspect.isfunction(value.__init__):
        _expect_arguments(what, _signature_of(value), given or partial(value))
    bot: type[Bot] = value
    _warn_of_misspellings(bot, what)
    return bot


def _signature_of(bot: type[Bot]) -> inspect.Signature:
    """That of the class is not enough, since a `__new__` that takes anything hides `__init__`."""
    start = bot.__init__
    return inspect.signature(partial(start, None) if inspect.isfunction(start) else bot)


def _expect_arguments(what: str, signature: inspect.Signature, call: partial[Bot]) -> None:
    taken, refused = signature.parameters, f"{what} cannot be made with those arguments"
    if not any(one.kind is one.VAR_KEYWORD for one in taken.values()):
        for name in call.keywords:
            if name not in taken:
                hint = f"It takes {listed(list(taken))}." if taken else "Its __init__ takes none."
                raise InputError(f"{refused}: it has no parameter {quote(name)}. {hint}")
    try:
        signature.bind(*call.args, **call.keywords)
    except TypeError as error:
        if call.args or call.keywords:
            raise InputError(f"{refused}: {error}.") from None
        raise InputError(
            f"{what} cannot be made without arguments ({error}). Give each one a default, or a "
            "value in brackets after the bot's name."
        ) from None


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
