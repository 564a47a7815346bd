"""Marshal with other weights than its own."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from warroom.bots.marshal.bot import Marshal
from warroom.evaluate.network import PREFERENCES, Network

WHIM, WILD_WHIM, WILD_TURNS = 0.07, 0.35, 0.07
"""How far preferences vary for a whole game, how far in a wild turn, and the share of those."""
SPREAD = np.array([4.0 if name == "earned_card" else 1.0 for name in PREFERENCES])
"""Only a strong whim makes it go without a card, and it must, to learn what a card is worth."""


@cache
def network_in(path):
    return Network(json.loads(Path(path).read_bytes()))


class Trained(Marshal):
    def __init__(self, weights, effort=1):
        super().__init__(effort)
        self.network = network_in(weights)

    def _network(self):
        return self.network


class Rival(Trained):
    """It goes by habits at any table, so that training sees what comes of that."""

    def _watch(self, view):
        super()._watch(view)
        self._evaluator.features.among_strangers = True


class Learner(Rival):
    """Its preferences vary by chance, so that training sees what comes of other ways to play."""

    def __init__(self, weights, effort, noise):
        super().__init__(weights, effort)
        self.noise, self.whim = noise, noise.normal(size=len(PREFERENCES))
        self.usual = np.asarray(self._network().preferences) + WHIM * SPREAD * self.whim

    def _watch(self, view):
        super()._watch(view)
        self._evaluator.preferences = self.usual
        if view.turn and self.noise.random() < WILD_TURNS:
            wild = WILD_WHIM * SPREAD * self.noise.normal(size=len(PREFERENCES))
            self._evaluator.preferences = self.usual + wild

    def _hands_over(self, view):
        return self._is_out_of_work(view)
