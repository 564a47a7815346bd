from typing import Annotated

import warroom
from warroom.cli import options
from warroom.cli.output import progress_bar, show
from warroom.cli.parser import Argument, Option


def command(
    game: Annotated[str, Argument(help="A saved game, as from `warroom game --save`.")],
    player: Annotated[
        str | None, Option(metavar="P", help="Judge only this player's turns.")
    ] = None,
    turn: Annotated[str | None, Option(metavar="N", help="Stop at the start of turn N.")] = None,
    effort: Annotated[
        str,
        Option(
            metavar="E", help="1 takes about 25 s of one core for 60 turns. More has less noise."
        ),
    ] = "1",
    plot: options.Plot = None,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Everyone's chance through a saved game, and the turns that cost most."""
    played = warroom.Game.load(game).at(turn=turn)
    with progress_bar("Reviewing") as progress:
        result = warroom.review(played, player=player, effort=effort, progress=progress)
    if plot is not None:
        result.plot(plot)
    show(result, json, csv)
