from typing import Annotated

from warroom.cli import options
from warroom.cli.output import show
from warroom.cli.parser import Argument, Option
from warroom.odds.policy import defend_roll


def command(
    dice: Annotated[
        list[str] | None,
        Argument(help="The attacker's dice: 6 4 or 6-4. Without them, every roll."),
    ] = None,
    battle: Annotated[
        tuple[str, str] | None,
        Option(
            metavar=("ATTACKERS", "DEFENDERS"),
            help="Pick to hold this territory, not to gain most.",
        ),
    ] = None,
    attacker: options.AttackerModifiers = None,
    defender: options.DefenderModifiers = None,
    rules: options.RuleNames = None,
    fighting: options.Fighting = False,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """One die or two, for a defender who sees the attacker's roll."""
    show(
        defend_roll(dice or [], battle, attacker or [], defender or [], rules, fighting), json, csv
    )
