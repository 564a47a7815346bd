"""A plan neither attacks nor crosses a teammate, and a guard fears none."""

import pytest

import warroom
from warroom import Game, InputError
from warroom.plan.attack.checking import played

LAND = {
    "Siam": ("Ann", 12),
    "India": ("Bob", 3),
    "China": ("Cy", 1),
    "Afghanistan": ("Di", 2),
    "Ural": ("Bob", 2),
    "Mongolia": ("Di", 1),
    "Indonesia": ("Cy", 40),
}


@pytest.fixture(scope="module")
def board():
    return warroom.load_position(LAND, rules="doubles")


def test_a_route_goes_round_a_teammate(board):
    plan = warroom.plan_attack(board, "Ann", take="Ural", place=0)
    assert [step.target for step in plan.steps] == ["India", "Afghanistan", "Ural"]
    assert plan.win == pytest.approx(warroom.campaign(12, [3, 2, 2]).win)
    assert played(plan, 200, 1)[0] == pytest.approx(plan.win, abs=0.1)


@pytest.mark.parametrize(
    ("goal", "words"),
    [
        ({"take": "China"}, "China is held by Cy, a teammate, so it cannot be attacked"),
        ({"take": "Asia"}, "China is held by Cy"),
        ({"breaking": "Australia"}, "so no enemy holds Australia"),
        ({"eliminate": "Cy"}, "Cy is a teammate of Ann"),
        ({"leave": {"China": 2}}, "leaves no armies there"),
        ({"territories": 41}, "Teammates hold 2 of the 42"),
    ],
)
def test_a_goal_on_a_teammate_is_refused(board, goal, words):
    with pytest.raises(InputError, match=words):
        warroom.plan_attack(board, "Ann", place=0, **goal)


def test_a_teammate_is_no_threat(board):
    found = warroom.guard(board, "Ann", keep="Siam", place=0)
    weak = warroom.load_position(LAND | {"Indonesia": ("Cy", 1)}, rules="doubles")
    assert {rival.player for rival in found.rivals} == {"Bob", "Di"}
    assert str(found) == str(warroom.guard(weak, "Ann", keep="Siam", place=0))


@pytest.mark.parametrize("mode", ["seventy-percent", "capitals"])
def test_a_plan_to_win_counts_the_land_of_the_team(mode):
    game = Game(4, rules=f"doubles,{mode}", seed=4).run("greedy")
    start = game.at(turn=game.turns).position()
    plan = warroom.plan_attack(start, mission=True, effort=0.2)
    wins = 0
    for seed in range(200):
        trial = start.game(seed=seed)
        while not trial.over and (move := plan.next_move(trial)):
            trial.play(move)
        wins += trial.over and start.to_move in trial.outcome.winners
    assert plan.win > 0.1
    assert wins / 200 == pytest.approx(plan.win, abs=0.1)
