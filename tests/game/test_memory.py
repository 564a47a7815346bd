"""What a bot keeps with a game."""

import pickle

import pytest

import warroom
from warroom import Game, InputError
from warroom.game.bulk import BulkGame


class Counter(warroom.Bot):
    def fortify(self, view):
        view.remember("turns", [*view.memory.get("turns", []), view.turn])


def test_memory_follows_copies_and_undo():
    game = Game(3, seed=1).run([Counter, "greedy", "greedy"], 7)
    assert pickle.loads(pickle.dumps(game)).view(0).memory == {"turns": [1, 4, 7]}
    assert game.at(turn=5).view(0).memory == {"turns": [1, 4]}
    game.undo()
    assert game.view(0).memory == {"turns": [1, 4]}


def test_no_other_seat_sample_or_event_has_it():
    game = Game(3, seed=1)
    game.view(0).remember("plan", "a secret")
    game.run("greedy", 2)
    assert "a secret" in game.record()
    assert game.view(1).memory == game.view(1).sample().view(0).memory == {}
    assert "a secret" not in f"{game.history[:]} {game.to_dict()} {game.position().to_dict()}"
    with pytest.raises(InputError, match="spectator"):
        game.public_view().remember("plan", 1)


def test_each_game_of_a_tournament_starts_with_none():
    game, greedy = BulkGame(3), warroom.load_bot("greedy")
    for seed in (1, 2):
        game.play_anew(seed, [Counter, greedy, greedy])
        assert game.view(0).memory["turns"].count(1) == 1


@pytest.mark.parametrize(
    ("key", "value"),
    [(1, 1), ("k" * 101, 1), ("k", {1}), ("k", float("nan")), ("k", "x" * 9999), ("1001st", 0)],
)
def test_limits(key, value):
    view = Game(2, seed=1).view(0)
    for n in range(1000 if key == "1001st" else 1):
        view.remember(str(n), n)
    before = view.memory
    with pytest.raises(InputError, match="emory"):
        view.remember(key, value)
    assert view.memory == before
