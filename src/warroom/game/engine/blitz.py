"""The ends of a battle under Balanced Blitz, for one draw to choose from."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from math import fsum

from warroom.odds._steps import Steps
from warroom.odds.blitz import blitz_battle
from warroom.odds.question import MOST_ARMIES


@lru_cache(maxsize=16_384)
def _ends(
    steps: Steps, attackers: int, defenders: int
) -> tuple[list[float], list[tuple[int, int]]]:
    """The running total of the chances of a battle's ends, and the armies left at each end."""
    # A battle too large for exact odds is scaled down, so that each army stands for several.
    scale = (max(attackers, defenders) - 1) // MOST_ARMIES + 1
    won, lost = blitz_battle(steps, -(-attackers // scale), -(-defenders // scale), 1e-20)
    ends = [(min(left * scale, attackers), 0) for left in won]
    ends += [(0, min(left * scale, defenders)) for left in lost]
    return list(accumulate([*won.values(), *lost.values()])), ends


def blitzed(steps: Steps, attackers: int, defenders: int, draw: int) -> tuple[int, int]:
    """The armies that each side has left, picked by a random 32-bit number."""
    so_far, ends = _ends(steps, attackers, defenders)
    return ends[bisect_right(so_far, draw / 2**32, hi=len(ends) - 1)]


def mean_loss(steps: Steps, attackers: int, defenders: int) -> float:
    if not attackers or not defenders:
        return 0.0
    so_far, ends = _ends(steps, attackers, defenders)
    shares = zip([0.0, *so_far], so_far, ends, strict=False)
    return fsum((upto - before) * (attackers - left) for before, upto, (left, _) in shares)
