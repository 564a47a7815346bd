"""The built-in bots finish games on trees and on large maps."""

import pytest

from warroom import Bot, Game, Map, Position, generate_map, load_bot, load_rules
from warroom.bots.catalogue import NAMES
from warroom.bots.starter import starter_source


def joined(size, pairs, one_way=()):
    borders = [[] for _ in range(size)]
    for source, target in [*pairs, *[pair[::-1] for pair in pairs], *one_way]:
        borders[source].append(target)
    names = [f"T{n}" for n in range(size)]
    return Map("thin", names, [("All", 5, range(size))], borders, [(n, 0) for n in range(size)])


def tree(size):
    return joined(size, [(n, (n - 1) // 2) for n in range(1, size)])


def chain(size):
    return joined(size, [(n, n - 1) for n in range(1, size)])


LARGE = generate_map(255, seed=1)


def attacking(board, owners, armies, rules="classic"):
    rules = load_rules(rules)
    return Position(board, rules, ("A", "B", "C"), owners, armies).game(0, 0, 1)


@pytest.mark.parametrize("board", [tree(31), tree(127), tree(255), chain(255), LARGE], ids=repr)
def test_greedy_finishes(board):
    assert None not in [Game(3, map=board, seed=seed).run(Bot).winner for seed in range(3)]


@pytest.mark.parametrize(
    "name", sorted(set(NAMES) - {"field-marshal", "greedy", "marshal", "random"})
)
@pytest.mark.parametrize("board", [tree(63), LARGE], ids=repr)
def test_the_strategies_finish(name, board):
    game = Game(3, map=board, seed=1).run(load_bot(name))
    assert (game.faults, game.winner is None) == ((), False)


@pytest.mark.parametrize("board", [tree(63), tree(255), chain(255), LARGE], ids=repr)
def test_marshal_clears_the_map_once_a_game_has_dragged_on(board):
    size = len(board.territories)
    owners = tuple(0 if t == size // 3 - 1 else 1 + t % 2 for t in range(size))
    armies = tuple(20 * size if t == size // 3 - 1 else 1 for t in range(size))
    start = Position(
        board, load_rules(), ("A", "B", "C"), owners, armies, turn=93, round=31, to_move=0
    )
    game = start.game(seed=1).run([load_bot("marshal"), Bot, Bot], turns=40)
    assert (game.faults, game.winner is None) == ((), False)


def test_the_starter_finishes():
    exec(starter_source(), module := {})
    assert Game(3, map=tree(63), seed=1).run(module["Starter"]).winner is not None


@pytest.mark.parametrize(("reach", "goal"), [("neighbour", "T2"), ("connected", "T4")])
def test_an_idle_stack_marches_to_the_front(reach, goal, tmp_path):
    (rules := tmp_path / "own.toml").write_text(f'[game]\nfortify = "{reach}"\n')
    game = attacking(chain(7), (0, 0, 0, 0, 0, 1, 2), (2, 9, 1, 1, 1, 5, 5), rules)
    move = Bot().fortify(game.view())
    assert (move.source.name, move.target.name, move.armies) == ("T1", goal, 8)


def test_a_stack_with_no_way_out_does_not_hold_up_the_others():
    board = joined(6, [(0, 1), (2, 3), (3, 4), (4, 5)], one_way=[(2, 1)])
    move = Bot().fortify(attacking(board, (0, 0, 0, 0, 1, 2), (50, 1, 4, 1, 5, 5)).view())
    assert (move.source.name, move.target.name) == ("T2", "T3")


def test_one_stack_clears_a_whole_tree_in_a_turn():
    owners = (0, *[1, 2] * 15)
    game = attacking(tree(31), owners, (400, *[1] * 30)).run(Bot, turns=1)
    assert game.winner == 0
