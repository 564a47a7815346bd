"""Exact odds at the cost of a look-up, from tables that grow as armies do."""

from array import array
from functools import lru_cache
from math import fsum

from warroom.dice.matchup import Matchup
from warroom.odds import _band, _grid
from warroom.odds._steps import Steps
from warroom.odds.question import MOST_ARMIES
from warroom.odds.steps import best_defence, fixed_steps

_FIRST_SIZE = 64
_LARGEST = 1024
_LARGEST_PICKING = 512
"""Past this many armies a side, a defender who picks dice goes by the rule of thumb."""
_LARGEST_FORTIFIED = 20_000
"""Past this many armies a side, a fortification's few rolls are ignored."""


class Lookup:
    """For one attacker's dice against one territory's. `a` counts the armies that can fight.

    `win` and `loss` count a fortification's wear. The steps and the picks do not.
    """

    def __init__(self, dice: Matchup) -> None:
        self.dice = dice
        self.picking = dice.defender_picks == "best"
        self.wears = dice.uses > 0
        self.largest = _LARGEST_PICKING if self.picking else _LARGEST
        self.rows = self.width = 0
        self.has_losses = False

    def _covers(self, a: int, d: int) -> bool:
        if max(a, d) >= self.largest:
            return False
        if a >= self.rows or d >= self.width:
            self._fill(_room_for(a, self.rows), _room_for(d, self.width))
        return True

    def _fill(self, rows: int, width: int) -> None:
        picks = None
        if self.picking:
            steps, picks = best_defence(self.dice, 0, rows - 1, width - 1)
        else:
            steps = fixed_steps(self.dice)
        wins = _grid.win_chances(steps, 0, rows - 1, width - 1, 0)
        # Nothing from here on lets another thread in.
        self.steps, self.picks, self.wins = steps, picks, wins
        self.rows, self.width, self.has_losses = rows, width, False

    def _within(self, a: int, d: int) -> int:
        """Against a few defenders, the last row of the table stands for any larger attack."""
        last = self.largest - 1
        return last if a > last and d < _FIRST_SIZE and self.win(last, d) == 1.0 else a

    def win(self, a: int, d: int) -> float:
        if d == 0:
            return 1.0
        if self.wears:
            return _fortified_battle(self.dice, a, d)[0]
        a = self._within(a, d)
        if self._covers(a, d):
            return self.wins[a * self.width + d]
        return _large_battle(self.dice, a, d)[0]

    def loss(self, a: int, d: int) -> float:
        """The attackers lost on average, fighting to the end."""
        if self.wears:
            return _fortified_battle(self.dice, a, d)[1]
        a = self._within(a, d)
        if not self._covers(a, d):
            return _large_battle(self.dice, a, d)[1]
        while not self.has_losses:  # again, if another thread has grown the table meanwhile
            cells = self.rows * self.width
            losses = _mean_losses(self.steps, self.rows, self.width)
            self.losses, self.has_losses = losses, cells == self.rows * self.width
        return self.losses[a * self.width + d]

    def steps_up_to(self, armies: int) -> Steps:
        """The rolls of an attacker with all its dice, for as many armies as a table holds."""
        self._covers(min(armies, self.largest - 1), min(armies, self.largest - 1))
        return self.steps

    def pick(self, a: int, d: int, hand: int) -> int:
        """The dice that best hold against the attacker's hand, given by its place in `seen`."""
        if self._covers(a, d) and self.picks is not None:
            return self.picks[self.steps.kind(a, d)][hand]
        dice = self.dice
        return _thumb(dice, min(a, dice.attack_dice), min(d, dice.defence_dice))[hand]


def _room_for(count: int, size: int) -> int:
    size = max(size, _FIRST_SIZE)
    while size <= count:
        size *= 2
    return size


def _mean_losses(steps: Steps, rows: int, width: int) -> "array[float]":
    result = array("d", [0.0]) * (rows * width)
    cells = result
    for a in range(1, rows):
        for d in range(1, width):
            kind = steps.kind(a, d)
            mean = 0.0
            for i in range(steps.first[kind], steps.first[kind + 1]):
                lost = steps.attacker_loses[i]
                ahead = cells[(a - lost) * width + d - steps.defender_loses[i]]
                mean += steps.chance[i] * (lost + ahead)
            cells[a * width + d] = mean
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
    return min(fsum(won), 1.0), a - fsum([(least + n) * chance for n, chance in enumerate(won)])


@lru_cache(maxsize=16384)
def _fortified_battle(dice: Matchup, a: int, d: int) -> tuple[float, float]:
    """The chance of a win and the mean loss, with the wear of the defender's fortification."""
    from warroom.odds.legacy.route import fortified_battle

    if a == 0 or d == 0:
        return float(d == 0), 0.0
    if max(a, d) > _LARGEST_FORTIFIED:
        return _large_battle(dice.worn(), a, d)
    if dice.defender_picks == "best" and max(a, d) >= _LARGEST_PICKING:
        dice = dice._replace(defender_picks="thumb")
    return fortified_battle(dice, a, d, 1e-20)


@lru_cache(maxsize=32)
def lookup_for(dice: Matchup) -> Lookup:
    return Lookup(dice)
