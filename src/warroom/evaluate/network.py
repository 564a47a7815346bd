# cython: infer_types=True
"""Everyone's chance to win, from a small network that `scripts/train_marshal.py` learns.

One layer reads each territory. A second reads each player, with the sums of its territories. A
third sets the player beside its enemies, and gives a score. The scores become chances by softmax.
"""

import json
from array import array
from functools import cache
from importlib.resources import files
from typing import Any

from warroom.arrays import float_array
from warroom.evaluate import curves
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.evaluator import Evaluator
from warroom.evaluate.features import OF_A_PLAYER, OF_THE_TABLE, Features
from warroom.evaluate.habits import Habits
from warroom.evaluate.land_sums import LandSums
from warroom.evaluate.layers import Layer, LayerWeights
from warroom.evaluate.territories import OF_A_TERRITORY
from warroom.evaluate.threats import TURN_NOT_BEGUN
from warroom.game import pilot

PREFERENCES = (*OF_A_PLAYER, "earned_card")

_WIDTH, _SHARED = len(OF_A_PLAYER), len(OF_THE_TABLE)
_TURN_NOT_BEGUN = TURN_NOT_BEGUN
_CARD_MARGIN = 2.0
"""The learned preference for a card is just enough on usual boards. Odd ones need a margin."""
_LONG_GAME = 40.0
"""Past so many rounds, a chooser fears a stalemate more, by the cube of the rounds."""


class Network:
    """The weights, from data as in weights.json. A feature's weights stand under its name.

    `direct` and `score` add a player's features and last units to its score. `stalemate` weighs the
    players' mean last units, for the chance that nobody wins. The `preferences` apply only to the
    player who is choosing a move. They favour the features that led to wins in training.
    """

    def __init__(self, data: dict[str, Any]) -> None:
        of_land = [data["territory"][name] for name in OF_A_TERRITORY]
        of_player = [data["player"][name] for name in OF_THE_TABLE + OF_A_PLAYER]
        self.territory = LayerWeights(of_land, data["territory_bias"])
        self.player = LayerWeights(of_player + data["land_sums"], data["player_bias"])
        self.rivalry = LayerWeights(data["rivalry"], data["rivalry_bias"])
        self.direct = array("d", [data["direct"][name] for name in OF_A_PLAYER])
        self.preferences = array("d", [data["preferences"][name] for name in PREFERENCES])
        self.score, self.stalemate = array("d", data["score"]), array("d", data["stalemate"])
        self.stalemate_bias = data["stalemate_bias"]


@cache
def learned() -> Network:
    return Network(json.loads(files("warroom.evaluate").joinpath("weights.json").read_bytes()))


class NetworkEvaluator(Evaluator):
    """`chances` holds the last answer, by seat, and `work` counts the answers.

    Teammates have one chance, which is also that of those who are out. The chances are those of a
    game that somebody wins, and `stalemate` is the chance that it drags on instead.

    One that is `choosing` moves applies its `preferences`, and counts a stalemate as a loss. So
    its own chance is not calibrated.
    """

    def __init__(self, board: pilot.Board, network: Network, choosing: bool) -> None:
        self.board, self.network, self.choosing = board, network, choosing
        self.features, self.land = Features(board), LandSums(board, self.network.territory)
        self.player, self.rivalry = Layer(self.network.player), Layer(self.network.rivalry)
        self.preferences = network.preferences
        self.chances = float_array(self.board.players)
        self.team_weights = float_array(self.board.players)
        self.units = float_array(self.board.players * self.player.count)
        self.team_units = float_array((self.board.players + 1) * self.player.count)
        self.work = 0

    def go_by(self, habits: Habits, me: int) -> None:
        """Judge for that seat by its rivals' habits, if those are unlike a marshal's."""
        self.features.among_strangers = habits.are_strangers(me)
        self.features.habits = habits.features

    def prepare(self, state: pilot.State) -> None:
        """Call this first, and again whenever the game has moved on."""
        self.features.threats.price_battles(state)

    def value(self, position: AveragePosition) -> float:
        """The chance of the position's own seat, if its turn ends there."""
        first = position.me + 1 if position.state.turns else position.state.first_seat
        return self.weigh(position, first, _TURN_NOT_BEGUN)

    def weigh(self, position: AveragePosition, first: int, reserve: float) -> float:
        """The chance of the position's own seat. The arguments are those of `Threats.survey`."""
        features, threats = self.features, self.features.threats
        self.work += 1
        features.measure(position, first, reserve)
        winners = self.board.team[features.winner] if features.winner >= 0 else -1
        for seat in range(self.board.players):
            self.chances[seat] = self.board.team[seat] == winners
        self.stalemate = 0.0
        if features.winner >= 0:
            return self.chances[position.me]
        self.land.update(position, threats)
        self._read_players()
        for place in range(threats.living):
            self._score(threats.order[place])
        self.stalemate = curves.logistic(
            self.stalemate / threats.living + self.network.stalemate_bias
        )
        if self.choosing:
            self._add_preferences(position)
        self._share_out()
        if self.choosing:
            # The network cannot see the round, and the longer a game has lasted the less it is
            # likely to end by itself.
            late = max(position.state.round / _LONG_GAME, 1.0)
            drags, ends = late * late * late * self.stalemate, 1.0 - self.stalemate
            self.chances[position.me] *= ends / (ends + drags)
            if self.board.has_capitals and not features.goal.ignored:
                # The network alone would sell a few armies of a guard too cheaply.
                self.chances[position.me] *= features.watch.kept[position.me]
        return self.chances[position.me]

    def _read_players(self) -> None:
        """Set the players' `units`, and their sums by team. The last sum is that of all teams."""
        features, layer, land = self.features, self.player, self.land
        count, sums, everyone = layer.count, _SHARED + _WIDTH, self.board.players * layer.count
        per_land, per_army = 1.0 / features.land, 1.0 / features.scale
        for at in range(everyone + count):
            self.team_units[at] = 0.0
        for at in range(_SHARED):
            layer.inputs[at] = features.table[at]
        for place in range(features.threats.living):
            seat = features.threats.order[place]
            for at in range(_WIDTH):
                layer.inputs[_SHARED + at] = features.players[seat * _WIDTH + at]
            for at in range(land.count):
                cell = seat * land.count + at
                layer.inputs[sums + at] = per_land * land.by_land[cell]
                layer.inputs[sums + land.count + at] = per_army * land.by_army[cell]
            layer.fire()
            own, team = seat * count, self.board.team[seat] * count
            for at in range(count):
                self.units[own + at] = layer.units[at]
            for at in range(count):
                self.team_units[team + at] += layer.units[at]
            for at in range(count):
                self.team_units[everyone + at] += layer.units[at]

    def _score(self, seat: int) -> None:
        """Put the player's score in `chances`, and add its part to `stalemate`."""
        board, features, network, layer = self.board, self.features, self.network, self.rivalry
        count, enemies = self.player.count, 0
        for place in range(features.threats.living):
            enemies += board.is_enemy(seat, features.threats.order[place])
        own, team, everyone = seat * count, board.team[seat] * count, board.players * count
        each = 1.0 / enemies
        for at in range(count):
            layer.inputs[at] = self.units[own + at]
        for at in range(count):
            of_enemies = self.team_units[everyone + at] - self.team_units[team + at]
            layer.inputs[count + at] = each * of_enemies
        layer.fire()
        score = stalemate = 0.0
        for at in range(layer.count):
            score += layer.units[at] * network.score[at]
            stalemate += layer.units[at] * network.stalemate[at]
        for at in range(_WIDTH):
            score += features.players[seat * _WIDTH + at] * network.direct[at]
        self.chances[seat] = score
        self.stalemate += stalemate

    def _add_preferences(self, position: AveragePosition) -> None:
        me, features = position.me, self.features
        earned = position.conquered and self.board.has_cards
        liking = _CARD_MARGIN * self.preferences[_WIDTH] * earned
        for at in range(_WIDTH):
            liking += features.players[me * _WIDTH + at] * self.preferences[at]
        self.chances[me] += liking

    def _share_out(self) -> None:
        """Turn the living players' scores in `chances` into the chances of everyone's team."""
        board, threats = self.board, self.features.threats
        best, total = -1e18, 0.0
        for place in range(threats.living):
            best = max(best, self.chances[threats.order[place]])
        for seat in range(board.players):
            self.team_weights[seat] = 0.0
        for place in range(threats.living):
            seat = threats.order[place]
            weight = curves.exp(self.chances[seat] - best)
            self.team_weights[board.team[seat]] += weight
            total += weight
        for seat in range(board.players):
            self.chances[seat] = self.team_weights[board.team[seat]] / total
