"""What each continent is worth, and the bonuses that would be fair, from the experiment's tally.

The unit is a table, since its games share their bots and head starts. docs/measurements.md gives
the method, and how often its intervals hold the truth.
"""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import NormalDist, fmean, quantiles
from typing import NamedTuple

from warroom.arena.balance.design import Design, Kind
from warroom.arena.balance.playing import Tally

_NORMAL = NormalDist()
_Z = _NORMAL.inv_cdf(0.975)
_TABLES_ASSUMED = 8
"""Few tables cannot show their own spread, so that of an even game counts as so many more."""
_FEWEST_TABLES = 10
"""For each continent. The mean of fewer is too far from normal to rest a verdict on."""
_USUAL_GAIN, _DOUBT_OF_GAIN = 0.03, 0.03
"""The chance of winning that an army of bonus brings to a continent with one door, before any game
is seen. On the maps measured, that gain falls in proportion to the number of doors."""
_SPREAD_OF_GAINS = 0.4
"""How far a continent's own gain may be from that pattern, as a share of it."""
_LEAST_GAIN = 1e-6
_DRAWS, _FEWEST_DRAWS = 6000, 200
"""The first is shared among the continents."""
_HALVINGS = 24


class Estimate(NamedTuple):
    """A figure's likeliest `value`, and its 95% interval from `low` to `high`."""

    value: float
    low: float
    high: float


class _Sample:
    """The tables of one kind at which any of some twins was handed out.

    A table's score is its holder's share of the games, less an even share.
    """

    def __init__(self, design: Design, tally: Tally, kind: Kind, twins: Sequence[int]) -> None:
        n, x, xx, y, xy, yy = (
            sum(tally[f"{kind} {name} {continent}"] for continent in twins)
            for name in ("n", "x", "xx", "y", "xy", "yy")
        )
        even, points, seen = 1 / design.teams, design.players * design.teams, max(n, 1)
        self.tables, self.bonus = n, x / seen
        self.score = y / seen / points - even if n else 0.0
        assumed = _TABLES_ASSUMED * even * (1 - even) / design.players
        squares = max(yy - y * y / seen, 0) / points**2
        spread = (squares + assumed) / (seen - 1 + _TABLES_ASSUMED)
        self.variance = spread / n if n else 1.0
        # The least-squares gain for each army of bonus is `pull / precision`.
        self.precision = max(xx - x * x / seen, 0) / spread
        self.pull = (xy - x * y / seen) / points / spread


def _rivalry(design: Design, kind: Kind) -> float:
    """The continents of an average rival of a holder, less the holder's other ones.

    A holder's score falls by this many times the mean worth of the other continents.
    """
    takers = design.takers(kind)
    held = Counter(seat % design.teams for seat in takers)
    own = [held[seat % design.teams] for seat in takers]
    return fmean([(len(takers) - count) / (design.teams - 1) - (count - 1) for count in own])


def worths(design: Design, tally: Tally) -> list[Estimate | None]:
    """What starting with each continent adds to the chance of winning, if no rival has one."""
    count, even = len(design.sizes), 1 / design.teams
    samples = [_Sample(design, tally, "worth", [continent]) for continent in range(count)]
    if not (tried := [sample for sample in samples if sample.tables]):
        return [None] * count
    rivalry = _rivalry(design, "worth")
    # Each score is the worth less `rivalry` times the others' mean. This solves those equations.
    own = 1 / (1 + rivalry / (count - 1))
    shared = own * rivalry / (1 - rivalry) * count / (count - 1) / len(tried)
    scores, variances = sum(s.score for s in tried), sum(s.variance for s in tried)

    def worth(sample: _Sample) -> Estimate:
        value = own * sample.score + shared * scores
        margin = _Z * sqrt((own**2 + 2 * own * shared) * sample.variance + shared**2 * variances)
        ends = value, value - margin, value + margin
        return Estimate(*(min(max(end, -even), 1 - even) for end in ends))

    return [worth(sample) if sample.tables else None for sample in samples]


class _Line(NamedTuple):
    """The score of some twins at one `bonus`, and the `gain` for each army more."""

    bonus: float
    score: float
    gain: float


class _Twins:
    """Continents that the map does not tell apart, and so share their games and their answer."""

    def __init__(self, design: Design, tally: Tally, members: list[int]) -> None:
        first, bonuses = members[0], [design.bonuses[member] for member in members]
        self.members, self.guess = members, design.guesses[first]
        self.doors = max(design.doors[first], 1)
        self.least, self.most = min(*bonuses, 1), max(*bonuses, design.highest_tried[first])
        self.sample = _Sample(design, tally, "bonus", members)
        # A holder's rivals never have the same continent, which stretches the differences.
        stretch = 1 + _rivalry(design, "bonus") / (len(design.sizes) - 1)
        self.score, self.variance = self.sample.score / stretch, self.sample.variance / stretch

    def gain(self, with_one_door: float) -> NormalDist:
        usual = with_one_door / self.doors
        weight = 1 / (_SPREAD_OF_GAINS * usual) ** 2
        precision = self.sample.precision + weight
        return NormalDist((self.sample.pull + weight * usual) / precision, 1 / sqrt(precision))

    def drawn_line(self, with_one_door: float, chance: Random) -> _Line:
        """A line that the games leave possible."""
        gain = _above_zero(self.gain(with_one_door), chance.random())
        return _Line(self.sample.bonus, chance.gauss(self.score, sqrt(self.variance)), gain)

    def likeliest_line(self, with_one_door: float) -> _Line:
        """With few games it leans towards the guess, so that no suggestion is wild."""
        gain = _above_zero(self.gain(with_one_door), 0.5)
        doubt = (gain * (self.guess / 2 + 1)) ** 2
        at_guess = self.score + gain * (self.guess - self.sample.bonus)
        return _Line(self.guess, at_guess * doubt / (doubt + self.variance), gain)


def _above_zero(gain: NormalDist, share: float) -> float:
    """A quantile of its positive part, since a larger bonus does its holder no harm."""
    below = gain.cdf(0)
    return max(gain.inv_cdf(min(max(below + share * (1 - below), 1e-9), 1 - 1e-9)), _LEAST_GAIN)


def _gain_with_one_door(groups: Sequence[_Twins]) -> NormalDist:
    precision, pull = 1 / _DOUBT_OF_GAIN**2, _USUAL_GAIN / _DOUBT_OF_GAIN**2
    for twins in groups:
        own_spread = (_SPREAD_OF_GAINS * _USUAL_GAIN / twins.doors) ** 2
        discount = 1 + twins.sample.precision * own_spread
        precision += twins.sample.precision / discount / twins.doors**2
        pull += twins.sample.pull / discount / twins.doors
    return NormalDist(pull / precision, 1 / sqrt(precision))


def _levelled(groups: Sequence[_Twins], lines: Sequence[_Line], total: int) -> list[float]:
    """The bonuses with that total that give all the same score, as far as their limits allow."""

    def bonuses_at(score: float) -> list[float]:
        return [
            min(max(line.bonus + (score - line.score) / line.gain, twins.least), twins.most)
            for twins, line in zip(groups, lines, strict=True)
        ]

    low, high = -2.0, 2.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        pairs = zip(groups, bonuses_at(middle), strict=True)
        if sum([len(twins.members) * bonus for twins, bonus in pairs]) < total:
            low = middle
        else:
            high = middle
    return bonuses_at(low)


def fair_bonuses(design: Design, tally: Tally) -> list[Estimate] | None:
    """For each group of `design.twins`, or None if too few games have tried other bonuses."""
    if not design.takers("bonus"):
        return None
    groups = [_Twins(design, tally, members) for members in design.twins]
    if fmean(twins.sample.tables for twins in groups) < _FEWEST_TABLES:
        return None
    common, chance, drawn = _gain_with_one_door(groups), Random(0), []
    for _ in range(max(_DRAWS // max(len(groups), 6), _FEWEST_DRAWS)):
        gain = _above_zero(common, chance.random())
        drawn.append(_levelled(groups, [g.drawn_line(gain, chance) for g in groups], design.total))
    lines = [twins.likeliest_line(_above_zero(common, 0.5)) for twins in groups]
    estimates = []
    for value, *draws in zip(_levelled(groups, lines, design.total), *drawn, strict=True):
        low, *_, high = quantiles(draws, n=40, method="inclusive")
        estimates.append(Estimate(*(round(v, 2) for v in (min(max(value, low), high), low, high))))
    return estimates


def could_be(fair: Estimate, bonus: int) -> bool:
    """Whether the fair bonus may round to this one."""
    return fair.low - 0.5 <= bonus <= fair.high + 0.5


def suggestions(design: Design, fair: Sequence[Estimate]) -> list[int]:
    """A bonus for each group of twins. It changes only for cause, or to keep the total."""
    bonuses, counts = [], [len(members) for members in design.twins]
    for members, estimate in zip(design.twins, fair, strict=True):
        present = round(fmean(design.bonuses[member] for member in members))
        bonuses.append(present if could_be(estimate, present) else round(estimate.value))
    spare = design.total - sum(count * bonus for count, bonus in zip(counts, bonuses, strict=True))
    while spare:
        step = 1 if spare > 0 else -1
        wants = {
            group: step * (estimate.value - bonuses[group])
            for group, estimate in enumerate(fair)
            if counts[group] <= abs(spare)
        }
        neediest = max(wants, key=wants.__getitem__, default=None)
        if neediest is None or wants[neediest] <= 0:
            break
        bonuses[neediest] += step
        spare -= step * counts[neediest]
    return bonuses
