"""What one roll can do in each state of a battle, laid out flat for compiled loops.

Here and in the other loops, `a` counts the attackers that can fight and `d` the defenders.
"""

from array import array
from collections.abc import Sequence
from itertools import accumulate, chain
from math import fsum

from warroom.dice.matchup import Outcomes


class Steps:
    """A grid of kinds of roll, by `a` and `d`. Past its last row or column, that one holds.

    Kind 0 has no outcomes: the attack is over. The outcomes of kind k are those from
    `first[k]` up to `first[k + 1]`. `full` says that the grid's last cell is a roll of all the
    dice on both sides, so that every roll from there on out is the same step.
    """

    def __init__(
        self, kinds: Sequence[Outcomes], grid: "array[int]", rows: int, columns: int, full: bool
    ) -> None:
        self.kinds = kinds
        self.grid = grid
        self.rows = rows
        self.columns = columns
        outcomes = [outcome for kind in kinds for outcome in kind]
        self.attacker_loses = array("i", [o.attacker_loses for o in outcomes])
        self.defender_loses = array("i", [o.defender_loses for o in outcomes])
        self.chance = array("d", [o.probability for o in outcomes])
        self.first = array("i", accumulate(map(len, kinds), initial=0))
        so_far = [accumulate([o.fraction for o in kind]) for kind in kinds]
        # A 32-bit draw picks the first outcome whose bound is above it.
        self.bound = array("q", [round(chance * 2**32) for chance in chain(*so_far)])

        last = kinds[grid[rows * (columns + 1) + columns]] if full else ()
        self.full = full
        self.pairs = last[0].attacker_loses + last[0].defender_loses if last else 0
        kills = array("d", [0.0]) * (self.pairs + 1)
        for outcome in last:
            kills[outcome.defender_loses] = outcome.probability
        # The chances that a roll of all the dice kills 0, 1, ... `pairs` defenders.
        self.kills = kills
        self.mean_kills = fsum([n * chance for n, chance in enumerate(kills)])
        self.variance = fsum(
            [(n - self.mean_kills) ** 2 * chance for n, chance in enumerate(kills)]
        )

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        grid = array("H", bytes(self.grid))
        return Steps, (self.kinds, grid, self.rows, self.columns, self.full)

    def roll(self, kind: int, draw: int) -> int:
        """The outcome that a 32-bit draw picks."""
        # Most rolls have three outcomes, and the first two steps take no branch to mispredict.
        outcome = self.first[kind]
        outcome += draw >= self.bound[outcome]
        outcome += draw >= self.bound[outcome]
        while draw >= self.bound[outcome]:
            outcome += 1
        return outcome

    def kind(self, a: int, d: int) -> int:
        return self.grid[min(a, self.rows) * (self.columns + 1) + min(d, self.columns)]
