"""What one seat sees of a game after each turn, and the figures that the network should give."""

import numpy as np

from training.tables import MOST_SEATS
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.features import OF_A_PLAYER
from warroom.evaluate.network import NetworkEvaluator
from warroom.evaluate.territories import OF_A_TERRITORY
from warroom.evaluate.threats import TURN_NOT_BEGUN
from warroom.game.pilot import board_of, sampled_state

NOBODY = MOST_SEATS
"""An opinion has each team's chance, and then at this place the chance that nobody wins."""
TERRITORIES = 42
"""A larger map is noted by so many of its territories, picked by chance."""
LOOK_FURTHER = 0.8
"""A target is the network's opinion some turns on. It looks one turn further with this weight."""
IMPATIENCE, LONG_GAME = 0.003, 25
"""In each round, so much of everyone's chance goes to nobody, so that a quicker win is better. It
is twice as much after so many rounds, and grows with their square."""
WORTH_OF_LUCK = 2.0
OTHERS_TURNS_KEPT = 0.6
"""Marshal chooses by the ends of its own turns, so all of those are kept, and fewer of the rest."""
AS_STRANGERS = {True: 0.8, False: 0.35}
"""Marshal cannot know that it plays itself. So these shares of self-play, after its own turn and
after another's, are noted as among strangers. The opinions still come from knowing the truth."""


class Notes:
    """The same seat looks on throughout, so each opinion knows all that the earlier ones did."""

    def __init__(self, view, network, habits, among_strangers, knows_secrets, noise):
        board = board_of(view)
        self.view, self.knows_secrets, self.noise = view, knows_secrets, noise
        self.evaluator = NetworkEvaluator(board, network, choosing=False)
        self.position = AveragePosition(board)
        self.evaluator.features.among_strangers = among_strangers
        self.evaluator.features.habits = habits.features
        self.teams = [player.team for player in view.players]
        self.chances, self.stalemates, self.scales, self.luck = [], [], [], []
        self.rounds, self.kept, self.seen = [], [], []

    def take(self, is_own_turn, luck):
        """Note the start of a turn, after one with so much `luck`. Returns everyone's chance."""
        state, position, evaluator = sampled_state(self.view), self.position, self.evaluator
        position.load(state, self.view.me)
        position.hide_secrets(self.knows_secrets, self.knows_secrets)
        evaluator.prepare(state)
        evaluator.weigh(position, self.view.mover, TURN_NOT_BEGUN)
        features = evaluator.features
        self.chances.append(chances := tuple(evaluator.chances))
        self.stalemates.append(evaluator.stalemate)
        self.scales.append(features.scale)
        self.luck.append(luck)
        self.rounds.append(self.view.round)
        if features.winner < 0 and (is_own_turn or self.noise.random() < OTHERS_TURNS_KEPT):
            self._keep(self.knows_secrets and self.noise.random() < AS_STRANGERS[is_own_turn])
        return chances

    def _keep(self, as_strangers):
        position, evaluator, features = self.position, self.evaluator, self.evaluator.features
        if as_strangers and not features.among_strangers:
            features.among_strangers = True
            evaluator.weigh(position, self.view.mover, TURN_NOT_BEGUN)
            features.among_strangers = False
        arrays = features.table, features.players, evaluator.land.features.rows
        arrays += position.armies, position.owner, position.count
        self.kept.append(len(self.chances) - 1)
        self.seen.append((*[bytes(array) for array in arrays], features.land))

    def _by_team(self, by_seat):
        """The mean of each team's seats."""
        members = np.eye(MOST_SEATS + 1)[self.teams]
        return np.array(by_seat) @ (members / np.maximum(members.sum(axis=0), 1))

    def opinions(self):
        stalemates = np.array(self.stalemates)
        opinions = self._by_team(self.chances) * (1 - stalemates[:, None])
        opinions[:, NOBODY] = stalemates
        return opinions

    def windfalls(self, last_luck):
        """What the dice of the turn after each note added to the chances. It is 0 on average."""
        chances, armies = self._by_team(self.chances), self._by_team([*self.luck[1:], last_luck])
        lead = armies - (chances * armies).sum(axis=1, keepdims=True)
        share = np.clip(WORTH_OF_LUCK * lead / np.array(self.scales)[:, None], -1, 1)
        return chances * share * (1 - np.array(self.stalemates))[:, None]

    def targets(self, result, windfalls):
        opinions = self.opinions()
        waning = IMPATIENCE * (1 + (np.array(self.rounds) / LONG_GAME) ** 2) / len(self.teams)
        targets, ahead = np.empty_like(opinions), result
        for turn in reversed(range(len(opinions))):
            targets[turn] = (1 - waning[turn]) * ahead - windfalls[turn]
            targets[turn, NOBODY] += waning[turn]
            ahead = LOOK_FURTHER * targets[turn] + (1 - LOOK_FURTHER) * opinions[turn]
        return targets

    def examples(self, targets):
        """Arrays with a row for each kept note, of the same widths in every game."""
        rows, seats = len(self.kept), len(self.teams)
        *buffers, land = zip(*self.seen, strict=True)
        table, players, territories, armies, owners, counts = (
            np.frombuffer(b"".join(parts), kind).reshape(rows, -1)
            for parts, kind in zip(buffers, "ddddii", strict=True)
        )
        size = owners.shape[1]
        picked = self.noise.permutation(size)[:TERRITORIES]
        stands_for = size / len(picked)
        territories = territories.reshape(rows, size, len(OF_A_TERRITORY))[:, picked]
        scales = np.array(self.scales)[self.kept, None]
        teams = np.where(counts[:, :seats] > 0, self.teams, NOBODY)
        return {
            "table": table.astype(np.float16),
            "players": _padded(players.reshape(rows, seats, len(OF_A_PLAYER)), MOST_SEATS, "f2"),
            "teams": _padded(teams, MOST_SEATS, "i1", NOBODY),
            "territories": _padded(np.rint(255 * territories), TERRITORIES, "u1"),
            "owners": _padded(
                np.where(owners < seats, owners, NOBODY)[:, picked], TERRITORIES, "i1", NOBODY
            ),
            "per_land": (stands_for / np.array(land)).astype(np.float32),
            "per_army": _padded(stands_for * armies[:, picked] / scales, TERRITORIES, "f2"),
            "targets": targets[self.kept].astype(np.float32),
        }


def _padded(rows, width, kind, filling=0):
    padded = np.full((len(rows), width, *rows.shape[2:]), filling, kind)
    padded[:, : rows.shape[1]] = rows
    return padded
