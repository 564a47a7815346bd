"""A campaign followed for a limited number of rolls, one roll at a time.

The attackers lost and the defenders killed so far tell the territory under attack and the armies
on both sides. The states in play are kept in rows. A row's states have the same number of armies
gone and the same wear on that territory's fortification, and run by defenders killed.
"""

from array import array
from collections.abc import Sequence

from warroom.arrays import float_array
from warroom.odds._steps import Steps
from warroom.odds.distribution import Chances
from warroom.pace import PYTHON_STEP, spend

_Rows = dict[tuple[int, int], Chances]


class Front:
    """One territory. Its fortification loses one of `uses` when `wearing` or more can attack."""

    def __init__(self, steps: Steps, worn: Steps, uses: int, wearing: int, defenders: int) -> None:
        self.steps = steps
        self.worn = worn
        self.uses = uses
        self.wearing = wearing
        self.defenders = defenders
        self.attackers = 0  # those that can fight here if none was lost
        self.falls_at = 0  # the defenders killed, here and before, once it is taken


def _merge(rows: _Rows, key: tuple[int, int], low: int, chances: "array[float]") -> None:
    if key not in rows:
        rows[key] = low, chances
        return
    other_low, others = rows[key]
    start = min(low, other_low)
    merged = float_array(max(low + len(chances), other_low + len(others)) - start)
    into = merged
    for i in range(len(others)):
        into[other_low - start + i] = others[i]
    new = chances
    for i in range(len(new)):
        into[low - start + i] += new[i]
    rows[key] = start, merged


class Rolling:
    """After `roll`, the chances by attackers lost and by defenders killed, each from 0 up.

    `wins` is the part of `losses` in which every territory fell. `unfinished` is the chance that
    the attack could go on, and `finished` that it could not. `whole` says that no chance was too
    small to keep.
    """

    def __init__(
        self, fronts: Sequence[Front], attackers: int, floor: int, leave: int, pairs: int
    ) -> None:
        self.fronts = list(fronts)
        self.floor = floor
        self.pairs = pairs
        self.attackers = attackers
        self.defenders = 0
        for front in self.fronts:
            self.defenders += front.defenders
            front.attackers = attackers
            front.falls_at = self.defenders
            attackers -= leave
        self.finished = 0.0
        self.unfinished = 0.0
        self.whole = True

    def roll(self, rolls: int, cutoff: float) -> None:
        self.cutoff = cutoff
        self.losses = float_array(min(self.attackers, rolls * self.pairs) + 1)
        self.wins = float_array(len(self.losses))
        self.kills = float_array(min(self.defenders, rolls * self.pairs) + 1)
        rows: _Rows = {(0, 0): (0, array("d", [1.0]))}
        for done in range(rolls + 1):
            later: _Rows = {}
            for (gone, wear), (low, chances) in rows.items():
                spend(10 * PYTHON_STEP + 20 * len(chances))
                self.roll_row(gone, wear, low, chances, later, done == rolls)
            rows = later

    def roll_row(
        self, gone: int, wear: int, low: int, chances: "array[float]", later: _Rows, last: bool
    ) -> None:
        """Roll once from each state of a row into `later`, or end the attack there."""
        losses = self.losses
        kills = self.kills
        wins = self.wins
        width = len(chances) + self.pairs
        # `ahead` has a block for each wear that a roll can lead to: none, as on the next
        # territory; this row's wear, if it has any; and one use more. Each block has a row for
        # each number of dice compared.
        memory = float_array((3 if wear else 2) * self.pairs * width)
        ahead = memory
        place = 0
        front = self.fronts[0]
        for at in range(len(chances)):
            chance = chances[at]
            if chance < self.cutoff:
                self.whole = self.whole and chance == 0
                continue
            killed = low + at
            lost = gone - killed
            while front.falls_at <= killed and front.falls_at < self.defenders:
                place += 1
                front = self.fronts[place]
            a = front.attackers - lost
            d = front.falls_at - killed
            steps = front.steps if wear < front.uses else front.worn
            kind = steps.kind(a, d) if a > self.floor and d else 0
            if last or not kind:
                losses[lost] += chance
                kills[killed] += chance
                if not d:
                    wins[lost] += chance
                if kind:
                    self.unfinished += chance
                else:
                    self.finished += chance
                continue
            lot = (1 if wear else 0) + (1 if wear < front.uses and a >= front.wearing else 0)
            for i in range(steps.first[kind], steps.first[kind + 1]):
                falls = steps.defender_loses[i]
                row = (lot if falls < d else 0) * self.pairs + steps.attacker_loses[i] + falls - 1
                ahead[row * width + at + falls] += chance * steps.chance[i]
        for row in range(len(ahead) // width):
            start = row * width
            end = start + width
            while start < end and ahead[start] == 0:
                start += 1
            while start < end and ahead[end - 1] == 0:
                end -= 1
            if start < end:
                lot = row // self.pairs
                key = gone + row % self.pairs + 1, wear + lot - 1 if wear and lot else lot
                _merge(later, key, low + start - row * width, memory[start:end])
