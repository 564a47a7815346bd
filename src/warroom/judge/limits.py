"""How much the judge takes on."""

from warroom.errors import LimitError
from warroom.game.position import Position
from warroom.plan.attack.card_states import card_state_of, most_gained
from warroom.reading import read_amount

MOST_ARMIES = 100_000
MOST_EFFORT = 100


def read_effort(effort: float | str) -> float:
    return read_amount(effort, "The effort", MOST_EFFORT, argument="effort")


def check_armies(armies: int) -> None:
    if armies > MOST_ARMIES:
        raise LimitError(
            f"The players have {armies:,} armies, and turns are judged with up to {MOST_ARMIES:,}."
        )


def is_small_enough(position: Position) -> bool:
    try:
        check_size(position)
    except LimitError:
        return False
    return True


def check_size(position: Position) -> None:
    """Refuse too many armies, with those to place and those that the mover's sets could bring."""
    pairs = zip(position.armies, position.owners, strict=True)
    armies = sum(n for n, owner in pairs if owner is not None) + sum(position.reserves)
    check_armies(armies)
    if position.to_move is None or position.rules.game.cards == "none":
        return
    cards = card_state_of(position, position.to_move)._replace(hand=())
    traded = most_gained(position.rules.game, cards, sum(position.cards))
    if armies + traded > MOST_ARMIES:
        raise LimitError(
            f"The players' {sum(position.cards):,} cards could bring {traded:,} armies, and turns "
            f"are judged with up to {MOST_ARMIES:,} in all. Check the cards and the next set."
        )
