from typing import Annotated

from warroom.arena.compare import compare
from warroom.arena.printing import bots_print_to_stderr
from warroom.cli import options
from warroom.cli.output import STOPPED, progress_bar, show
from warroom.cli.parser import Argument, Option
from warroom.cli.tournament import HANG_LIMIT, HangLimit, Jobs, Scheduler


def command(
    a: Annotated[
        str,
        Argument(
            help="A built-in name, file.py[:Class], file.trp, exec:COMMAND or an entry point."
        ),
    ],
    b: Annotated[str, Argument(help="The bot to compare it with.")],
    field: Annotated[
        list[str] | None,
        Option(metavar="BOT", many=True, help="Others at the table. Without it: one against one."),
    ] = None,
    margin: Annotated[
        str, Option(metavar="P", help="Win shares closer than this count as even (default 5%).")
    ] = "5%",
    error: Annotated[
        str, Option(metavar="P", help="The most that a verdict may risk being wrong (default 5%).")
    ] = "5%",
    games: Annotated[
        str, Option(metavar="N", help="Give up after so many (default 50,000).")
    ] = "50000",
    seed: options.Seed = None,
    map: options.MapFile = None,
    rules: options.RuleNames = None,
    jobs: Jobs = "1",
    scheduler: Scheduler = None,
    hang_limit: HangLimit = HANG_LIMIT,
    json: options.Json = False,
    csv: options.Csv = False,
) -> int:
    """Is bot A better than bot B? Plays until that is decided.

    Bots are trusted code: they run with your permissions, in no sandbox.
    """
    with bots_print_to_stderr(), progress_bar("Playing until decided") as progress:
        result = compare(
            a,
            b,
            field=field or (),
            margin=margin,
            error=error,
            games=games,
            seed=seed,
            rules=rules,
            map=map,
            jobs=jobs,
            scheduler=scheduler,
            hang_limit=hang_limit,
            progress=progress,
        )
    show(result, json, csv)
    return STOPPED if result.tournament.interrupted else 0
