"""How a campaign goes, in floating point: each battle's survivors start the next."""

from array import array

from warroom.odds import _band
from warroom.odds._steps import Steps
from warroom.odds.distribution import NO_CHANCES, Chances, Course
from warroom.odds.question import Question
from warroom.odds.steps import Route
from warroom.pace import PYTHON_STEP, spend

CUTOFF = 1e-20
DEEP_CUTOFF = 1e-300
"""For long shots, whose whole chance would otherwise be dropped or lose its digits."""

_LONG_SHOT = 1e-7
_LARGEST_FOR_DEEP_PASS = 2_000
"""The deep pass costs 15 times as much, so larger battles report a chance below 1e-20 as 0."""

_WORTH_CONVOLVING = 200
"""With more possible stacks than this, one battle and a convolution may replace a sweep."""

_CERTAIN = array("d", [1.0])


def _total(chances: "array[float]") -> float:
    """Like `sum`, but when compiled it makes no Python float for each chance."""
    total = 0.0
    for i in range(len(chances)):
        total += chances[i]
    return total


def _fight(
    steps: Steps, floor: int, start: Chances, defenders: int, cutoff: float
) -> tuple[Chances, Chances]:
    low, chances = start
    if not steps.full:
        from warroom.odds import _grid

        won, failed = _grid.fight(steps, floor, low, chances, defenders, cutoff)
        return _band.trim(0, won, cutoff), _band.trim(0, failed, cutoff)
    if len(chances) > _WORTH_CONVOLVING and low > 2 * defenders:
        # If even the smallest stack never runs short of dice, all lose the same. One battle
        # and a convolution are then much less work than a sweep.
        (least, won), (_, failed) = _band.fight(steps, floor, low, _CERTAIN, defenders, cutoff)
        if not failed and least > floor + steps.rows:
            return _band.trim(least, _band.convolve(won, chances), cutoff), NO_CHANCES
    return _band.fight(steps, floor, low, chances, defenders, cutoff)


def _move_on(won: Chances, leave: int) -> Chances:
    """Those who can fight from the territory just taken."""
    low, chances = won
    if low >= leave:
        return low - leave, chances
    return 0, array("d", [sum(chances[: leave - low + 1])]) + chances[leave - low + 1 :]


def follow(question: Question, route: Route, cutoff: float = CUTOFF) -> Course:
    if not isinstance(route, list):
        return route.follow(question, cutoff)
    terms = question.terms
    if terms.blitz:
        from warroom.odds.blitz import blitz_battles, check_blitz

        check_blitz(question)
    won: Chances = (question.attackers, _CERTAIN)
    taken: list[float] = []
    failures = []
    reached = 1.0
    for steps, side in zip(route, question.defenders, strict=True):
        spend(20 * PYTHON_STEP + 30 * min(won[0] + len(won[1]), side.number))
        start = _move_on(won, terms.leave) if taken else won
        if not reached:
            won = failed = NO_CHANCES
        elif terms.blitz:
            won, failed = blitz_battles(steps, start, side.number, cutoff)
        else:
            won, failed = _fight(steps, terms.floor, start, side.number, cutoff)
        if reached:  # dividing by wins plus failures keeps rounding from raising the chance
            wins = _total(won[1])
            reached *= wins / (wins + _total(failed[1])) if wins else 0.0
        taken.append(reached)
        failures.append(failed)
    return Course(won, taken, failures)


def follow_closely(question: Question, route: Route) -> Course:
    """Like `follow`, with a second pass if the cutoff has cost a tiny chance its precision."""
    course = follow(question, route)
    win = course.win
    if win >= _LONG_SHOT or question.terms.blitz:
        return course
    if win:
        return follow(question, route, win * 1e-16)
    if (
        min(question.attackers, sum(side.number for side in question.defenders))
        <= _LARGEST_FOR_DEEP_PASS
    ):
        return follow(question, route, DEEP_CUTOFF)
    return course
