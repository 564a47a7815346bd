"""What must hold after every move of any game, and the dice against the exact odds."""

from collections import Counter
from dataclasses import replace
from math import sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mode_games import any_move
from tables import ring, rules_with, table

import warroom
from warroom import Attack, Bot, Defend, Forfeit, Game, Trade
from warroom.game.engine.state import State

RULES = st.builds(
    rules_with,
    st.sampled_from(["classic", "turborisk", "dutch", "dutch-thumb", "risiko-tournament"]),
    cards=st.sampled_from(["deck", "deck", "endless", "none"]),
    fixed_values=st.booleans(),
    elimination=st.sampled_from(["trade-down", "trade-if-able"]),
    conquest=st.sampled_from(["dice", "one"]),
    fortify=st.sampled_from(["neighbour", "connected", "none"]),
    round_limit=st.just(25),
)
MAPS = st.sampled_from([None, ring(10), ring(12, one_way=True)])


def income(view, seat):
    held = {t.name for t in view.territories if t.owner == seat}
    whole = [c for c in view.continents if all(t.name in held for t in c)]
    return max(len(held) // 3, 3) + sum(c.bonus for c in whole)


def all_armies(view):
    return sum(t.armies for t in view.territories) + sum(p.reserve for p in view.players)


@settings(max_examples=30)
@given(RULES, MAPS, st.integers(2, 10), st.integers(0, 2**64 - 1))
def test_nothing_is_made_or_lost(rules, map, players, seed):
    game, rng = Game(players, rules=rules, map=map, seed=seed), Random(seed)
    spent = []
    for _ in range(700):
        if game.over:
            break
        view = game.view()
        armies, turn, value = all_armies(view), view.turn, view.players[view.me].set_value
        move = any_move(view, rng)
        reserve = view.players[move.player].reserve if isinstance(move, Forfeit) else view.reserve
        game.play(move)

        change = all_armies(view) - armies
        change += sum(roll.attacker_loses + roll.defender_loses for roll in game.history[-1].rolls)
        change -= income(view, game.player) if view.turn > turn else 0
        if isinstance(move, Trade):
            values = (4, 6, 8, 10) if rules.game.fixed_values else (value,)
            assert change in values or change - rules.game.pictured_bonus in values
            spent += move.cards
        elif isinstance(move, Forfeit):
            assert change == -reserve
        else:
            assert change == (isinstance(move, warroom.Claim) and not reserve)

        if view.turn:
            assert all(t.armies >= 1 for t in view.territories)
            assert all(p.alive == bool(p.territories) for p in view.players)
            assert all(p.income == income(view, p.seat) for p in view.players if p.alive)
            assert view.fronts == [t for t in view.mine if t.enemies]
        assert (game.winner is not None) == (sum(p.alive for p in view.players) == 1)
        if rules.game.cards == "deck":
            cards = game._state.cards
            spent = spent[len(spent) - cards.spent :]
            drawn, seat = State(game._state.board, game.players), view.me
            drawn.copy_from(game._state)
            seen = [card for hand in game.position().hands for card in hand]
            while drawn.cards.fresh:
                drawn.cards.set_hand(seat, [], 0)
                seen.append(drawn.board.card(drawn.cards.draw(seat)))
            assert Counter(seen + spent) == Counter(game.map.cards)


@pytest.mark.parametrize(
    ("rules", "ground", "armies", "defenders", "stop_at"),
    [
        ("classic", "", 10, 8, 1),
        ("classic", "", 12, 8, 5),
        ("classic", "bunker", 9, 4, 1),
        ("classic", "capital,d8", 14, 4, 1),
        ("risiko-tournament", "", 10, 5, 1),
        ("dutch", "", 7, 5, 1),
        ("dutch-thumb", "", 7, 5, 1),
    ],
)
def test_battles_match_the_exact_odds(rules, ground, armies, defenders, stop_at):
    exact = warroom.battle(armies, f"{defenders}:{ground}", rules=rules, stop_at=stop_at)
    ground = tuple(filter(None, ground.split(",")))
    rules = replace(warroom.load_rules(rules), territories=(("India", ground),))
    land, trials, left = {"Siam": (0, armies), "India": (1, defenders)}, 3000, Counter()
    start = table(land, rules=rules).view()
    for seed in range(trials):
        game = start.sample(seed)
        game.play(Attack("Siam", "India", stop_at))
        while game.view().phase == "defend":
            game.play(Defend(Bot().defend(game.view())))
        siam, india = game.view()["Siam"], game.view()["India"]
        left[siam.armies + india.armies - 1 if india.owner == 0 else 0] += 1
    for survivors in range(armies):
        chance = exact.survivors[survivors]
        assert abs(left[survivors] - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance))
    if stop_at == 1:
        assert start.odds("Siam", "India") == pytest.approx(exact.win, abs=1e-12)


@pytest.mark.parametrize("rules", ["classic", "turborisk,dutch"])
@pytest.mark.parametrize("name", ["greedy", "random"])
def test_a_compiled_bot_plays_alike_through_python(rules, name):
    bot = warroom.load_bot(name)
    decisions = ("claim", "trade", "place", "attack", "defend", "occupy", "fortify")
    slow = type("Slow", (bot,), {d: lambda s, v, d=d: getattr(bot, d)(s, v) for d in decisions})
    fast, through = (Game(3, rules=rules, seed=5).run(each, turns=40) for each in (bot, slow))
    assert fast.history == through.history
    assert not through.faults
