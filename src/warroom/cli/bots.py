from typing import Annotated

import warroom
from warroom.arena.printing import bots_print_to_stderr
from warroom.cli.options import Csv, Json, MapFile, RuleNames
from warroom.cli.output import progress_bar, show
from warroom.cli.parser import Argument
from warroom.cli.tournament import HANG_LIMIT, HangLimit
from warroom.errors import InputError
from warroom.reading import quote, tidy


def command(
    action: Annotated[
        str | None, Argument(help="Leave it out to list the built-in bots.", metavar="check")
    ] = None,
    file: Annotated[
        list[str] | None,
        Argument(help="Bots to check: file.py, file.trp, a folder of them, or exec:COMMAND."),
    ] = None,
    map: MapFile = None,
    rules: RuleNames = None,
    hang_limit: HangLimit = HANG_LIMIT,
    json: Json = False,
    csv: Csv = False,
) -> int:
    """The built-in bots. `warroom bots check FILE...` says whether yours load and play.

    The status of a check is 1 unless all do. Python bots run with your permissions, in no sandbox.
    """
    if action is None:
        if map or rules or hang_limit != HANG_LIMIT:
            raise InputError("Those flags are for checking a bot: warroom bots check FILE")
        show(warroom.list_bots(), json, csv)
        return 0
    if tidy(action) != "check":
        raise InputError(f"Unknown action {quote(action)}. Run: warroom bots check FILE")
    with bots_print_to_stderr(), progress_bar("Checking") as progress:
        result = warroom.check_bots(
            file or (), rules=rules, map=map, hang_limit=hang_limit, progress=progress
        )
    show(result, json, csv)
    return 0 if result.ok else 1
