"""The built-in bots, each imported when it is first asked for."""

from importlib import import_module

from warroom.bots.base import Bot

_HOMES = {"random": "base:Random", "greedy": "base:Greedy"}
NAMES = tuple(_HOMES)


def built_in(name: str) -> type[Bot]:
    """The class of one of `NAMES`."""
    module, _, title = _HOMES[name].partition(":")
    bot: type[Bot] = getattr(import_module(f"warroom.bots.{module}"), title)
    return bot
