"""Telling a certainty from a chance that is merely near one."""

from collections.abc import Callable

from warroom.odds._steps import Steps
from warroom.odds.question import Question
from warroom.odds.steps import extreme_battle
from warroom.show.words import percent

_ROUNDING = 1e-9


def extreme_survivors(question: Question, route: list[Steps], *, lucky: bool) -> int:
    """The armies to occupy the last territory on the luckiest or unluckiest dice; 0 if none."""
    terms = question.terms
    a = question.attackers + terms.leave
    for steps, side in zip(route, question.defenders, strict=True):
        a = extreme_battle(steps, terms.floor, max(a - terms.leave, 0), side.number, lucky=lucky)
    return a


def settle(chance: float, happens: Callable[[bool], bool]) -> tuple[float, bool]:
    """The chance, as exactly 0 or 1 if it is a certainty, and whether it is one.

    `happens(lucky)` says whether the event comes about on the dice that suit it best, or worst.
    """
    if chance > 1 - _ROUNDING and happens(False):
        return 1.0, True
    return chance, chance == 0 and not happens(True)


def settled_percent(chance: float, happens: Callable[[bool], bool], digits: int = 2) -> str:
    chance, sure = settle(chance, happens)
    return percent(chance, sure=sure, digits=digits)
