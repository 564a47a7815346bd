"""What one seat may see of a game's state. Every view, sample and position for a seat asks here.

Land is public under all present rules. To hide some, add its test beside the others, and blank it
in `hide` and `hidden_fields`.
"""

from typing import Any

from warroom.game.engine.state import State
from warroom.game.phases import CAPITAL, NAMES
from warroom.game.positions.bare import BarePosition
from warroom.rules.values import GameRules

SPECTATOR = -1
"""Stands for a seat, for someone who has none and so knows nobody's secrets."""


class Sight:
    """The sight of the `viewer`, who is a seat or `SPECTATOR`."""

    def __init__(self, viewer: int, rules: GameRules) -> None:
        self.viewer = viewer
        self.secret_capitals = rules.capitals == "secret"

    def sees_cards(self, owner: int) -> bool:
        """Everyone knows how many cards a player holds, but not which."""
        return owner == self.viewer

    def sees_mission(self, owner: int) -> bool:
        return owner == self.viewer

    def sees_capital(self, owner: int, phase: int) -> bool:
        """Secret capitals are shown once all have been chosen."""
        return owner == self.viewer or phase != CAPITAL or not self.secret_capitals

    def hide(self, copy: State) -> None:
        """Make the copy of a state forget all that the viewer may not see."""
        for owner in range(copy.board.players):
            if not self.sees_cards(owner):
                copy.cards.forget(owner)
            if copy.board.has_missions and not self.sees_mission(owner):
                copy.goals.give(owner, None)
            if copy.board.has_capitals and not self.sees_capital(owner, copy.phase):
                copy.goals.set_capital(owner, -1)

    def sample_into(self, copy: State, state: State, seed: int) -> None:
        """Make `copy` a state that the viewer cannot tell from the true one.

        It has other dice to come, and hidden cards are dealt afresh. Hidden missions stay blank
        until `State.deal_missions`, and hidden capitals are chosen again.
        """
        copy.copy_from(state)
        copy.reseed(seed)
        self.hide(copy)
        copy.cards.deal_unknown()

    def hidden_fields(self, position: BarePosition) -> dict[str, Any]:
        """The fields of a position that hold secrets, without those that the viewer may not see."""
        phase = NAMES.index(position.phase or "reinforce")
        hands = [
            hand if self.sees_cards(owner) or not hand else None
            for owner, hand in enumerate(position.hands)
        ]
        missions = [
            mission if self.sees_mission(owner) else None
            for owner, mission in enumerate(position.missions)
        ]
        capitals = [
            capital if self.sees_capital(owner, phase) else None
            for owner, capital in enumerate(position.capitals)
        ]
        return {"hands": hands, "missions": _if_any(missions), "capitals": _if_any(capitals)}


def _if_any(row: list[Any]) -> tuple[Any, ...]:
    """A position leaves a row empty where it knows nothing."""
    return tuple(row) if row.count(None) < len(row) else ()
