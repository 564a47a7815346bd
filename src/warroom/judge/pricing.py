"""What turn plans are worth once the rivals have replied, and how sure that is.

All plans meet the same hidden cards and the same dice. Each trial has its known luck taken off:
that of the plan's own dice, as the network sees it, and that of the later turns' rolls.

The network's guess has little noise but may be blind, and the trials are the other way round. So
a plan's price follows its own trials as far as they differ from the guess by more than they do
for the other plans, and by more than chance allows.
"""

from collections.abc import Sequence
from math import exp, fsum, sqrt
from statistics import fmean, median
from typing import NamedTuple

from warroom.judge.estimator import with_card
from warroom.judge.look_ahead import LookAhead, Trial, slope
from warroom.judge.rehearsal import Rehearsal

_SURE = 1.96
"""The standard errors in half of a 95% interval."""
_SLIGHT, _GRAVE, _GRAVE_SHARE = 0.025, 0.2, 0.25
"""Against the other plans, the network misjudges most only slightly, and one in four gravely."""
_LEAST_DOUBT = 0.02
_UNSEEN = 0.7
"""The variance of the trials is raised as if one more had ended about so far from the others."""
_MODEL_ERROR, _MODEL_ERROR_WITH_GOALS, _FIRST_GUESS_ERROR = 0.11, 0.16, 0.35
"""The network's error where trials stop, for a chance p, is this times the root of p(1 - p)."""


class Contender:
    """A plan with its rehearsal and its trials, and the `win` that they give once it is priced."""

    def __init__(self, rehearsal: Rehearsal, tried: bool = False) -> None:
        self.rehearsal, self.plan, self.tried = rehearsal, rehearsal.plan, tried
        self.trials: list[Trial] = []
        self.win = rehearsal.guess
        self.noise = 0.0
        """Half of a 95% interval around `win`."""
        self.own_variance = 0.0
        """The part of the variance of `win` that the other plans do not share."""

    def add_trials(self, ahead: LookAhead, count: int) -> None:
        """Make trials until there are so many."""
        self.trials += [ahead.trial(seed, self.plan) for seed in range(len(self.trials), count)]

    def fair_results(self) -> list[float]:
        """The viewer's chance at the end of each trial, with its known luck taken off."""
        seat, guess = self.rehearsal.start.me, self.rehearsal.guess
        results = [trial.chances[seat] for trial in self.trials]
        own_luck = [trial.after_plan - guess for trial in self.trials]
        for luck, most in ((own_luck, 2.0), ([trial.luck[seat] for trial in self.trials], 1.0)):
            share = slope([luck], [results], most)
            results = [result - share * lucky for result, lucky in zip(results, luck, strict=True)]
        return results

    def model_error(self) -> float:
        start = self.rehearsal.start
        if self.trials:
            rules = start.rules.game
            has_goal = rules.capitals != "none" or rules.win_percent < 100
            error = _MODEL_ERROR_WITH_GOALS if has_goal else _MODEL_ERROR
            ends = [trial.chances[start.me] for trial in self.trials]
        else:
            error, ends = _FIRST_GUESS_ERROR, [run.guess for run in self.rehearsal.runs]
        return error * fmean(sqrt(max(end * (1 - end), 0)) for end in ends)


def _variance_of_mean(values: Sequence[float]) -> float:
    mean, count = fmean(values), len(values)
    return fsum((value - mean) ** 2 for value in values) / (count * max(count - 1, 1))


class _Surprise(NamedTuple):
    """How far a plan's own trials are believed, against the guess as the other plans correct it."""

    belief: float
    variance: float


def _surprise(gap: float, variance: float) -> _Surprise:
    weights, beliefs = [], []
    for spread, share in ((_SLIGHT**2, 1 - _GRAVE_SHARE), (_GRAVE**2, _GRAVE_SHARE)):
        total = spread + variance
        weights.append(share * exp(-min(gap * gap / total, 200) / 2) / sqrt(total))
        beliefs.append(spread / total)
    grave = weights[1] / fsum(weights)
    belief = beliefs[0] + grave * (beliefs[1] - beliefs[0])
    doubt = grave * (1 - grave) * (gap * (beliefs[1] - beliefs[0])) ** 2
    return _Surprise(belief, belief * variance + doubt)


def _expected(rehearsal: Rehearsal) -> float:
    """The network's guess, with what it is known to overlook."""
    return with_card(rehearsal.guess, rehearsal.card)


def _doubt(rehearsal: Rehearsal) -> float:
    return max(rehearsal.guess * (1 - rehearsal.guess), 1e-9)


def guess_prices(contenders: Sequence[Contender]) -> None:
    """Price plans by the network alone."""
    for contender in contenders:
        guesses = [run.guess for run in contender.rehearsal.runs]
        contender.win, error = fmean(guesses), contender.model_error()
        contender.own_variance = _variance_of_mean(guesses) + min(error, _SLIGHT) ** 2
        total = _variance_of_mean(guesses) + error**2 + contender.rehearsal.fog_variance
        contender.noise = _SURE * sqrt(total)


def price(contenders: Sequence[Contender]) -> None:
    """Set the price of plans that have all had the same number of trials."""
    results = [contender.fair_results() for contender in contenders]
    shared = [fmean(column) for column in zip(*results, strict=True)]
    corrections = [
        fmean(row) - _expected(c.rehearsal) for row, c in zip(results, contenders, strict=True)
    ]
    of_all, many = median(corrections), len(contenders)
    usual_doubt = median(_doubt(contender.rehearsal) for contender in contenders)
    for contender, row, correction in zip(contenders, results, corrections, strict=True):
        rehearsal = contender.rehearsal
        # A turn that is all but lost or won is not moved as far as the open ones are.
        usual = of_all * min(_doubt(rehearsal) / usual_doubt, 1)
        unseen = (1 - rehearsal.wins) * (_UNSEEN / len(row)) ** 2
        alone = _variance_of_mean(row) + unseen
        apart = _variance_of_mean([a - b for a, b in zip(row, shared, strict=True)])
        variance = min(alone, apart * many / max(many - 1, 1) + unseen) if many > 1 else alone
        belief, contender.own_variance = _surprise(correction - usual, variance)
        win = _expected(rehearsal) + usual + belief * (correction - usual)
        # Trials that were all won do not make a game as sure as winning it now does.
        most = 1 - (1 - rehearsal.wins) * max(1 / (len(row) + 2), _LEAST_DOUBT)
        contender.win = min(max(win, rehearsal.wins), most)
        borrowed = _variance_of_mean(shared) + contender.own_variance
        guesses = [run.guess for run in rehearsal.runs]
        total = belief * alone + (1 - belief) * borrowed + _variance_of_mean(guesses)
        total += (_UNSEEN / len(guesses)) ** 2 + contender.model_error() ** 2
        contender.noise = _SURE * sqrt(total + rehearsal.fog_variance)


def gap_noise(first: Contender, second: Contender) -> float:
    """Half of a 95% interval for the difference between two prices."""
    guesses = zip(first.rehearsal.runs, second.rehearsal.runs, strict=False)
    own_dice = _variance_of_mean([a.guess - b.guess for a, b in guesses])
    # Most of the network's error where the trials stop is the same for both.
    model = (first.model_error() ** 2 + second.model_error() ** 2) / 8
    return _SURE * sqrt(first.own_variance + second.own_variance + own_dice + model)
