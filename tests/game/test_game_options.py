"""Set-up army by army, a random first seat, and captured cards that wait."""

import json
import pickle
from collections import Counter
from itertools import groupby, pairwise

import pytest
from tables import rules_with, table

import warroom
from warroom import Attack, Bot, Card, Claim, Game, Place, Trade
from warroom.bots.catalogue import NAMES
from warroom.errors import IllegalMoveError, InputError
from warroom.game.bulk import BulkGame

ALL_THREE = {"set_up": "one", "first_player": "random", "elimination_trade": "never"}


class Hoarder(Bot):
    def trade(self, view):
        return view.best_set if view.must_trade else None


def test_one_army_at_a_time():
    game = Game(3, rules=rules_with("turborisk", set_up="one"), seed=1)
    mine = game.view().mine[0]
    with pytest.raises(IllegalMoveError, match="must be 1, not 2"):
        game.play(Place(mine, 2))
    game.play(Place(mine))
    assert (mine.armies, game.player) == (2, 1)
    game.play(Bot().place(game.view()))
    game.run(Bot, turns=1)
    set_up = [(e.player, e.move.armies) for e in game.history if not e.turn]
    assert set_up == [(0, 1), (1, 1), (2, 1)] * 21
    assert next(e for e in game.history if e.turn).move.armies >= 4


@pytest.mark.parametrize("armies", [None, 7, 0])
def test_a_bots_placement_is_cut_to_one_but_never_raised(armies):
    class Piler(Bot):
        def place(self, view):
            return view.mine[0] if armies is None else Place(view.mine[0], armies)

    game = Game(3, rules=rules_with("turborisk", set_up="one"), seed=1).run([Piler, None, None])
    assert game.view().players[0].reserve == (0 if armies == 0 else 20)
    assert len(game.faults) == (armies == 0)


def test_the_first_seat_is_even_and_disturbs_no_other_draw():
    rules, firsts = rules_with("turborisk", first_player="random"), Counter()
    for seed in range(400):
        game, plain = Game(4, rules=rules, seed=seed), Game(4, rules="turborisk", seed=seed)
        firsts[game.player] += 1
        assert game.position().owners == plain.position().owners
        if game.player == 0 and seed < 40:
            assert game.run(Bot).history == plain.run(Bot).history
    assert all(70 < firsts[seat] < 130 for seat in range(4))


@pytest.mark.parametrize("territories", ["claimed", "dealt"])
@pytest.mark.parametrize("seed", range(6))
def test_rounds_count_from_the_first_seat(seed, territories):
    rules = rules_with(first_player="random", territories=territories, round_limit=2)
    game = Game(4, rules=rules, seed=seed)
    first = game.player
    game.run("turtle")
    order = [(first + n) % 4 for n in range(4)]
    assert [event.player for event in game.history[:4]] == order
    movers = [next(events).player for turn, events in groupby(game.history, lambda e: e.turn)]
    assert movers[1:] == order * 2
    assert [game.at(turn=turn).view().round for turn in range(1, 9)] == [1] * 4 + [2] * 4


def test_rounds_go_on_when_the_first_seat_has_left():
    rules = rules_with("turborisk-game", round_limit=3)
    for seed in range(8):
        game = Game(4, rules=rules, seed=seed)
        game.play(warroom.Forfeit(game.player))
        assert game.run("turtle").turns == 9


def test_positions_records_and_undo_keep_the_first_seat(tmp_path):
    rules = rules_with("turborisk-game", round_limit=3)
    game = next(g for seed in range(99) if (g := Game(4, rules=rules, seed=seed)).player == 2)
    game.run("turtle", turns=3).undo()
    game.position().save(tmp_path / "p.json")
    resumed = warroom.load_position(tmp_path / "p.json").game(seed=1)
    copies = [pickle.loads(pickle.dumps(g)) for g in (game, resumed)]
    for copy in (*copies, resumed, game.at(), game.view().sample(1), game):
        assert copy.position().first_seat == 2
        assert copy.run("turtle").turns == 12
    data = json.loads((tmp_path / "p.json").read_text()) | {"first_seat": 4}
    (tmp_path / "p.json").write_text(json.dumps(data))
    with pytest.raises(InputError, match="first_seat"):
        warroom.load_position(tmp_path / "p.json")


def test_captured_cards_wait_for_the_next_turn():
    hands = [[Card("infantry")] * 4, [Card("cavalry")] * 4]
    land = {"Siam": (0, 99), "India": (1, 1)}
    game = table(land, hands, rules=rules_with(elimination_trade="never"), rest=2)
    game.play(Attack("Siam", "India"))
    game.play(warroom.Occupy(50))
    view = game.view(0)
    assert (view.phase, len(view.hand), view.may_trade) == ("attack", 8, False)
    game.play(warroom.EndTurn())
    game.play(warroom.Pass())
    game.play(warroom.EndTurn())
    assert (len(view.hand), view.must_trade) == (9, True)


def test_one_hand_has_room_for_all_the_others():
    class Sweeper(Bot):
        def attack(self, view):
            return next(((s, t) for s, t in view.attacks if t.owner < 9), None)

    chain = warroom.load_map().territories[:9]
    land = {name: (seat, 1) for seat, name in enumerate(chain)} | {"Alaska": (0, 900)}
    rules = rules_with("turborisk", elimination_trade="never", forced_trade=25)
    hands = [[Card("infantry")] * 24] * 10
    game = table(land, hands, rules=rules, players=10, rest=9).run(Sweeper, turns=1)
    beaten = sum(event.eliminated is not None for event in game.history)
    assert beaten > 3 and len(game.view(0).hand) == 24 * (1 + beaten) + 1


def test_hands_that_grow_in_play_spill_into_no_other():
    rules, largest = rules_with("turborisk", elimination_trade="never", forced_trade=25), 0
    for seed in range(10):
        game = Game(10, rules=rules, seed=seed).run(Hoarder)
        hands = [Counter() for _ in range(10)]
        for event in game.history:
            hand = hands[event.player]
            if isinstance(event.move, Trade):
                assert hand >= Counter(event.move.cards)
                hand -= Counter(event.move.cards)
            hand.update([event.drew] if event.drew else [])
            if event.eliminated is not None:
                hand += hands[event.eliminated]
                hands[event.eliminated].clear()
            largest = max(largest, hand.total())
        assert [Counter(game.view(seat).hand) for seat in range(10)] == hands
    assert largest > 2 * 25 + 8


def test_cards_past_a_full_hand_are_discarded():
    rules = rules_with("turborisk", elimination_trade="never", forced_trade="never")
    hands = [[Card("infantry")] * 200, [Card("cavalry")] * 200]
    game = table({"Siam": (0, 99), "India": (1, 1)}, hands, rules=rules, rest=2)
    game.play(Attack("Siam", "India"))
    assert len(game.view(0).hand) == 250


@pytest.mark.parametrize("base", ["classic", "turborisk"])
@pytest.mark.parametrize("name", NAMES)
def test_every_built_in_bot_plays_under_the_options(name, base):
    rules = rules_with(base, round_limit=12, starting_armies=(14,), **ALL_THREE)
    game = Game(4, rules=rules, map="turborisk", seed=5).run([name, "greedy", "random", "greedy"])
    assert game.over and not game.faults
    set_up = [event for event in game.history if not event.turn]
    assert all(isinstance(e.move, Claim) or e.move.armies == 1 for e in set_up)
    assert Counter(e.player for e in set_up).total() == 4 * 14 - 42 * (base == "turborisk")
    for before, event in pairwise(game.history):
        if isinstance(event.move, Trade):
            assert before.turn < event.turn or isinstance(before.move, Trade)


def test_bulk_games_are_the_same_games():
    rules = rules_with(**ALL_THREE)
    bulk = BulkGame(5, rules=rules)
    for seed in range(10):
        bulk.play_anew(seed, [Bot] * 5)
        assert bulk.position() == Game(5, rules=rules, seed=seed).run(Bot).position()
