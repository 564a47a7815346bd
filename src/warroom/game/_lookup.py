"""Exact odds at the cost of a look-up, from tables that grow as armies do."""

from array import array
from functools import lru_cache

from warroom.dice.matchup import Matchup
from warroom.odds import _band, _grid
from warroom.odds._steps import Steps
from warroom.odds.question import MOST_ARMIES
from warroom.odds.steps import best_defence, fixed_steps

_FIRST_SIZE = 64
_LARGEST = 1024
_LARGEST_PICKING = 512
"""Past this many armies a side, a defender who picks dice goes by the rule of thumb."""


class Lookup:
    """For one attacker's dice against one territory's. `a` counts the armies that can fight."""

    def __init__(self, dice: Matchup) -> None:
        self.dice = dice
        self.picking = dice.defender_picks == "best"
        self.largest = _LARGEST_PICKING if self.picking else _LARGEST
        self.size = 0

    def _covers(self, a: int, d: int) -> bool:
        needed = max(a, d) + 1
        if self.size < needed <= self.largest:
            size = _FIRST_SIZE
            while size < needed:
                size *= 2
            self._fill(size)
        return needed <= self.size

    def _fill(self, size: int) -> None:
        picks = None
        if self.picking:
            steps, picks = best_defence(self.dice, 0, size - 1, size - 1)
        else:
            steps = fixed_steps(self.dice)
        wins = _grid.win_chances(steps, 0, size - 1, size - 1, 0)
        losses = _mean_losses(steps, size)
        self.steps, self.picks, self.wins, self.losses, self.size = steps, picks, wins, losses, size

    def win(self, a: int, d: int) -> float:
        if d == 0:
            return 1.0
        if self._covers(a, d):
            return self.wins[a * self.size + d]
        return _large_battle(self.dice, a, d)[0]

    def loss(self, a: int, d: int) -> float:
        """The attackers lost on average, fighting to the end."""
        if self._covers(a, d):
            return self.losses[a * self.size + d]
        return _large_battle(self.dice, a, d)[1]

    def steps_up_to(self, armies: int) -> Steps:
        """The rolls of an attacker with all its dice, for as many armies as a table holds."""
        self._covers(min(armies, self.largest - 1), 0)
        return self.steps

    def pick(self, a: int, d: int, hand: int) -> int:
        """The dice that best hold against the attacker's hand, given by its place in `seen`."""
        if self._covers(a, d) and self.picks is not None:
            return self.picks[self.steps.kind(a, d)][hand]
        dice = self.dice
        return _thumb(dice, min(a, dice.attack_dice), min(d, dice.defence_dice))[hand]


def _mean_losses(steps: Steps, size: int) -> "array[float]":
    result = array("d", [0.0]) * (size * size)
    cells = result
    for a in range(1, size):
        for d in range(1, size):
            kind = steps.kind(a, d)
            mean = 0.0
            for i in range(steps.first[kind], steps.first[kind + 1]):
                lost = steps.attacker_loses[i]
                ahead = cells[(a - lost) * size + d - steps.defender_loses[i]]
                mean += steps.chance[i] * (lost + ahead)
            cells[a * size + d] = mean
    return result


@lru_cache(maxsize=64)
def _thumb(dice: Matchup, attack_dice: int, defence_dice: int) -> list[int]:
    return [seen.thumb() for seen in dice.seen(attack_dice, defence_dice)]


@lru_cache(maxsize=4096)
def _large_battle(dice: Matchup, a: int, d: int) -> tuple[float, float]:
    """The chance of a win and the mean loss. A failed attack counts as losing all."""
    if max(a, d) > MOST_ARMIES:
        scale = max(a, d) // MOST_ARMIES + 1
        win, loss = _large_battle(dice, a // scale, max(d // scale, 1))
        return win, loss * scale
    if a == 0 or d == 0:
        return float(d == 0), 0.0
    if dice.defender_picks == "never":
        (least, won), _ = _band.fight(fixed_steps(dice), 0, a, array("d", [1.0]), d, 1e-20)
    else:
        steps = fixed_steps(dice._replace(defender_picks="thumb"))
        least, won = 0, _grid.fight(steps, 0, a, array("d", [1.0]), d, 1e-20)[0]
    return min(sum(won), 1.0), a - sum([(least + n) * chance for n, chance in enumerate(won)])


@lru_cache(maxsize=32)
def lookup_for(dice: Matchup) -> Lookup:
    return Lookup(dice)
