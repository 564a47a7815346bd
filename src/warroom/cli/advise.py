from typing import Annotated

import warroom
from warroom.cli import options
from warroom.cli.output import show
from warroom.cli.parser import Argument, Option


def command(
    attacker: options.Attacker,
    defender: Annotated[str, Argument(help="The territory: 8 or 8:bunker.")],
    worth: Annotated[str, Option(metavar="N", help="What taking it is worth, in armies.")] = "0",
    rules: options.RuleNames = None,
    fighting: options.Fighting = False,
    leave: options.Leave = "1",
    blitz: Annotated[bool, Option(help="")] = False,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Roll on or stop, and where to stop later."""
    advice = warroom.advise(
        attacker, defender, worth, rules=rules, fighting=fighting, leave=leave, blitz=blitz
    )
    show(advice, json, csv)
