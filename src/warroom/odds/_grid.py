"""Passes over the whole table of states, for questions that need every cell."""

from array import array

from warroom.arrays import float_array
from warroom.odds._steps import Steps
from warroom.pace import spend

_TINY = 1e-300  # smaller chances become 0, to keep out denormals
_ROUNDING = 1e-12  # a gain below this is an even bet, which is not taken
_DEPTH = 16  # rows kept at once: a power of two above the most armies lost in a roll


def _mean_ahead(steps: Steps, cells: "array[float]", at: int, width: int, kind: int) -> float:
    total = 0.0
    for i in range(steps.first[kind], steps.first[kind + 1]):
        ahead = at - steps.attacker_loses[i] * width - steps.defender_loses[i]
        total += steps.chance[i] * cells[ahead]
    return total if total >= _TINY else 0.0


def _usual_row(steps: Steps, cells: "array[float]", start: int, end: int, width: int) -> None:
    """Cells whose roll compares two pairs of dice.

    Each waits on the cell two to its left, so two chains run side by side in registers.
    """
    none = steps.kills[0]
    one = steps.kills[1]
    two = steps.kills[2]
    tiny = _TINY
    older = cells[start - 2]
    newer = cells[start - 1]
    for at in range(start, end):
        value = none * cells[at - 2 * width] + one * cells[at - width - 1] + two * older
        older = newer
        newer = value
        if tiny <= value <= 1.0:
            cells[at] = value
        elif value > 1.0:
            cells[at] = 1.0
        else:
            newer = 0.0


def win_chances(steps: Steps, floor: int, top_a: int, top_d: int, blank: int) -> "array[float]":
    """The chance of winning from every state, row by row, under `blank` rows of zeros."""
    width = top_d + 1
    spend(20 * (top_a + blank + 1) * width)
    result = float_array((top_a + blank + 1) * width)
    cells = result
    for a in range(1, top_a + 1):
        if a % 64 == 0:
            spend(0)
        row = (a + blank) * width
        cells[row] = 1.0
        if a <= floor:
            continue
        usual = steps.pairs == 2 and a >= steps.rows and width > steps.columns
        one_by_one = steps.columns if usual else width
        for d in range(1, one_by_one):
            cells[row + d] = min(_mean_ahead(steps, cells, row + d, width, steps.kind(a, d)), 1.0)
        if usual:
            _usual_row(steps, cells, row + steps.columns, row + width, width)
    return result


def fight(
    steps: Steps, floor: int, low_a: int, start: "array[float]", defenders: int, cutoff: float
) -> tuple["array[float]", "array[float]"]:
    """Like the band's `fight` for any steps, state by state. Both results start at 0."""
    width = defenders + 1
    top_a = low_a + len(start) - 1
    spend(10 * (top_a + 1) * width)
    wins = float_array(top_a + 1)
    failures = float_array(width)
    won = wins
    failed = failures
    cells = float_array(_DEPTH * width)
    for a in range(top_a, -1, -1):
        if a % 64 == 0:
            spend(0)
        row = (a % _DEPTH) * width
        if a >= low_a:
            cells[row + defenders] += start[a - low_a]
        for d in range(defenders, 0, -1):
            chance = cells[row + d]
            cells[row + d] = 0.0
            if chance < cutoff:
                continue
            kind = steps.kind(a, d) if a > floor else 0
            if kind == 0:
                failed[d] += chance
            for i in range(steps.first[kind], steps.first[kind + 1]):
                below = ((a - steps.attacker_loses[i]) % _DEPTH) * width
                cells[below + d - steps.defender_loses[i]] += chance * steps.chance[i]
        won[a] = cells[row]
        cells[row] = 0.0
    return wins, failures


def best_stops(
    steps: Steps, top_a: int, top_d: int, worth: float
) -> tuple[bytearray, float, float]:
    """Solve when to stop, for the most defenders killed less attackers lost, plus `worth` if won.

    Returns 1 for each state in which to roll, row by row; then, for the top state, the gain of
    rolling once and going on at best, and the chance of winning under the policy.
    """
    width = top_d + 1
    spend(30 * (top_a + 1) * width)
    policy = bytearray((top_a + 1) * width)
    rolls = policy
    gains = float_array(_DEPTH * width)
    wins = float_array(_DEPTH * width)
    gain = 0.0
    row = 0
    for a in range(1, top_a + 1):
        if a % 64 == 0:
            spend(0)
        row = (a % _DEPTH) * width
        gains[row] = worth
        wins[row] = 1.0
        for d in range(1, width):
            kind = steps.kind(a, d)
            gain = 0.0
            win = 0.0
            for i in range(steps.first[kind], steps.first[kind + 1]):
                lost = steps.attacker_loses[i]
                killed = steps.defender_loses[i]
                ahead = ((a - lost) % _DEPTH) * width + d - killed
                gain += steps.chance[i] * (killed - lost + gains[ahead])
                win += steps.chance[i] * wins[ahead]
            rolling = gain > _ROUNDING
            rolls[a * width + d] = rolling
            gains[row + d] = gain if rolling else 0.0
            wins[row + d] = win if rolling and win >= _TINY else 0.0
    return policy, gain, min(wins[row + top_d], 1.0)
