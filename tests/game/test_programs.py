"""`Player.program`: every way of playing shows a bot the same table."""

from functools import partial

import pytest

import warroom
from warroom import Bot, Game
from warroom.arena.isolation.stand_in import isolated
from warroom.game.bulk import BulkGame

SOURCE = """
import warroom

class Script(warroom.Bot):
    file_name = "Vexer.TRP"

    def place(self, view):
        assert view.players[view.me].program == "vexer.trp"
        assert sorted(p.program for p in view.players) == ["greedy", "vexer.trp", "vexer.trp"]
        return super().place(view)
"""


@pytest.fixture
def script(tmp_path):
    (tmp_path / "script.py").write_text(SOURCE)
    return str(tmp_path / "script.py")


def test_programs_follow_the_seating(script):
    game = Game(4, seed=1)
    players = game.view().players
    assert [p.program for p in players] == [None] * 4
    game.run([None, script, partial(Bot), warroom.load_bot("random")()])
    assert [p.program for p in players] == [None, "vexer.trp", "bot", "random"]
    game.run([None, "greedy", None, None])
    assert [p.program for p in players] == [None, "greedy", None, None]


def test_bulk_games_name_each_new_table():
    game = BulkGame(2)
    for bots in (["greedy", "random"], ["random", "greedy"]):
        game.play_anew(1, [*map(warroom.load_bot, bots)])
        assert [p.program for p in game.view(0).players] == bots


@pytest.mark.parametrize("jobs", [1, 2])
def test_workers_see_the_same_programs(script, jobs):
    kind = warroom.load_bot(script)
    for bots in ([script, partial(kind), "greedy"], [kind(), kind, "greedy"]):
        result = warroom.tournament(bots, games=3, seed=1, jobs=jobs)
        assert not result.faults
        assert not warroom.play_game(bots, seed=1).faults


def test_a_mirror_game_shows_the_other_seats(script):
    game = Game(3, seed=1)
    game.run([isolated(script, game, 0), "greedy", isolated(script, game, 2)], turns=3)
    assert game.turns == 4 and not game.faults
