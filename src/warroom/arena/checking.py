"""Does a bot load and play? One short game for each, under the hang limit."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from warroom.arena.candidates import MOST_IN_LEAGUE, files_in
from warroom.arena.entrants import as_list, entrant_for
from warroom.arena.report import slip_blocks, verbatim
from warroom.arena.single import play_game
from warroom.bots.hang_limit import HANG_LIMIT, HangLimit, read_hang_limit
from warroom.bots.importing import is_script
from warroom.bots.naming import BotLike
from warroom.bots.parameters import without_folder
from warroom.bots.protocol.command import names_command
from warroom.errors import InputError, LimitError
from warroom.game.faults import Slip
from warroom.game.game import Game
from warroom.game.standing import when
from warroom.maps.loading import MapLike
from warroom.maps.map import Map
from warroom.pace import Progress
from warroom.rules.loading import RulesLike, load_rules
from warroom.rules.values import Rules
from warroom.show.report import Grid, Report, Result
from warroom.show.words import counted

_ROUNDS = 20
_RIVAL = "random"
"""It is weak, so that the bot lives to conquer, eliminate and trade."""


class CheckedBot(NamedTuple):
    """A `bot` is `ok` if it loads and plays without a forfeit. Otherwise `problem` says why not.

    A forfeit has a `traceback`. A script's `slips` are worth fixing, but leave it `ok`.
    """

    bot: str
    ok: bool
    problem: str | None = None
    traceback: str | None = None
    slips: tuple[Slip, ...] = ()


@dataclass(frozen=True, repr=False)
class BotCheck(Result):
    """The result of `check_bots`: a `CheckedBot` for each of the `bots`, in the order given."""

    bots: tuple[CheckedBot, ...]
    _team_size: int = 1

    @property
    def ok(self) -> bool:
        """Whether every bot is."""
        return all(bot.ok for bot in self.bots)

    def to_dict(self) -> dict[str, Any]:
        bots = [b._asdict() | {"slips": [slip._asdict() for slip in b.slips]} for b in self.bots]
        return {"ok": self.ok, "bots": bots}

    def to_csv(self) -> str:
        """A row for each bot, with the number of its slips."""
        from warroom.show.sheet import records_as_csv

        return records_as_csv(
            [
                {"bot": b.bot, "ok": b.ok, "problem": b.problem, "slips": _times(b)}
                for b in self.bots
            ]
        )

    def _report(self) -> Report:
        rows = [(b.bot, "ok" if b.ok else "fails", f"{_times(b):,}") for b in self.bots]
        blocks: list[str | Grid] = [Grid("", ("Bot", "Result", "Slips"), rows, text_columns=(0, 1))]
        for bot in self.bots:
            blocks += [bot.problem] if bot.problem else []
            blocks += [verbatim("", bot.traceback)] if bot.traceback else []
        slips = [slip for bot in self.bots for slip in bot.slips]
        blocks += slip_blocks(slips, [without_folder(bot.bot) for bot in self.bots])
        good = sum(bot.ok for bot in self.bots)
        rivals = _seated("", self._team_size).count(_RIVAL)
        return Report(
            f"{good:,} of {counted(len(self.bots), 'bot')} can play",
            blocks,
            f"one game each, of at most {_ROUNDS} rounds, against {rivals} random bots.",
        )


def _seated(bot: BotLike, team_size: int) -> list[BotLike]:
    """The bot against three rivals, or a team of it against a team of them."""
    return [bot, _RIVAL] * team_size if team_size > 1 else [bot, _RIVAL, _RIVAL, _RIVAL]


def _times(bot: CheckedBot) -> int:
    return sum(slip.times for slip in bot.slips)


def _check(place: int, bot: BotLike, rules: Rules, map: Map | None, limit: HangLimit) -> CheckedBot:
    name = os.fsdecode(bot) if isinstance(bot, str | os.PathLike) else repr(bot)
    if names_command(name):  # one that cannot be read may hold a key too
        name = f"the command in place {place + 1}"
    try:
        name = entrant_for(bot).name
        board = map or ("turborisk" if is_script(name) else None)
        seated = _seated(bot, rules.game.team_size)
        game = play_game(seated, rules=rules, map=board, seed=1, hang_limit=limit)
    except InputError as error:
        return CheckedBot(name, False, str(error))
    slips = tuple(slip._replace(player=place) for slip in game.slips)
    for fault in game.faults:
        problem = f"{name} forfeited {when(fault.turn)}: {fault.reason}"
        return CheckedBot(name, False, problem, fault.traceback or None, slips)
    return CheckedBot(name, True, slips=slips)


def check_bots(
    bots: Iterable[BotLike] | BotLike,
    *,
    rules: RulesLike = None,
    map: MapLike = None,
    hang_limit: HangLimit = HANG_LIMIT,
    progress: Progress | None = None,
) -> BotCheck:
    """Load each of up to 1,000 `bots`, play one short game with it, and say how that went.

    A bot is anything that `play_game` takes, and a folder stands for the `.py` and `.trp` files in
    it. Without a `map`, a TurboRisk script plays on that game's board. `progress(done, bots)` is
    called as it goes. A bot that fails is part of the result; only a malformed argument raises
    `InputError`.
    """
    specs: list[BotLike] = []
    for spec in as_list(bots):
        specs += files_in(spec) or as_list([spec])
    if not specs:
        raise InputError("Name a bot's file to check, or a folder of them.")
    if len(specs) > MOST_IN_LEAGUE:
        raise LimitError(f"{len(specs):,} bots are past the limit of {MOST_IN_LEAGUE:,} at a time.")
    limit, loaded = read_hang_limit(hang_limit), load_rules(rules)
    team_size = loaded.game.team_size
    table = Game(len(_seated(_RIVAL, team_size)), rules=loaded, map=map)
    rounds = min(table.rules.game.round_limit, _ROUNDS)
    brief = replace(table.rules, game=replace(table.rules.game, round_limit=rounds))
    checked = []
    for place, spec in enumerate(specs):
        checked.append(_check(place, spec, brief, None if map is None else table.map, limit))
        if progress:
            progress(place + 1, len(specs))
    return BotCheck(tuple(checked), team_size)
