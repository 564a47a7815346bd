"""What a game is waiting for, and how it can end."""

from typing import Literal, NamedTuple, get_args

Phase = Literal[
    "claim", "set-up", "reinforce", "attack", "defend", "occupy", "over", "capital", "fortify"
]
Reason = Literal["conquest", "round-limit", "mission", "capitals", "percent"]

CLAIM, SET_UP, REINFORCE, ATTACK, DEFEND, OCCUPY, OVER, CAPITAL, FORTIFY = range(9)
NAMES: tuple[Phase, ...] = get_args(Phase)
WAITING_FOR = (
    "a territory must be claimed",
    "starting armies must be placed",
    "reinforcements must be placed",
    "the player must attack, fortify or end the turn",
    "the defender must pick dice",
    "armies must be moved into the conquered territory",
    "the game is over",
    "a capital must be chosen",
    "the player must fortify again or end the turn",
)

BY_CONQUEST, BY_ROUND_LIMIT, BY_MISSION, BY_CAPITALS, BY_PERCENT = range(5)
REASONS: tuple[Reason, ...] = get_args(Reason)


class Outcome(NamedTuple):
    """How a game ended."""

    winner: int | None
    """The winner's seat, or None if nobody won."""
    reason: Reason
    """`"conquest"` when every other player is out, `"mission"`, `"capitals"`, `"percent"` or
    `"round-limit"`."""
