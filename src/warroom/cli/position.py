"""The flags of every command that takes a position."""

from typing import TYPE_CHECKING, Annotated

from warroom.cli.parser import Argument, Option
from warroom.errors import InputError
from warroom.reading import quote

if TYPE_CHECKING:
    from warroom.game.position import Position

Source = Annotated[
    str, Argument(help="A saved game or position, or a CSV file with territory, owner and armies.")
]
Hand = Annotated[
    list[str] | None,
    Option(metavar="KINDS", many=True, help="The cards of --player, such as infantry,wild."),
]
Cards = Annotated[
    list[str] | None, Option(metavar="NAME=N", help="How many cards a player holds. Repeatable.")
]
NextSet = Annotated[str | None, Option(metavar="N", help="What the next set of cards brings.")]
Turn = Annotated[str | None, Option(metavar="N", help="The start of this turn of a saved game.")]


def read_position(
    source: str,
    *,
    rules: list[str] | None,
    map: str | None,
    player: str | None,
    hand: list[str] | None,
    cards: list[str] | None,
    next_set: str | None,
    turn: str | None,
) -> "Position":
    """`player` only says whose the `hand` is: by default, the mover's."""
    from warroom.game.positions.loading import load_position

    position = load_position(source, rules=rules, map=map, turn=turn)
    holder = position.to_move if player is None else player
    if hand is not None and holder is None:
        raise InputError("Say whose cards those are with --player.", argument="hand")
    counts: dict[str, str] = {}
    for entry in cards or ():
        name, equals, count = entry.rpartition("=")
        if not equals or counts.setdefault(name, count) != count:
            wrong = f"{quote(name)} has two counts" if equals else f"{quote(entry)} has no count"
            raise InputError(f"{wrong}. Give each player one, as in Bob=4.", argument="cards")
    # The shell splits `2 horses` in two.
    hands = None if hand is None else {holder: " ".join(hand)}
    return load_position(position, hands=hands, cards=counts, next_set=next_set)
