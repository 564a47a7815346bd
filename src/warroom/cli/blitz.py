from typing import Annotated

import warroom
from warroom.cli import options
from warroom.cli.output import show
from warroom.cli.parser import Argument


def command(
    attacker: options.Attacker,
    defender: Annotated[str, Argument(help="The territory: 15 or 15:capital.")],
    rules: options.RuleNames = None,
    fighting: options.Fighting = False,
    leave: options.Leave = "1",
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Roll by hand or use Balanced Blitz, when to switch, and how many to send."""
    show(warroom.blitz(attacker, defender, rules=rules, fighting=fighting, leave=leave), json, csv)
