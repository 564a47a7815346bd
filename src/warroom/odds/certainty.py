"""Telling a certainty from a chance that is merely near one, which floats cannot do."""

from collections.abc import Callable

from warroom.dice.matchup import Outcomes, RollOutcome
from warroom.odds._steps import Steps
from warroom.odds.question import Question
from warroom.odds.steps import Route
from warroom.show.words import percent

_ROUNDING = 1e-9


def extreme_roll(outcomes: Outcomes, lucky: bool) -> RollOutcome:
    """The attacker's luckiest or unluckiest outcome."""
    return (min if lucky else max)(outcomes, key=lambda o: (o.attacker_loses, -o.defender_loses))


def extreme_battle(steps: Steps, floor: int, a: int, d: int, *, lucky: bool) -> int:
    """The attackers left after a win on their luckiest or unluckiest dice, or 0 for a failure."""
    if a + d > len(steps.kinds) and a > floor and steps.kind(a, d):
        # With usual dice, one side can win every roll without a loss, so the result is known.
        # Against a defender who picks dice, the loop below would take one step for each army.
        side = 0 if lucky else 1
        if all(any(not o[side] for o in outcomes) for outcomes in steps.kinds if outcomes):
            return a if lucky else 0
    while a > floor and d and (outcomes := steps.kinds[steps.kind(a, d)]):
        lost, killed, _ = extreme_roll(outcomes, lucky)
        # Repeat the roll for as long as the kind of roll cannot change.
        spare_a, spare_d = a - max(steps.rows, floor + 1), d - steps.columns
        repeats = min(spare_a // lost if lost else d, spare_d // killed if killed else a)
        repeats = max(repeats, 0) + 1
        a, d = a - repeats * lost, d - repeats * killed
    return 0 if d else a


def extreme_campaign(question: Question, route: Route, *, lucky: bool) -> list[int]:
    """The armies to occupy each territory on the luckiest or unluckiest dice; 0 if it holds."""
    if not isinstance(route, list):
        return route.extremes(question, lucky)
    terms = question.terms
    left = [question.attackers + terms.leave]
    for steps, side in zip(route, question.defenders, strict=True):
        a = max(left[-1] - terms.leave, 0)
        left.append(extreme_battle(steps, terms.floor, a, side.number, lucky=lucky))
    return left[1:]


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
