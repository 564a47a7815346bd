from typing import Annotated

import warroom
from warroom.cli import options
from warroom.cli.output import STOPPED, progress_bar, show
from warroom.cli.parser import Argument, Option


def command(
    map: Annotated[str, Argument(help="A map file, classic, turborisk or conquer-club.")],
    players: Annotated[str | None, Option(metavar="N", help="From 2 to 10 (default 4).")] = None,
    games: Annotated[
        str | None,
        Option(metavar="N", help="How many to play (default 8,000, or fewer on a large map)."),
    ] = None,
    seed: options.Seed = None,
    rules: options.RuleNames = None,
    bots: Annotated[
        str | None,
        Option(metavar="NAMES", help="Built-in bots to draw the players from, joined by commas."),
    ] = None,
    jobs: Annotated[
        str, Option(metavar="J", help="Processes to play in (default all). The result is the same.")
    ] = "all",
    json: options.Json = False,
    csv: options.Csv = False,
) -> int:
    """Is this map fair? Each seat's share, and what each continent is worth and should pay.

    It plays many games among built-in bots. Ctrl-C reports the games so far.
    """
    with progress_bar("Playing") as progress:
        result = warroom.balance(
            map,
            players=players,
            games=games,
            seed=seed,
            rules=rules,
            bots=bots,
            jobs=jobs,
            progress=progress,
        )
    show(result, json, csv)
    return STOPPED if result.interrupted else 0
