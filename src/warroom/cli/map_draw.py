from json import dumps
from typing import Annotated

from warroom.cli.options import Json
from warroom.cli.output import warn, write
from warroom.cli.parser import Argument, Option
from warroom.errors import InputError
from warroom.maps.loading import load_map
from warroom.maps.plotting.board import map_picture
from warroom.show.picture.saving import check_picture_file, save_picture
from warroom.show.words import printable


def command(
    map: Annotated[
        str | None, Argument(help="A Domination, Conquest, Lux or saved map, or classic.")
    ] = None,
    out: Annotated[
        str | None, Option(metavar="FILE", help="The SVG or PNG file to write.", argument="file")
    ] = None,
    json: Json = False,
) -> None:
    """Draw a map, with its names, routes and bonuses, to an SVG or PNG file."""
    if map is None or out is None:
        raise InputError("Name a map and a file, as in: warroom map draw classic --out world.svg")
    check_picture_file(out)
    board = load_map(map)
    picture = map_picture(board)
    save_picture(picture, out)
    caveats = [*board.caveats, *board.shape_notes]
    if json:
        write(dumps({"map": board.name, "file": out, "caveats": caveats}))
    else:
        warn(caveats)
        write(printable(f"Drew {picture.title}, to {out}."))
