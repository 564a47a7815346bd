"""The flags of every command that takes a position."""

from typing import TYPE_CHECKING, Annotated, TypedDict, Unpack

from warroom.cli import options
from warroom.cli.parser import Argument, Option
from warroom.errors import InputError
from warroom.reading import blaming, quote

if TYPE_CHECKING:
    from warroom.game.position import Position

Source = Annotated[
    str, Argument(help="A saved game or position, or a CSV file with territory, owner and armies.")
]


class BoardFlags(TypedDict, total=False):
    """All but `--mission`, to which `plan` gives a wider meaning."""

    rules: options.RuleNames
    map: options.MapFile
    turn: Annotated[str | None, Option(metavar="N", help="The start of this turn of a saved game.")]
    hand: Annotated[
        list[str] | None,
        Option(metavar="KINDS", many=True, help="The cards of --player, such as infantry,wild."),
    ]
    cards: Annotated[
        list[str] | None,
        Option(metavar="NAME=N", help="How many cards a player holds. Repeatable."),
    ]
    next_set: Annotated[str | None, Option(metavar="N", help="What the next set of cards brings.")]
    capital: Annotated[
        list[str] | None,
        Option(metavar="NAME=PLACE", argument="capitals", help="A player's capital. Repeatable."),
    ]


class PositionFlags(BoardFlags, total=False):
    """The flags of `**flags: Unpack[PositionFlags]`."""

    mission: Annotated[
        list[str] | None,
        Option(
            metavar="WORDS",
            many=True,
            argument="missions",
            help="The mission of --player: Asia and Africa, destroy Bob, 24 territories.",
        ),
    ]


def read_position(source: str, player: str | None, **flags: Unpack[PositionFlags]) -> "Position":
    """The position as `player` knows it, for advice. By default that is the mover."""
    from warroom.plan.fills import known_to

    position = read_whole_position(source, player, **flags)
    asker = _asker(position, player)
    with blaming(argument="player"):
        return position if asker is None else known_to(position, position.find_player(asker))


def _asker(position: "Position", player: str | None) -> int | str | None:
    if player is not None:
        return player
    return position.to_move if position.viewer is None else position.viewer


def read_whole_position(
    source: str, player: str | None, **flags: Unpack[PositionFlags]
) -> "Position":
    """`player` only says whose the `hand` and the `mission` are: by default, the mover's."""
    from warroom.formats.loading import load_position

    position = load_position(
        source, rules=flags.get("rules"), map=flags.get("map"), turn=flags.get("turn")
    )
    holder = _asker(position, player)
    hand, mission = flags.get("hand"), flags.get("mission")
    if hand is not None and holder is None:
        raise InputError("Say whose cards those are with --player.", argument="hand")
    if mission is not None and holder is None:
        raise InputError("Say whose mission that is with --player.", argument="missions")
    return load_position(
        position,
        # The shell splits `2 horses` in two.
        hands=None if hand is None else {holder: " ".join(hand)},
        missions=None if mission is None else {holder: " ".join(mission)},
        cards=by_name(flags.get("cards"), "count", "Bob=4", "cards"),
        capitals=by_name(flags.get("capital"), "place", "Bob=Siam", "capitals"),
        next_set=flags.get("next_set"),
    )


def by_name(entries: list[str] | None, what: str, example: str, argument: str) -> dict[str, str]:
    values: dict[str, str] = {}
    for entry in entries or ():
        name, equals, value = entry.rpartition("=")
        if not equals or values.setdefault(name, value) != value:
            wrong = f"{quote(name)} has two {what}s" if equals else f"{quote(entry)} has no {what}"
            raise InputError(f"{wrong}. Give each one, as in {example}.", argument=argument)
    return values
