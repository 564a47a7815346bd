from typing import Annotated

import warroom
from warroom.cli.options import Json
from warroom.cli.output import show
from warroom.cli.parser import Argument
from warroom.errors import InputError
from warroom.reading import quote, tidy


def command(
    action: Annotated[str, Argument(help="What to do with the map.", metavar="check")],
    file: Annotated[
        str | None, Argument(help="A Domination, Conquest, Lux or saved map, or classic.")
    ] = None,
    json: Json = False,
) -> None:
    """Is this map sound? `warroom map check FILE` counts its parts and lists what is odd."""
    if tidy(action) != "check":
        raise InputError(f"Unknown action {quote(action)}. Run: warroom map check FILE")
    if file is None:
        raise InputError("Name a map file to check, or classic: warroom map check FILE")
    show(warroom.check_map(file), json)
