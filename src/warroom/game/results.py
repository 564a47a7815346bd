"""The results of real dice and cards, as a caller or a saved game gives them."""

from collections.abc import Mapping
from typing import Any

from warroom.errors import InputError, LimitError
from warroom.game.engine.board import Board
from warroom.game.engine.real_dice import MOST_LOSSES, Losses, RealResult
from warroom.game.words import read_cards
from warroom.maps.map import KINDS, Card
from warroom.reading import blaming, quote, read_count

KEYS = ("lost", "killed", "rolls", "drew")


def read_result(given: Mapping[str, Any], board: Board) -> RealResult:
    """`given` may have any of the `KEYS`. One of `lost` and `killed` alone has 0 for the other."""
    lost, killed, rolls, drew = map(given.get, KEYS)
    losses = None if lost is None and killed is None else _losses(lost or 0, killed or 0)
    each = () if rolls is None else _rolls(rolls)
    if each and losses not in (None, tuple(map(sum, zip(*each, strict=True)))):
        raise InputError("The rolls do not add up to the armies lost and killed.", argument="rolls")
    with blaming(argument="drew"):
        card = None if drew is None else board.card_code(read_card(drew, board))
    return RealResult(each, None if each else losses, card)


def _losses(lost: object, killed: object) -> Losses:
    return (
        read_count(lost, "The number of armies lost", MOST_LOSSES, argument="lost"),
        read_count(killed, "The number of armies killed", MOST_LOSSES, argument="killed"),
    )


def _rolls(rolls: object) -> tuple[Losses, ...]:
    if isinstance(rolls, list | tuple) and len(rolls) > MOST_LOSSES:
        raise LimitError(f"An attack has a limit of {MOST_LOSSES:,} rolls.", argument="rolls")
    if not isinstance(rolls, list | tuple) or not all(
        isinstance(roll, list | tuple) and len(roll) == 2 for roll in rolls
    ):
        raise InputError(
            f"The rolls are pairs of armies lost and killed, as in [(1, 1), (0, 2)], not "
            f"{quote(rolls)}.",
            argument="rolls",
        )
    if any(isinstance(side, list | tuple) for roll in rolls for side in roll):
        raise InputError(
            "The rolls are losses, and not the faces of the dice. Give the armies lost and killed "
            "in each roll: 6, 5 and 2 against 4 and 4 is (0, 2).",
            argument="rolls",
        )
    return tuple(_losses(*roll) for roll in rolls)


def read_card(given: object, board: Board) -> Card:
    if isinstance(given, Mapping):
        given = Card(given.get("kind", ""), given.get("territory"))
    cards = read_cards(given, board.map) if isinstance(given, str) else [given]
    if len(cards) != 1 or not isinstance(cards[0], Card) or cards[0].kind not in KINDS:
        raise InputError(f"One card is needed, such as cavalry, not {quote(given)}.")
    return cards[0]
