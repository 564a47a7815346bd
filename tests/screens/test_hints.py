"""Hints, followed move by move as the page follows them."""

import json

import pytest

import warroom
from warroom.game.moves import Fortify, Occupy
from warroom.judge.look_ahead import LookAhead
from warroom.match import limits
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.odds.build import COMPILED
from warroom.screens.game import hints, winning
from warroom.screens.game.course import Course
from warroom.screens.notation import read_move

compiled_only = pytest.mark.skipif(not COMPILED, reason="it looks ahead")
WAYS_TO_WIN = {
    "classic": "conquest",
    "capitals": "capitals",
    "missions": "mission",
    "seventy-percent": "percent",
}
ROUTE = "place 3 on Siam; attack Indonesia from Siam; move in all; attack New Guinea from Indonesia"


def seated(game):
    """A person has the turn, among bots."""
    game.notes["bots"] = [None if n == game.mover else "greedy" for n in range(len(game.players))]
    return Match("id", game, Offer())


def follow_for_a_turn(match):
    turn, course, given = match.game.turns, None, []
    while match.game.turns == turn and not match.game.over:
        given.append(hint := json.loads(json.dumps(hints.hint(match.copy(), None, course))))
        course = hint["course"] and Course(**hint["course"])
        match.play(read_move(hint["move"], match.game.view()))
    return given


def sure_wins(rules):
    """The last turns of games, where marshal wins at once in each of 30 playouts."""
    for seed in range(200):
        game = warroom.Game(3, rules=rules, seed=seed).run("marshal", turns=120)
        if game.outcome and game.outcome.reason == WAYS_TO_WIN[rules]:
            start = game.at(turn=game.turns)
            view = start.view()
            if all(view.sample(n).run("marshal", turns=1).winner == view.me for n in range(30)):
                yield start.position().game(seed=seed)


@compiled_only
@pytest.mark.parametrize("rules", WAYS_TO_WIN)
def test_following_the_hints_takes_a_sure_win(rules):
    found = sure_wins(rules)
    for _ in range(3):
        match = seated(next(found))
        me = match.game.mover
        follow_for_a_turn(match)
        assert match.game.winner == me


@compiled_only
def test_the_first_hint_is_the_first_step_of_the_best_turn_with_its_reasons():
    game = warroom.Game(3, seed=3).run("greedy", turns=12)
    found = warroom.analyse(game.view(), effort=limits.JUDGING_EFFORT)
    hint, best = hints.hint(match := seated(game)), found.turns[0]
    assert hint["why"]["reasons"] == list(best.reasons[:2]) != []
    assert hint["why"]["threat"] == found.threats[0].text
    assert f"± {round(100 * best.noise)}" in hint["why"]["note"]
    twin = game.at()
    twin.play(best.words.split(";")[0])
    match.play(read_move(hint["move"], game.view()))
    assert game.position() == twin.position()


@compiled_only
@pytest.mark.parametrize("rules", ["classic", "dutch", "global-domination,blitz", "turborisk"])
def test_most_hints_of_a_turn_go_on_from_the_one_before(rules):
    given = []
    for seed in range(4):
        given += follow_for_a_turn(seated(warroom.Game(4, rules=rules, seed=seed).run("greedy", 4)))
    assert 4 <= sum(bool(hint["why"]) for hint in given) < len(given) / 2


def on_the_route(seed=1, siam=30, indonesia=1):
    board = {"Siam": ("Ann", siam), "Indonesia": ("Bob", indonesia), "New Guinea": ("Bob", 1)}
    board |= {"India": ("Ann", 1), "Eastern Australia": ("Bob", 1)}
    return seated(warroom.load_position(board).game(0, 3, seed))


def goes_on(match):
    return hints.hint(match, None, Course(ROUTE, 0, 0))["why"] is None


def test_a_course_is_kept_when_its_moves_are_made_by_hand():
    match = on_the_route()
    steps = [
        ("place 1 on Siam", "Place 2 armies on Siam. Then, if the dice allow, take Indonesia and"),
        ("place 2 on Siam", "Attack Indonesia from Siam."),
        ("attack Indonesia from Siam", "Move in"),
        ("move in all", "Attack New Guinea from Indonesia."),
    ]
    for made, expected in steps:
        match.game.play(made)
        hint = hints.hint(match, None, Course(ROUTE, 0, 0))
        assert (hint["why"], hint["text"][: len(expected)]) == (None, expected)


@pytest.mark.parametrize(
    "made", ["place 1 on India", "place 3 on Siam; attack Indonesia from Siam; move in 3"]
)
def test_a_move_off_the_course_brings_fresh_thought(made):
    match = on_the_route()
    for move in made.split("; "):
        match.game.play(move)
    assert not goes_on(match)


def test_an_undo_brings_fresh_thought():
    match = on_the_route()
    match.game.play("place 3 on Siam")
    assert goes_on(match)
    match.undo(lambda: None)
    assert not goes_on(match)


@compiled_only
@pytest.mark.parametrize("seed", [11, 31, 69, 89, 93, 117])
def test_no_armies_move_in_only_to_be_fortified_back(seed, monkeypatch):
    monkeypatch.setattr(limits, "JUDGING_EFFORT", 0.03)
    match = seated(warroom.Game(4, seed=seed).run("greedy", turns=4 + seed % 17))
    follow_for_a_turn(match)
    *_, moved_in, last = (event.move for event in match.game.history)
    before = match.game.at(len(match.game.history) - 2).view()
    spare = isinstance(moved_in, Occupy) and moved_in.armies > before.choices[0]
    way_back = isinstance(last, Fortify) and (before[last.target], before[last.source])
    assert not (spare and way_back == before.battle)


def test_a_course_is_left_before_armies_move_in_for_an_attack_that_cannot_follow():
    match = after_the_first_battle(lambda event: event.took and event.lost == 2, siam=1)
    assert not goes_on(match)


def after_the_first_battle(wanted, **armies):
    for seed in range(500):
        match = on_the_route(seed, **armies)
        match.game.play("place 3 on Siam")
        match.game.play("attack Indonesia from Siam")
        if wanted(match.game.history[-1]):
            return match
    raise AssertionError("No dice fell that way.")


def test_a_failed_or_costly_attack_brings_fresh_thought():
    assert goes_on(after_the_first_battle(lambda event: event.lost == 7, indonesia=9))
    assert not goes_on(after_the_first_battle(lambda e: e.took and e.lost > 16, indonesia=9))
    assert not goes_on(after_the_first_battle(lambda event: not event.took, siam=2, indonesia=9))


@compiled_only
def test_past_the_limit_on_work_there_is_still_a_hint_and_a_first_guess(monkeypatch):
    monkeypatch.setattr(limits, "MOST_JUDGING", 1e6)
    match = seated(warroom.Game(3, seed=3).run("greedy", turns=12))
    hint, bar = hints.hint(match), winning.live_chances(match)
    assert "too large to look ahead" in hint["why"]["note"]
    assert (bar["settled"], bar["can_settle"]) == (False, False)
    assert bar["win"] == warroom.win_chances(match.game.view(), effort=0)
    match.play(read_move(hint["move"], match.game.view()))


@compiled_only
def test_a_hint_whose_least_trials_are_past_the_limit_gives_up_early(monkeypatch):
    match = seated(warroom.Game(6, seed=3).run("greedy", turns=6))
    trials, trial = [], LookAhead.trial
    monkeypatch.setattr(LookAhead, "trial", lambda *given: trials.append(1) or trial(*given))
    monkeypatch.setattr(limits, "JUDGING_EFFORT", 0.1)

    def trials_until_refused():
        trials.clear()
        assert "too large to look ahead" in hints.hint(match)["why"]["note"]
        return len(trials)

    monkeypatch.setattr(limits, "MOST_JUDGING", 2e8)
    early = trials_until_refused()
    monkeypatch.setattr(LookAhead, "foresee", lambda *_: None)
    assert early < trials_until_refused()


def test_with_no_effort_the_hint_and_the_bar_say_that_they_guess(monkeypatch):
    monkeypatch.setattr(limits, "JUDGING_EFFORT", 0)
    match = on_the_route()
    assert "first guess" in hints.hint(match)["why"]["note"]
    assert not winning.live_chances(match)["settled"]
    assert not winning.live_chances(match, look_ahead=False)["can_settle"]
