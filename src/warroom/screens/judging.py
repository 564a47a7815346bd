"""What the bar, the hint and Best turn share in asking the judge and in quoting it."""

from contextlib import AbstractContextManager

from warroom.match import limits
from warroom.pace import allowing

FIRST_GUESS = "This is only a first guess, which does not see the next turn."


def within_limit() -> AbstractContextManager[None]:
    """An allowance of its own, so that a request which uses it up can still give a rough answer."""
    return allowing(limits.MOST_JUDGING, "This game is too large to look ahead.")
