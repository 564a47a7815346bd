import warroom
from warroom.cli.options import Csv, Json
from warroom.cli.output import show


def command(json: Json = False, csv: Csv = False) -> None:
    """The built-in bots."""
    show(warroom.list_bots(), json, csv)
