import csv
import sys

import pytest
from endgames import AUSTRALIA, EFFORT, last_stand, stand_off, whole_board

import warroom
from warroom import Attack, EndTurn, Forfeit, Game, InputError, LimitError, Occupy, Place, review
from warroom.errors import TooMuchWorkError
from warroom.odds.build import COMPILED
from warroom.pace import allowing

compiled_only = pytest.mark.skipif(not COMPILED, reason="it needs many trials")


def played(position, seed, *moves):
    game = position.game(seed=seed)
    for move in moves:
        game.play(move)
    return game


def test_a_missed_sure_win():
    game = played(last_stand(), 0, Place("China"), EndTurn())
    [mistake] = review(game, effort=EFFORT).mistakes
    assert (mistake.turn, mistake.player, mistake.moves) == (1, game.at(0).mover, 1)
    assert mistake.cost > mistake.noise and "eliminate Bob" in mistake.better


@compiled_only
def test_a_missed_kill_for_cards():
    given = {"China": ("Ann", 20), "Siam": ("Di", 1)}
    board = whole_board(["Ann", "Bob", "Cy"], 3, given)
    position = warroom.load_position(board, to_move="Ann", cards={"Di": 4, "Ann": 2}, next_set=35)
    [mistake] = review(played(position, 0, Place("China"), EndTurn()), effort=EFFORT).mistakes
    assert "eliminate Di" in mistake.better and mistake.cost > 0.1


@compiled_only
def test_a_needless_suicide_costs_the_same_whatever_the_dice():
    games = [
        played(stand_off(40, 45), seed, Place("Siam"), Attack("Siam", "India"))
        for seed in range(30)
    ]
    games.sort(key=lambda game: -game.view(0).players[game.mover].armies)
    lucky, unlucky = (review(game, effort=EFFORT) for game in (games[0], games[-1]))
    assert lucky.turns[0].luck > unlucky.turns[0].luck
    assert lucky.mistakes[0].cost == unlucky.mistakes[0].cost > 0.08


@compiled_only
def test_a_suicide_made_one_roll_at_a_time():
    game = played(stand_off(45), 1, Place("Siam"))
    while game.view(0)["Siam"].armies > 1:
        game.play(Attack("Siam", "India", once=True))
    game.play(EndTurn())
    [mistake] = review(game, effort=EFFORT).mistakes
    assert mistake.cost > 0.05 and mistake.moves < 10


@compiled_only
def test_a_stack_walked_into_a_dead_end():
    """It cannot fortify out again. In playouts that takes Ann from about 80% to 60%."""
    given = dict.fromkeys(AUSTRALIA, ("Ann", 1)) | {"Eastern Australia": ("Bob", 1)}
    given |= {"New Guinea": ("Ann", 35), "Indonesia": ("Cy", 1), "Siam": ("Bob", 1)}
    board, rules = whole_board(["Bob", "Cy"], 1, given), {"game": {"fortify": "none"}}
    position = warroom.load_position(board, to_move="Ann", rules=rules)
    game = played(position, 0, Place("New Guinea"), Attack("New Guinea", "Eastern Australia"))
    game.play(Occupy(game.view().choices[-1]))
    game.play(EndTurn())
    [mistake] = review(game, effort=EFFORT).mistakes
    assert mistake.moves >= 1 and "Indonesia" in {step.target for step in mistake.steps}


def test_terrible_dice_are_no_mistake():
    board = whole_board(["Ann"], 1, {"China": ("Ann", 14), "Siam": ("Bob", 6)})
    position = warroom.load_position(board, cards={"Bob": 5}, next_set=300)
    for seed in range(500):
        game = position.game("Ann", 0, seed)
        game.play(Attack("China", "Siam"))
        if not game.over:
            break
    game.play(EndTurn())
    found = review(game, effort=EFFORT)
    assert not found.mistakes and found.turns[0].luck < -0.1


@compiled_only
def test_a_careless_player_makes_the_mistakes():
    game = Game(3, seed=6).run(["marshal", "random", "marshal"], turns=12)
    told = []
    found = review(game, effort=EFFORT, progress=lambda *counts: told.append(counts))
    assert told == [(n, 12) for n in range(1, 13)]
    for turn in found.turns:
        assert turn.win == warroom.win_chances(game.at(turn=turn.turn), effort=EFFORT * 0.6)
        assert turn.player == game.at(turn=turn.turn).mover
    lost = [-sum(t.choice for t in found.turns if t.player == seat) for seat in range(3)]
    assert lost[1] == max(lost)
    costs = [mistake.cost for mistake in found.mistakes]
    assert costs == sorted(costs, reverse=True)
    assert {m.turn for m in found.mistakes} == {t.turn for t in found.turns if -t.choice > t.noise}
    alone = review(game, player=1, effort=EFFORT)
    assert alone.mistakes == tuple(m for m in found.mistakes if m.player == 1)
    assert [t.luck is None for t in alone.turns] == [t.player != 1 for t in found.turns]


@compiled_only
@pytest.mark.parametrize("rules", ["dutch", "missions", "turborisk", "global-domination,blitz"])
def test_other_modes_with_a_forfeit_and_an_unfinished_turn(rules):
    game = Game(5, rules=rules, seed=2).run("greedy", turns=1)
    game.run("greedy", until=lambda event: bool(event.battle))
    game.play(Forfeit((game.mover + 1) % 4))
    game.run("greedy", turns=1)
    game.play(Forfeit(game.mover))
    game.run("greedy", until=lambda event: bool(event.battle))
    found = review(game, effort=0)
    assert [turn.turn for turn in found.turns] == list(range(1, game.turns + 1))
    assert all(sum(turn.win) == pytest.approx(1) for turn in found.turns)


def test_a_game_that_has_not_begun():
    found = review(Game(3, seed=1))
    assert not found.turns and "No mistake" in str(found)


def test_limits(monkeypatch):
    game = Game(3, seed=1).run("greedy", turns=9)
    with pytest.raises(TooMuchWorkError), allowing(1e5, "Too much."):
        review(game)
    monkeypatch.setattr(sys.modules["warroom.judge.review"], "MOST_WORK", 42 * 10)
    with pytest.raises(LimitError, match="limit of 10 "):
        review(game)
    with pytest.raises(InputError, match="a game or its file"):
        review(game.position())


def test_the_command(cli, tmp_path):
    game = played(last_stand(), 0, Place("China"), EndTurn())
    game.save(path := tmp_path / "game.jsonl")
    data = cli.json("review --effort 0", path, "--plot", tmp_path / "chances.svg")
    assert {"turn", "player", "cost", "played", "better"} <= set(data["mistakes"][0])
    assert (tmp_path / "chances.svg").read_text().count("A mistake") == 1
    [row] = csv.DictReader(cli.text("review --effort 0 --csv", path).splitlines())
    assert float(row["cost"]) == data["mistakes"][0]["cost"]
    assert [float(row[f"win {name}"]) for name in data["players"]] == data["turns"][0]["win"]
