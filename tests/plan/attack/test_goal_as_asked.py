"""A plan is for the goal that was asked, whatever would win the game, and says what it assumed."""

from pathlib import Path

import pytest
from pytest import approx

import warroom
from warroom import InputError, load_position, plan_attack

BOARDS = Path(__file__).parents[1] / "boards"
MISSIONS = [
    "Asia and South America",
    "Europe and Australia and one more",
    "destroy Bob",
    "24 territories",
    "18 territories with 2",
]
GOALS = [
    {"take": "South America"},
    {"eliminate": "Bob"},
    {"breaking": "Europe", "take": "Peru"},
    {"territories": 17},
    {"take": "Japan", "leave": {"Japan": 2}},
]


def board(name, mission=None, rules="missions"):
    missions = mission and {"Ann": mission}
    return load_position(BOARDS / f"{name}.csv", rules=rules, missions=missions)


def told(plan):
    return plan.win, plan.placement, plan.steps


@pytest.mark.parametrize("name", ["thin-18-territories", "near-24-territories"])
@pytest.mark.parametrize("goal", GOALS)
def test_no_mission_changes_a_plan_for_something_else(name, goal):
    asked = {"player": "Ann", "place": 4, "effort": 0.002, **goal}
    plain = told(plan_attack(board(name), **asked))
    for mission in MISSIONS:
        assert told(plan_attack(board(name, mission), **asked)) == plain
    assert told(plan_attack(board(name, rules="classic,seventy-percent"), **asked)) == plain


def test_the_win_stands_beside_the_plan(cli):
    position = board("near-24-territories", "24 territories")
    asked = {"player": "Ann", "place": 22, "effort": 0.01}
    plan = plan_attack(position, eliminate="Bob", simulate=60, seed=1, **asked)
    bobs = {position.map.territories[t] for t, owner in enumerate(position.owners) if owner == 1}
    assert bobs <= {step.target for step in plan.steps}
    assert plan.win < 0.9 < plan.game_win.win
    assert plan.simulated == approx(plan.win, abs=0.15)
    assert "wins the game before this goal" in plan.caveats[0]
    assert told(plan.game_win) == told(mission := plan_attack(position, mission=True, **asked))
    assert mission.game_win is None

    flags = "--player Ann --rules classic,seventy-percent --take Brazil --place 60 --effort 0.002"
    command = "plan", BOARDS / "near-24-territories.csv", *flags.split()
    data = cli.json(*command)
    assert (data["goal"], len(data["steps"])) == (["Brazil"], 1)
    assert len(data["game_win"]["goal"]) >= 30 - position.owners.count(0)
    assert "You could win the game instead" in cli.text(*command)


@pytest.mark.parametrize("place", [0, 4, 12])
def test_weak_territories_that_cannot_be_topped_up_are_made_up_for_by_conquest(place):
    land = dict.fromkeys(warroom.load_map().territories, ("Bob", 1))
    land |= dict.fromkeys(list(land)[:15], ("Ann", 1)) | {"Middle East": ("Ann", 90)}
    position = load_position(land, rules="missions", missions={"Ann": "18 territories with 2"})
    plan = plan_attack(position, "Ann", mission=True, place=place, effort=0.002, simulate=20)
    assert plan.win > 0.95
    assert plan.simulated >= 0.8


@pytest.mark.parametrize("mission", MISSIONS)
@pytest.mark.parametrize("goal", [{}, *GOALS])
def test_every_mission_adds_to_every_goal(mission, goal):
    position = board("thin-18-territories", mission)
    asked = {"place": 150, "effort": 0.002, "simulate": 10, "seed": 1, **goal}
    plan = plan_attack(position, "Ann", mission=True, **asked)
    assert plan.win > 0.8
    assert plan.simulated >= 0.6
    refusal = ""
    try:
        plan_attack(position, "Ann", mission=True, place=4, effort=0.002, **goal)
    except InputError as error:
        refusal = str(error)
    assert not refusal or "cannot reach" in refusal


def test_a_whole_board_with_nothing_to_place_says_so_at_the_top(cli):
    path = BOARDS / "near-asia.csv"
    command = "plan", path, "--player=Ann", "--take=Kamchatka", "--effort=0.002"
    income = load_position(path).game("Ann").view(0).players[0].income
    _, caveat, *_ = cli.text(*command).split("\n\n")
    assert "places none" in caveat
    assert f"would be {income}." in " ".join(caveat.split())
    assert cli.json(*command)["caveats"] == [" ".join(caveat.split())]
    assert cli.json(*command, "--place=0")["caveats"] == []
    assert plan_attack({"Peru": ("me", 5), "Brazil": ("Bob", 1)}, "me", take="Brazil").caveats == ()


def test_guessed_capitals_stand_at_the_top():
    position = board("near-asia", rules="capitals")
    plan = plan_attack(position, "Ann", take="Brazil", place=3, effort=0.002)
    assert str(plan).split("\n\n")[1].startswith("Capitals that were not named")
