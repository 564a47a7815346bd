"""A campaign with a fortification or missiles, in exact fractions."""

from collections import Counter, defaultdict
from fractions import Fraction
from math import lcm

from warroom.errors import LimitError
from warroom.odds.blitz import as_chances
from warroom.odds.distribution import Course
from warroom.odds.exact import Fractions
from warroom.odds.legacy.layers import Layers
from warroom.odds.legacy.route import LegacyRoute, legacy_route
from warroom.odds.question import Question
from warroom.pace import PYTHON_STEP, spend

MOST_EXACT_STATES = 250_000


def solve_exactly(question: Question) -> tuple[LegacyRoute, Course, Fractions]:
    """Counts in whole numbers: a state's chance times `base` to the power of the armies gone."""
    terms = question.terms
    states = question.attackers * sum(Layers(m).per_use * d for m, d in question.battles())
    if states > MOST_EXACT_STATES:
        raise LimitError(
            f"With missiles, fractions have a limit of {MOST_EXACT_STATES:,} states: 250 a side "
            "with one missile each. Do without them: the decimals are right to 1e-9 or better.",
            argument="exact",
        )
    route = legacy_route(question)
    base = lcm(*{p.denominator for siege in route.sieges for kind in siege.kinds for _, p in kind})
    start = Counter({(question.attackers, route.missiles): 1})
    gone = question.attackers
    taken, failures = [], []
    for siege, side in zip(route.sieges, question.defenders, strict=True):
        layers, gone = siege.layers, gone + side.number
        rolls = [
            [(e.lost, e.killed, layers.drop(e), int(p * base ** (e.lost + e.killed))) for e, p in k]
            for k in siege.kinds
        ]
        by_armies: defaultdict[int, Counter[tuple[int, int]]] = defaultdict(Counter)
        for (a, missiles), weight in start.items():
            by_armies[a + side.number][a, layers.entry(missiles)] = weight
        start, won = Counter(), Counter[int]()
        left: defaultdict[int, float] = defaultdict(float)
        for armies in range(question.attackers + side.number, 0, -1):
            spend(30 * PYTHON_STEP * len(by_armies[armies]))
            for (a, layer), weight in by_armies.pop(armies).items():
                if not (d := armies - a):
                    won[a] += weight
                    onward = max(a - terms.leave, 0), layers.missiles_in(layer)
                    start[onward] += weight * base ** min(a, terms.leave)
                elif a <= terms.floor or not (roll := rolls[siege.kind(layer, a, d)]):
                    left[d] += weight / base ** (gone - armies)
                else:
                    for lost, killed, drop, ways in roll:
                        by_armies[armies - lost - killed][a - lost, layer - drop] += weight * ways
        taken.append(Fraction(sum(weight * base**a for a, weight in won.items()), base**gone))
        failures.append(as_chances(left.items()))
    survivors = {a: Fraction(weight, base ** (gone - a)) for a, weight in sorted(won.items())}
    floats = as_chances((a, float(chance)) for a, chance in survivors.items())
    return route, Course(floats, list(map(float, taken)), failures), Fractions(survivors, taken)
