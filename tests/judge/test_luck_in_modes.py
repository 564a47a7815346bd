"""Luck where the dice change during a game, or a battle is one draw."""

from dataclasses import replace
from itertools import product

import pytest

import warroom
from warroom.judge.luck import luck_in


def mean_loss(defence_dice, bonus=0):
    """What three attack dice lose on average, over every throw."""
    throws = list(product(range(1, 7), repeat=3 + defence_dice))
    lost = 0
    for throw in throws:
        pairs = zip(sorted(throw[:3])[::-1], sorted(throw[3:])[::-1], strict=False)
        lost += sum(attack <= min(defence + bonus, 6) for attack, defence in pairs)
    return lost / len(throws)


def front(rules, attackers, defenders, modifiers=()):
    """Seat 0 is to attack from the first territory to the second."""
    game = warroom.Game(3, rules=rules, seed=1).run("greedy", until=lambda e: e.turn > 0)
    source, target = game.view(0).fronts[0], game.view(0).fronts[0].enemies[0]
    position = game.position()
    armies = list(position.armies)
    armies[source.number], armies[target.number] = attackers, defenders
    scarred = replace(game.rules, territories=[(target.name, modifiers)] if modifiers else [])
    return replace(position, rules=scarred, armies=armies, modifiers=()), source.name, target.name


def test_a_fortification_counts_until_it_is_worn_out():
    position, source, target = front("turborisk,blitz", 100, 100, ("fortification=3",))
    game = position.game(0, 0, seed=1)
    game.play(warroom.Attack(source, target, once=True))
    game.play(warroom.Attack(source, target, stop_at=80, dice=3))
    game.play(warroom.Attack(source, target, once=True))
    luck = luck_in(game).of(0)["attacking"]
    expected = 3 * mean_loss(2, bonus=1) + (luck["rolls"] - 3) * mean_loss(2)
    assert luck["expected_lost"] == pytest.approx(expected)


def test_a_capital_chosen_in_play_has_its_third_die():
    game = warroom.Game(3, rules="turborisk,capital-conquest", seed=2)
    game.run("greedy", until=lambda _: game.view().phase == "capital")
    view = game.view(0)
    capital = max(view.players[1].territories, key=lambda t: t.armies)
    game.play(warroom.Capital(view.mine[0]))
    game.play(warroom.Capital(capital))
    game.play(warroom.Capital(view.players[2].territories[0]))
    source = next(t for t in capital.enemies if t.owner == 0)
    game.play(warroom.Place(source))
    game.play(warroom.Attack(source, capital, once=True))
    assert luck_in(game).of(0)["attacking"]["expected_lost"] == pytest.approx(mean_loss(3))


def test_a_balanced_blitz_is_judged_by_its_own_ends():
    position, source, target = front("turborisk,blitz", 15, 9)
    lucks = []
    for seed in range(150):
        game = position.game(0, 0, seed=seed)
        game.play(warroom.Attack(source, target, stop_at=5))
        lucks.append(luck_in(game).of(0)["attacking"])
    assert {luck["rolls"] for luck in lucks} == {1}
    for key, within in (("lost", 0.7), ("killed", 0.4)):
        mean = sum(luck[key] for luck in lucks) / len(lucks)
        assert lucks[0][f"expected_{key}"] == pytest.approx(mean, abs=within)
    assert sum(luck["rank"] for luck in lucks) / len(lucks) == pytest.approx(0.5, abs=0.07)
