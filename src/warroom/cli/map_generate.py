from typing import Annotated

import warroom
from warroom import files
from warroom.cli.options import Json, Seed
from warroom.cli.output import show, write
from warroom.cli.parser import Option
from warroom.errors import InputError
from warroom.maps import stored
from warroom.maps.map import Map
from warroom.maps.outlines import picture
from warroom.odds.sampling import read_seed
from warroom.show.words import printable


def _refuse_to_lose_a_map(out: str, board: Map) -> None:
    """The file may be somebody's own drawing. `Map.save` itself guards files of other kinds."""
    start = files.start_of(files.full_path(out))
    is_same = stored.as_text(board.to_dict()).encode().startswith(start)
    if files.is_text_of_kind(start, stored.is_map) and not is_same:
        raise InputError(f"{out!r} holds another map. Pick another name, or add --replace.")


def command(
    out: Annotated[str, Option("Where to save it, such as isles.json.", "FILE")],
    territories: Annotated[str, Option("From 2 to 5,000. The default is 42.", "N")] = "42",
    seed: Seed = None,
    replace: Annotated[bool, Option(help="Let --out replace another saved map.")] = False,
    json: Json = False,
) -> None:
    """Make a new map, with coasts, continents, sea routes and names."""
    if out.lower().endswith((*picture.ENDINGS, ".svg")):
        raise InputError(
            f"{out!r} is a picture's name, and a map is saved as JSON. "
            "End the name in .json, and then use `warroom map draw` for a picture."
        )
    number = read_seed(seed)
    board = warroom.generate_map(territories, seed=number)
    if not replace:
        _refuse_to_lose_a_map(out, board)
    board.save(out)
    check = warroom.check_map(board)
    if json:
        from json import dumps

        write(dumps(check.to_dict() | {"seed": number, "file": out}))
    else:
        show(check)
        write(printable(f"\nWrote {out}, from seed {number}."))
