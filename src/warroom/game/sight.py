"""What one seat may see of a game's state. Every view, sample and position for a seat asks here.

Under fog a view stands on the state that its seat believes in, from `engine/fog.py`, which has
dealt with the land and the turn already. The cards and the goals are still to be hidden here.
"""

from typing import Any

from warroom.game.engine.state import State
from warroom.game.phases import CAPITAL, NAMES
from warroom.game.positions.bare import BarePosition
from warroom.game.sides import Sides
from warroom.rules.values import GameRules

SPECTATOR = -1
"""Stands for a seat, for someone who has none and so knows nobody's secrets."""


class Sight:
    """The sight of the `viewer`, who is a seat or `SPECTATOR`."""

    def __init__(self, viewer: int, rules: GameRules, sides: Sides) -> None:
        self.viewer = viewer
        self.friends = 0 if viewer == SPECTATOR else 1 << viewer
        if sides.has_teams and viewer != SPECTATOR:
            self.friends = sum([1 << seat for seat in sides.seats_with(viewer)])
        self.secret_capitals = rules.capitals == "secret"

    def is_friend(self, seat: int) -> bool:
        """Whether a seat is the viewer's own or a teammate's."""
        return self.friends >> seat & 1 == 1

    def sees_cards(self, owner: int) -> bool:
        """Everyone knows how many cards a player holds, but only their team knows which."""
        return self.is_friend(owner)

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
        if copy.fog is not None:
            copy.fog.keep_only(self.viewer)
            copy.cards.fresh += copy.cards.spent  # the discards might be any cards still to draw
            copy.cards.spent = 0

    def sample_into(self, copy: State, state: State, seed: int) -> None:
        """Make `copy` a state that the viewer cannot tell from the true one.

        It has other dice to come, and hidden cards are dealt afresh. Hidden missions stay blank
        until `State.deal_missions`, and hidden capitals are chosen again. Under fog, `state` is the
        believed one, and the copy has its best guesses until `Fog.fill`.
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
