"""A match keeps each person's cards, does only what it showed, and tells what happened."""

import pytest
from seating import with_bots
from secrets_swapped import redeal

import warroom
from warroom.errors import IllegalMoveError
from warroom.match import starting
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.screens.game import automatic, plans, recent
from warroom.screens.game.state import game_screen
from warroom.screens.plan_goals import PlanGoals


def seated(*players, rules="turborisk", seed=1, turns=0):
    game = with_bots(warroom.Game(list(players), rules=rules, seed=seed))
    return Match("id", game.run(warroom.Bot, turns=turns) if turns else game, Offer())


def one_move(match):
    match.game.run(warroom.Bot, until=lambda event: True)


@pytest.mark.parametrize("rules", ["classic", "turborisk,dutch"])
def test_the_state_holds_no_cards_but_those_of_the_person_whose_turn_it_is(rules):
    match = seated("Ann", "Bob", "greedy", rules=rules, seed=8, turns=9)
    game, hands = match.game, 0
    while game.turns < 16 and not game.over:
        state = game_screen(match, match.game.player)
        theirs = game.player == game.mover != 2
        own = [card.kind for card in game.view().hand] if theirs else []
        assert [card["kind"] for card in state["hand"]] == own
        assert theirs or not (state["sets"] or state["may_trade"] or state["must_trade"])
        other = Match("id", game.at(), Offer())
        redeal(other.game, game.mover)
        assert game_screen(other, game.player) == state
        hands += bool(own)
        one_move(match)
    assert hands > 10


def test_set_up_is_neither_undone_nor_finished_for_another_person():
    match = seated("Ann", "Bob", "greedy", rules="classic")
    while match.game.turns == 0:
        mover, start = match.game.player, len(match.game.history)
        if match.waiting == "person":
            if match.moves_to_undo():
                assert match.game.history[-match.moves_to_undo()].player == mover
            automatic.do_chore(match, "set-up")
            assert {event.player for event in match.game.history[start:]} <= {mover, 2}
        else:
            automatic.play_bots(match, all_turns=True)
    with pytest.raises(IllegalMoveError):
        match.undo(lambda: None)


def test_a_plan_makes_only_the_moves_that_it_showed():
    followed = 0
    for seed in range(15, 20):
        match = seated("Ann", "greedy", "greedy", "greedy", seed=seed)
        game, view = match.game, match.game.view(0)
        game.run(warroom.Bot, until=lambda event, view=view: view.turn > 0)
        goal = [t.number for t in view.territories if t.continent.name == "North America"]
        while not game.over and not view.must_trade:
            shown, start = plans.show(match, PlanGoals(goal)), len(game.history)
            told = plans.follow(match, PlanGoals(goal))
            ways = {(arrow["source"], arrow["target"]) for arrow in shown["arrows"]}
            for event in game.history[start:]:
                if isinstance(event.move, warroom.Place):
                    label = shown["labels"][view[event.move.territory].number]
                    assert label == f"+{event.move.armies}"
                if event.battle:
                    assert tuple(map(game.map.find, event.battle)) in ways
                    followed += 1
            if not told["unfinished"]:
                break
            assert len(game.history) > start
    assert followed > 20


def test_a_plan_pauses_before_an_attack_that_it_did_not_show(monkeypatch):
    board = {"Siam": ("Ann", 30), "Indonesia": ("Bob", 1), "New Guinea": ("Bob", 1)}
    match = Match("id", warroom.load_position(board).game("Ann", seed=1), Offer())
    monkeypatch.setattr(plans, "_route", lambda *_: ([("Siam", "Indonesia")], ["Attack."]))
    told = plans.follow(match, PlanGoals(eliminate=[1]))
    assert told["unfinished"]
    assert "was not shown" in told["followed"]
    assert [t.name for t in match.game.view(1).mine] == ["New Guinea"]


def test_a_plan_can_start_with_a_move_in():
    match = seated("Ann", "greedy", seed=3, turns=2)
    view = match.game.view(0)
    while view.phase != "occupy" or not view.to_move or not view.battle[1].enemies:
        one_move(match)
    goal = [min(view.battle[1].enemies, key=lambda t: t.armies).number]
    words, start = plans.show(match, PlanGoals(goal))["steps"][0], len(match.game.history)
    plans.follow(match, PlanGoals(goal))
    assert words.startswith(f"Move {match.game.history[start].move.armies} into")


@pytest.mark.parametrize("rules", ["turborisk", "turborisk,dutch"])
def test_every_territory_that_a_person_lost_or_defended_is_named(rules):
    attacked = 0
    for seed in range(4):
        match = seated("Ann", "greedy", "greedy", "greedy", rules=rules, seed=seed, turns=1)
        game, view = match.game, match.game.view(0)
        while game.turns < 30 and view.players[0].alive and not game.over:
            before = {t.number: t.armies for t in view.mine}
            start = len(game.history)
            while game.mover != 0 and not game.over and view.players[0].alive:
                one_move(match)
            news, log = (
                recent.news(match, seen := match.game.public_view()),
                recent.log(match, seen),
            )
            words = " ".join(line["text"] for line in news["lines"])
            targets = {e.move.target for e in game.history[start:] if hasattr(e.move, "once")}
            hit = [view[name] for name in targets if view[name].number in before]
            assert news["labels"] == {t.number: "held" if t.owner == 0 else "lost" for t in hit}
            assert all(t.name in words and t.name in str(log[-4:]) for t in hit)
            assert ("from you" in words) == any(t.owner != 0 for t in hit)
            attacked += len(hit)
            while game.mover == 0 and not game.over:
                one_move(match)
    assert attacked > 50


def test_the_bots_stop_when_a_person_is_put_out():
    match = seated("Ann", "greedy", "greedy", "greedy", seed=2)
    game = match.game
    while game.view(0).players[0].alive:
        if match.waiting == "bot":
            automatic.play_bots(match, all_turns=True)
        elif game.view().phase == "attack":
            match.play(warroom.EndTurn())
        else:
            one_move(match)
    assert game.history[-1].eliminated == 0
    assert "eliminated you" in recent.news(match, match.game.public_view())["lines"][-1]["text"]


def test_a_copy_of_a_game_shows_the_same_faces():
    match = seated("Ann", "greedy", rules="turborisk,dutch", turns=2)
    for _ in range(25):
        one_move(match)
        copy = Match("other", starting.replay(match.game.record()), Offer())
        assert game_screen(copy) == game_screen(match) | {"id": "other"}


def test_the_log_counts_a_bots_long_run_but_names_all_that_a_person_lost():
    class Sweeper(warroom.Bot):
        def attack(self, view):
            ways = [way for way in view.attacks if way[0].armies > 9]
            return warroom.Attack(*ways[0]) if ways else None

        def occupy(self, view):
            return view.battle[0].armies - 1

    land = warroom.Game(["Ann", "Bob"]).map.territories
    hers = land[1::2]
    start = {name: ("Ann" if name in hers else "turtle", 1) for name in land}
    start |= dict.fromkeys(land[::10], ("greedy", 400))
    game = warroom.load_position(start).game("greedy", seed=1)
    fallen = {event.took for event in game.run(Sweeper, turns=1).history if event.took}
    lost, others = fallen & set(hers), fallen - set(hers)
    assert min(len(lost), len(others)) > recent.MOST_NAMED
    text = recent.log(Match("id", with_bots(game), Offer()), game.public_view())[0]["text"]
    named, _ = text.split(f" from you; took {len(others)} territories from turtle")
    assert {name for name in fallen if name in named} == lost
