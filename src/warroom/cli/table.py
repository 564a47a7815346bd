from typing import Annotated

import warroom
from warroom.cli import options
from warroom.cli.output import one_format, show
from warroom.cli.parser import Argument
from warroom.show.plots import check_plot


def command(
    attackers: Annotated[str, Argument(help="The most attackers, with any modifiers.")] = "20",
    defenders: Annotated[str, Argument(help="The most defenders, with any modifiers.")] = "20",
    rules: options.RuleNames = None,
    fighting: options.Fighting = False,
    leave: options.Leave = "1",
    stop_at: options.StopAt = None,
    blitz: options.Blitz = False,
    plot: options.Plot = None,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """The chance to win for every pair of armies, and the break-even size."""
    one_format(json, csv)
    if plot is not None:
        check_plot(plot)
    table = warroom.win_table(
        attackers,
        defenders,
        rules=rules,
        fighting=fighting,
        leave=leave,
        stop_at=stop_at,
        blitz=blitz,
    )
    if plot is not None:
        table.plot(plot)
    show(table, json, csv)
