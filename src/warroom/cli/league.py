from typing import Annotated

from warroom.arena.league import unplayed_league
from warroom.arena.league_report import left_out_notes
from warroom.cli import options, tournament
from warroom.cli.output import progress_bar, warn
from warroom.cli.parser import Argument, Option
from warroom.cli.saving import Replace, Save, check_save
from warroom.errors import InputError


def command(
    bot: Annotated[
        list[str] | None,
        Argument(
            help="Up to 1,000: built-in names, .py or .trp files, folders of them, or exec:COMMAND."
        ),
    ] = None,
    games: tournament.Games = "1000",
    seats: Annotated[str, Option(metavar="N", help="Bots at each table (default 6).")] = "6",
    seed: options.Seed = None,
    map: options.MapFile = None,
    rules: options.RuleNames = None,
    jobs: tournament.Jobs = "1",
    scheduler: tournament.Scheduler = None,
    hang_limit: tournament.HangLimit = tournament.HANG_LIMIT,
    game: tournament.GameNumber = None,
    save: Save = None,
    replace: Replace = False,
    each: tournament.Each = False,
    plot: options.Plot = None,
    json: options.Json = False,
    csv: options.Csv = False,
) -> int:
    """How does a crowd of bots rank? Ratings from games at many tables.

    Ctrl-C reports the games so far. Python bots are trusted code: they run with your permissions,
    in no sandbox, and so does every .py file in a folder.
    """
    tournament.check_flags(seed, game, save, each, json, csv)
    check_save(save, replace)
    if game is not None and plot is not None:
        raise InputError("One game has no plot. Leave out --plot or --game.")
    with progress_bar("Loading") as progress:
        result = unplayed_league(
            bot or [], games, seats, seed, rules, map, jobs, hang_limit, progress
        )
    if game is not None:
        return tournament.show_one(result, game, save, json)
    if csv or each:  # CSV has no place for the files that were left out
        warn(left_out_notes(result))
    try:
        return tournament.play_and_show(result, jobs, scheduler, each, json, csv)
    finally:
        # The answer is printed even if the plot fails, and the plot is saved even if printing does.
        if plot is not None and result.games:
            result.plot(plot)
