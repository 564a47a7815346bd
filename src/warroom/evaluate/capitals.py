# cython: infer_types=True
"""What the players stand to win and lose by capitals in their next turns.

The features of a goal weigh it by the largest stack, wherever that stands. So they cannot tell a
guard that holds from one that does not.
"""

from warroom.arrays import float_array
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


def _falls(force: float, toll: float) -> float:
    """The chance of a conquest. It is never flat, so every army added to a guard counts."""
    return curves.upper_hand(force * force, toll * toll)


class CapitalWatch:
    """Follows each player's march on the capitals that it lacks.

    By seat, `wins` is the chance that the march wins the game, and `kept` is the share of its
    chances that the player keeps after the marches of the others.
    """

    def __init__(self, board: pilot.Board) -> None:
        self.board, self.needs = board, pilot.new_needs(board)
        self.wins, self.kept = float_array(self.board.players), float_array(self.board.players)

    def survey(self, position: AveragePosition, threats: Threats) -> None:
        """The threats must be those of the position."""
        state = position.state
        for seat in range(self.board.players):
            self.wins[seat], self.kept[seat] = 0.0, 1.0
        for place in range(threats.living):
            rival = threats.order[place]
            if self.needs.find(state.goals, rival, HOLD_CAPITALS, state.playing):
                self._follow(position, threats, rival)

    def _follow(self, position: AveragePosition, threats: Threats, rival: int) -> None:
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
        self.wins[rival] = 1.0
        for n in range(chosen):
            t = goals.capitals[needs.chosen[n]]
            if needs.wanted[t]:
                force, toll = threats.on_capital[row + t], threats.toll[t]
                self.wins[rival] *= _falls(force, toll + _SHARED_FORCE * (tolls - toll))
                if position.owner[t] < self.board.players:
                    self.kept[position.owner[t]] *= 1.0 - _STAKE * _falls(force, toll) / lacking
