"""Advice in fog: it is a mean over what may be there, and nothing hidden reaches it."""

from dataclasses import replace
from statistics import fmean

import pytest

import warroom
from warroom.errors import InputError
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.odds.build import COMPILED
from warroom.plan.fills import filled
from warroom.screens.game import hints, plans, winning
from warroom.screens.plan_goals import PlanGoals

compiled_only = pytest.mark.skipif(not COMPILED, reason="it looks ahead")


def twins(rules, seed=3):
    """Two games that the mover cannot tell apart, though their hidden land differs greatly."""
    game = warroom.Game(4, rules=rules, seed=seed).run("greedy", turns=12)
    true, seen = game.position(), game.view().position()
    armies = [3 * n + 7 if t in seen.hidden_armies else n for t, n in enumerate(true.armies)]
    owners = list(true.owners)
    for t, other in zip(seen.hidden_owners, reversed(seen.hidden_owners), strict=True):
        owners[t] = true.owners[other]
    other = replace(true, armies=tuple(armies), owners=tuple(owners))
    assert len(seen.hidden_armies) > 5
    return true.game(seed=1), other.game(seed=1)


def beyond_sight(view):
    """A hidden territory that borders an enemy next to the viewer's land."""
    near = {enemy for front in view.fronts for enemy in front.enemies}
    return min(t.name for enemy in near for t in enemy.neighbours if not t.visible)


QUESTIONS = {
    "win chances": lambda game: warroom.win_chances(game, game.mover, effort=0.1),
    "first guess": lambda game: warroom.win_chances(game, game.mover, effort=0),
    "analysis": lambda game: warroom.analyse(game, effort=0.05),
    "plan": lambda game: warroom.plan_attack(game, take=beyond_sight(game.view()), effort=0.02),
    "kill": lambda game: warroom.plan_attack(game, eliminate=game.view().rivals[0], effort=0.01),
    "guard": lambda game: warroom.guard(game, keep=game.view().fronts[0], effort=0.02),
}


@compiled_only
@pytest.mark.parametrize("rules", ["fog", "light-fog"])
@pytest.mark.parametrize("question", QUESTIONS)
def test_what_is_hidden_changes_no_answer(rules, question):
    first, second = map(QUESTIONS[question], twins(rules))
    if isinstance(first, tuple):
        assert first == second
    else:
        assert (first.to_dict(), str(first)) == (second.to_dict(), str(second))
        assert str(first).count("averages over what may be there") == 1


@compiled_only
def test_what_is_hidden_changes_nothing_on_the_page(monkeypatch):
    monkeypatch.setattr("warroom.match.limits.judging_effort", lambda _: 0.05)

    def told(game):
        game.notes["bots"] = [None if n == game.mover else "greedy" for n in range(4)]
        match, view = Match("id", game, Offer()), game.view()
        goals = PlanGoals(take=[view[beyond_sight(view)].number])
        return hints.hint(match), plans.show(match, goals), winning.live_chances(match)

    first, second = map(told, twins("fog"))
    assert first == second
    for note in (first[0]["why"]["note"], first[1]["caution"], first[2]["caution"]):
        assert "Fog hides" in note


@compiled_only
def test_what_is_hidden_changes_no_verdict_on_a_turn():
    games = twins("fog")
    seat, view = games[0].mover, games[0].view()
    for game in games:
        game.play(f"place all on {min(view.mine, key=lambda t: (len(t.enemies), t.name))}")
        game.play("end turn")
    first, second = (warroom.review(game, player=seat, effort=0.1) for game in games)
    assert first.to_dict() == second.to_dict()
    assert f"as {games[0].position().labels[seat]} saw it" in str(first)
    assert "saw it" in str(warroom.review(games[0], effort=0))


def test_a_finished_game_is_charted_in_the_clear_but_judged_by_sight():
    fog = warroom.load_rules("fog")
    short = replace(fog, game=replace(fog.game, round_limit=2))
    game = warroom.Game(3, rules=short, seed=2).run("greedy")
    assert game.over
    whole, own = warroom.review(game, effort=0), warroom.review(game, player=0, effort=0)
    for lifted, seen in zip(whole.turns, own.turns, strict=True):
        assert lifted.win != seen.win
        assert seen[3:] == (lifted[3:] if seen.player == 0 else (None,) * 3)


def test_a_first_guess_is_the_mean_over_true_boards():
    view = twins("fog")[0].view()
    boards = [filled(view.position(), seed) for seed in range(500, 600)]
    mean = fmean(warroom.win_chances(board, view.me, effort=0)[view.me] for board in boards)
    assert warroom.win_chances(view, effort=0)[view.me] == pytest.approx(mean, abs=0.03)


CORRIDOR = {
    "Siam": ("Ann", 9),
    "Indonesia": ("Bob", 2),
    "New Guinea": ("Bob", "?"),
    "Eastern Australia": ("?", "?"),
}


def test_a_plan_is_priced_over_the_stacks_that_may_be_there():
    board = warroom.load_position(CORRIDOR, rules="fog")
    plan = warroom.plan_attack(board, take="New Guinea", effort=2 if COMPILED else 0.3)
    hidden = board.map.find("New Guinea")
    stacks = [board.game(seed=seed).position().armies[hidden] for seed in range(300)]
    chances = {n: warroom.campaign(9, [2, n]).win for n in set(stacks)}
    assert len(chances) > 5
    assert plan.low - 0.02 < fmean(map(chances.get, stacks)) < plan.high + 0.02
    assert not plan.optimal
    assert [step.defenders for step in plan.steps] == [2, None]
    assert "New Guinea (unseen)" in str(plan)


def test_a_plan_that_meets_no_fog_stays_exact():
    plan = warroom.plan_attack(CORRIDOR, take="Indonesia", rules="fog")
    assert plan.win == pytest.approx(warroom.battle(9, 2).win)
    assert plan.optimal
    assert "Fog" not in str(plan)


def test_a_kill_counts_land_that_does_not_show():
    """Eastern Australia is Bob's in some fills and Cy's in others, whatever the best guess is."""
    land = CORRIDOR | {"Siam": ("Ann", 200), "India": ("Cy", 1)}
    board = warroom.load_position(land, rules="fog")
    plan, hidden = warroom.plan_attack(board, eliminate="Bob", effort=0.1), []
    for seed in range(12):
        game = board.game("Ann", 0, seed)
        hidden.append(game.position().owners[board.map.find("Eastern Australia")])
        while move := plan.next_move(game.view("Ann")):
            game.play(move)
        assert board.find_player("Bob") not in game.position().owners
    assert set(hidden) == {1, 2}


@compiled_only
def test_a_guard_allows_for_the_stacks_that_may_be_there():
    land = {"Siam": ("Ann", 7), "Indonesia": (None, 1), "New Guinea": ("Bob", "?")}
    board = warroom.load_position(land, rules="fog")
    found = warroom.guard(board, keep="Siam", place=0, reinforcements=6)
    fills = [filled(board, seed) for seed in range(100, 160)]
    holds = [warroom.guard(fill, "Ann", "Siam", 0, reinforcements=6).hold for fill in fills]
    assert max(holds) - min(holds) > 0.2
    assert found.low < fmean(holds) < found.high
    assert "best plan for" not in str(found)


def test_one_player_gets_no_advice_from_the_sight_of_another():
    game = twins("fog")[0]
    seen, other = game.view(0).position(), 1
    for ask in (warroom.win_chances, warroom.analyse, warroom.plan_attack, warroom.guard):
        with pytest.raises(InputError, match="sees it through the fog"):
            ask(seen, other)
