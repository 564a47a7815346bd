from typing import Annotated

import warroom
from warroom.cli.options import Json, Seed
from warroom.cli.output import show, write
from warroom.cli.parser import Option
from warroom.odds.sampling import read_seed
from warroom.show.words import printable


def command(
    out: Annotated[str, Option("Where to save it, such as isles.json.", "FILE")],
    territories: Annotated[str, Option("From 2 to 5,000. The default is 42.", "N")] = "42",
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Make a new map, with coasts, continents, sea routes and names."""
    number = read_seed(seed)
    board = warroom.generate_map(territories, seed=number)
    board.save(out)
    check = warroom.check_map(board)
    if json:
        from json import dumps

        write(dumps(check.to_dict() | {"seed": number, "file": out}))
    else:
        show(check)
        write(printable(f"\nWrote {out}, from seed {number}."))
