from typing import Annotated, Unpack

from warroom.cli import options
from warroom.cli.output import progress_bar, show
from warroom.cli.parser import Option
from warroom.odds.campaign import solve_or_play
from warroom.odds.question import read_campaign, read_terms


def command(
    attacker: options.Attacker,
    defenders: options.Defenders = None,
    rolls: Annotated[
        str | None, Option(metavar="N", help="Stop after at most N rolls, and give the losses.")
    ] = None,
    exact: Annotated[bool, Option(help="Give fractions too.")] = False,
    simulate: Annotated[
        str | None, Option(metavar="N", help="Play it N times instead.", argument="trials")
    ] = None,
    seed: options.Seed = None,
    plot: options.Plot = None,
    json: options.Json = False,
    csv: options.Csv = False,
    **terms: Unpack[options.TermFlags],
) -> None:
    """The odds of a battle, or of a campaign through territories in order."""
    by_hand = exact or rolls is not None
    question = read_campaign(read_terms(**terms, by_hand=by_hand), attacker, defenders or [])
    with progress_bar("Playing") as progress:
        result = solve_or_play(question, exact, simulate, seed, progress, rolls)
    if plot is not None:
        result.plot(plot)
    show(result, json, csv)
