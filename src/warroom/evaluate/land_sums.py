# cython: infer_types=True
"""The network's first layer, which reads each territory, and its units added up by player."""

from warroom.arrays import float_array, int_array
from warroom.evaluate import curves
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.layers import Layer, LayerWeights
from warroom.evaluate.territories import OF_A_TERRITORY, TerritoryFeatures
from warroom.evaluate.threats import Threats
from warroom.game import pilot

_WIDTH = len(OF_A_TERRITORY)
_PARTS_OF_AN_ARMY, _MOST_ARMIES = 16.0, 1e8
"""Armies are cut and rounded so, which makes the sums exact, whatever was added and taken off."""


class LandSums:
    """`by_land` and `by_army` go by seat and then unit. The second weighs each by its armies."""

    def __init__(self, board: pilot.Board, weights: LayerWeights) -> None:
        self.board, self.features, self.layer = board, TerritoryFeatures(board), Layer(weights)
        self.count = self.layer.count
        size, seats = self.board.size, self.board.players
        self.by_land, self.by_army = (
            float_array(seats * self.count),
            float_array(seats * self.count),
        )
        # What each territory now adds, and to whom.
        self.units, self.armies = float_array(size * self.count), float_array(size)
        self.owner = int_array(size)

    def update(self, position: AveragePosition, threats: Threats) -> None:
        features, layer, count = self.features, self.layer, self.count
        features.update(position, threats)
        for place in range(features.changed):
            t = features.stale[place]
            self._add(t, -1.0)
            if position.owner[t] < self.board.players:
                for at in range(_WIDTH):
                    layer.inputs[at] = features.rows[t * _WIDTH + at]
                layer.fire()
                for at in range(count):
                    self.units[t * count + at] = layer.units[at]
                parts = curves.truncate(min(position.armies[t], _MOST_ARMIES) * _PARTS_OF_AN_ARMY)
                self.owner[t], self.armies[t] = position.owner[t], parts / _PARTS_OF_AN_ARMY
                self._add(t, 1.0)
            else:
                for at in range(count):
                    self.units[t * count + at] = 0.0

    def _add(self, t: int, sign: float) -> None:
        count, armies = self.count, sign * self.armies[t]
        own, row = t * count, self.owner[t] * count
        for at in range(count):
            self.by_land[row + at] += sign * self.units[own + at]
        for at in range(count):
            self.by_army[row + at] += armies * self.units[own + at]
