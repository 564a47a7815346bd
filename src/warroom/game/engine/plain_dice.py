"""The commonest kind of dice, in a table that settles a roll with one look."""

from array import array
from functools import lru_cache
from itertools import accumulate, product

from warroom.odds._steps import Steps


@lru_cache(maxsize=16)
def plain_bounds(steps: Steps) -> "array[int] | None":
    """The lowest random numbers at which a roll costs the attacker one, two and three armies.

    They start at `16 * attack_dice + 4 * defence_dice`, and pick as `Steps.roll` does. None unless
    each side has at most three dice, and each pair of dice costs one army.
    """
    if max(steps.rows, steps.columns) > 3:
        return None
    bounds = array("q", [2**32]) * 64
    for a, d in product(range(1, steps.rows + 1), range(1, steps.columns + 1)):
        outcomes, pairs = steps.kinds[steps.kind(a, d)], min(a, d)
        losses = [(o.attacker_loses, o.defender_loses) for o in outcomes]
        if losses != [(lost, pairs - lost) for lost in range(pairs + 1)]:
            return None
        for lost, chance in enumerate(accumulate(o.fraction for o in outcomes)):
            bounds[16 * a + 4 * d + lost] = round(chance * 2**32)
    return bounds
