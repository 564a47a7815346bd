from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, Unpack

from warroom.arena.played import PlayedSeries, read_number
from warroom.arena.printing import bots_print_to_stderr
from warroom.arena.report import PlayedGame
from warroom.arena.series import Series
from warroom.arena.setup import read_setup
from warroom.arena.tournament import Tournament
from warroom.bots.hang_limit import HANG_LIMIT as DEFAULT_SECONDS
from warroom.cli import options
from warroom.cli.output import STOPPED, progress_bar, show, warn, write
from warroom.cli.parser import Argument, Option
from warroom.cli.position import PositionFlags, read_whole_position
from warroom.cli.saving import Replace, Save, check_save
from warroom.errors import InputError

if TYPE_CHECKING:
    from warroom.game.position import Position

HANG_LIMIT = f"{DEFAULT_SECONDS:g}"

Bots = Annotated[
    list[str] | None,
    Argument(
        help="Two to ten: each a built-in name, file.py, file.py:Class, file.trp, exec:COMMAND "
        "or an entry point."
    ),
]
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
Games = Annotated[str, Option(metavar="N", help="How many to play in all (default 1,000).")]
GameNumber = Annotated[
    str | None, Option(metavar="K", help="Play only game K again, counting from 1.")
]
Each = Annotated[bool, Option(help="Print CSV with a row for each game.")]
Start = Annotated[
    str | None,
    Option(
        metavar="POSITION",
        flag="from",
        help="Start from a saved game or position, or a CSV file. The bots take its seats in "
        "order, or one takes them all.",
    ),
]
Player = Annotated[
    str | None,
    Option(
        metavar="P",
        help="With --from: who holds --hand and --mission, and who moves if that is not known.",
    ),
]


def read_start(
    source: str | None, player: str | None, flags: PositionFlags
) -> "tuple[Position | None, list[str]]":
    """The position that the flags give, if any, and the words that would give it again."""
    changes: dict[str, Any] = {"player": player, **flags}
    words = []
    for name, given in changes.items():
        if name in ("rules", "map"):  # these also apply without a position, so the setup has them
            continue
        for value in [given] if isinstance(given, str) else given or ():
            words += [f"--{name.replace('_', '-')}", value]
    if source is None:
        if words:
            raise InputError(f"{words[0]} changes a position. Give one with --from.")
        return None, []
    from warroom.formats.loading import load_position

    start = read_whole_position(source, player, **flags)
    if player is not None:
        seat = start.find_player(player)
        start = load_position(start, to_move=seat) if start.to_move is None else start
    return start, ["--from", source, *words]


def command(
    bot: Bots = None,
    games: Games = "1000",
    seed: options.Seed = None,
    jobs: Jobs = "1",
    scheduler: Scheduler = None,
    hang_limit: HangLimit = HANG_LIMIT,
    game: GameNumber = None,
    save: Save = None,
    replace: Replace = False,
    each: Each = False,
    start: Start = None,
    player: Player = None,
    json: options.Json = False,
    csv: options.Csv = False,
    **flags: Unpack[PositionFlags],
) -> int:
    """Which bot is best? Many games, with the seats rotating, or from one position.

    Ctrl-C reports the games so far. Bots are trusted code: they run with your permissions, in no
    sandbox.
    """
    check_flags(seed, game, save, each, json, csv)
    check_save(save, replace)
    rules, map = flags.get("rules"), flags.get("map")
    begun, words = read_start(start, player, flags)
    setup = read_setup(bot or [], rules, map, seed, hang_limit, begun, words, by_team=True)
    series = Series(setup, games)
    if game is not None:
        return show_one(Tournament(series), game, save, json)
    return play_and_show(Tournament(series), jobs, scheduler, each, json, csv)


def check_flags(
    seed: str | None, game: str | None, save: str | None, each: bool, json: bool, csv: bool
) -> None:
    if each and json:
        raise InputError("--each prints CSV. Leave out --json.")
    if game is not None and seed is None:
        raise InputError("--game needs the --seed that ends the report.")
    if game is not None and (csv or each):
        raise InputError("One game has no CSV. Use --json, or --save for its record.")
    if game is None and save is not None:
        raise InputError("--save writes one game. Say which with --game K.")


def show_one(result: PlayedSeries, game: str, save: str | None, json: bool) -> int:
    number, series = read_number(game), result._series
    with bots_print_to_stderr():
        played = result.replay(number, save=save)
    seed, seating = series.schedule.game(number - 1)
    again = series.setup.command(seed, seating)
    show(PlayedGame(played, series.setup.map, again, game=number, seating=seating), json)
    return 0


def play_and_show(
    result: PlayedSeries, jobs: str, scheduler: str | None, each: bool, json: bool, csv: bool
) -> int:
    with bots_print_to_stderr(), progress_bar("Playing") as progress:
        result._series.play(jobs, scheduler, progress)
    if each:
        warn(result.caveats)
        _write_each(result)
    else:
        show(result, json, csv)
    return STOPPED if result.interrupted else 0


def _write_each(result: PlayedSeries) -> None:
    from warroom.show.sheet import as_csv

    names, setup = result.names, result._series.setup
    seats = [f"seat_{seat}" for seat in range(setup.table_size)]
    teams = ["; ".join(names[n] for n in setup.winning_with(place)) for place in range(len(names))]
    rows = (
        [
            game["game"],
            game["seed"],
            "" if game["winner"] is None else teams[game["winner"]],
            game["turns"],
            "; ".join(names[player] for player in game["forfeits"]),
            *(names[player] for player in game["seating"]),
        ]
        for game in result.each_game()
    )
    print(",".join(["game", "seed", "winner", "turns", "forfeits", *seats]))
    while some := list(islice(rows, 1000)):
        write(as_csv(some).removesuffix("\n"))
