# cython: cpow=True
"""Balanced Blitz, as published for version 3.3 of RISK: Global Domination."""

from array import array
from collections import defaultdict
from collections.abc import Iterable

from warroom.errors import InputError, LimitError
from warroom.odds import _band
from warroom.odds._steps import Steps
from warroom.odds.distribution import NO_CHANCES, Chances
from warroom.odds.question import Question
from warroom.pace import PYTHON_STEP, spend
from warroom.rules.values import Rules

MOST_CAMPAIGN_ARMIES = 20_000

_SURE = 0.05
_WIN_POWER = 1.3
_TAIL = 0.1
_OUTCOME_POWER = 1.8
_CERTAIN = array("d", [1.0])


def check_blitz_rules(rules: Rules) -> None:
    """Refuse rules under which no game can be played, and so no turn planned."""
    needs_rolls = rules.stop_when_outnumbered or rules.defender_picks != "never"
    if rules.blitz == "balanced" and needs_rolls:
        raise InputError(
            "Balanced Blitz settles a whole battle in one draw, so it cannot go with a "
            "defender who picks dice, or an attack that ends when it is outnumbered.",
            argument="rules",
        )


def check_blitz(question: Question) -> None:
    if len(question.defenders) > 1 and question.attackers > MOST_CAMPAIGN_ARMIES:
        raise LimitError(
            f"A blitz through several territories has a limit of {MOST_CAMPAIGN_ARMIES:,} "
            "attackers. Use fewer, or ask about one battle."
        )


def _sharpened(win: float) -> float:
    if win <= _SURE or win >= 1 - _SURE:
        return 1.0 if win > 0.5 else 0.0
    raised: float = win**_WIN_POWER
    rest: float = (1 - win) ** _WIN_POWER
    return raised / (raised + rest)


def blitz_win(win: float) -> float:
    """The blitzed chance of a win, which depends on the fair chance alone."""
    return min(max((_sharpened(win) - _TAIL) / (1 - 2 * _TAIL), 0.0), 1.0)


def _total(chances: "array[float]") -> float:
    total = 0.0
    for i in range(len(chances)):
        total += chances[i]
    return total


def _reshaped(
    low: int, chances: "array[float]", wins: bool, before: float, share: float, total: float
) -> dict[int, float]:
    """The wins or the losses, which fill `share` of the list after `before`, scaled to `total`.

    The list runs from the attacker's best outcome, so it takes the wins from the highest down.
    `chances` is overwritten.
    """
    kept: dict[int, float] = {}
    if not total:
        return kept
    count = len(chances)
    scale = share / _total(chances)
    for i in range(count):
        at = count - 1 - i if wins else i
        after = before + chances[at] * scale
        inner = min(after, 1 - _TAIL) - max(before, _TAIL)
        before = after
        chances[at] = inner**_OUTCOME_POWER if inner > 0 else 0.0
    scale = total / (_total(chances) or 1.0)
    for i in range(count):
        at = count - 1 - i if wins else i
        if chances[at]:
            kept[low + at] = chances[at] * scale
    return kept


def blitz_battle(
    steps: Steps, attackers: int, defenders: int, cutoff: float
) -> tuple[dict[int, float], dict[int, float]]:
    """The chances of a win by attackers left, and of a loss by defenders left."""
    (fewest, won), (least, failed) = _band.fight(steps, 0, attackers, _CERTAIN, defenders, cutoff)
    spend(20 * PYTHON_STEP + 40 * (len(won) + len(failed)) + 300 * min(attackers, defenders))
    fair = _total(won)
    sharp = _sharpened(fair)
    win = blitz_win(fair)
    return (
        _reshaped(fewest, won, True, 0.0, sharp, win),
        _reshaped(least, failed, False, sharp, 1 - sharp, 1 - win),
    )


def as_chances(items: Iterable[tuple[int, float]]) -> Chances:
    found = {value: chance for value, chance in items if chance}
    if not found:
        return NO_CHANCES
    return min(found), array("d", [found.get(n, 0.0) for n in range(min(found), max(found) + 1)])


def blitz_battles(
    steps: Steps, start: Chances, defenders: int, cutoff: float
) -> tuple[Chances, Chances]:
    """One territory of a campaign. Each stack that may arrive has its own reshaped battle."""
    won: defaultdict[int, float] = defaultdict(float)
    failed: defaultdict[int, float] = defaultdict(float)
    for attackers, arrives in enumerate(start[1], start[0]):
        if arrives >= cutoff:
            ends = blitz_battle(steps, attackers, defenders, cutoff)
            for total, chances in zip((won, failed), ends, strict=True):
                for armies, chance in chances.items():
                    total[armies] += arrives * chance
    return as_chances(won.items()), as_chances(failed.items())
