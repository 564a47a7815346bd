from typing import Annotated

import warroom
from warroom.cli.options import Csv, Json, RuleNames
from warroom.cli.output import show
from warroom.cli.parser import Argument, Option


def command(
    attacker: Annotated[str, Argument(help="The attack dice rolled: 3 or 3:leader.")],
    defender: Annotated[str, Argument(help="The defence dice rolled: 2 or 2:bunker.")],
    explain: Annotated[bool, Option(help="Show the working.")] = False,
    rules: RuleNames = None,
    json: Json = False,
    csv: Csv = False,
) -> None:
    """One roll of so many dice, as exact fractions."""
    show(warroom.roll(attacker, defender, rules=rules, explain=explain), json, csv)
