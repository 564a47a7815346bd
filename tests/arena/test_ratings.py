import math
import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from warroom.arena.ratings import rate
from warroom.arena.schedule import LeagueSchedule


def tables_of(bots, seats, games, seed=1):
    return [seating for _, _, seating in LeagueSchedule(seed, bots, seats).games(0, games)]


@pytest.mark.parametrize(
    ("bots", "seats"), [(2, 2), (3, 2), (6, 6), (7, 6), (9, 6), (11, 10), (45, 6), (500, 6)]
)
def test_seating_is_balanced_at_every_point(bots, seats):
    played, sat = np.zeros(bots), np.zeros((bots, seats))
    for number, table in enumerate(tables_of(bots, seats, 3 * bots), start=1):
        assert len(set(table)) == seats
        played[list(table)] += 1
        sat[table, range(seats)] += 1
        assert np.ptp(played) <= 1
        assert np.ptp(sat) <= (1 if number % bots else 0)


def test_opponents_and_neighbours_vary():
    tables = tables_of(12, 6, 2400)
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    follows = Counter((table[seat - 1], table[seat]) for table in tables for seat in range(6))
    assert list(met.values()) == pytest.approx([2400 * 15 / 66] * 66, rel=0.15)
    assert list(follows.values()) == pytest.approx([2400 * 6 / 132] * 132, rel=0.4)


def test_a_game_is_found_by_its_number():
    games = list(LeagueSchedule(3, 13, 6).games(0, 300))
    assert len({seed for _, seed, _ in games}) == 300
    assert all(LeagueSchedule(3, 13, 6).game(game[0]) == game[1:] for game in games[::-7])
    assert tables_of(13, 6, 9, seed=3) != tables_of(13, 6, 9, seed=4)


def test_one_table_has_the_ratings_and_intervals_of_its_shares():
    wins = [10_000, 1000, 9000]
    winners = [bot for bot, count in enumerate(wins) for _ in range(count)]
    ratings = rate(3, [(0, 1, 2)] * 20_000, winners)
    for count, row in zip(wins, ratings, strict=True):
        share = count / 20_000
        doubt = 1.96 * math.sqrt(share * (1 - share) / 20_000)
        expected = [1500 + 400 * math.log10(3 * s) for s in (share, share - doubt, share + doubt)]
        assert row == pytest.approx(expected, abs=0.3)


def test_ratings_allow_for_the_opponents_met():
    """Bot 1 wins as large a share as bot 2 and they never meet, but it had the harder rival."""
    games = [((0, 1), 0), ((0, 1), 1), ((2, 3), 2), ((2, 3), 3), ((0, 3), 3)] + [((0, 3), 0)] * 10
    ratings = [row[0] for row in rate(4, *zip(*games * 500, strict=True))]
    assert ratings[1] - ratings[2] == pytest.approx(400, abs=3)


def test_thin_results_get_finite_and_wide_intervals():
    games = [((0, 1), 0)] * 5000 + [((2, 3), 2), ((2, 3), 3)] * 500
    always, never, apart, _, absent = ratings = rate(5, *zip(*games, strict=True))
    for rating, low, high in ratings + rate(3, [], []):
        assert -3000 < low < rating < high < 4000
    assert never[2] < always[1]
    assert always[0] - never[0] == pytest.approx(1600, abs=5)  # 5,000 wins to half a win
    assert apart[2] - apart[1] > 500  # nothing links its many games to the other pair's
    assert absent[2] - absent[1] > 1500


def coverage(strengths, seats, games, leagues):
    """For each bot, the share of simulated leagues in which its interval holds the truth."""
    draw, strengths = random.Random(1), np.array(strengths, float)
    held = np.zeros(len(strengths))
    for seed in range(leagues):
        tables = tables_of(len(strengths), seats, games, seed)
        winners = [draw.choices(table, strengths[list(table)])[0] for table in tables]
        par = np.log10(strengths[np.array(tables)].mean(axis=1)).mean()
        truth = 1500 + 400 * (np.log10(strengths) - par)
        _, low, high = np.array(rate(len(strengths), tables, winners)).T
        held += (low <= truth) & (truth <= high)
    return held / leagues


@pytest.mark.parametrize(
    ("strengths", "seats", "games", "leagues"),
    [
        ([1] * 12, 6, 120, 150),
        (np.geomspace(1, 300, 45), 6, 450, 60),
        ([200] + [1] * 9, 6, 200, 150),
        ([1, 2, 4, 8, 16], 2, 100, 300),
        ([1, 3, 9], 3, 60, 400),
    ],
)
def test_intervals_hold_the_true_rating(strengths, seats, games, leagues):
    held = coverage(strengths, seats, games, leagues)
    assert 0.93 <= held.mean() <= 0.975
    assert held.min() >= 0.85
