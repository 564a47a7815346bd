from dataclasses import replace
from functools import partial

import pytest
from endgames import EFFORT, last_stand, stand_off, whole_board

import warroom
from warroom import Game, InputError, load_position, win_chances

MODES = [
    (2, "classic"),
    (3, "dutch"),
    (4, "missions"),
    (4, "capitals"),
    (4, "global-domination,blitz,blizzards,portals,five-rounds"),
    (9, "turborisk"),
]
briefly = partial(win_chances, effort=EFFORT / 5)
"""For what must hold at any effort, and is asked many times."""


@pytest.mark.parametrize(("seats", "rules"), MODES)
def test_every_moment_has_chances_that_add_up(seats, rules):
    game = Game(seats, rules=rules, seed=3).run("greedy", turns=3)
    events = list(game.history)
    firsts = {type(event.move): n for n, event in reversed([*enumerate(events)])}
    for moves in {*firsts.values(), len(events) // 5, len(events) - 2, len(events)}:
        moment = game.at(moves)
        for source in (moment, moment.view(1)):
            chances = briefly(source)
            assert sum(chances) == pytest.approx(1)
            assert [c > 0 for c in chances] == [p.alive for p in moment.view(0).players]
        assert briefly(moment.position()) == pytest.approx(briefly(moment))
        assert briefly(moment, 1) == briefly(moment.view(1))


def test_a_finished_game_has_its_result():
    game = Game(3, seed=1).run("greedy")
    assert win_chances(game) == tuple(float(seat == game.winner) for seat in range(3))


def test_more_armies_are_a_better_chance():
    chances = [win_chances(stand_off(30, stack))[2] for stack in (5, 30, 150)]
    assert stand_off(30).players[2] == "Ann"
    assert chances == sorted(chances) and chances[0] < 0.25 and chances[-1] > 0.5


def test_with_no_mover_it_is_the_mean_over_the_movers():
    board = whole_board(["Ann", "Bob"], 3, {"Siam": ("Ann", 20)})
    for effort, tolerance in ((0, 1e-9), (EFFORT, 0.03)):
        movers = [load_position(board, to_move=seat) for seat in (0, 1)]
        first, second = (win_chances(position, effort=effort)[0] for position in movers)
        assert first > second
        mean = win_chances(board, effort=effort)[0]
        assert mean == pytest.approx((first + second) / 2, abs=tolerance)


def test_a_hand_counts_only_for_its_holder():
    held = [
        load_position(stand_off(30), hands={"Bob": hand}, next_set=30)
        for hand in ("infantry,infantry,infantry", "infantry,infantry,cavalry")
    ]
    for seat in (None, "Ann", "Cy"):
        assert win_chances(held[0], seat) == win_chances(held[1], seat)
    assert win_chances(held[0], "Bob")[0] != win_chances(held[1], "Bob")[0]


def test_a_mission_counts_only_for_its_holder():
    game = Game(4, rules="missions", seed=2).run("greedy", turns=6)
    for seat in range(4):
        redealt = [game.view(seat).sample(seed) for seed in range(3)]
        assert len({other.position().missions for other in redealt}) > 1
        assert {briefly(other) for other in redealt} == {briefly(game)}
        assert {briefly(other.view(seat)) for other in redealt} == {briefly(game, seat)}
        assert briefly(game, seat) != briefly(game)
    unknown = replace(game.position(), missions=(), hands=())
    assert briefly(unknown, 0) == pytest.approx(briefly(game))


def test_bad_input_is_named():
    with pytest.raises(InputError, match="Zed") as caught:
        win_chances(last_stand(), "Zed")
    assert caught.value.argument == "player"
    with pytest.raises(InputError, match="no players"):
        warroom.win_chances({"Siam": (None, 3)})
