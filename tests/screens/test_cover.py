"""At a shared screen, whatever is covered may be changed, and the page is sent the same."""

from dataclasses import replace
from pathlib import Path

import pytest

import warroom
from warroom.errors import InputError
from warroom.match.cover import position_to_study
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.screens.game import automatic, hints, plans, winning
from warroom.screens.game.state import game_screen
from warroom.screens.plan_goals import PlanGoals
from warroom.screens.real_board import advice as real_board_advice
from warroom.screens.review.look_back import look_back_over
from warroom.screens.review.verdicts import Verdicts

BOARDS = Path(__file__).parents[1] / "plan" / "boards"
BOB = PlanGoals(eliminate=[1])
SECRETS = [
    ("Asia and South America", "3 cavalry"),
    ("24 territories", "2 infantry, cavalry"),
    ("18 territories with 2", "infantry, cavalry, artillery"),
]


@pytest.fixture(autouse=True)
def _little_effort(monkeypatch):
    monkeypatch.setattr(plans, "EFFORT", 0.005)


@pytest.fixture(autouse=True)
def _one_turn_in_a_piece(monkeypatch):
    """By the clock, a busy machine would cut two equal reviews into different pieces."""
    monkeypatch.setattr("warroom.screens.review.verdicts._SECONDS", -1)


def table(mission, hand="", rules="missions", board="near-asia", place=4):
    missions = {"Ann": mission, "Bob": "Asia and Africa"} if "missions" in rules else None
    given = {"rules": rules, "missions": missions, "hands": {"Ann": hand} if hand else None}
    game = warroom.load_position(BOARDS / f"{board}.csv", cards={"Bob": 3}, **given).game(
        0, place, 1
    )
    game.notes["bots"] = [None, None, "greedy"]
    return Match("id", game, Offer())


def answer(ask, *question):
    try:
        return ask(*question)
    except InputError as error:
        return str(error)


def sent(match, show=None):
    goals = BOB, PlanGoals(hold=18), PlanGoals(mission=True)
    return [
        game_screen(match, show),
        winning.live_chances(match),
        position_to_study(match),
        answer(hints.hint, match, show),
        *[answer(plans.show, match, each, show) for each in goals],
    ]


@pytest.mark.parametrize("rules", ["missions", "classic", "turborisk,seventy-percent"])
def test_nothing_sent_depends_on_what_is_covered(rules):
    matches = [table(*secrets, rules) for secrets in SECRETS]
    moves = [
        warroom.Place("Alaska", 1),
        warroom.Place("Alaska"),
        warroom.Attack("Alaska", "Kamchatka"),
        None,
    ]
    for move in moves:
        shown = [sent(match, 0) for match in matches[:2]]  # first, as a plan is kept for reuse
        assert shown[0] != shown[1]
        first, *others = [sent(match) for match in matches]
        assert all(other == first for other in others)
        assert sent(matches[0], 1) == first
        for match in matches if move else ():
            match.play(move)
    assert first[0]["phase"] == "occupy"
    assert first[5]["caution"].startswith("This leaves out your covered cards")
    for start in range(3):  # the first guesses, and the chart from each of its two points
        pieces = [Verdicts(look_back_over(m, 3), m.people).piece(start) for m in matches]
        charts = [(piece["first_guesses"], piece["wins"][:1], piece["turns"]) for piece in pieces]
        assert charts[0] == charts[1] == charts[2] != (None, [], [])


def test_a_set_up_that_is_finished_for_a_person_does_not_follow_a_covered_mission():
    start = warroom.Game(["Ann", "Bob", "Cy"], rules="missions", seed=1).position()
    boards = []
    for continents in (("Asia", "Africa"), ("North America", "Australia")):
        missions = warroom.Mission("", continents=continents), *start.missions[1:]
        match = Match("id", replace(start, missions=missions).game(seed=1), Offer())
        while not match.game.turns:
            automatic.do_chore(match, "set-up")
        boards.append(match.game.position().armies)
    assert boards[0] == boards[1]


def test_covered_cards_are_traded_automatically_if_they_are_a_set():
    for (mission, hand), left in zip(SECRETS, (0, 3, 0), strict=True):
        match = table(mission, hand)
        automatic.do_chore(match, "trade")
        assert len(match.game.view(0).hand) == left


def test_a_plan_has_worked_only_if_it_did_what_was_asked():
    match = table("24 territories", board="near-24-territories", place=90)
    shown = plans.show(match, BOB, 0)
    assert shown["offer"]["goals"] == {"mission": True, "eliminate": []}
    assert "wins the game before this goal" in shown["caution"]
    while (told := plans.follow(match, BOB, 0))["unfinished"]:
        pass
    assert match.game.outcome == (0, "mission")
    assert match.game.view(0).players[1].alive
    assert told["followed"].startswith("You won the game before the plan reached its goal")


@pytest.mark.parametrize("rules", ["missions", "turborisk,seventy-percent", "capitals", "classic"])
def test_the_goals_of_an_offer_ask_for_that_win(rules):
    match = table("24 territories", rules=rules, board="near-24-territories", place=300)
    brazil = match.game.map.find("Brazil")
    offer = plans.show(match, PlanGoals([brazil]), 0)["offer"]
    asked = real_board_advice.BoardQuestion(match.game.position(), 0, [brazil], 300, 0.005)
    found = real_board_advice.find_plan(asked, PlanGoals())
    assert real_board_advice.plan_answer(found)["offer"]["goals"] == offer["goals"]
    goals = PlanGoals(**offer["goals"])
    assert plans.show(match, goals, 0)["chance"] in offer["text"]
    while (told := plans.follow(match, goals, 0))["unfinished"]:
        goals = goals._replace(
            eliminate=[s for s in goals.eliminate if s in position_to_study(match).owners]
        )
    assert match.game.winner == 0
    assert told["followed"].startswith("The plan worked")
