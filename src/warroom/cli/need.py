from typing import Annotated

import warroom
from warroom.cli import options
from warroom.cli.output import one_format, show
from warroom.cli.parser import Option


def command(
    defenders: options.Defenders = None,
    chance: options.Chance = None,
    keep: Annotated[str, Option(metavar="K", help="Arrive with at least K armies.")] = "1",
    attacker: options.AttackerModifiers = None,
    rules: options.RuleNames = None,
    fighting: options.Fighting = False,
    leave: options.Leave = "1",
    stop_at: options.StopAt = None,
    blitz: options.Blitz = False,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """The fewest armies that take these territories."""
    one_format(json, csv)
    result = warroom.need(
        defenders or [],
        chance,
        keep=keep,
        attacker=attacker or [],
        rules=rules,
        fighting=fighting,
        leave=leave,
        stop_at=stop_at,
        blitz=blitz,
    )
    show(result, json, csv)
