from typing import Annotated, Unpack

from warroom.arena.printing import bots_print_to_stderr
from warroom.arena.report import PlayedGame
from warroom.arena.setup import read_setup
from warroom.arena.single import finish, resumed
from warroom.cli import options
from warroom.cli.output import show
from warroom.cli.parser import Option
from warroom.cli.position import PositionFlags
from warroom.cli.saving import Replace, Save, check_save, is_resumed
from warroom.cli.tournament import (
    HANG_LIMIT,
    Bots,
    HangLimit,
    Player,
    Start,
    read_start,
)


def command(
    bot: Bots = None,
    seed: options.Seed = None,
    save: Save = None,
    replace: Replace = False,
    resume: Annotated[
        str | None,
        Option(metavar="FILE", help="Play on from a saved game. Add --save to keep the rest."),
    ] = None,
    hang_limit: HangLimit = HANG_LIMIT,
    start: Start = None,
    player: Player = None,
    json: options.Json = False,
    **flags: Unpack[PositionFlags],
) -> None:
    """Play one game between bots, seated in the order given.

    Bots are trusted code: they run with your permissions, in no sandbox.
    """
    rules, map = flags.get("rules"), flags.get("map")
    begun, words = read_start(start, player, flags)
    if resume is None:
        setup = read_setup(bot or [], rules, map, seed, hang_limit, begun, words)
        game = setup.game(setup.seed, range(len(setup.entrants)))
    else:
        unwanted = {"rules": rules, "map": map, "seed": seed, "start": start}
        game, setup = resumed(resume, bot or [], hang_limit, **unwanted)
    check_save(save, replace, resume)
    with bots_print_to_stderr():
        game = finish(game, setup.entrants, setup.hang_limit, save, in_worker=True)
    again = setup.command(None if resume else setup.seed, range(len(setup.entrants)))
    show(PlayedGame(game, setup.map, None if is_resumed(save, resume) else again), json)
