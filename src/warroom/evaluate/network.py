# cython: infer_types=True
"""Everyone's chance to win, from a small network that `scripts/train_marshal.py` learns.

The same network scores each living player, and the scores become chances by softmax.
A team's chance comes from its players' scores and from what they have together.
"""

import json
from array import array
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import Any

from warroom.arrays import float_array
from warroom.evaluate import curves
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.capitals import CapitalWatch
from warroom.evaluate.evaluator import Evaluator
from warroom.evaluate.features import OF_A_PLAYER, OF_THE_TABLE, Features
from warroom.evaluate.threats import TURN_NOT_BEGUN
from warroom.game import pilot

_WIDTH, _SHARED = len(OF_A_PLAYER), len(OF_THE_TABLE)
_TURN_NOT_BEGUN = TURN_NOT_BEGUN

_EARNED_CARD = 0.5
"""What earning a card adds to a chooser's score. Training seldom shows a turn without one."""

_TEAM_STRENGTH = 5.6
"""What holding all the armies would add to a team's score. The network learned without teams, and
undervalues a weak teammate, so this was fitted to the results of team games among marshals."""


class Network:
    """One hidden layer of rectified units, whose number is a multiple of 8, beside a linear score.

    `weights` gives each feature's weights by its name: a row into the units under `hidden`, and a
    number under `direct`. `bias` and `out` go by unit. The `preferences` apply only to the player
    who is choosing a move. They favour the features that led to wins in training.
    """

    def __init__(self, weights: dict[str, Any]) -> None:
        hidden = weights["hidden"]
        self.units = len(weights["out"])
        self.from_table = array("d", chain(*[hidden[name] for name in OF_THE_TABLE]))
        blocks = [
            hidden[name][at : at + 8] for at in range(0, self.units, 8) for name in OF_A_PLAYER
        ]
        self.from_player = array("d", chain(*blocks))
        self.preferences = array("d", [weights["preferences"][name] for name in OF_A_PLAYER])
        self.direct = array("d", [weights["direct"][name] for name in OF_A_PLAYER])
        self.bias, self.out = array("d", weights["bias"]), array("d", weights["out"])


@cache
def learned() -> Network:
    return Network(json.loads(files("warroom.evaluate").joinpath("weights.json").read_bytes()))


class NetworkEvaluator(Evaluator):
    """`chances` holds the last answer, by seat, and `work` counts the answers.

    Teammates have one chance, which is also that of those who are out.

    One that is `choosing` moves takes the rivals for strangers, who may attack where marshal would
    not, applies the network's preferences, and discounts its own chance for capitals that may
    fall. So its chances are not calibrated.
    """

    def __init__(self, board: pilot.Board, network: Network, choosing: bool) -> None:
        self.board, self.network, self.choosing = board, network, choosing
        self.features, self.watch = Features(board), CapitalWatch(board)
        self.chances = float_array(self.board.players)
        self.shared, self.fired = float_array(self.network.units), float_array(self.network.units)
        self.work = 0

    def prepare(self, state: pilot.State) -> None:
        """Call this first, and again whenever the game has moved on."""
        self.features.threats.price_battles(state)

    def value(self, position: AveragePosition) -> float:
        """The chance of the position's own seat, if its turn ends there."""
        first = position.me + 1 if position.state.turns else position.state.first_seat
        return self.weigh(position, first, _TURN_NOT_BEGUN)

    def weigh(self, position: AveragePosition, first: int, reserve: float) -> float:
        """The chance of the position's own seat. The arguments are those of `Threats.survey`."""
        features, network, threats = self.features, self.network, self.features.threats
        self.work += 1
        features.measure(position, first, reserve)
        if self.choosing:
            features.mark_chooser(position.me)
        winners = self.board.team[features.winner] if features.winner >= 0 else -1
        for seat in range(self.board.players):
            self.chances[seat] = self.board.team[seat] == winners
        if features.winner >= 0:
            return self.chances[position.me]
        for unit in range(network.units):
            score = network.bias[unit]
            for at in range(_SHARED):
                score += features.table[at] * network.from_table[at * network.units + unit]
            self.shared[unit] = score
        best = -1e18
        for place in range(threats.living):
            seat = threats.order[place]
            self.chances[seat] = self._score(seat * _WIDTH)
            if self.choosing and seat == position.me:
                self._add_preferences(position)
            best = max(best, self.chances[seat])
        if self.board.has_teams:
            self._share_by_team(best)
        else:
            self._share_by_player(best)
        if self.choosing and self.board.has_capitals:
            self.chances[position.me] *= self.watch.safety(position, threats)
        return self.chances[position.me]

    def _share_by_player(self, best: float) -> None:
        """Turn the scores in `chances`, of which `best` is the highest, into chances."""
        threats, total = self.features.threats, 0.0
        for place in range(threats.living):
            seat = threats.order[place]
            self.chances[seat] = curves.exp(self.chances[seat] - best)
            total += self.chances[seat]
        for seat in range(self.board.players):
            self.chances[seat] /= total

    def _share_by_team(self, best: float) -> None:
        board, threats, total = self.board, self.features.threats, 0.0
        all_strength = 0.0
        for place in range(threats.living):
            seat = threats.order[place]
            all_strength += threats.total[seat] + threats.coming[seat]
        for team in range(board.teams):
            weight = strength = 0.0
            for place in range(threats.living):
                seat = threats.order[place]
                if board.team[seat] == team:
                    weight += curves.exp(self.chances[seat] - best)
                    strength += threats.total[seat] + threats.coming[seat]
            lead = _TEAM_STRENGTH * (strength / all_strength - 1.0)
            self.chances[team] = weight * curves.exp(lead)  # a team's number is its first seat
            total += self.chances[team]
        for seat in range(board.players - 1, -1, -1):
            self.chances[seat] = self.chances[board.team[seat]] / total

    def _add_preferences(self, position: AveragePosition) -> None:
        me, features = position.me, self.features
        for at in range(_WIDTH):
            self.chances[me] += features.players[me * _WIDTH + at] * self.network.preferences[at]
        if position.conquered and self.board.has_cards:
            self.chances[me] += _EARNED_CARD

    def _score(self, row: int) -> float:
        features, network, score = self.features, self.network, 0.0
        for at in range(_WIDTH):
            score += features.players[row + at] * network.direct[at]
        cell = 0
        # Eight units at a time stay in registers, which makes this four times as quick.
        for unit in range(0, network.units, 8):
            a, b = self.shared[unit], self.shared[unit + 1]
            c, d = self.shared[unit + 2], self.shared[unit + 3]
            e, f = self.shared[unit + 4], self.shared[unit + 5]
            g, h = self.shared[unit + 6], self.shared[unit + 7]
            for at in range(row, row + _WIDTH):
                value = features.players[at]
                a += value * network.from_player[cell]
                b += value * network.from_player[cell + 1]
                c += value * network.from_player[cell + 2]
                d += value * network.from_player[cell + 3]
                e += value * network.from_player[cell + 4]
                f += value * network.from_player[cell + 5]
                g += value * network.from_player[cell + 6]
                h += value * network.from_player[cell + 7]
                cell += 8
            self.fired[unit], self.fired[unit + 1] = a, b
            self.fired[unit + 2], self.fired[unit + 3] = c, d
            self.fired[unit + 4], self.fired[unit + 5] = e, f
            self.fired[unit + 6], self.fired[unit + 7] = g, h
        for unit in range(network.units):
            score += max(self.fired[unit], 0.0) * network.out[unit]
        return score
