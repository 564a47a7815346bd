from typing import Annotated, Unpack

import warroom
from warroom.cli import options
from warroom.cli.output import progress_bar, show
from warroom.cli.parser import Option
from warroom.cli.position import PositionFlags, Source, read_position


def command(
    position: Source,
    player: Annotated[
        str | None, Option(metavar="P", help="Whose turn it is. A saved game knows.")
    ] = None,
    effort: Annotated[
        str, Option(metavar="E", help="1 takes about two seconds. More has less noise.")
    ] = "1",
    tries: Annotated[
        list[str] | None,
        Option(
            metavar="MOVES",
            flag="try",
            help='A turn of yours to price, as "place 5 on Siam; end turn". Repeatable.',
        ),
    ] = None,
    plot: options.Plot = None,
    json: options.Json = False,
    csv: options.Csv = False,
    **flags: Unpack[PositionFlags],
) -> None:
    """Each player's chance to win, and the best few turns. Also spelt analyze."""
    board = read_position(position, player, **flags)
    with progress_bar("Trying turns") as progress:
        result = warroom.analyse(board, player, effort=effort, tries=tries or (), progress=progress)
    if plot is not None:
        result.plot(plot)
    show(result, json, csv)
