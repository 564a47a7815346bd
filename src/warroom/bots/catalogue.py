"""The built-in bots, each imported when it is first asked for."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any, NamedTuple

from warroom.bots.base import Bot
from warroom.show.report import Grid, Report, Result

_HOMES = {
    "random": "base:Random",
    "greedy": "base:Greedy",
    "australia": "australia:Australia",
    "blob": "blob:Blob",
    "builder": "builder:Builder",
    "bully": "bully:Bully",
    "card-hunter": "card_hunter:CardHunter",
    "horde": "horde:Horde",
    "leveller": "leveller:Leveller",
    "marshal": "marshal:Marshal",
    "opportunist": "opportunist:Opportunist",
    "searcher": "searcher:Searcher",
    "south-america": "south_america:SouthAmerica",
    "spoiler": "spoiler:Spoiler",
    "turtle": "turtle:Turtle",
}
NAMES = tuple(_HOMES)


def built_in(name: str) -> type[Bot]:
    """The class of one of `NAMES`."""
    module, _, title = _HOMES[name].partition(":")
    bot: type[Bot] = getattr(import_module(f"warroom.bots.{module}"), title)
    return bot


class Entry(NamedTuple):
    name: str
    summary: str


@dataclass(frozen=True, repr=False)
class BotList(Result):
    """The built-in `bots`, each with its `name` and a one-line `summary`."""

    bots: tuple[Entry, ...]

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
    """The built-in bots. `load_bot` gives the class for a name."""
    summaries = ((built_in(name).__doc__ or "").partition("\n")[0] for name in NAMES)
    return BotList(tuple(map(Entry, NAMES, summaries)))
