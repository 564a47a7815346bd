"""Compiled bots play in runs, with no checks. Their games must be those that are checked."""

import pytest

import warroom
from warroom.bots.starter import starter_source


@pytest.mark.parametrize("rules", ["classic", "risiko", "turborisk", "missions", "five-rounds"])
@pytest.mark.parametrize("players", [2, 4])
def test_a_run_plays_the_games_that_are_checked_move_by_move(rules, players):
    if rules == "missions":
        players += 1
    bots = ["greedy"] * players
    played = warroom.tournament(bots, games=players, seed=3, jobs=1, rules=rules)
    for told in played.each_game():
        game = warroom.Game(players, rules=rules, seed=told["seed"])
        game.run(bots, until=lambda event: False)
        winner = None if game.winner is None else told["seating"][game.winner]
        assert (winner, game.turns) == (told["winner"], told["turns"])


def test_the_starter_moves_no_army_twice():
    names = {}
    exec(starter_source(), names)
    rules = warroom.load_rules({"game": {"fortify_twice": False, "fortify_moves": 3}})
    for seed in range(3):
        assert not warroom.Game(3, rules=rules, seed=seed).run(names["Starter"], turns=25).slips
