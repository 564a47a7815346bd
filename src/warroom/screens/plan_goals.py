"""What a page wants a plan for, in a game or on the real board."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from warroom.game.position import Position
from warroom.rules.values import GameRules
from warroom.screens.notation import read_number


def has_quick_win(rules: GameRules) -> bool:
    """Whether capitals or a share of the board win, so that `mission` plans for those."""
    return rules.capitals != "none" or rules.win_percent < 100


class PlanGoals(NamedTuple):
    """Goals add up. Territories, seats and continents go by number."""

    take: Sequence[int] = ()
    eliminate: Sequence[int] = ()
    breaking: Sequence[int] = ()
    hold: int | None = None
    """How many territories to hold."""
    mission: bool = False
    leave: Mapping[int, int] | None = None
    """The armies to leave standing on some territories."""

    def arguments(self, position: Position) -> dict[str, Any]:
        """The goals that are set, as `plan_attack` takes them."""
        names, continents = position.map.territories, position.map.continents

        def name(t: int) -> str:
            return names[read_number(t, len(names))]

        broken = [read_number(number, len(continents), "continent") for number in self.breaking]
        given = {
            "take": [f"territory:{name(t)}" for t in sorted(set(self.take))],
            "eliminate": [read_number(s, len(position.players), "seat") for s in self.eliminate],
            "breaking": [continents[number].name for number in broken],
            "territories": self.hold,
            "mission": self.mission,
            "leave": {name(t): count for t, count in (self.leave or {}).items()},
        }
        return {key: value for key, value in given.items() if value}
