"""The arguments and flags that several commands share.

Numbers arrive as text, so that the library reads them and words any complaint.
"""

from typing import Annotated, TypedDict

from warroom.cli.parser import Argument, Option

Attacker = Annotated[
    str,
    Argument(help="The attacking stack as on the board, with any modifiers: 12 or 20:leader."),
]
Defenders = Annotated[
    list[str] | None,
    Argument(help="Each territory in order: 3 5:bunker 8:capital,wall."),
]
RuleNames = Annotated[
    list[str] | None,
    Option(
        metavar="NAMES",
        help="Presets and TOML files, joined by commas: risiko, dutch (the defender sees the "
        "roll), dutch-thumb (and picks by the rule of thumb), ... See `warroom rules`.",
    ),
]
MapFile = Annotated[
    str | None,
    Option(
        metavar="FILE",
        help="A map file, turborisk, conquer-club, or classic (the default). A saved game has "
        "its own.",
    ),
]
Fighting = Annotated[bool, Option(help="Count only the armies that attack, not those that stay.")]
Leave = Annotated[
    str, Option(metavar="N", help="Armies that stay out of the fight on each territory.")
]
StopAt = Annotated[
    str | None,
    Option(metavar="N", help="Roll only while more than N stand on the attacking territory."),
]
Chance = Annotated[
    str | None,
    Option(metavar="P", help="80%, 80 or 0.8. Without it: 50, 80, 90, 95 and 99%."),
]
AttackerModifiers = Annotated[
    list[str] | None, Option(metavar="MODIFIERS", help="The attacker's modifiers.")
]
DefenderModifiers = Annotated[
    list[str] | None, Option(metavar="MODIFIERS", help="The defender's modifiers.")
]
Seed = Annotated[str | None, Option(metavar="S", help="The same seed gives the same result.")]
Plot = Annotated[
    str | None, Option(metavar="FILE", help="Also draw it, to a PNG or SVG file.", argument="file")
]
Json = Annotated[bool, Option(help="Print JSON.")]
Csv = Annotated[bool, Option(help="Print CSV.")]
Host = Annotated[
    str, Option(metavar="H", help="Where to listen. 0.0.0.0 lets in friends on your network.")
]
Url = Annotated[
    str | None,
    Option(metavar="LINK", help="The address that friends use, such as that of an HTTPS proxy."),
]
Port = Annotated[str | None, Option(metavar="P", help="The default is 8642, or any that is free.")]
NoOpen = Annotated[bool, Option(help="Do not open a browser.")]


class TermFlags(TypedDict, total=False):
    """The flags of `**terms: Unpack[TermFlags]`. Those not given keep the library's defaults."""

    rules: RuleNames
    fighting: Fighting
    leave: Leave
    stop_at: StopAt
    blitz: Annotated[bool, Option(help="Use Balanced Blitz dice.")]
