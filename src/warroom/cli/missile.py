from typing import Annotated

import warroom
from warroom.cli import options
from warroom.cli.output import show
from warroom.cli.parser import Option


def command(
    attacker: options.Attacker,
    defenders: options.Defenders = None,
    attack: Annotated[
        str, Option(metavar="DICE", help="The attack dice, with any bonuses added: 5-2-1.")
    ] = "",
    defence: Annotated[str, Option(metavar="DICE", help="The defence dice, likewise: 4-3.")] = "",
    rules: options.RuleNames = None,
    fighting: options.Fighting = False,
    leave: options.Leave = "1",
    stop_at: options.StopAt = None,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Fire a Legacy missile at the roll on the table, or hold it."""
    advice = warroom.missile_advice(
        attacker,
        defenders or [],
        attack,
        defence,
        rules=rules,
        fighting=fighting,
        leave=leave,
        stop_at=stop_at,
    )
    show(advice, json, csv)
