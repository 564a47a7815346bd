"""What the bar, the hint and Best turn share in asking the judge and in quoting it."""

from contextlib import AbstractContextManager

from warroom.judge.results import AnalysedTurn, rough_percent
from warroom.match import limits
from warroom.pace import allowing

FIRST_GUESS = "This is only a first guess, which does not see the next turn."


def within_limit() -> AbstractContextManager[None]:
    """An allowance of its own, so that a request which uses it up can still give a rough answer."""
    return allowing(limits.MOST_JUDGING, "This game is too large to look ahead.")


def price_of(turn: AnalysedTurn) -> str:
    """Its chance and its noise in whole points, as the command gives them."""
    return f"{rough_percent(turn.win)} ± {max(round(100 * turn.noise), 1)}"
