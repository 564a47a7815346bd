"""Commands on a saved game in fog."""

from dataclasses import replace

import pytest

import warroom
from warroom.odds.build import COMPILED


@pytest.fixture
def saves(tmp_path):
    """Two saved games that differ only in the armies that the mover cannot see."""
    game = warroom.Game(4, rules="fog", seed=1).run("greedy", turns=8)
    true, hidden = game.position(), game.view().position().hidden_armies
    armies = tuple(n + 9 * (t in hidden) for t, n in enumerate(true.armies))
    for name, board in (("one", true), ("other", replace(true, armies=armies))):
        board.game(seed=0).save(tmp_path / name)
    return game.view(), [str(tmp_path / name) for name in ("one", "other")]


@pytest.mark.parametrize("words", ["replay --log", "replay --json", "guard --survive --effort 0"])
def test_a_player_is_shown_only_their_own_sight(cli, saves, words):
    (view, files), (command, *flags) = saves, words.split()
    if command == "guard" and not COMPILED:
        pytest.skip("a whole board is slow to search when interpreted")
    one, other = (cli("", command, file, "--player", str(view.me), *flags) for file in files)
    assert (one.status, one.err) == (0, "")
    assert one.out == other.out


def test_with_no_player_the_replay_of_an_unfinished_game_is_a_spectator_s(cli, tmp_path):
    game, file = warroom.Game(3, rules="fog", seed=1), tmp_path / "game"
    game.run("greedy", turns=6).save(file)
    assert "took" not in cli("replay --log", file).out
    assert "took" in cli("replay --log --player 0", file).out
    game.run("greedy").save(file)
    assert "Turn 1, Seat" in (told := cli("replay --log", file).out)
    assert "hidden" not in told
