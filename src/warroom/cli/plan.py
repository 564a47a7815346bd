from typing import Annotated, Unpack

import warroom
from warroom.cli import options
from warroom.cli.output import progress_bar, show
from warroom.cli.parser import Option
from warroom.cli.position import BoardFlags, Source, by_name, read_position


def command(
    position: Source,
    player: Annotated[
        str | None, Option(metavar="P", help="Whose turn it is. A saved game knows.")
    ] = None,
    take: Annotated[
        list[str] | None, Option(metavar="NAME", help="Territories and continents.", many=True)
    ] = None,
    eliminate: Annotated[
        list[str] | None, Option(metavar="Q", help="A player. Repeat for more.")
    ] = None,
    breaking: Annotated[
        list[str] | None,
        Option(metavar="CONTINENT", flag="break", many=True, help="Take any one territory of it."),
    ] = None,
    territories: Annotated[str | None, Option(metavar="N", help="Hold so many in all.")] = None,
    mission: Annotated[
        list[str] | None,
        Option(
            metavar="WORDS",
            many=True,
            bare=True,
            argument="missions",
            help="Go for your mission, the capitals or the winning share. Words say what the "
            "mission is: Asia and Africa, destroy Bob, 24 territories.",
        ),
    ] = None,
    leave: Annotated[
        list[str] | None,
        Option(metavar="NAME=N", help="At least N armies stand there at the end. Repeatable."),
    ] = None,
    place: Annotated[
        str | None,
        Option(metavar="N", help="Reinforcements to put down first. A saved game knows."),
    ] = None,
    effort: Annotated[str, Option(metavar="E", help="About so many seconds of search.")] = "1",
    simulate: Annotated[
        str | None, Option(metavar="N", help="Check it: play the plan N times in the engine.")
    ] = None,
    seed: options.Seed = None,
    plot: options.Plot = None,
    json: options.Json = False,
    **flags: Unpack[BoardFlags],
) -> None:
    """The best way to take territories or eliminate a player this turn."""
    board = read_position(position, player, mission=mission or None, **flags)
    with progress_bar("Playing") as progress:
        plan = warroom.plan_attack(
            board,
            player,
            take=take or [],
            eliminate=eliminate,
            breaking=breaking or [],
            territories=territories,
            mission=mission is not None,
            leave=by_name(leave, "number", "Siam=3", "leave"),
            place=place,
            effort=effort,
            simulate=simulate,
            seed=seed,
            progress=progress,
        )
    if plot is not None:
        plan.plot(plot)
    show(plan, json)
