# cython: infer_types=True
"""What a player stands to lose by capitals before moving again.

The network weighs a rival's goal by its largest stack, wherever that stands. So it cannot tell a
guard that holds from one that does not, and a chooser needs this as well.
"""

from warroom.evaluate import curves
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.threats import Threats
from warroom.game import pilot
from warroom.game.goals import HOLD_CAPITALS

_STAKE = 0.6
"""The share of its chances that a player loses with a capital, if the taker lacked only that one.
It is divided by the number that the taker lacks."""
_SHARED_FORCE = 0.5
"""The share of the other capitals' tolls that a stack pays, since other stacks may take those."""
_SUREST = 0.95
"""No rival is taken to be surer of a win, so that lost positions still differ in value."""


def _falls(force: float, toll: float) -> float:
    """The chance of a conquest. It is never flat, so every army added to a guard counts."""
    return curves.upper_hand(force * force, toll * toll)


class CapitalWatch:
    """Weighs the rivals' marches on the capitals that they lack, unless it is `ignored`."""

    def __init__(self, board: pilot.Board) -> None:
        self.board, self.needs = board, pilot.new_needs(board)
        self.ignored = False

    def safety(self, position: AveragePosition, threats: Threats) -> float:
        """The share of its chances that `position.me` keeps. The threats must be surveyed."""
        safety, state = 1.0, position.state
        if self.ignored:
            return safety
        for place in range(threats.living):
            rival = threats.order[place]
            if self.board.is_enemy(position.me, rival) and self.needs.find(
                state.goals, rival, HOLD_CAPITALS, state.playing
            ):
                safety *= self._safety_from(position, threats, rival)
        return safety

    def _safety_from(self, position: AveragePosition, threats: Threats, rival: int) -> float:
        goals, needs, row = position.state.goals, self.needs, rival * self.board.size
        for place in range(len(goals.capitals)):
            t = goals.capitals[place]
            needs.price[place] = 0.0
            if t >= 0 and self.board.is_enemy(rival, position.owner[t]):
                needs.price[place] = 2.0 - _falls(threats.on_capital[row + t], threats.toll[t])
        chosen = needs.choose(position.owner)
        lacking, tolls = 0, 0.0
        for n in range(chosen):
            t = goals.capitals[needs.chosen[n]]
            if needs.wanted[t]:
                lacking += 1
                tolls += threats.toll[t]
        wins, kept = _SUREST, 1.0
        for n in range(chosen):
            t = goals.capitals[needs.chosen[n]]
            if needs.wanted[t]:
                force, toll = threats.on_capital[row + t], threats.toll[t]
                wins *= _falls(force, toll + _SHARED_FORCE * (tolls - toll))
                if not self.board.is_enemy(position.me, position.owner[t]):
                    kept *= 1.0 - _STAKE * _falls(force, toll) / lacking
        return kept * (1.0 - wins)
