"""Advice in a followed game, against the library's on the same position."""

import json
from dataclasses import replace

import pytest

import warroom
from warroom.errors import IllegalMoveError
from warroom.game import moves
from warroom.judge.results import with_noise
from warroom.match import limits
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.odds.build import COMPILED
from warroom.screens.game import plans
from warroom.screens.game.course import Course
from warroom.screens.notation import read_move
from warroom.screens.plan_goals import PlanGoals
from warroom.screens.table.advice import Adviser

compiled_only = pytest.mark.skipif(not COMPILED, reason="it looks ahead")
SET = ("infantry", "cavalry", "artillery")
EFFORT = 0.05
PLANNING = EFFORT * limits.PLANNING_SHARE


def followed(hand=(), unnamed=0, seed=3, rules="classic", you=0):
    """The owner's turn begins, and the next set brings 15."""
    played = warroom.Game(4, seed=seed, rules=rules).run("greedy", 8)
    position = warroom.load_position(played, to_move=0)
    position = replace(position, hands=(None,) * 4, cards=(0, 2, 3, 1), discards=())
    game = position.game(dice="real")
    game.play(moves.Correct(cards=[(0, hand), (0, len(hand) + unnamed)], next_set=15))
    game.notes.update(bots=[None] * 4, you=you)
    return Match("id", game, Offer())


def adviser(match, effort=EFFORT):
    return Adviser(match.copy(), effort)


def tick(match, step):
    match.play(read_move(json.loads(json.dumps(step["move"])), match.game.view()))


def fight(match, move, lost):
    names, view = match.game.map.territories, match.game.view()
    source, target = names[move["source"]], names[move["target"]]
    attack = moves.Attack(source, target)
    match.game.play(attack, lost=lost, killed=view[target].armies)


def hard_target(match):
    view = match.game.view()
    return max((t for front in view.fronts for t in front.enemies), key=lambda t: t.armies)


def weak_front(match):
    return max(match.game.view().fronts, key=lambda t: t.pressure)


def test_a_plan_is_the_librarys_and_its_ticks_lead_to_the_same_chance():
    match = followed(SET)
    target, income = hard_target(match), match.game.view().reserve
    answer = adviser(match).plan([target.number], PlanGoals())
    found = warroom.plan_attack(match.game.view(), take=target.name, effort=PLANNING)
    assert answer["value"] == found.win
    *before, attack = answer["ticks"]
    assert before[0]["text"].endswith("for 15 armies.")
    assert sum(step["move"].get("armies", 0) for step in before) == income + 15
    for step in before:
        tick(match, step)
        again = adviser(match).plan([target.number], PlanGoals())
        assert again["value"] == pytest.approx(found.win, abs=0.002)
    assert attack["move"]["target"] == match.game.map.find(found.steps[0].target)


def test_a_guards_set_counts_once():
    match = followed(SET)
    kept, income = weak_front(match), match.game.view().reserve

    def library(place):
        position = match.game.view().position()
        return warroom.guard(position, 0, kept.name, place, fortify=True, effort=PLANNING).hold

    first = adviser(match).guard([kept.number], False, True)
    assert first["value"] == library(income)
    tick(match, first["trade"])
    second = adviser(match).guard([kept.number], False, True)
    assert second["trade"] is None
    assert first["value"] < second["value"] == library(income + 15) < library(income + 30)
    for step in second["ticks"]:
        tick(match, step)
    assert match.game.mover == 1
    left = warroom.guard(match.game.view(0).position(), 0, kept.name, 0, effort=PLANNING)
    assert left.hold == pytest.approx(second["value"], abs=0.01)


@pytest.mark.parametrize(("hand", "unnamed"), [((*SET, *SET[:2]), 0), (SET, 2), (SET[:1], 4)])
def test_a_forced_trade_is_the_first_tick_of_every_question(hand, unnamed):
    match = followed(hand, unnamed)
    answers = [
        adviser(match).guard([weak_front(match).number], False, False),
        adviser(match).plan([hard_target(match).number], PlanGoals()),
        adviser(match).best_turns()["turns"][0],
    ]
    for answer in answers:
        kinds = [step["move"]["move"] for step in answer["ticks"]]
        assert kinds[:2] == ["trade", "place"]
        copy = match.copy()
        for step in answer["ticks"]:
            if step["move"]["move"] in ("trade", "place"):
                tick(copy, step)
        assert copy.game.view(0).reserve == 0
        assert copy.game.view(0).players[0].cards == 2


def test_the_named_cards_of_a_partly_known_hand_count():
    partly, named, unknown = followed(SET, 1), followed(SET), followed((), 4)
    goal = [hard_target(named).number], PlanGoals()
    wins = [adviser(match).plan(*goal)["value"] for match in (partly, named, unknown)]
    assert wins[0] == wins[1] > wins[2]
    assert "1 card of yours" in adviser(partly).plan(*goal)["caution"]
    assert adviser(partly).guard([weak_front(partly).number], False, False)["trade"]
    for match, trades in ((partly, True), (followed(SET[:2], 2), False)):
        turns = adviser(match).best_turns()["turns"]
        assert any(turn["ticks"][0]["move"]["move"] == "trade" for turn in turns) == trades
    tick(partly, adviser(partly).plan(*goal)["ticks"][0])
    assert partly.game.view().hand == []


@compiled_only
def test_best_turn_is_the_librarys_and_goes_on_after_usual_dice():
    match = followed(SET)
    answer = adviser(match, 1).best_turns()
    found = warroom.analyse(match.game.view(), effort=limits.JUDGING_EFFORT)
    assert [(turn["words"], turn["chance"]) for turn in answer["turns"]] == [
        (turn.words, with_noise(turn)) for turn in found.turns
    ]
    turn = next(turn for turn in answer["turns"] if turn["words"].count("attack ") > 1)
    *before, attack = turn["ticks"]
    for step in before:
        tick(match, step)
    unlucky, course = match.copy(), Course(**turn["course"])
    view, way = match.game.view(), attack["move"]
    source, target = view.territories[way["source"]], view.territories[way["target"]]
    fight(unlucky, way, source.armies - 2)
    fight(match, way, round(view.losses(source, target)))
    rest = adviser(match, 1).best_turns(course=course)
    assert rest["under_way"]
    [going_on] = rest["turns"]
    assert turn["words"].endswith(going_on["words"])
    assert [step["move"]["move"] for step in going_on["ticks"]] == ["occupy", "attack"]
    assert not adviser(unlucky, 1).best_turns(course=course)["under_way"]


def test_nothing_is_played_or_advised_out_of_place():
    match = followed(SET)
    version, goals = match.version, PlanGoals(take=[hard_target(match).number])
    with pytest.raises(IllegalMoveError, match="throws no dice"):
        plans.follow(match, goals)
    assert match.version == version
    with pytest.raises(IllegalMoveError, match="your own turn"):
        adviser(followed(you=1))
