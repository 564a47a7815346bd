import os
from typing import Annotated

from warroom.arena.commands import flags_for, game_command
from warroom.arena.guard import read_hang_limit
from warroom.arena.printing import bots_print_to_stderr
from warroom.arena.report import Played
from warroom.arena.single import finish, set_up
from warroom.cli import options
from warroom.cli.output import show
from warroom.cli.parser import Option
from warroom.cli.tournament import HANG_LIMIT, Bots, HangLimit, MapFile, Save


def command(
    bot: Bots = None,
    seed: options.Seed = None,
    map: MapFile = None,
    rules: options.RuleNames = None,
    save: Save = None,
    resume: Annotated[
        str | None,
        Option(metavar="FILE", help="Play on from a saved game. Add --save to keep the rest."),
    ] = None,
    hang_limit: HangLimit = HANG_LIMIT,
    json: options.Json = False,
) -> None:
    """Play one game between bots, seated in the order given.

    Bots are trusted code: they run with your permissions, in no sandbox.
    """
    limit = read_hang_limit(hang_limit)
    game, seated = set_up(bot or [], rules, map, seed, resume)
    with bots_print_to_stderr():
        game = finish(game, seated, limit, save, apart=True)
    start = ["--seed", str(game.seed)] if resume is None else ["--resume", resume]
    overwritten = resume and save and _whole(resume) == _whole(save)
    again = None if overwritten else game_command(seated, start, flags_for(rules, map, limit))
    show(Played(game, again), json)


def _whole(path: str) -> str:
    return os.path.realpath(os.path.expanduser(path))
