"""Ratings from who won at each table, by Luce's model.

Each bot has a strength, and wins a table with its share of the strength seated there. The fit
works on the logarithms of the strengths. The manual's page on tournaments gives the reasons.
"""

from collections.abc import Sequence
from math import log
from typing import Any

import numpy as np
from numpy.typing import NDArray

PAR = 1500
TENFOLD = 400
"""The points between two bots of which one wins ten times as often as the other."""

_Z = 1.959964
_CONVERGED = 1e-10
"""The fit ends when a step promises less gain in log-likelihood than this."""
_FARTHEST = 40.0
"""No end of an interval is further than this from its estimate, in logarithms of strength."""

Array = NDArray[Any]


def rate(bots: int, tables: Sequence[Sequence[int]], winners: Sequence[int]) -> list[list[float]]:
    """Each bot's rating, and the two ends of its 95% interval, from games that had a winner."""
    model = _Model(bots, tables, winners)
    logs = model.fit()
    chances, prior = model.chances(logs), _logistic(logs)
    information = model.information(chances, prior)

    # Par is the mean strength at a table, averaged over the games on the scale of logarithms.
    # Unlike the mean rating, it does not depend on just how weak a bot without wins is.
    games = len(winners)
    par = np.log(np.exp(logs)[model.tables].mean(axis=1)).mean() if games else 0.0
    gradients = np.eye(bots) - model.by_bot(chances) / max(games, 1)
    variance = (gradients * np.linalg.solve(information, gradients.T).T).sum(axis=1)

    # The doubt about a bot's own results is lopsided when its wins or losses are few, so that
    # part comes from the likelihood itself. The rest, about its opponents, is taken as normal.
    rest = np.maximum(variance - gradients.diagonal() ** 2 / information.diagonal(), 0)
    columns = [logs - par]
    for sign in (-1, 1):
        shift = model.furthest_shift(chances, prior, sign)
        own = shift - model.growth(chances, shift) / max(games, 1)
        columns.append(logs - par + sign * np.sqrt(own**2 + _Z**2 * rest))
    rows: list[list[float]] = (PAR + TENFOLD / log(10) * np.column_stack(columns)).tolist()
    return rows


def _logistic(logs: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-logs)))


class _Model:
    """The games, and one more for each bot: a draw with a bot of strength 1.

    That draw is the prior, and keeps every rating finite.
    """

    def __init__(self, bots: int, tables: Sequence[Sequence[int]], winners: Sequence[int]) -> None:
        self.bots = bots
        self.tables = np.array(tables, int) if len(tables) else np.empty((0, 2), int)
        self.wins = np.bincount(np.array(winners, int), minlength=bots) + 0.5

    def by_bot(self, values: Array) -> Array:
        """Each bot's sum, from a value for each seat of each game."""
        return np.bincount(self.tables.ravel(), values.ravel(), self.bots)

    def chances(self, logs: Array) -> Array:
        seated = np.exp(logs)[self.tables]
        return np.asarray(seated / seated.sum(axis=1, keepdims=True))

    def information(self, chances: Array, prior: Array) -> Array:
        """Minus the second derivatives of the log-likelihood."""
        matrix = np.diag(self.by_bot(chances) + prior * (1 - prior))
        for bot, chance in zip(self.tables.T, chances.T, strict=True):
            cells = (bot[:, None] * self.bots + self.tables).ravel()
            products = (chance[:, None] * chances).ravel()
            matrix -= np.bincount(cells, products, matrix.size).reshape(matrix.shape)
        return matrix

    def fit(self) -> Array:
        """Newton's method. The likelihood is concave, so short enough steps always climb it."""
        logs = np.zeros(self.bots)
        while True:
            chances, prior = self.chances(logs), _logistic(logs)
            slope = self.wins - self.by_bot(chances) - prior
            step = np.linalg.solve(self.information(chances, prior), slope)
            logs += step / max(1, np.ptp([0, *step]))
            if slope @ step < _CONVERGED:
                return logs

    def growth(self, chances: Array, shift: Array) -> Array:
        """For each bot, the summed log of how much its tables gain if it alone is shifted."""
        return self.by_bot(np.log1p(chances * np.expm1(shift)[self.tables]))

    def furthest_shift(self, chances: Array, prior: Array, sign: int) -> Array:
        """How far each bot alone can be shifted before a likelihood-ratio test rejects it."""
        near, width = np.zeros(self.bots), sign * _FARTHEST
        for _ in range(24):
            width /= 2
            shift = near + width
            growth = self.growth(chances, shift) + np.log1p(prior * np.expm1(shift))
            near = np.where(2 * (growth - self.wins * shift) < _Z**2, shift, near)
        return near
