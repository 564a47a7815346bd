"""How long games last."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple


class Lengths(NamedTuple):
    """The turns in a game. Nine games in ten are from `low` to `high`."""

    mean: float
    shortest: int
    low: int
    median: int
    high: int
    longest: int


def lengths_of(games_by_turns: Mapping[int, int]) -> Lengths | None:
    """None if no game was played."""
    counts, games = sorted(games_by_turns.items()), sum(games_by_turns.values())
    if not games:
        return None
    up_to = list(accumulate(100 * times for _, times in counts))
    places = (bisect_left(up_to, percent * games) for percent in (0, 5, 50, 95, 100))
    mean = sum(turns * times for turns, times in counts) / games
    return Lengths(mean, *(counts[place][0] for place in places))
