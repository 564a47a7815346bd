# cython: infer_types=True
"""The evaluator's features by territory, as columns of an observation."""

from typing import Any

from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.territories import OF_A_TERRITORY, TerritoryFeatures
from warroom.evaluate.threats import TURN_NOT_BEGUN, Threats
from warroom.game import pilot

_RENAMED = {"front": "faces_enemy", "continent_bonus": "held_bonus"}
"""The observer has columns of these names already, which mean something else."""
OF_THE_EVALUATOR = tuple([_RENAMED.get(name, name) for name in OF_A_TERRITORY])
"""On request, these are a territory's last columns."""
_WIDTH, _TURN_NOT_BEGUN = len(OF_THE_EVALUATOR), TURN_NOT_BEGUN


class FeatureColumns:
    """What it writes depends only on the state and the seat, so games on a `board` may share it."""

    def __init__(self, board: pilot.Board) -> None:
        self.board = board
        self.position, self.threats = AveragePosition(board), Threats(board)
        self.features = TerritoryFeatures(board)

    def write(self, state: pilot.State, seat: int, out: Any, start: int, width: int) -> None:
        """Fill the end of each territory's row. Under fog, give the state that the seat believes.

        The mover threatens with the armies still to place, and the others with those to come.
        """
        self.position.load(state, seat)
        self.position.hide_secrets(True, True)  # this counts a card that a rival has just earned
        self.threats.price_battles(state)
        reserve = float(state.reserve_of(state.player)) if state.turns else _TURN_NOT_BEGUN
        self.threats.survey(self.position, state.player, reserve)
        self.features.update(self.position, self.threats)
        for t in range(self.board.size):
            at, row = start + (t + 1) * width - _WIDTH, t * _WIDTH
            for column in range(_WIDTH):
                out[at + column] = self.features.rows[row + column]
