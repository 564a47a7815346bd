import warroom
from warroom.cli.options import Csv, Json, RuleNames
from warroom.cli.output import show


def command(rules: RuleNames = None, json: Json = False, csv: Csv = False) -> None:
    """Every preset and modifier, with its effect on a roll."""
    show(warroom.list_rules(rules), json, csv)
