"""Complete positions, and games that start from them."""

import json
import pickle
import random
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

import warroom
from warroom import Attack, Bot, Card, Game, InputError, Position, Trade, load_position
from warroom.game.bulk import BulkGame

BOARD = {"Siam": ("me", 9), "India": ("Bob", 3), "China": ("Cy", 2), "Indonesia": (None, 4)}


def moments(rules):
    """A few positions of each kind from a game with trades, eliminations and a forfeit."""
    game, found = Game(["A", "B", "C", "D", "E"], rules=rules, seed=6), {}

    def note(_):
        now = game.position()
        kind = now.phase, now.placing, now.cards_captured, now.card_earned, now.bonus_taken
        found.setdefault(kind, []).append(now)

    game.run(["greedy", "random"] * 2 + ["greedy"], 12, until=note)
    game.play(warroom.Forfeit(1))
    game.run("greedy", until=note)
    return [now for same in found.values() for now in (same[0], same[len(same) // 2], same[-1])]


@pytest.mark.parametrize("rules", ["classic", "turborisk", "dutch"])
def test_every_phase_saves_and_plays_on(rules, tmp_path):
    positions = moments(rules)
    assert {"reinforce", "attack", "occupy", "over", "set-up"} <= {p.phase for p in positions}
    assert any(p.pending_roll for p in positions) == (rules == "dutch")
    for position in positions:
        position.save(tmp_path / "p.json")
        assert load_position(tmp_path / "p.json") == position == replace(position)
        assert pickle.loads(pickle.dumps(position)) == position
        game = position.game(seed=1)
        assert game.position() == position
        game.save(tmp_path / "g.jsonl")
        assert game.run(Bot).over
        again = Game.load(tmp_path / "g.jsonl")
        assert (again.history, again.position()) == (game.history, game.position())


def test_a_position_offers_the_same_moves_as_its_game():
    game, rng = Game(3, rules="dutch", seed=2), random.Random(2)
    for _ in range(900):
        moves = game.view().legal_moves()
        if rng.random() < 0.15:
            assert game.position().game().view().legal_moves() == moves
        game.play(rng.choice(moves))


def test_modifiers_and_house_rules_survive(tmp_path):
    rules = {"modifiers": {"hill": ["high=+1"]}, "territories": {"Asia": ["hill"]}}
    position = load_position(
        BOARD | {"Siam": ("me", "40:leader"), "Peru": ("Bob", "2:hill")}, rules=rules
    )
    game = position.game("me", seed=1)
    game.play(Attack("Siam", "India"))
    game.position().save(tmp_path / "p.json")
    later = load_position(tmp_path / "p.json")
    assert later == game.position() == pickle.loads(pickle.dumps(game)).position()
    assert later.game().view()["India"].stack_modifiers == ("leader",)
    assert later.game().view().odds("India", "Peru", 5) == game.view().odds("India", "Peru", 5)


def test_a_board_starts_the_movers_turn_with_income_and_neutrals_stay_out():
    position = load_position(BOARD, to_move="Bob")
    assert (position.game().player, position.game().view().reserve) == (1, 3)
    assert position.game("Bob").view().phase == "attack"
    for seed in range(20):
        game = position.game(seed=seed).run(Bot)
        assert game.players == ("me", "Bob", "Cy")
        assert game.winner in (0, 1, 2)
    alone = load_position({"Siam": ("me", 300), "India": (None, 2)}).game(seed=1)
    assert alone.run(Bot).outcome == (0, "conquest")


def test_cards_known_by_number_are_drawn_from_those_unseen():
    position = load_position(BOARD, to_move="me", hands={"me": "2 wild, horse"}, cards={"Bob": 4})
    assert (position.cards, position.hands[1:]) == ((3, 4, 0), (None, ()))
    seen = Counter()
    for seed in range(300):
        mine, bobs, _ = position.game(seed=seed).position().hands
        assert [card.kind for card in mine] == ["wild", "wild", "cavalry"]
        assert len({mine[2], *bobs}) == 5
        seen.update(card.kind for card in bobs)
    assert set(seen) == {"infantry", "cavalry", "artillery"}
    assert seen["cavalry"] / 1200 == pytest.approx(13 / 41, abs=0.04)


@pytest.mark.parametrize("rules", ["classic", "turborisk"])
@pytest.mark.parametrize(
    "values", [(2, 4, 6), (8, 10, 12), (7, 8, 10), (15, 20, 25), (40, 45, 50), (42, 45, 50)]
)
def test_later_sets_follow_the_scale_upward(rules, values):
    hands = {"me": "3 infantry, 3 cavalry, 3 artillery"}
    game = load_position(BOARD, rules=rules, hands=hands, next_set=values[0]).game()
    view = game.view()
    for value in values:
        assert game.position().game().position() == game.position()
        before = view.reserve
        game.play(Trade(view.best_set))
        assert view.reserve - before == value
    assert (view.players[1].set_value == values[0]) == (rules == "turborisk")


def test_a_changed_hand_takes_its_cards_from_wherever_they_are():
    games = (Game(["Ann", "Bob", "Cy"], seed=seed).run("turtle", 25) for seed in range(100))
    going = (game for game in games if game.turns > 20 and game.view(0).players[0].alive)
    for game in islice(going, 15):
        changed = load_position(game, turn=20, hands={"Ann": "wild,wild"})
        assert changed.cards[1:] == game.at(turn=20).position().cards[1:]
        assert changed.game().view(0).hand == [Card("wild")] * 2


def test_a_seat_sees_only_its_own_hand():
    game = Game(3, seed=1).run(Bot, 6)
    seen = load_position(game.view(1))
    assert seen == game.position().seen_by(1)
    assert seen.hands == (None, tuple(game.view(1).hand), None)


def test_replace_keeps_counts_and_hands_in_step():
    position = Game(3, seed=1).run(Bot, 6).position()
    assert replace(position, cards=(0, 5, position.cards[2])).hands == ((), None, position.hands[2])
    assert replace(position, hands=((), (), None)).cards == (0, 0, position.cards[2])


@pytest.mark.parametrize(
    ("changes", "argument", "said"),
    [
        ({"hands": {"me": "3 wild"}}, "hands", "2 wild cards"),
        ({"hands": {"Bobb": "wild"}}, "hands", "Did you mean 'Bob'"),
        ({"hands": {"me": "wild"}, "cards": {"ME": 2}}, "hands", "Keep one"),
        ({"cards": {"Bob": 45}}, "cards", "only 44"),
        ({"cards": {"Bob": -1}}, "cards", "negative"),
        ({"cards": {"Bob": 1}, "rules": {"game": {"cards": "none"}}}, "cards", "no cards"),
        ({"next_set": 0}, "next_set", "at least 1"),
        ({"turn": 3}, "turn", "Only a game"),
    ],
)
def test_refusals_name_their_argument(changes, argument, said):
    with pytest.raises(InputError, match=said) as caught:
        load_position(BOARD, **changes)
    assert caught.value.argument == argument


def test_an_edited_file_is_refused_or_plays_to_its_end(tmp_path):
    rng, path, played = random.Random(5), tmp_path / "p.json", 0
    odd = [None, 0, 1, 2, 9, -1, 10**13, True, "", "wild", "Siam", "defend", "claim", [], [1], {}]
    odd += ["occupy", "set-up", "reinforce", "over", ["wild"] * 3, ["Siam", "India"]]
    positions = moments("dutch")
    for _ in range(500):
        rng.choice(positions).save(path)
        data = part = json.loads(path.read_text())
        key = rng.choice([key for key in data if key not in ("format", "rules")])
        while isinstance(part[key], dict | list) and part[key] and rng.random() < 0.8:
            part = part[key]
            key = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
        part[key] = rng.choice(odd)
        path.write_text(json.dumps(data))
        try:
            game = load_position(path).game(seed=1)
        except InputError:
            continue
        played += 1
        assert isinstance(replace(game.run(Bot, 30).position()), Position)
    assert 50 < played < 450


def test_bulk_games_are_the_ordinary_ones():
    position = load_position(Game(3, seed=1).run(Bot, 11).view())
    for start, single in ((3, lambda seed: Game(3, seed=seed)), (position, position.game)):
        bulk = BulkGame(start)
        for seed in range(5):
            bulk.play_anew(seed, [Bot] * 3)
            assert bulk.position() == single(seed=seed).run(Bot).position()


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"version": "1"}, "without quotes"),
        ({"version": 0}, "such as 1"),
        ({"version": 2}, "Upgrade Warroom"),
        ({"discards": [{"kind": "tank"}]}, ": 'tank' is not a card"),
    ],
)
def test_a_position_changed_by_hand_is_refused_in_its_own_words(tmp_path, change, said):
    warroom.Game(3, seed=1).run("greedy", 2).position().save(tmp_path / "now.json")
    data = json.loads((tmp_path / "now.json").read_text())
    (tmp_path / "now.json").write_text(json.dumps(data | change))
    with pytest.raises(warroom.InputError, match=said):
        warroom.load_position(tmp_path / "now.json")


@pytest.mark.parametrize("argument", ["place", "effort"])
def test_planners_name_the_argument_at_fault(argument):
    board = {"Siam": ("me", 9), "Indonesia": ("Bob", 2)}
    for ask, goal in (
        (warroom.plan_attack, {"take": "Indonesia"}),
        (warroom.guard, {"keep": "Siam"}),
    ):
        with pytest.raises(warroom.InputError) as caught:
            ask(board, player="me", **goal | {"place": 1, argument: "x"})
        assert caught.value.argument == argument
