"""A campaign in exact fractions."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from warroom.errors import InputError, LimitError
from warroom.odds._steps import Steps
from warroom.odds.blitz import as_chances
from warroom.odds.distribution import Course
from warroom.odds.question import Question
from warroom.pace import PYTHON_STEP, spend

MOST_EXACT = 500


class Fractions(NamedTuple):
    survivors: Mapping[int, Fraction]
    taken: list[Fraction]


def check_exact(question: Question) -> None:
    if question.terms.blitz:
        raise InputError(
            "Balanced Blitz raises chances to powers such as 1.3, so its odds are not fractions. "
            "Ask for fractions or for a blitz, not both.",
            argument="exact",
            see_also=("blitz",),
        )
    if max(question.attackers, sum(side.number for side in question.defenders)) > MOST_EXACT:
        raise LimitError(
            f"Fractions have a limit of {MOST_EXACT} attackers and {MOST_EXACT} defenders in all. "
            "Do without them: the decimal answer is right to 1e-9 or better.",
            argument="exact",
        )


def _battle(
    steps: Steps, floor: int, start: Mapping[int, int], defenders: int, base: int
) -> tuple[dict[int, int], dict[tuple[int, int], int]]:
    """Weights are whole: chances times `base` to the power of the armies gone so far."""
    rolls = [
        [(i, j, int(chance * base ** (i + j))) for i, j, chance in kind] for kind in steps.kinds
    ]
    rows: defaultdict[int, list[int]] = defaultdict(lambda: [0] * (defenders + 1))
    won, failed = {}, {}
    for a in range(max(start, default=-1), -1, -1):
        spend(10 * PYTHON_STEP * defenders)
        row = rows[a]
        row[defenders] += start.get(a, 0)
        for d in range(defenders, 0, -1):
            if weight := row[d]:
                outcomes = rolls[steps.kind(a, d)] if a > floor else []
                if not outcomes:
                    failed[a, d] = weight
                for lost, killed, ways in outcomes:
                    rows[a - lost][d - killed] += weight * ways
        if row[0]:
            won[a] = row[0]
        del rows[a]
    return won, failed


def follow_exactly(question: Question, route: list[Steps]) -> tuple[Course, Fractions]:
    """Counts in whole numbers over a power of `base`, as adding Fractions is slow."""
    terms = question.terms
    base = lcm(*{o.fraction.denominator for steps in route for k in steps.kinds for o in k})
    start = {question.attackers: 1}
    gone = question.attackers  # a state's chance is its weight / base ** (gone - a - d)
    won: dict[int, int] = {}
    taken, failures = [], []
    for steps, side in zip(route, question.defenders, strict=True):
        gone += side.number
        won, failed = _battle(steps, terms.floor, start, side.number, base)
        left: defaultdict[int, float] = defaultdict(float)
        for (a, d), weight in failed.items():
            left[d] += weight / base ** (gone - a - d)
        failures.append(as_chances(left.items()))
        total = 0
        for a in range(max(won, default=0), -1, -1):
            total = total * base + won.get(a, 0)
        taken.append(Fraction(total, base**gone))
        start = defaultdict(int)
        for a, weight in won.items():
            start[max(a - terms.leave, 0)] += weight * base ** min(a, terms.leave)
    survivors = {a: Fraction(weight, base ** (gone - a)) for a, weight in sorted(won.items())}
    floats = as_chances((a, float(chance)) for a, chance in survivors.items())
    return Course(floats, list(map(float, taken)), failures), Fractions(survivors, taken)
