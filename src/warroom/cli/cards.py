from typing import Annotated

from warroom.cli import options
from warroom.cli.output import show
from warroom.cli.parser import Option


def command(
    hand: Annotated[
        list[str] | None,
        Option(
            metavar="CARDS",
            many=True,
            help="Yours, joined by commas: infantry, cavalry, artillery, wild. None by default.",
        ),
    ] = None,
    capture: Annotated[
        str, Option(metavar="N", help="The unseen cards that you draw or capture; 1 by default.")
    ] = "1",
    seen: Annotated[
        list[str] | None,
        Option(metavar="CARDS", many=True, help="Cards known to be out, such as traded sets."),
    ] = None,
    rules: Annotated[
        list[str] | None,
        Option(metavar="NAMES", help="Presets and TOML files. turborisk has an endless deck."),
    ] = None,
    map: Annotated[str | None, Option(metavar="FILE", help="Use this map's deck.")] = None,
    json: options.Json = False,
    csv: options.Csv = False,
) -> None:
    """The chance of holding one set of cards, and two."""
    from warroom.plan.cards import card_odds

    # The shell splits `2 horses` in two.
    held, out = (" ".join(words or ()) for words in (hand, seen))
    show(card_odds(held, capture, seen=out, rules=rules, map=map), json, csv)
