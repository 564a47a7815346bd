"""Games that are told their dice and cards, against seeded games and against brute force."""

import json
import pickle
from dataclasses import replace
from itertools import product

import pytest
from mode_games import COMPILED, any_game

import warroom
from warroom import Attack, Card, Game, IllegalMoveError, InputError, Trade

EAST = {
    "Siam": ("me", 9),
    "China": ("me", 4),
    "India": ("Bob", 3),
    "Indonesia": ("Bob", 6),
    "Ural": ("Cy", 2),
}


def real(board=EAST, **given):
    return warroom.load_position(board, **given).game("me", dice="real")


def land(game):
    now = game.position()
    return now.owners, now.armies, now.modifiers, now.cards, now.phase, now.to_move, now.reserves


def test_an_attack_and_a_card(tmp_path):
    game = real()
    game.play("attack India from Siam", lost=2, killed=3)
    assert (game.view().phase, game.view().choices) == ("occupy", range(3, 7))
    game.play("move in all")
    game.play("end turn", drew="cavalry")
    attack, _, ending = game.history
    assert (attack.lost, attack.killed, attack.rolls, attack.took) == (2, 3, (), "India")
    assert (ending.drew, game.view(0).hand) == (Card("cavalry"), [Card("cavalry")])
    assert game.view()["India"].armies == 6

    game.save(tmp_path / "table.jsonl")
    for copy in (Game.load(tmp_path / "table.jsonl"), pickle.loads(pickle.dumps(game)), game.at()):
        assert (copy.dice, copy.history, copy.position()) == ("real", game.history, game.position())
    game.undo()
    game.play("end turn")
    assert (game.view(0).hand, game.view(0).players[0].cards) == ([], 1)
    assert (game.history[-1].drew, game.history[-1].earned_card) == (None, True)
    assert Game.load(tmp_path / "table.jsonl").position().hands[0] is None


@pytest.mark.parametrize("seed", range(40 if COMPILED else 4))
@pytest.mark.parametrize("told", ["rolls", "totals"])
def test_a_table_that_is_told_a_seeded_game_plays_that_game(seed, told):
    played, _ = any_game(seed)
    played.run("greedy", turns=40)
    if played.rules.defender_picks == "best":
        rules = replace(played.rules, defender_picks="thumb")
        played = Game(played.players, rules=rules, map=played.map, seed=seed).run(
            "greedy", turns=40
        )
    table = played.at(0).position().game(dice="real", seed=seed)
    for number, line in enumerate(played.record().splitlines()[1:], 1):
        line = json.loads(line)
        if told == "totals":
            line.pop("drew", None)
            if rolls := line.pop("rolls", None):
                line["lost"], line["killed"] = map(sum, zip(*rolls, strict=True))
        hidden = told == "totals" and played.rules.game.cards != "none"
        if hidden and played.history[number - 1].eliminated is not None:
            break  # whether captured cards call for a trade may depend on what they are
        table.play(line)
        if not hidden or table.view().phase != "reinforce":
            assert land(table) == land(played.at(number)), line
    assert warroom.load_position(table) == pickle.loads(pickle.dumps(table)).position()


def ends_by_hand(attackers, defenders, stop_at):
    """Where rolls of up to three dice against two can leave a battle."""
    if not defenders or attackers <= stop_at:
        return {(attackers, defenders)}
    pairs = min(attackers - 1, defenders, 2)
    steps = [(attackers - lost, defenders - pairs + lost) for lost in range(pairs + 1)]
    return {end for step in steps for end in ends_by_hand(*step, stop_at)}


@pytest.mark.parametrize(
    ("armies", "defenders", "stop_at"), [(9, 6, 1), (8, 7, 4), (2, 3, 1), (7, 1, 2)]
)
def test_just_the_results_that_dice_can_give_are_taken(armies, defenders, stop_at):
    game = real(EAST | {"Siam": ("me", armies), "India": ("Bob", defenders)})
    before, taken = game.position(), set()
    for lost, killed in product(range(armies + 2), range(defenders + 2)):
        try:
            game.play(Attack("Siam", "India", stop_at), lost=lost, killed=killed)
        except IllegalMoveError:
            assert (game.position(), len(game.history)) == (before, 0)
        else:
            taken.add((armies - lost, defenders - killed))
            game.undo()
    assert taken == ends_by_hand(armies, defenders, stop_at)


def test_a_large_battle():
    game = real(EAST | {"Siam": ("me", 3000), "India": ("Bob", 2000)})
    with pytest.raises(IllegalMoveError, match="No rolls"):
        game.play("attack India from Siam until 1500", lost=1500, killed=1001)
    game.play("attack India from Siam", lost=1701, killed=2000)
    assert game.view().choices == range(3, 1299)


@pytest.mark.parametrize(
    ("move", "result", "cause"),
    [
        ("attack India from Siam", {}, "throws no dice"),
        ("attack India from Siam", {"lost": 1, "killed": 1}, "until 8"),
        ("attack India from Siam", {"lost": 0, "killed": 4}, "only 3 defend"),
        ("attack India from Siam", {"lost": 9, "killed": 0}, "only 8 fight"),
        ("attack India from Siam once", {"lost": 1, "killed": 0}, "0 and 2, 1 and 1 or 2 and 0"),
        ("attack India from Siam", {"rolls": [(0, 2), (0, 2)]}, "Roll 2 cannot"),
        ("attack India from Siam", {"rolls": [(0, 2), (0, 1), (0, 1)]}, "over before roll 3"),
        ("attack India from Siam", {"rolls": [(0, 2)]}, "each roll as an attack once"),
        ("attack India from Siam", {"lost": 0, "killed": 3, "drew": "wild"}, "No card"),
        ("end turn", {"drew": "wild"}, "No card"),
        ("end turn", {"lost": 1}, "Only an attack"),
    ],
)
def test_a_result_that_cannot_be(move, result, cause):
    game = real()
    before = game.record(), game.position()
    with pytest.raises(IllegalMoveError, match=cause):
        game.play(move, **result)
    assert (game.record(), game.position()) == before
    game.play("attack India from Siam once", lost=1, killed=1)
    assert len(game.history[0].rolls) == 1


@pytest.mark.parametrize(
    "result",
    [
        {"lost": -1},
        {"killed": "many"},
        {"rolls": [1, 1]},
        {"rolls": [(0, 2)], "lost": 1},
        {"drew": 3},
    ],
)
def test_a_malformed_result(result):
    with pytest.raises(InputError):
        real().play("attack India from Siam", **result)


def test_each_kind_of_game_keeps_to_its_own_dice():
    with pytest.raises(IllegalMoveError, match="throws its own"):
        warroom.load_position(EAST).game("me").play("attack India from Siam", lost=0, killed=3)
    with pytest.raises(InputError, match="from its position"):
        real().run("greedy")
    with pytest.raises(InputError, match="'seed' or 'real'"):
        Game(3, dice="loaded")
    for seats, rules in ((2, "classic"), (3, "missions"), (3, "blizzards")):
        with pytest.raises(InputError, match="begins with a deal"):
            Game(seats, rules=rules, dice="real")
    claimed = Game(3, dice="real")
    claimed.play("claim Siam")
    assert pickle.loads(pickle.dumps(claimed)).dice == "real"


def test_a_defender_who_picks_may_roll_one_die():
    game = real(rules="dutch")
    game.play("attack India from Siam", rolls=[(1, 0), (0, 2), (0, 1)])
    assert (game.view().phase, game.view().choices[-1]) == ("occupy", 7)


def bobs_turn(**given):
    game = real(**given)
    game.play("end turn")
    return game


def test_a_rival_trades_cards_that_were_never_named():
    game = bobs_turn(cards={"Bob": 5}, next_set=10)
    assert game.view().must_trade and game.view().legal_moves() == [Trade(())]
    with pytest.raises(IllegalMoveError, match="three alike"):
        game.play("trade infantry, infantry, cavalry")
    game.play("trade")
    bob = game.view().players[1]
    assert (bob.cards, bob.reserve, bob.set_value) == (2, 13, 12)
    game.undo()
    game.play("trade India, wild, wild")
    assert (bob.reserve, game.view()["India"].armies, game.view().hand) == (13, 5, [])
    assert pickle.loads(pickle.dumps(game)).position() == game.position()


def test_cards_must_fit_the_deck_and_the_rules():
    with pytest.raises(IllegalMoveError, match="Name the three"):
        bobs_turn(cards={"Bob": 3}, rules={"game": {"fixed_values": True}}).play("trade")
    with pytest.raises(IllegalMoveError, match="no set"):
        bobs_turn(cards={"Bob": 2}).play("trade")
    game = real(hands={"me": "wild,wild"})
    game.play("attack India from Siam", lost=0, killed=3)
    game.play("move in 3")
    with pytest.raises(IllegalMoveError, match="no wild card left"):
        game.play("end turn", drew="wild")


def test_a_sample_deals_what_is_not_known_and_throws_its_own_dice():
    game = real(hands={"me": "wild,cavalry"}, cards={"Bob": 4}, rules="missions")
    assert game.position().missions == ()
    samples = [game.view(0).sample(seed) for seed in range(30)]
    assert {sample.position().hands[0] for sample in samples} == {(Card("wild"), Card("cavalry"))}
    bobs = [sample.position().hands[1] for sample in samples]
    assert {len(hand) for hand in bobs} == {4} and len(set(bobs)) == 30
    assert max(hand.count(Card("wild")) for hand in bobs) == 1
    assert all(samples[0].position().missions) and samples[0].run("greedy").over


def test_a_real_game_is_replayed_and_reviewed(cli, tmp_path):
    played = Game(3, rules="turborisk", seed=4).run("greedy", turns=14)
    table = played.at(0).position().game(dice="real")
    for event in played.history:
        losses = {"lost": event.lost, "killed": event.killed} if event.rolls else {}
        table.play(event.move, **losses)
    table.save(path := tmp_path / "table.jsonl")
    log = cli.text("replay --log", path)
    assert "real dice" in log and "killed" in log
    assert len(warroom.review(path, effort=0).turns) == 14
