"""A fortification's wear in a game, against the exact odds; and what plans say about it."""

from statistics import mean

import pytest

import warroom
from warroom import Attack


def siege(armies, defender, rules=None):
    board = {"Siam": ("me", armies), "Indonesia": ("Bob", defender), "Peru": ("Bob", 1)}
    return warroom.load_position(board, rules=rules)


def uses_left(game):
    names = game.view(0)["Indonesia"].modifiers
    return next((int(name[14:] or 10) for name in names if name.startswith("fortification")), 0)


@pytest.mark.parametrize("rules", [None, "risiko", "dutch", "global-domination,blitz"])
@pytest.mark.parametrize("uses", [1, 2, 10])
def test_a_view_counts_the_uses_left(rules, uses):
    view = siege(30, f"20:fortification={uses}", rules).game("me").view()
    odds = warroom.battle(30, f"20:fortification={uses}", rules=rules)
    assert view.odds("Siam", "Indonesia") == pytest.approx(odds.win)
    assert view.losses("Siam", "Indonesia") == pytest.approx(29 - odds.mean)


def test_a_csv_file_with_uses_left_fortifies_only_the_defence(tmp_path):
    path = tmp_path / "board.csv"
    path.write_text(siege("30:fortification=4", "20:fortification=3").to_csv())
    view = warroom.load_position(path).game("me").view()
    assert view.odds("Siam", "Indonesia") == pytest.approx(
        warroom.battle(30, "20:fortification=3").win
    )


def test_a_view_follows_the_wear_roll_by_roll():
    game = siege(30, "20:fortification=3,bunker").game("me", seed=1)
    for dice, left in (3, 2), (2, 2), (1, 2), (3, 1), (3, 0), (3, 0):
        game.play(Attack("Siam", "Indonesia", dice=dice, once=True))
        view = game.view()
        defender = f"{view['Indonesia'].armies}:bunker,fortification={left}"
        assert uses_left(game) == left
        assert uses_left(warroom.load_position(game).game()) == left
        assert view.odds("Siam", "Indonesia") == pytest.approx(
            warroom.battle(view["Siam"].armies, defender).win
        )


@pytest.mark.parametrize("rules", [None, "dutch-thumb", "global-domination,blitz"])
def test_games_wear_a_fortification_as_the_odds_do(rules):
    position, ends = siege(12, "7:fortification=3", rules), []
    for seed in range(500):
        game = position.game("me", seed=seed)
        game.play(Attack("Siam", "Indonesia"))
        view = game.view(0)
        taken = view["Indonesia"].owner == 0 or not view["Indonesia"].armies
        ends.append(view["Siam"].armies + view["Indonesia"].armies - 1 if taken else 0)
    odds = warroom.battle(12, "7:fortification=3", rules=rules)
    assert mean(map(bool, ends)) == pytest.approx(odds.win, abs=0.07)
    assert mean(ends) == pytest.approx(odds.mean, abs=0.4)


def test_plans_and_guards_count_wear():
    position = siege(12, "7:fortification=3")
    plan = warroom.plan_attack(position, take="Indonesia", player="me")
    guard = warroom.guard(position, keep="Indonesia", player="Bob", place=1)
    assert plan.win == pytest.approx(warroom.battle(12, "7:fortification=3").win, abs=1e-3)
    more = position.income("me")
    held = 1 - warroom.battle(12 + more, "8:fortification=3").win
    assert guard.hold == pytest.approx(held, abs=1e-3)


@pytest.mark.parametrize("sides", [("12:missiles=1", 7), (12, "7:missiles=1")])
def test_games_and_plans_refuse_missiles(sides):
    for ask in (
        lambda: siege(*sides).game("me"),
        lambda: warroom.plan_attack(siege(*sides), take="Indonesia", player="me"),
        lambda: warroom.guard(siege(*sides), keep="Indonesia", player="Bob", place=1),
    ):
        with pytest.raises(warroom.InputError, match="missiles"):
            ask()
