from typing import Annotated, Unpack

import warroom
from warroom.cli import options
from warroom.cli.output import show
from warroom.cli.parser import Argument


def command(
    attackers: Annotated[str, Argument(help="The most attackers, with any modifiers.")] = "20",
    defenders: Annotated[str, Argument(help="The most defenders, with any modifiers.")] = "20",
    plot: options.Plot = None,
    json: options.Json = False,
    csv: options.Csv = False,
    **terms: Unpack[options.TermFlags],
) -> None:
    """The chance to win for every pair of armies, and the break-even size."""
    table = warroom.win_table(attackers, defenders, **terms)
    if plot is not None:
        table.plot(plot)
    show(table, json, csv)
