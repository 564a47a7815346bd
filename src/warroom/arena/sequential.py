"""A test that may be looked at after every deal, and still keeps its error rates.

Each claim to be ruled out has a gambler who bets against it at odds that would be fair if it were
true. While it is true, their wealth is a non-negative supermartingale, so by Ville's inequality the
chance that it ever grows k-fold is at most 1/k. That needs no model of the game, only that deals
are independent.
"""

from typing import Literal

Verdict = Literal["a", "b", "even"]

_LARGEST_STAKE = 0.75
"""The largest share of a gambler's wealth that one deal can lose."""
_IMAGINED_DEALS = 8
_IMAGINED_SQUARE = 0.5
"""The mean and the mean square of the scores start from these, so that early stakes are small."""


class SequentialTest:
    """Whether the mean of scores from -1 to 1 is above 0, below 0, or within `margin` of it.

    At a mean of 0, the verdict is "a" or "b" with chance at most `error`. At any other mean it is
    the wrong one of those with chance at most half of that. At a mean `margin` or more from 0, it
    is "even" with chance at most `error`.
    """

    def __init__(self, margin: float, error: float) -> None:
        self.margin = margin
        self.error = error
        self.deals = 0
        self.total = 0.0
        self.squares = 0.0
        # The wealth of the four gamblers, each named after what it would prove about the mean.
        self.above = self.below = self.under_margin = self.over_minus_margin = 1.0

    def add(self, score: float) -> Verdict | None:
        """Take one deal's score, and give the verdict if there now is one."""
        margin = self.margin
        # Stakes follow Kelly's rule, and may use only earlier deals.
        mean = self.total / (self.deals + _IMAGINED_DEALS)
        square = (self.squares + _IMAGINED_SQUARE) / (self.deals + 1)
        self.above *= 1 + min(max(mean, margin) / square, _LARGEST_STAKE) * score
        self.below *= 1 - min(max(-mean, margin) / square, _LARGEST_STAKE) * score
        stake = min(margin / (square + margin * margin), _LARGEST_STAKE / (1 + margin))
        goal = 1 / self.error
        if self.under_margin < goal:  # a claim that is ruled out stays so
            self.under_margin *= 1 + stake * (margin - score)
        if self.over_minus_margin < goal:
            self.over_minus_margin *= 1 + stake * (margin + score)
        self.deals += 1
        self.total += score
        self.squares += score * score
        if self.above >= 2 * goal:
            return "a"
        if self.below >= 2 * goal:
            return "b"
        return "even" if min(self.under_margin, self.over_minus_margin) >= goal else None
