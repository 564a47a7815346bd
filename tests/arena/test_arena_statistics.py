"""The stated rates, checked on made-up games whose true chances are known."""

from collections import Counter
from random import Random

import pytest

from warroom.arena.intervals import share_of
from warroom.arena.schedule import Schedule
from warroom.arena.sequential import SequentialTest
from warroom.odds.sampling import wilson


def games(random, count, chance, alike):
    """Deals of four, in which all games go the same way with chance `alike`."""
    wins = bytearray()
    while len(wins) < count:
        deal = [random.random() < chance for _ in range(4)]
        wins += bytes(deal[:1] * 4 if random.random() < alike else deal)
    return wins[:count]


@pytest.mark.parametrize("alike", [0, 0.5, 1])
def test_intervals_cover_the_true_share(alike):
    random = Random(1)
    covered, plain = [], []
    for count in (10, 42, 200):
        for chance in (0.03, 0.1, 0.25, 0.5):
            for _ in range(200):
                found = share_of(games(random, count, chance, alike), 1, 4)
                low, high = wilson(found.wins, count)
                assert found.low - 1e-12 <= low <= found.share <= high <= found.high + 1e-12
                covered.append(found.low <= chance <= found.high)
                plain.append(low <= chance <= high)
    assert sum(covered) / len(covered) > 0.935
    if alike:
        assert sum(plain) / len(plain) < 0.85


def test_the_two_ends_of_the_interval_method():
    assert share_of(bytes([1, 0, 0, 0] * 100), 1, 4)[2:] == pytest.approx(wilson(100, 400))
    assert share_of(bytes([1] * 100 + [0] * 300), 1, 4)[2:] == pytest.approx(wilson(25, 100))
    assert share_of(b"", 1, 4) == (0, 0, 0, 1)


def verdicts(a, b, size, alike, runs=600):
    random, found = Random(2), Counter()
    for _ in range(runs):
        test, verdict = SequentialTest(margin=0.2, error=0.1), None
        while verdict is None:
            deal = random.choices((1, -1, 0), (a, b, 1 - a - b), k=1 if alike else size)
            verdict = test.add(sum(deal) / len(deal))
        found[verdict] += 1 / runs
    return found


@pytest.mark.parametrize(("share", "size"), [(0.5, 2), (0.25, 4)])
@pytest.mark.parametrize("alike", [False, True])
def test_error_rates(share, size, alike):
    noise = 0.025  # two standard errors
    equal = verdicts(share, share, size, alike)
    assert 0.02 < equal["a"] + equal["b"] < 0.1 + noise
    for ahead, behind, gap in (("a", "b", 0.1), ("b", "a", -0.1)):
        apart = verdicts(share + gap, share - gap, size, alike)
        assert apart["even"] < 0.1 + noise
        assert apart[behind] < 0.01
        assert apart[ahead] > 0.87


@pytest.mark.parametrize(("score", "verdict"), [(1, "a"), (-1, "b"), (0, "even")])
def test_plain_cases_end_soon(score, verdict):
    test = SequentialTest(0.05, 0.05)
    assert next(filter(None, (test.add(score) for _ in range(100)))) == verdict


@pytest.mark.parametrize("players", [2, 3, 4, 10])
def test_every_bot_takes_every_seat_and_follows_every_other(players):
    schedule, follows, seeds = Schedule(5, players), Counter(), set()
    for deal in range(900):
        played = [schedule.game(deal * players + turn) for turn in range(players)]
        seeds |= {seed for seed, _ in played}
        assert len({seed % 2**40 for seed, _ in played}) == 1
        for seat in zip(*(seating for _, seating in played), strict=True):
            assert sorted(seat) == list(range(players))
        seating = played[0][1]
        follows[seating[seating.index(1) - 1]] += 1
    assert len(seeds) == 900 * players
    assert len(follows) == players - 1
    assert min(follows.values()) > 0.7 * 900 / (players - 1)
    assert Schedule(6, players).game(0)[0] not in seeds
