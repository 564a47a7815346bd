"""What a game is waiting for, and how it can end."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, get_args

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


class _Outcome(NamedTuple):
    winner: int | None
    reason: Reason


class Outcome(_Outcome):
    """How a game ended: a pair of the `winner`'s seat, or None if nobody won, and the `reason`.

    That is `"conquest"` when every enemy is out, `"mission"`, `"capitals"`, `"percent"` or
    `"round-limit"`.
    """

    _team: tuple[int, ...] = ()  # outside the tuple, which programs unpack into two

    def __new__(cls, winner: int | None, reason: Reason, winners: Iterable[int] = ()) -> "Outcome":
        outcome = super().__new__(cls, winner, reason)
        outcome._team = tuple(winners)
        return outcome

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning team's seats in rising order, the fallen included. `winner` is the first."""
        return () if self.winner is None else self._team or (self.winner,)

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | {"winners": list(self.winners)}
