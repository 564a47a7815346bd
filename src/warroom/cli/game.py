from typing import Annotated

from warroom.arena.printing import bots_print_to_stderr
from warroom.arena.report import PlayedGame
from warroom.arena.setup import read_setup
from warroom.arena.single import finish, resumed
from warroom.cli import options, position
from warroom.cli.output import show
from warroom.cli.parser import Option
from warroom.cli.saving import Replace, Save, check_save, is_resumed
from warroom.cli.tournament import (
    HANG_LIMIT,
    Bots,
    HangLimit,
    MapFile,
    Player,
    Start,
    read_start,
)


def command(
    bot: Bots = None,
    seed: options.Seed = None,
    map: MapFile = None,
    rules: options.RuleNames = None,
    save: Save = None,
    replace: Replace = False,
    resume: Annotated[
        str | None,
        Option(metavar="FILE", help="Play on from a saved game. Add --save to keep the rest."),
    ] = None,
    start: Start = None,
    player: Player = None,
    hand: position.Hand = None,
    cards: position.Cards = None,
    next_set: position.NextSet = None,
    turn: position.Turn = None,
    mission: position.Mission = None,
    capital: position.Capital = None,
    hang_limit: HangLimit = HANG_LIMIT,
    json: options.Json = False,
) -> None:
    """Play one game between bots, seated in the order given.

    Bots are trusted code: they run with your permissions, in no sandbox.
    """
    begun, words = read_start(
        start,
        rules,
        map,
        player=player,
        hand=hand,
        cards=cards,
        next_set=next_set,
        turn=turn,
        mission=mission,
        capital=capital,
    )
    if resume is None:
        setup = read_setup(bot or [], rules, map, seed, hang_limit, begun, words)
        game = setup.game(setup.seed, range(len(setup.entrants)))
    else:
        unwanted = {"rules": rules, "map": map, "seed": seed, "start": start}
        game, setup = resumed(resume, bot or [], hang_limit, **unwanted)
    check_save(save, replace, resume)
    with bots_print_to_stderr():
        game = finish(game, setup.entrants, setup.hang_limit, save, apart=True)
    again = setup.command(None if resume else setup.seed, range(len(setup.entrants)))
    show(PlayedGame(game, setup.map, None if is_resumed(save, resume) else again), json)
