from typing import Annotated, Unpack

import warroom
from warroom.cli import options
from warroom.cli.output import show
from warroom.cli.parser import Option
from warroom.cli.position import PositionFlags, Source, read_position


def command(
    position: Source,
    player: Annotated[
        str | None, Option(metavar="P", help="Who places the armies. A saved game knows.")
    ] = None,
    keep: Annotated[
        list[str] | None, Option(metavar="NAME", help="Territories and continents.", many=True)
    ] = None,
    survive: Annotated[bool, Option(help="Guard against your own elimination.")] = False,
    fortify: Annotated[bool, Option(help="Also use the fortifying move.")] = False,
    place: Annotated[
        str | None, Option(metavar="N", help="The armies to place. A saved game may know.")
    ] = None,
    reinforcements: Annotated[
        str | None,
        Option(metavar="N", help="What each rival gets, in place of its income. Sets add to it."),
    ] = None,
    effort: Annotated[str, Option(metavar="E", help="1 searches for a few seconds at most.")] = "1",
    plot: options.Plot = None,
    json: options.Json = False,
    csv: options.Csv = False,
    **flags: Unpack[PositionFlags],
) -> None:
    """Where reinforcements best protect your territories."""
    board = read_position(position, player, **flags)
    result = warroom.guard(
        board,
        player,
        keep or [],
        place,
        survive=survive,
        fortify=fortify,
        reinforcements=reinforcements,
        effort=effort,
    )
    if plot is not None:
        result.plot(plot)
    show(result, json, csv)
