"""Games played with the checker looking on."""

from itertools import cycle
from math import sqrt

import pytest
from checker import Checker
from checker_sight import check_sight
from mode_games import any_move, near_miss

import warroom


def _look(game, checker, seat):
    if checker.rules.fog_armies != "all":
        check_sight(checker, game.view(seat))


def follow_bots(game, map, bots):
    checker = Checker(game.position(), map)
    seats = cycle(checker.seats)

    def check(event):
        checker.follow(event)
        checker.compare(game.position())
        _look(game, checker, next(seats))

    game.run(bots, until=check)
    assert checker.outcome and not game.faults and not game.slips
    return checker


def follow_any_moves(game, map, rng):
    checker = Checker(before := game.position(), map)
    seats = cycle(checker.seats)
    while not game.over:
        for move in (near_miss(checker, rng) for _ in range(3)):
            if not checker.allows(move):
                with pytest.raises(warroom.IllegalMoveError):
                    game.play(move)
            elif rng.random() < 0.2:
                break
        else:
            move = any_move(game.view(), rng)
        assert game.position() == before
        game.play(move)
        checker.follow(game.history[-1])
        checker.compare(before := game.position())
        _look(game, checker, next(seats))
    return checker


def assert_shares(counts, chances):
    trials = counts.total()
    for key in {*counts, *chances}:
        chance = min(float(chances.get(key, 0)), 1)
        assert abs(counts[key] - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance)) + (
            0 < chance < 1
        )
