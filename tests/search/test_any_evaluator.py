"""The search and the closing moves serve evaluators that know nothing of the network."""

import pytest

import warroom
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.evaluator import Evaluator
from warroom.game.pilot import board_of, sampled_state
from warroom.search import closing
from warroom.search.turn_search import TurnSearch

BOARD = warroom.load_map("classic")


def number(name):
    [territory] = BOARD.region(name)
    return territory


class ShareOfArmies(Evaluator):
    def value(self, position):
        held = zip(position.owner, position.armies, strict=True)
        return sum(armies for owner, armies in held if owner == position.me) / sum(position.armies)


class ShareOfLand(Evaluator):
    def value(self, position):
        return position.count[position.me] / len(position.owner)


class ArmiesOn(Evaluator):
    def __init__(self, name):
        self.territory = number(name)

    def value(self, position):
        mine = position.owner[self.territory] == position.me
        return mine * position.armies[self.territory] / 1000


def view_of(land, reserve=0, rest=(1, 50)):
    """Seat 0 of 3 is to move. `land` has an owner and armies by territory."""
    holdings = {number(name): held for name, held in ({"Iceland": (2, 50)} | land).items()}
    owners, armies = zip(*[holdings.get(t, rest) for t in range(42)], strict=True)
    position = warroom.Position(BOARD, warroom.load_rules("classic"), tuple("ABC"), owners, armies)
    return position.game(0, reserve, 1).view(0)


def best_turn(view, evaluator):
    return TurnSearch(board_of(view), evaluator, 1).search(sampled_state(view), False)


def route_of(turn):
    return [(source, target) for source, target, _, _ in turn.conquests()]


def test_for_a_share_of_the_armies_it_attacks_the_one_stack_that_it_can_beat():
    view = view_of({"Peru": (0, 25), "Argentina": (1, 10)}, reserve=5, rest=(0, 1))
    turn = best_turn(view, ShareOfArmies())
    assert route_of(turn) == [(number("Peru"), number("Argentina"))]
    assert sum(turn.placement().values()) == 5
    # It has 69 of 129 armies, and pays a little under one for each of the 10 that it kills.
    assert 59 / 109 < turn.won < 62 / 112


def test_for_a_share_of_the_land_it_sweeps_all_that_is_weakly_held():
    weak = ["Indonesia", "New Guinea", "Western Australia", "Eastern Australia"]
    view = view_of({"Siam": (0, 12), "Peru": (0, 1)} | dict.fromkeys(weak, (1, 1)), reserve=8)
    turn = best_turn(view, ShareOfLand())
    assert {target for _, target in route_of(turn)} == {number(name) for name in weak}
    assert turn.placement() == {number("Siam"): 8}
    assert turn.won == pytest.approx(6 / 42)


@pytest.mark.parametrize("wanted", ["Argentina", "Brazil", "Venezuela"])
def test_the_evaluator_decides_between_equal_conquests(wanted):
    land = {"Peru": (0, 20)} | dict.fromkeys(["Argentina", "Brazil", "Venezuela"], (1, 2))
    turn = best_turn(view_of(land), ArmiesOn(wanted))
    assert route_of(turn) == [(number("Peru"), number(wanted))]


@pytest.mark.parametrize("wanted", ["Brazil", "Venezuela"])
def test_the_evaluator_decides_where_armies_start_and_where_they_fortify(wanted):
    land = {"Peru": (0, 9), "Brazil": (0, 1), "Venezuela": (0, 1)}
    view = view_of(land)
    position, evaluator = AveragePosition(board_of(view)), ArmiesOn(wanted)
    shift = closing.best_fortify(position, evaluator, sampled_state(view), 4)
    assert shift == (number("Peru"), number(wanted), 8)
    state = sampled_state(view_of(land, reserve=5))
    assert closing.best_base(position, evaluator, state) == number(wanted)


def test_an_evaluator_is_prepared_once_before_it_is_asked():
    calls = []

    class Noting(ShareOfLand):
        def prepare(self, state):
            calls.append("prepare")

        def value(self, position):
            calls.append("value")
            return super().value(position)

    best_turn(view_of({"Peru": (0, 9)}), Noting())
    assert calls[0] == "prepare"
    assert set(calls[1:]) == {"value"}


@pytest.mark.parametrize("value", [-1.0, 1.5, float("nan")])
def test_a_value_that_is_no_chance_is_refused(value):
    class Wrong(Evaluator):
        def value(self, position):
            return value

    with pytest.raises(ValueError, match="must be from 0 to 1"):
        best_turn(view_of({"Peru": (0, 9)}), Wrong())


def test_an_error_in_an_evaluator_reaches_the_caller():
    view = view_of({"Peru": (0, 9)})
    with pytest.raises(NotImplementedError):
        best_turn(view, Evaluator())
    with pytest.raises(NotImplementedError):
        closing.best_fortify(AveragePosition(board_of(view)), Evaluator(), sampled_state(view), 4)
