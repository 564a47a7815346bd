from typing import Annotated

import warroom
from warroom.cli.options import Json
from warroom.cli.output import show
from warroom.cli.parser import Argument
from warroom.errors import InputError


def command(
    file: Annotated[
        str | None, Argument(help="A Domination, Conquest, Lux or saved map, or classic.")
    ] = None,
    json: Json = False,
) -> None:
    """Is this map sound? It counts the map's parts and lists what is odd."""
    if file is None:
        raise InputError("Name a map file to check, or classic: warroom map check FILE")
    show(warroom.check_map(file), json)
