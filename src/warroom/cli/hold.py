from typing import Unpack

import warroom
from warroom.cli import options
from warroom.cli.output import show


def command(
    attacker: options.Attacker,
    chance: options.Chance = None,
    defender: options.DefenderModifiers = None,
    json: options.Json = False,
    csv: options.Csv = False,
    **terms: Unpack[options.TermFlags],
) -> None:
    """The fewest defenders that hold against this attack."""
    result = warroom.hold(attacker, chance, defender=defender or [], **terms)
    show(result, json, csv)
