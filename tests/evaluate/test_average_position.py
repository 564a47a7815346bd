"""The averages that turns are tried on, against exact odds."""

import pytest

import warroom
from warroom.evaluate.average_position import AveragePosition, set_chance
from warroom.game.pilot import board_of, sampled_state


def test_the_chances_of_a_set_are_those_of_the_deck():
    exact = [warroom.card_odds(None, count).one for count in range(1, 6)]
    assert [set_chance(count) for count in range(1, 6)] == pytest.approx(exact, abs=0.01)


def test_the_losses_of_a_won_battle_are_those_of_the_dice():
    board = warroom.load_map("classic")
    [siam], [india] = board.region("Siam"), board.region("India")
    owners, armies = zip(*[(0, 3) if t == siam else (1, 1) for t in range(42)], strict=True)
    rules = warroom.load_rules("classic")
    view = warroom.Position(board, rules, ("A", "B"), owners, armies).game(0, 3, 1).view()
    position = AveragePosition(board_of(view))
    position.load(sampled_state(view), 0)
    position.fight(siam, india, 0.0)
    chance, lost = position.chance, 2 - position.left
    # Two dice win at once in 125 rolls of 216; after a loss, one die wins in 15 of 36.
    late = 91 / 216 * 15 / 36
    assert (chance, lost) == pytest.approx((125 / 216 + late, late / (125 / 216 + late)))
