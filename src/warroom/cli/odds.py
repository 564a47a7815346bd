from typing import Annotated

from warroom.cli import options
from warroom.cli.output import one_format, progress_bar, show
from warroom.cli.parser import Option
from warroom.odds.campaign import solve_or_play
from warroom.odds.question import read_campaign, read_terms
from warroom.show.plots import check_plot


def command(
    attacker: options.Attacker,
    defenders: options.Defenders = None,
    rules: options.RuleNames = None,
    fighting: options.Fighting = False,
    leave: options.Leave = "1",
    stop_at: options.StopAt = None,
    blitz: options.Blitz = False,
    exact: Annotated[bool, Option(help="Give fractions too.")] = False,
    simulate: Annotated[
        str | None, Option(metavar="N", help="Play it N times instead.", argument="trials")
    ] = None,
    seed: options.Seed = None,
    plot: options.Plot = None,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """The odds of a battle, or of a campaign through territories in order."""
    one_format(json, csv)
    if plot is not None:
        check_plot(plot)
    terms = read_terms(rules, fighting, leave, stop_at, blitz)
    question = read_campaign(terms, attacker, defenders or [])
    with progress_bar("Playing") as progress:
        result = solve_or_play(question, exact, simulate, seed, progress)
    if plot is not None:
        result.plot(plot)
    show(result, json, csv)
