from typing import Annotated

from warroom.cli import options
from warroom.cli.output import one_format, show
from warroom.cli.parser import Argument, Option


def command(
    position: Annotated[
        str, Argument(help="A saved game, or a CSV file with territory, owner and armies.")
    ],
    player: Annotated[
        str | None, Option(metavar="P", help="Who places the armies. A saved game knows.")
    ] = None,
    keep: Annotated[
        list[str] | None, Option(metavar="NAME", help="Territories and continents.", many=True)
    ] = None,
    place: Annotated[
        str | None, Option(metavar="N", help="The armies to place. A saved game may know.")
    ] = None,
    reinforcements: Annotated[
        str | None,
        Option(metavar="N", help="What each rival gets, in place of its territories' income."),
    ] = None,
    effort: Annotated[str, Option(metavar="E", help="1 searches for up to about 2 s.")] = "1",
    rules: options.RuleNames = None,
    map: Annotated[str | None, Option(metavar="FILE", help="The map of a CSV file.")] = None,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """Where reinforcements best protect your territories."""
    from warroom.plan.guard.planner import guard

    one_format(json, csv)
    result = guard(
        position,
        player,
        keep or [],
        place,
        reinforcements=reinforcements,
        effort=effort,
        rules=rules,
        map=map,
    )
    show(result, json, csv)
