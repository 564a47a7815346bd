from typing import Annotated

import warroom
from warroom.cli import options
from warroom.cli import position as flags
from warroom.cli.output import show
from warroom.cli.parser import Option


def command(
    position: flags.Source,
    player: Annotated[
        str | None, Option(metavar="P", help="Who places the armies. A saved game knows.")
    ] = None,
    keep: Annotated[
        list[str] | None, Option(metavar="NAME", help="Territories and continents.", many=True)
    ] = None,
    survive: Annotated[bool, Option(help="Guard against your own elimination.")] = False,
    place: Annotated[
        str | None, Option(metavar="N", help="The armies to place. A saved game may know.")
    ] = None,
    reinforcements: Annotated[
        str | None,
        Option(metavar="N", help="What each rival gets, in place of its income. Sets add to it."),
    ] = None,
    effort: Annotated[str, Option(metavar="E", help="1 searches for a few seconds at most.")] = "1",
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
    """Where reinforcements best protect your territories."""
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
    result = warroom.guard(
        board,
        player,
        keep or [],
        place,
        survive=survive,
        reinforcements=reinforcements,
        effort=effort,
    )
    show(result, json, csv)
