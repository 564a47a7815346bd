from itertools import islice
from typing import Annotated

from warroom.arena import guard
from warroom.arena.log import Log
from warroom.arena.printing import bots_print_to_stderr
from warroom.arena.report import Played
from warroom.arena.tournament import Tournament, read_number, replay, tournament
from warroom.cli import options
from warroom.cli.output import one_format, progress_bar, show, write
from warroom.cli.parser import Argument, Option
from warroom.errors import InputError

HANG_LIMIT = f"{guard.HANG_LIMIT:g}"
STOPPED = 130

Bots = Annotated[
    list[str] | None,
    Argument(help="Two to ten: each a built-in name, file.py, file.py:Class or an entry point."),
]
MapFile = Annotated[
    str | None, Option(metavar="FILE", help="A Domination or Conquest map. The default is classic.")
]
Save = Annotated[str | None, Option(metavar="FILE", help="Write the game's record, move by move.")]
HangLimit = Annotated[
    str,
    Option(
        metavar="SECONDS",
        help=f"A bot of yours forfeits if one decision takes longer (default {HANG_LIMIT}). "
        "With off, a debugger works.",
    ),
]
Jobs = Annotated[
    str, Option(metavar="J", help="Processes to play in, or all. It does not change the results.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
]


def command(
    bot: Bots = None,
    games: Annotated[str, Option(metavar="N", help="How many to play (default 1,000).")] = "1000",
    seed: options.Seed = None,
    map: MapFile = None,
    rules: options.RuleNames = None,
    jobs: Jobs = "1",
    scheduler: Scheduler = None,
    hang_limit: HangLimit = HANG_LIMIT,
    game: Annotated[
        str | None, Option(metavar="K", help="Play only game K again, counting from 1.")
    ] = None,
    save: Save = None,
    each: Annotated[bool, Option(help="Print CSV with a row for each game.")] = False,
    json: options.Json = False,
    csv: options.Csv = False,
) -> int:
    """Which bot is best? Many games, with the seats rotating over each deal.

    Ctrl-C reports the games so far. Bots are trusted code: they run with your permissions, in no
    sandbox.
    """
    one_format(json, csv)
    if each and json:
        raise InputError("--each prints CSV. Leave out --json.")
    if game is not None:
        if seed is None:
            raise InputError("--game needs the tournament's --seed, which ends its report.")
        if csv or each:
            raise InputError("One game has no CSV. Use --json, or --save for its record.")
        number, log = read_number(game), Log(bot or [], rules, map, seed, hang_limit)
        with bots_print_to_stderr():
            played = replay(log, number, save)
        seating = log.schedule.game(number - 1)[1]
        show(Played(played, log.command(number - 1), game=number, seating=seating), json)
        return 0
    if save is not None:
        raise InputError("--save writes one game. Say which with --game K.")
    with bots_print_to_stderr(), progress_bar("Playing") as progress:
        result = tournament(
            bot or [],
            games=games,
            seed=seed,
            rules=rules,
            map=map,
            jobs=jobs,
            scheduler=scheduler,
            hang_limit=hang_limit,
            progress=progress,
        )
    if each:
        _write_each(result)
    else:
        show(result, json, csv)
    return STOPPED if result.interrupted else 0


def _write_each(result: Tournament) -> None:
    from warroom.arena.entrants import labels
    from warroom.show.sheet import as_csv

    names = labels([player.bot for player in result.players])
    seats = [f"seat_{seat}" for seat in range(len(names))]
    rows = (
        [
            game["game"],
            game["seed"],
            "" if game["winner"] is None else names[game["winner"]],
            game["turns"],
            "; ".join(names[player] for player in game["forfeits"]),
            *(names[player] for player in game["seating"]),
        ]
        for game in result.each_game()
    )
    print(",".join(["game", "seed", "winner", "turns", "forfeits", *seats]))
    while some := list(islice(rows, 1000)):
        write(as_csv(some).removesuffix("\n"))
