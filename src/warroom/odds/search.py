"""The least number of armies that reaches a chance, in few tries."""

from collections.abc import Callable
from math import ceil, sqrt
from statistics import NormalDist

Prospects = tuple[float, float]
"""The chances of success and of failure. Both are kept, as `1 - p` would round a tiny one away."""

_NORMAL = NormalDist()
_LEAST_ON_THE_CURVE = 1e-18
_ROUNDING = 1e-12
_HALVE_EVERY = 4
"""Every fourth try halves the range, in case the normal curve is a poor guide."""


def _probit(success: float, failure: float) -> float | None:
    """On this scale a battle's chance is nearly a straight line in its armies."""
    if min(success, failure) < _LEAST_ON_THE_CURVE:
        return None
    return _NORMAL.inv_cdf(success) if success < failure else -_NORMAL.inv_cdf(failure)


def reaches(odds: Prospects, chance: float) -> bool:
    """Rounding does not count against a chance that is met exactly."""
    success, failure = odds
    if chance > 0.5:
        return failure <= (1 - chance) * (1 + _ROUNDING)
    return success >= chance * (1 - _ROUNDING)


def least(
    odds_with: Callable[[int], Prospects], chance: float, span: range, guess: float, dice: int
) -> int | None:
    """The least number in `span` whose odds reach `chance`, if any. `odds_with` should cache.

    The normal curve only picks what to try; every answer is the exact odds' own. More armies
    are better, except that house dice can favour a side that rolls few dice, or an odd or even
    count. So where `dice` is given, that many of the smallest numbers are tried first, and that
    many below the answer last.
    """

    def enough(number: int) -> bool:
        return reaches(odds_with(number), chance)

    for number in span[:dice]:
        if enough(number):
            return number
    target = _probit(chance, 1 - chance) or 0.0
    step = ceil(sqrt(guess)) + 1
    short, ample = span.start - 1, None
    number = round(guess + target * step)
    while ample is None or (short < span.start and ample > span.start):
        number = max(min(number, span[-1]), span.start)
        if enough(number):
            ample, number = number, number - step
        elif number == span[-1]:
            return None
        else:
            short, number = number, number + step
        step *= 3
    tries = 0
    while ample - short > 1:
        low, high = _probit(*odds_with(short)), _probit(*odds_with(ample))
        tries += 1
        share = 0.5
        if low is not None and high is not None and high > low and tries % _HALVE_EVERY:
            share = (target - low) / (high - low)
        number = min(max(ceil(short + share * (ample - short)), short + 1), ample - 1)
        short, ample = (short, number) if enough(number) else (number, ample)
    while fewer := [n for n in range(ample - dice, ample) if n in span and enough(n)]:
        ample = fewer[0]
    return ample
