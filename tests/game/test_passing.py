"""The move `Pass`."""

import pickle

import pytest
from tables import rules_with, snapshot, table

import warroom
from warroom import Bot, Card, Claim, Game, Pass, Place
from warroom.errors import IllegalMoveError
from warroom.game.story import told


class Idle(Bot):
    def claim(self, view):
        return Pass()

    place = claim


def test_a_passed_claim_takes_nothing():
    game = Game(3, seed=1)
    assert Pass() not in game.view().legal_moves()
    game.play(Pass())
    view = game.view()
    assert (game.player, view.phase, len(view.unclaimed)) == (1, "claim", 42)
    assert [p.reserve for p in view.players] == [35, 35, 35]
    assert game.record().endswith('{"player":0,"move":"pass"}\n')
    assert list(told(game)) == ["Set-up, Seat 0 (seat 0): passed"]


def test_a_pass_in_set_up_loses_the_starting_armies():
    game = Game(3, rules="turborisk", seed=1)
    game.play(Pass())
    game.run(Bot, until=lambda _: game.turns)
    assert [p.armies for p in game.view().players] == [14, 35, 35]


def test_a_pass_while_reinforcing_loses_the_rest():
    game = table({"Siam": (0, 3)}, reserve=5, players=2)
    game.play(Place("Siam", 2))
    game.play(Pass())
    view = game.view()
    assert (view.phase, view.me, view.reserve, view["Siam"].armies) == ("attack", 0, 0, 5)
    assert "placed 2 armies; passed, giving up any armies still to place" in next(told(game))
    with pytest.raises(IllegalMoveError, match="Cannot pass now"):
        game.play(Pass())


def test_a_forced_trade_comes_before_a_pass():
    game = table({"Siam": (0, 3)}, [[Card("infantry")] * 5], reserve=5, players=2)
    with pytest.raises(IllegalMoveError, match="must trade first"):
        game.play(Pass())
    game.run(Idle, until=lambda event: event.move == Pass())
    assert [type(event.move) for event in game.history] == [warroom.Trade, Pass]
    assert game.view()["Siam"].armies <= 5


@pytest.mark.parametrize("idle", range(3))
def test_a_player_who_claims_nothing_is_out(idle):
    game = Game(3, seed=2)
    bots = [Idle if seat == idle else Bot for seat in range(3)]
    game.run(bots, until=lambda _: len(game.view().unclaimed) == 1)
    assert snapshot(game.position().game(seed=2)) == snapshot(game)
    game.run(bots, until=lambda _: not game.view().unclaimed)
    player, moves = game.view().players[idle], len(game.history)
    assert (player.alive, player.reserve) == (False, 0)
    game.run(bots)
    assert game.winner not in (None, idle) and not game.faults
    assert all(event.player != idle for event in game.history[moves:])


def test_the_only_player_who_claims_wins():
    game = Game(4, seed=2).run([Idle, Idle, Bot, Idle])
    assert (game.winner, game.turns, game.faults) == (2, 0, ())
    assert game.position().game().winner == 2


def test_ten_rounds_of_passes_have_the_rest_dealt(tmp_path):
    game = Game(3, rules=rules_with(round_limit=3), seed=3)
    for move in [Pass()] * 5 + [Claim("Siam")] + [Pass()] * 29:
        game.play(move)
    assert len(game.view().unclaimed) == 41
    game.position().save(tmp_path / "p.json")
    resumed = warroom.load_position(tmp_path / "p.json").game()
    game.play(Pass())
    game.undo()
    for copy in (resumed, pickle.loads(pickle.dumps(game)), game):
        copy.play(Pass())
        assert [len(p.territories) for p in copy.view().players] == [14, 14, 14]
        assert [p.reserve for p in copy.view().players] == [21, 21, 21]
    assert game.run(Idle).over and not game.faults
