"""Every mode against the plain checker."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest
import reference
from following import assert_shares, follow_any_moves, follow_bots
from mode_games import CLASSIC, COMPILED, SHORES, SWAMPS, any_game, any_move
from reference import blitzed
from tables import rules_with, table

import warroom
from warroom import Attack, Bot, Card, EndTurn, Game


@pytest.mark.parametrize("seed", range(60 if COMPILED else 12))
def test_bots_games_follow_the_rules(seed):
    game, map = any_game(seed)
    follow_bots(game, map, (["greedy", "greedy", "random"] * 2)[: len(game.players)])


@pytest.mark.parametrize("seed", range(1000, 1060 if COMPILED else 1012))
def test_just_the_legal_moves_are_allowed(seed):
    follow_any_moves(*any_game(seed), Random(seed))


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ("missions", "mission"),
        ("risiko-game", "mission"),
        ("capitals", "capitals"),
        (rules_with("capitals", capitals_needed="shorter"), "capitals"),
        ("global-domination,blitz,capital-conquest", "capitals"),
        ("global-domination,seventy-percent,blizzards,portals", "percent"),
        ("global-domination,five-rounds", "round-limit"),
    ],
)
def test_presets_are_played_to_their_goals(rules, reason):
    games = [
        Game(3 + (seed + 1) % 4, rules=rules, seed=seed) for seed in range(8 if COMPILED else 2)
    ]
    assert reason in {follow_bots(game, CLASSIC, "greedy").outcome[1] for game in games}


@pytest.mark.parametrize("seed", range(2000, 2030 if COMPILED else 2005))
def test_every_mode_goes_back_saves_and_starts_from_a_position(seed, tmp_path):
    (game, _), rng = any_game(seed), Random(seed)
    positions = [game.position()]
    while not game.over and len(positions) < 150:
        game.play(any_move(game.view(), rng))
        positions.append(game.position())
    history = game.history
    game.save(tmp_path / "game.jsonl")
    assert Game.load(tmp_path / "game.jsonl").position() == positions[-1]
    for moves in rng.sample(range(len(history)), min(len(history), 12)):
        earlier, position = game.at(moves), positions[moves]
        assert earlier.position() == position
        earlier.play(history[moves].move)
        assert (earlier.history[-1], earlier.position()) == (history[moves], positions[moves + 1])
        again = position.game(seed=1)
        assert again.position() == position
        assert set(again.view().legal_moves()) == set(game.at(moves).view().legal_moves())
    for position in reversed(positions[:-1]):
        game.undo()
        assert game.position() == position


def battles(rules, armies, defenders, ground=(), **orders):
    """How often each number of armies is left on the two sides, over many dice."""
    rules = replace(warroom.load_rules(rules), territories=(("India", ground),))
    start, left = (
        table({"Siam": (0, armies), "India": (1, defenders)}, rules=rules).view(),
        Counter(),
    )
    for seed in range(3000 if COMPILED else 600):
        game = start.sample(seed)
        game.play(Attack("Siam", "India", **orders))
        siam, india = game.view()["Siam"], game.view()["India"]
        left[
            (siam.armies + india.armies, 0) if india.owner == 0 else (siam.armies, india.armies)
        ] += 1
    return left


@pytest.mark.parametrize("rules", ["blitz", "global-domination"])
@pytest.mark.parametrize(("armies", "defenders", "kept"), [(11, 10, 1), (7, 4, 3), (14, 3, 1)])
def test_a_blitz_is_fought_by_the_armies_that_the_slider_commits(rules, armies, defenders, kept):
    real_dice = reference.Battle(leave=kept)
    ends = real_dice.ends(armies, defenders)
    chances = blitzed(real_dice, armies, defenders) if rules == "blitz" else ends
    assert_shares(battles(rules, armies, defenders, stop_at=kept), chances)


def test_a_single_roll_stays_fair_beside_balanced_blitz():
    ways = {(30, 2): 2890, (29, 3): 2611, (28, 4): 2275}
    assert_shares(battles("blitz", 30, 4, once=True), {k: n / 7776 for k, n in ways.items()})


@pytest.mark.parametrize("rules", ["classic", "blitz"])
@pytest.mark.parametrize(
    ("armies", "defenders", "boxes", "win"),
    [(30, 20, 10, 0.715217851878), (10, 5, 3, 0.700256581112), (4, 3, 1, 0.300288720507)],
)
def test_a_fortification_wears_out_in_a_game(rules, armies, defenders, boxes, win):
    ground = (f"fortification={boxes}",)
    ends = battles(rules, armies, defenders, ground)
    assert_shares(Counter(not left for _, left in ends.elements()), {True: win, False: 1 - win})
    rules = replace(warroom.load_rules(rules), territories=(("India", ground),))
    view = table({"Siam": (0, armies), "India": (1, defenders)}, rules=rules).view()
    assert view.odds("Siam", "India") == pytest.approx(win, abs=1e-11)


@pytest.mark.parametrize(("armies", "winner"), [(5, 0), (4, None), (3, 1)])
def test_at_the_round_limit_armies_break_a_tie(armies, winner):
    land = {"Ash": (0, armies), "Elm": (1, 1), "Ivy": (2, 1)}
    rules = rules_with("five-rounds", round_limit=1, least_reinforcements=0)
    land |= {"Birch": (0, 1), "Fen": (1, 4)}
    game = table(land, rules=rules, map=SHORES, rest=3)
    for _ in range(3):
        game.play(EndTurn())
    assert game.outcome == (winner, "round-limit")


def test_a_bot_never_moves_for_a_next_player_who_has_no_income():
    class Idle(Bot):
        def attack(self, view):
            asked.append((view.me, view.mover))
            return EndTurn()

    asked, land = [], dict.fromkeys(["Ash", "Birch", "Cedar"], (1, 5))
    game = table(land, map=SWAMPS, players=2, rest=0).run([Idle, None])
    assert asked == [(0, 0)]
    assert (game.player, game.view().phase, game.view().reserve) == (1, "attack", 0)


def test_a_capitals_card_is_not_drawn_for_a_card_known_by_its_kind():
    position = table({"Siam": (0, 9)}, rules="capitals", players=2).position()
    kind = next(card.kind for card in CLASSIC.cards if card.territory == "Siam")
    others = sum(
        card.kind == kind and card.territory not in ("Siam", "Alaska") for card in CLASSIC.cards
    )
    position = replace(position, capitals=(CLASSIC.find("Siam"), CLASSIC.find("Alaska")))
    for seed in range(5):
        hand = replace(position, hands=([Card(kind)] * others, ())).game(seed=seed).view(0).hand
        assert len({card.territory for card in hand} - {"Siam", "Alaska", None}) == others
    assert len(replace(position, hands=([Card(kind)] * 14, ())).game().view(0).hand) == 14


def test_a_set_is_found_behind_any_number_of_wild_cards_that_make_none():
    values = {"wild_and_pair": 0, "wild_and_others": 0, "three_wilds": 0}
    hand = [Card("wild")] * 48 + [Card("cavalry")] * 3
    game = table({"Siam": (0, 9)}, [hand], rules=rules_with(cards="endless", fixed_values=values))
    assert game.view().must_trade
    assert game.view().best_set == (Card("cavalry"),) * 3


def test_a_rivals_mission_is_met_by_the_movers_kill_only_under_the_rule_book():
    def outcome(target_lost, map=None):
        rules = rules_with("missions", target_lost=target_lost)
        start = table({"Siam": (0, 50), "India": (2, 1)}, rules=rules, rest=3, map=map).position()
        owners = [
            1 if name == "Peru" else o
            for name, o in zip(CLASSIC.territories, start.owners, strict=True)
        ]
        land, hunt = warroom.Mission("", territories=24), warroom.Mission("", 2, 24)
        game = replace(start, owners=owners, missions=(land, hunt, land), phase="attack").game(
            seed=1
        )
        game.play(Attack("Siam", "India"))
        assert not game.over
        game.play(warroom.Occupy(3))
        return game.outcome

    assert (outcome("win"), outcome("fallback")) == ((1, "mission"), None)
    assert outcome("win", replace(CLASSIC, missions=SHORES.missions[2:5])) is None


@pytest.mark.parametrize(
    ("per", "on_the_board", "to_place"), [("turn", 2, 10), ("set", 4, 10), ("card", 0, 22)]
)
def test_pictured_territories_pay_by_the_turn_set_or_card(per, on_the_board, to_place):
    hand = [card for card in CLASSIC.cards if card.kind == "cavalry"][:6]
    land = {card.territory: (0, 1) for card in hand}
    game = table(land, [hand], rules=rules_with(pictured_per=per))
    game.play(warroom.Trade(hand[:3]))
    game.play(warroom.Trade(hand[3:]))
    assert (game.view().players[0].armies - 6, game.view().reserve) == (on_the_board, to_place)
