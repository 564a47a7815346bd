"""Seeds and intervals, for everything that is played rather than solved."""

import os
from math import sqrt

from warroom.reading import Count, read_count

MOST_SEED = 2**64 - 1
_Z95 = 1.959963984540054


def read_seed(seed: Count | None) -> int:
    """The seed given, or a fresh one short enough to type again."""
    if seed is None:
        return int.from_bytes(os.urandom(4))
    return read_count(seed, "The seed", MOST_SEED, argument="seed")


def wilson(successes: float, trials: float) -> tuple[float, float]:
    """The 95% Wilson score interval for a share."""
    if not trials:
        return 0.0, 1.0
    middle = successes + _Z95**2 / 2
    half = _Z95 * sqrt(successes * (trials - successes) / trials + _Z95**2 / 4)
    scale = trials + _Z95**2
    return (
        (middle - half) / scale if successes else 0.0,
        (middle + half) / scale if successes < trials else 1.0,
    )
