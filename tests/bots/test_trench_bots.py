"""Bots where a conquest cannot attack."""

import sys

import pytest
from trp import game_on, script

import warroom
from warroom import Bot, load_position
from warroom.bots.catalogue import NAMES
from warroom.bots.pascal.bot import script_bot
from warroom.judge.estimator import ChanceEstimator
from warroom.odds.build import COMPILED

FORK = {"India": ("me", 20), "Siam": ("foe", 1), "Indonesia": ("foe", 1), "China": ("foe", 1)}
FORK |= {"Middle East": ("foe", 1), "Egypt": ("foe", 1), "Afghanistan": (None, 90)}
ONWARD = """import json, sys
for line in sys.stdin:
    if json.loads(line)["ask"] == "move":
        print(json.dumps({"move": "attack", "source": "Siam", "target": "Indonesia"}), flush=True)
"""


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("rules", ["trench", "trench,capitals", "trench,missions"])
def test_a_built_in_bot_makes_no_second_step(name, rules):
    game = warroom.Game(3, rules=rules, seed=3)
    game.run([name, "greedy", name], turns=30 if COMPILED else 4)
    assert not game.faults and not game.slips


@pytest.mark.parametrize("name", ["greedy", "marshal", "horde", "opportunist", "blob", "leveller"])
def test_a_stack_takes_all_that_it_borders(name):
    game = load_position(FORK, rules="trench").game(0, 3, 1).run(name, turns=1)
    assert {t.name for t in game.view(0).mine} == {"India", "Siam", "China", "Middle East"}


def test_games_between_greedy_bots_end():
    games = [warroom.Game(4, rules="trench", seed=n).run("greedy", turns=300) for n in range(20)]
    assert all(game.over for game in games)


def test_a_second_step_is_a_slip_that_ends_the_attacks():
    class Onward(Bot):
        def attack(self, view):
            return ("Siam", "Indonesia") if view.conquered else ("India", "Siam")

        def occupy(self, view):
            return view.choices[-1]

    game = load_position(FORK, rules="trench").game(0, 3, 1).run(Onward, turns=1)
    assert (game.mover, game.faults) == (1, ())
    assert {t.name for t in game.view(0).mine} == {"India", "Siam"}
    assert [(slip.times, "trench" in slip.cause) for slip in game.slips] == [(1, True)]


def test_a_program_that_takes_a_second_step_plays_on(tmp_path):
    (path := tmp_path / "onward.py").write_text(ONWARD)
    game = load_position(FORK, rules="trench").game(0, 3, 1)
    for move in ("place 3 on India", "attack Siam from India", "move in 9"):
        game.play(move)
    game.run(f'exec:"{sys.executable}" -S "{path}"', turns=1)
    assert (game.mover, game.faults, len(game.slips)) == (1, (), 1)


def test_a_script_turns_to_its_other_stacks():
    stacks = dict.fromkeys(("Argentina", "Japan", "Madagascar"), ("me", 20))
    game = game_on(stacks, rules="turborisk,trench").run(script_bot(script(), "a.trp"), turns=1)
    assert (len(game.view(0).mine), game.slips) == (6, ())


@pytest.mark.skipif(not COMPILED, reason="it plays long games")
def test_games_between_marshals_end():
    games = [warroom.Game(4, rules="trench", seed=n).run("marshal", turns=450) for n in range(3)]
    assert all(game.over for game in games)


def test_the_evaluator_fears_no_stack_that_is_two_steps_off():
    """Cy's last land and cards lie behind a neutral, where no playout of Ann's turn gets to."""

    def chance_of_cy(rules):
        board = warroom.load_map()
        land = {name: (["Ann", "Bob"][t % 2], 2) for t, name in enumerate(board.territories)}
        land |= {"India": ("Ann", 60), "Siam": (None, 1), "Indonesia": ("Cy", 12)}
        land |= dict.fromkeys(["New Guinea", "Western Australia", "Eastern Australia"], ("Cy", 1))
        position = load_position(land, rules=rules, to_move="Ann", cards={"Cy": 4}, next_set=40)
        cy, games = position.find_player("Cy"), [position.game(seed=n) for n in range(5)]
        guess = ChanceEstimator(games[0].view()).now(games[0].view())[cy]
        return guess, sum(game.run("marshal", turns=1).view(0).players[cy].alive for game in games)

    (trench, lives), (classic, classic_lives) = chance_of_cy("trench"), chance_of_cy("classic")
    assert (lives, classic_lives) == (5, 0)
    assert trench > 3 * classic
