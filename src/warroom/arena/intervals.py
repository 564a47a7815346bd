"""Intervals for shares of games that come in deals."""

from collections import Counter
from typing import NamedTuple

from warroom.odds.sampling import wilson

_WORST_CASE_WEIGHT = 2
"""Few wins cannot show how alike the games of a deal are. The measured design effect is therefore
averaged with the worst possible one, which counts as much as this many wins."""


class Share(NamedTuple):
    """A seat's `wins`, their `share` of all games, and its 95% interval from `low` to `high`."""

    wins: int
    share: float
    low: float
    high: float


def share_of(winners: bytes | bytearray, who: int, size: int) -> Share:
    """The share of `winners` that are `who`, where every `size` in a row are one deal.

    The 95% interval is Wilson's on an effective number of games: the games divided by the design
    effect, which is the variance between deals over that of independent games. The effect counts
    as at least 1, and tends to `size` when wins or losses are too few to measure it.
    """
    games = len(winners)
    if not games:
        return Share(0, 0.0, 0.0, 1.0)
    won = winners.translate(bytes(code == who for code in range(256)))
    wins = won.count(1)
    share = wins / games
    whole = games - games % size
    deals = Counter(map(sum, zip(*(won[start:whole:size] for start in range(size)), strict=True)))
    spread = sum(times * (count - share * size) ** 2 for count, times in deals.items())
    spread += (sum(won[whole:]) - share * (games - whole)) ** 2
    worst = min(size, games)
    rarer = min(wins, games - wins)
    effect: float = worst
    if rarer and games > size:
        # The factor is n / (n - 1) in deals, because the share itself is estimated.
        seen = spread / (games * share * (1 - share)) * games / (games - size)
        averaged = (rarer * seen + _WORST_CASE_WEIGHT * worst) / (rarer + _WORST_CASE_WEIGHT)
        effect = min(max(averaged, 1), worst)
    return Share(wins, share, *wilson(wins / effect, games / effect))
