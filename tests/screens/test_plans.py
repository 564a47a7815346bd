"""The game's Plan with cards and with every kind of goal, shown and then played out."""

import pytest

import warroom
from warroom.errors import InputError
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.screens.game import plans
from warroom.screens.game.state import game_screen
from warroom.screens.plan_goals import PlanGoals

CLASSIC = warroom.load_map()
SOUTH = {"Brazil": ("me", 6), "Peru": ("Bob", 2), "Argentina": ("Cy", 3), "North Africa": ("Cy", 4)}
FAR = {"Japan": ("Di", 1)}
ISLANDS = ("Indonesia", "New Guinea", "Western Australia", "Eastern Australia")
AUSTRALIA = {"Siam": ("me", 30), **dict.fromkeys(ISLANDS, ("Bob", 1)), **FAR}


@pytest.fixture(autouse=True)
def _little_effort(monkeypatch):
    monkeypatch.setattr(plans, "EFFORT", 0.01)


def seated(board, seed=1, reserve=0, rules="turborisk", **given):
    game = warroom.load_position(board, rules=rules, **given).game("me", reserve, seed)
    game.notes["bots"] = [None] * len(game.players)
    return Match("id", game, Offer())


def played_out(match, goals):
    while (told := plans.follow(match, goals, 0))["unfinished"]:
        left = [seat for seat in goals.eliminate if match.game.view(0).players[seat].alive]
        goals = goals._replace(eliminate=left)  # as the page does
    return told["followed"]


def made(match, kind):
    return [event for event in match.game.history if isinstance(event.move, kind)]


@pytest.mark.parametrize("hand", ["3 cavalry", "6 cavalry"])
def test_your_sets_are_shown_and_traded_even_when_forced(hand):
    match = seated(SOUTH | FAR, reserve=3, hands={"me": hand}, next_set=6)
    goals = PlanGoals(eliminate=[1, 2])
    steps = plans.show(match, goals, 0)["steps"]
    assert steps[0] == "Trade cavalry, cavalry and cavalry for 6 armies."
    assert "you traded" in plans.follow(match, goals, 0)["followed"]
    assert len(made(match, warroom.Trade)) == sum(step.startswith("Trade") for step in steps)


def test_a_victims_cards_pay_for_the_next_and_only_their_number_is_used():
    board = {"Brazil": ("me", 4), "Peru": ("Bob", 1), "Argentina": ("Cy", 4)} | FAR
    goals, worked = PlanGoals(eliminate=[1, 2]), 0
    for seed in range(3):
        match = seated(board, seed, cards={"Bob": 5}, next_set=8)
        shown = plans.show(match, goals)
        if not seed:
            first = shown
        assert shown == first
        assert any("Bob out" in step for step in shown["steps"])
        told = played_out(match, goals)
        alive = [player.alive for player in match.game.view(0).players]
        assert told.startswith("The plan worked") == (alive == [True, False, False, True])
        assert bool(made(match, warroom.Trade)) == (not alive[1])
        worked += not alive[2]
    assert worked


@pytest.mark.parametrize("rules", ["turborisk", "global-domination,blitz"])
@pytest.mark.parametrize(
    ("goals", "held"),
    [
        (PlanGoals(breaking=[CLASSIC.find_continent("Australia")]), 2),
        (PlanGoals(hold=3), 3),
        (PlanGoals(eliminate=[1], leave={CLASSIC.find("Siam"): 9}), 5),
    ],
)
def test_each_goal_is_played_out_and_no_further(goals, held, rules):
    match = seated(AUSTRALIA, rules=rules)
    assert played_out(match, goals).startswith("The plan worked")
    view = match.game.view(0)
    assert len(view.mine) == held
    assert all(view.territories[t].armies >= least for t, least in (goals.leave or {}).items())
    assert plans.show(match, goals._replace(eliminate=()))["verdict"] == "That goal is met already."


def test_a_balanced_blitz_is_played_as_one():
    board = {"Siam": ("me", 14), "India": ("Bob", 6)} | FAR
    match = seated(board, rules="global-domination,blitz")
    played_out(match, PlanGoals(take=[CLASSIC.find("India")]))
    assert len(made(match, warroom.Attack)) == 1
    assert game_screen(match)["battle"]["blitz"]


def test_a_mission_is_played_out_to_the_win():
    match = seated(AUSTRALIA, rules="missions", missions={"me": "destroy Bob"})
    assert played_out(match, PlanGoals(mission=True)).startswith("The plan worked")
    assert match.game.outcome == (0, "mission")


def test_a_goal_that_needs_only_placing_is_followed():
    match = seated(AUSTRALIA, reserve=4)
    goals = PlanGoals(leave={CLASSIC.find("Siam"): 33})
    assert plans.show(match, goals)["steps"][0].startswith("Place")
    assert played_out(match, goals).startswith("The plan worked")
    assert match.game.view(0)["Siam"].armies >= 33


@pytest.mark.parametrize(
    ("goals", "message"),
    [
        (PlanGoals(), "add another goal"),
        (PlanGoals(breaking=[6]), "no continent number 6"),
        (PlanGoals(leave={42: 3}), "no territory number 42"),
        (PlanGoals(hold=43), "territories"),
        (PlanGoals(mission=True), "no missions"),
    ],
)
def test_a_goal_that_cannot_be_gets_a_message(goals, message):
    with pytest.raises(InputError, match=message):
        plans.show(seated(AUSTRALIA), goals)
