"""The live chance, the best turn and the review's verdicts, as the pages get them."""

import json
from dataclasses import replace

import pytest

import warroom
from warroom.errors import InputError
from warroom.judge.review import chart_point
from warroom.match import limits
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.pace import allowing
from warroom.screens.game import winning
from warroom.screens.real_board.advice import BoardQuestion
from warroom.screens.real_board.best_turns import best_turns
from warroom.screens.review import verdicts
from warroom.screens.review.look_back import LookBack, look_back_over

EFFORT = 0.05
ISLANDS = {"Indonesia": ("Bob", 1), "New Guinea": ("Bob", 1)}


@pytest.fixture(autouse=True)
def little_effort(monkeypatch):
    monkeypatch.setattr(limits, "JUDGING_EFFORT", EFFORT)


def seated(game, people):
    game.notes["bots"] = [None if n < people else "greedy" for n in range(len(game.players))]
    return Match("id", game, Offer())


def pieces(match):
    look_back, found = look_back_over(match, len(match.game.history)), [{"next": 0}]
    while found[-1]["next"] is not None:
        found.append(verdicts.Verdicts(look_back, match.people).piece(found[-1]["next"]))
    return found[1:]


def joined(match):
    found = pieces(match)
    return found[0] | {key: [x for p in found for x in p[key]] for key in ("wins", "turns")}


def idle_turn(game):
    game.play(warroom.Place(game.view().mine[0]))
    game.play(warroom.EndTurn())


def with_secrets(people, *sets):
    """Everyone has 3 cards. The seats in `sets` hold a set and a hard mission; the rest do not."""
    position = warroom.Game(["Ann", "Bob", "Cy"], rules="missions", seed=2).run(warroom.Bot, 1)
    position = warroom.load_position(position, to_move=0)
    hands = {
        seat: [kind] * 3 if seat in sets else [kind, kind, other]
        for seat, (kind, other) in enumerate(
            [("infantry", "cavalry"), ("cavalry", "artillery"), ("artillery", "infantry")]
        )
    }
    missions = [warroom.Mission("Hold.", territories=41 if n in sets else 27) for n in range(3)]
    position = replace(warroom.load_position(position, hands=hands), missions=tuple(missions))
    return seated(position.game(seed=1), people)


@pytest.mark.parametrize(("people", "hidden"), [(1, (1, 2)), (2, (0, 1, 2)), (0, (0, 1, 2))])
def test_no_chance_or_verdict_depends_on_what_is_hidden(people, hidden):
    first, second = with_secrets(people), with_secrets(people, *hidden)
    assert first.game.position().hands != second.game.position().hands
    for _ in range(3):
        live = winning.live_chances(first)
        assert live == winning.live_chances(second)
        assert sum(live["win"]) == pytest.approx(1)
        assert max(live["win"]) < 1
        idle_turn(first.game)
        idle_turn(second.game)
    told = joined(first)
    assert json.dumps(told) == json.dumps(joined(second))
    assert [turn["player"] for turn in told["turns"]] == told["seats"] == [0] * (people == 1)
    assert (len(told["wins"]), "secrets" in told["notes"][0]) == (4, True)


def test_a_person_alone_has_the_use_of_their_own_secrets():
    match = with_secrets(1)
    live = winning.live_chances(match)["win"]
    assert live == pytest.approx(warroom.win_chances(match.game.view(0), effort=EFFORT))
    assert live != winning.live_chances(with_secrets(1, 0))["win"]


@pytest.mark.parametrize("rules", ["classic,dutch", "turborisk,capitals", "missions,blizzards"])
def test_every_phase_has_a_live_chance(rules):
    game, phases = warroom.Game(["Ann", "Bob", "Cy"], rules=rules, seed=1), set()

    def look(_):
        if (phase := game.view().phase) not in phases:
            phases.add(phase)
            for people in (1, 2):
                win = winning.live_chances(seated(game.at(), people))["win"]
                assert sum(win) == pytest.approx(1)
        return game.turns > 2

    game.run(warroom.Bot, until=look)
    assert phases >= {"reinforce", "attack", "occupy"}


def a_win_passed_up():
    """Ann could put Bob out, but does so only a turn later."""
    board = {"Siam": ("Ann", 9), "Indonesia": ("Bob", 2), "New Guinea": ("Bob", 1)}
    game = warroom.load_position(board, next_set=20, hands={"Bob": ["cavalry"] * 3}).game(seed=1)
    idle_turn(game)
    idle_turn(game)
    game.play(warroom.Place("Siam"))
    while not game.over:
        view = game.view()
        if view.phase == "occupy":
            game.play(warroom.Occupy(view.choices[-1]))
        else:
            game.play(warroom.Attack(*next(way for way in view.attacks if way[1].owner == 1)))
    return game


def test_the_pieces_add_up_to_the_review(monkeypatch):
    monkeypatch.setattr(verdicts, "_SECONDS", -1)
    game = a_win_passed_up()
    match, whole = seated(game, 1), warroom.review(game, effort=EFFORT)
    sizes = [(len(piece["wins"]), len(piece["turns"])) for piece in pieces(match)]
    assert sizes == [(0, 0), (1, 0), (1, 1), (1, 1), (1, 1)]
    told = joined(match)
    assert told["wins"] == [*[turn.win for turn in whole.turns], whole.win]
    assert [turn["player"] for turn in told["turns"]] == [0, 1, 0]
    assert {t["turn"]: t["luck"] for t in told["turns"]} == {t.turn: t.luck for t in whole.turns}
    mistakes = {t["turn"]: t["mistake"] for t in told["turns"] if t["mistake"]}
    assert mistakes.keys() == {mistake.turn for mistake in whole.mistakes} >= {1}
    for mistake in whole.mistakes:
        shown = mistakes[mistake.turn]
        assert (shown["cost"], shown["summary"]) == (mistake.cost, mistake.better)
        assert tuple(shown["armies"]) == game.at(mistake.moves).position().armies
    slips = [slip for turn in told["turns"] for slip in turn["inaccuracies"]]
    assert [(s["turn"], s["player"], s["text"], s["moves"]) for s in slips] == [*whole.inaccuracies]
    assert slips
    for slip in slips:
        assert tuple(slip["armies"]) == game.at(slip["moves"]).position().armies
    assert game.map.find("New Guinea") in [way["target"] for way in mistakes[1]["arrows"]]


def test_the_review_of_a_game_in_fog_does_not_count_what_a_spectator_missed():
    game = warroom.Game(3, rules="fog,five-rounds", seed=1).run("greedy")
    match = seated(game, 0)
    notes = verdicts.Verdicts(look_back_over(match, len(game.history)), match.people)._notes()
    assert any("what its player could see" in note for note in notes)
    assert not any("Fog hides" in note for note in notes)


def test_a_turn_past_the_limit_on_work_is_passed_over():
    match = seated(a_win_passed_up(), 1)
    judging = verdicts.Verdicts(look_back_over(match, len(match.game.history)), match.people)
    for number in (0, 1):
        judging._chances_after(number)
    with allowing(0, "Too much."):
        piece = judging.piece(2)
    assert (piece["next"][:2], [turn["luck"] for turn in piece["turns"]]) == ("3_", [None])


@pytest.mark.parametrize("start", [5, "x", "2_0.5", "2_0.5_nan", "2_0.5_1.5", "2_0.5_-1"])
def test_an_unsound_start_is_refused(start):
    match = seated(a_win_passed_up(), 1)
    judging = verdicts.Verdicts(look_back_over(match, len(match.game.history)), match.people)
    with pytest.raises(InputError, match="start"):
        judging.piece(start)


def test_each_chance_is_worked_out_once_though_nothing_is_kept(monkeypatch):
    game, asked, start, turns = a_win_passed_up(), [], 0, []
    kept = joined(seated(game, 1))

    def counted(game, moves, effort):
        asked.extend([moves] if effort else [])
        return chart_point(game, moves, effort)

    monkeypatch.setattr(verdicts, "_SECONDS", -1)
    monkeypatch.setattr(verdicts, "chart_point", counted)
    while start is not None:
        piece = verdicts.Verdicts(LookBack(game), [0]).piece(start)
        start, turns = piece["next"], turns + piece["turns"]
    assert asked == [0, 2, 4, len(game.history)]
    assert turns == kept["turns"]


def test_first_guesses_come_first_and_apart_from_the_chart():
    game = a_win_passed_up()
    first, *rest = pieces(seated(game, 1))
    ends = 0, 2, 4, len(game.history)
    guesses = [warroom.win_chances(game.at(moves), effort=0) for moves in ends]
    assert (first["wins"], first["first_guesses"]) == ([], {"turns": [0, 1, 2, 3], "wins": guesses})
    assert not any(piece["first_guesses"] for piece in rest)


@pytest.mark.parametrize("place", [0, "7"])
def test_the_best_turn_places_what_was_typed_and_numbers_its_arrows(place):
    position = warroom.load_position({"Siam": ("Ann", 9)} | ISLANDS)
    answer = best_turns(BoardQuestion(position, 0, [], place, 1))
    best, names = answer["turns"][0], position.map.territories
    assert sum(best["placed"].values()) == int(place)
    assert [names[way["target"]] for way in best["arrows"]] == list(ISLANDS)
    for way in best["arrows"]:
        step = best["steps"][int(way["label"]) - 1]
        assert f"{names[way['target']]} from {names[way['source']]}" in step
    assert answer["players"][0]["win"] > 0.9
    assert "No cards were given" in answer["caution"]


def test_a_best_turn_needs_a_rival_a_count_and_a_game_that_goes_on():
    with pytest.raises(InputError, match="two players"):
        best_turns(BoardQuestion(warroom.load_position(ISLANDS), 0, [], 3, 1))
    position = warroom.load_position({"Siam": ("Ann", 9)} | ISLANDS)
    with pytest.raises(InputError, match="armies to place"):
        best_turns(BoardQuestion(position, 0, [], "lots", 1))
    answer = best_turns(BoardQuestion(a_win_passed_up().position(), 0, [], 0, 1))
    assert (answer["turns"], "over" in answer["advice"]) == ([], True)
