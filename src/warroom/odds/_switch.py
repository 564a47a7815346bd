"""When to stop rolling by hand and blitz, in every state of a battle."""

from array import array

from warroom.arrays import float_array
from warroom.odds._steps import Steps
from warroom.odds.blitz import blitz_win
from warroom.pace import spend

_TINY = 1e-300  # smaller chances become 0, to keep out denormals
_EQUAL = 1e-12  # where rolling on is no better than this, the quicker blitz is taken
_DEPTH = 16  # rows kept at once: a power of two above the most armies lost in a roll


def best_switches(steps: Steps, top_a: int, top_d: int) -> tuple[bytearray, "array[float]", float]:
    """Solve when a blitz with all wins at least as often as one more roll and the best after it.

    Returns 1 for each state in which to blitz, row by row; the fair chance of each number of
    attackers against `top_d`; and the top state's chance under the policy.
    """
    width = top_d + 1
    spend(30 * (top_a + 1) * width)
    policy = bytearray((top_a + 1) * width)
    blitzes = policy
    fair_wins = float_array(top_a + 1)
    column = fair_wins
    fair = float_array(min(_DEPTH, top_a + 1) * width)
    best = float_array(len(fair))
    row = 0
    for a in range(1, top_a + 1):
        if a % 64 == 0:
            spend(0)
        row = (a % _DEPTH) * width
        fair[row] = 1.0
        best[row] = 1.0
        for d in range(1, width):
            kind = steps.kind(a, d)
            rolled = 0.0
            mixed = 0.0
            for i in range(steps.first[kind], steps.first[kind + 1]):
                ahead = ((a - steps.attacker_loses[i]) % _DEPTH) * width
                ahead += d - steps.defender_loses[i]
                rolled += steps.chance[i] * fair[ahead]
                mixed += steps.chance[i] * best[ahead]
            if rolled < _TINY:
                rolled = 0.0
                mixed = 0.0
            blitzed = blitz_win(rolled)
            if blitzed > 0 and blitzed >= mixed - _EQUAL:
                blitzes[a * width + d] = 1
                mixed = blitzed
            fair[row + d] = min(rolled, 1.0)
            best[row + d] = min(mixed, 1.0)
        column[a] = fair[row + top_d]
    return policy, fair_wins, best[row + top_d]
