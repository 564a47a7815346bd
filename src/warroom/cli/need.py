from typing import Annotated, Unpack

import warroom
from warroom.cli import options
from warroom.cli.output import show
from warroom.cli.parser import Option


def command(
    defenders: options.Defenders = None,
    chance: options.Chance = None,
    keep: Annotated[str, Option(metavar="K", help="Arrive with at least K armies.")] = "1",
    attacker: options.AttackerModifiers = None,
    json: options.Json = False,
    csv: options.Csv = False,
    **terms: Unpack[options.TermFlags],
) -> None:
    """The fewest armies that take these territories."""
    result = warroom.need(defenders or [], chance, keep=keep, attacker=attacker or [], **terms)
    show(result, json, csv)
