"""The built-in bots, each imported when it is first asked for."""

from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, NamedTuple

from warroom.bots import strategies
from warroom.bots.base import Bot
from warroom.show.report import Grid, Report, Result

_COMPILED = ("random", "greedy")
_STRATEGIES = [module.name for module in iter_modules(strategies.__path__)]
_HOMES = {
    **dict.fromkeys(_COMPILED, "bots.base"),
    **{name.replace("_", "-"): f"bots.strategies.{name}" for name in _STRATEGIES},
    "marshal": "bots.marshal",
    "field-marshal": "judge.field_marshal",  # it is built on the judge, which is built on bots
}
NAMES = (*_COMPILED, *sorted(_HOMES.keys() - _COMPILED))


def built_in(name: str) -> type[Bot]:
    """The class of one of `NAMES`: `card-hunter` is `CardHunter` in `strategies/card_hunter.py`."""
    module = import_module(f"warroom.{_HOMES[name]}")
    bot: type[Bot] = getattr(module, name.title().replace("-", ""))
    return bot


class BotSummary(NamedTuple):
    """A built-in bot: the `name` that `load_bot` takes, and a one-line `summary` of its play."""

    name: str
    summary: str


@dataclass(frozen=True, repr=False)
class BotList(Result):
    """The built-in `bots`, each with its `name` and a one-line `summary`."""

    bots: tuple[BotSummary, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"bots": [entry._asdict() for entry in self.bots]}

    def to_csv(self) -> str:
        """A row for each bot."""
        from warroom.show.sheet import records_as_csv

        return records_as_csv([entry._asdict() for entry in self.bots])

    def _report(self) -> Report:
        grid = Grid("", ("Name", "Strategy"), self.bots, text_columns=(0, 1))
        advice = "Write your own with `warroom new-bot NAME`."
        return Report(f"{len(self.bots)} built-in bots", [grid, advice])


def list_bots() -> BotList:
    """Return the `BotList` of the built-in bots. `load_bot` gives the class for a name."""
    summaries = ((built_in(name).__doc__ or "").partition("\n")[0] for name in NAMES)
    return BotList(tuple(map(BotSummary, NAMES, summaries)))
