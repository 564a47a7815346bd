from typing import Annotated

import warroom
from warroom.cli import options
from warroom.cli import position as flags
from warroom.cli.output import progress_bar, show
from warroom.cli.parser import Option


def command(
    position: flags.Source,
    player: Annotated[
        str | None, Option(metavar="P", help="Whose turn it is. A saved game knows.")
    ] = None,
    effort: Annotated[
        str, Option(metavar="E", help="1 takes a few seconds. More has less noise.")
    ] = "1",
    hand: flags.Hand = None,
    cards: flags.Cards = None,
    next_set: flags.NextSet = None,
    turn: flags.Turn = None,
    mission: flags.Mission = None,
    capital: flags.Capital = None,
    rules: options.RuleNames = None,
    map: Annotated[str | None, Option(metavar="FILE", help="The map of a CSV file.")] = None,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Each player's chance to win, and the best few turns. Also spelt analyze."""
    board = flags.read_position(
        position,
        rules=rules,
        map=map,
        player=player,
        hand=hand,
        cards=cards,
        next_set=next_set,
        turn=turn,
        mission=mission,
        capital=capital,
    )
    with progress_bar("Trying turns") as progress:
        result = warroom.analyse(board, player, effort=effort, progress=progress)
    show(result, json, csv)
