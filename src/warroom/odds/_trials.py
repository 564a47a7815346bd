"""Playing campaigns roll by roll. Nothing here knows the exact answer."""

from array import array

from warroom.dice._rng import Rng
from warroom.odds._steps import Steps

_DRAWS = 2048
_TOP = 0xFFFFFFFF


def _losses(draws: "array[int]", start: int, rolls: int, first: int, second: int) -> int:
    """The attackers lost in so many rolls of two pairs, without a branch to guess."""
    lost = 0
    for i in range(start, start + rolls):
        lost += (draws[i] >= first) + (draws[i] >= second)
    return lost


class Trials:
    """Plays battles with one draw a roll, and keeps the defenders left by the last in `d`."""

    def __init__(self, seed: int) -> None:
        self.rng = Rng(seed)
        self.draws = array("I", [0]) * _DRAWS
        self.used = _DRAWS
        self.d = 0

    def battle(self, steps: Steps, floor: int, a: int, d: int) -> int:
        """The attackers left."""
        used = self.used
        full_a = max(steps.rows, floor + 1)
        full_d = steps.columns
        while a > floor and d > 0:
            if used == _DRAWS:
                self.rng.fill(self.draws)
                used = 0
            kind = steps.kind(a, d)
            if kind == 0:
                break
            i = steps.first[kind]
            if steps.pairs == 2 and a >= full_a and d >= full_d and steps.first[kind + 1] == i + 3:
                # The usual roll, in runs too short to leave either side with fewer dice.
                first = min(steps.bound[i], _TOP)
                second = min(steps.bound[i + 1], _TOP)
                while a >= full_a and d >= full_d and used < _DRAWS:
                    rolls = min(min(a - full_a, d - full_d) // 2 + 1, _DRAWS - used)
                    lost = _losses(self.draws, used, rolls, first, second)
                    used += rolls
                    a -= lost
                    d -= 2 * rolls - lost
                continue
            draw = self.draws[used]
            used += 1
            while draw >= steps.bound[i]:
                i += 1
            a -= steps.attacker_loses[i]
            d -= steps.defender_loses[i]
        self.used = used
        self.d = d
        return a

    def play(
        self,
        trials: int,
        route: list[Steps],
        defenders: "array[int]",
        attackers: int,
        floor: int,
        leave: int,
        tally: "array[int]",
    ) -> None:
        """Count how trials end.

        `tally` has a slot for each number of survivors up to `attackers`, then for each
        territory a slot for each number of defenders left, from 0.
        """
        for _ in range(trials):
            a = attackers + leave
            at = attackers + 1
            for place in range(len(defenders)):
                steps = route[place]
                a = self.battle(steps, floor, a - leave, defenders[place])
                if self.d:
                    tally[at + self.d] += 1
                    break
                at += defenders[place] + 1
            else:
                tally[a] += 1
