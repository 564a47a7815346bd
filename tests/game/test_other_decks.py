"""Editions differ in which kind of card pictures a territory."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import warroom
from warroom import Card, Correct, Game, IllegalMoveError

WORLD = warroom.load_map("classic")
KINDS = "infantry", "cavalry", "artillery"
EAST = {"Siam": ("me", 9), "India": ("Bob", 3), "Ural": ("Bob", 2)}


def table():
    return warroom.load_position(EAST, to_move="me").game(dice="real")


@pytest.mark.parametrize("kind", KINDS)
def test_a_drawn_card_may_pair_its_territory_with_any_kind(kind, tmp_path):
    game = table()
    game.play("place all on Siam")
    game.play("attack India from Siam", lost=0, killed=3)
    game.play("move in 3")
    game.play("end turn", drew=Card(kind, "Siam"))
    game.save(tmp_path / "table.jsonl")
    assert Game.load(tmp_path / "table.jsonl").position().hands[0] == (Card(kind, "Siam"),)


@pytest.mark.parametrize("words", ["trade", "trade Siam, Peru, Japan"])
@pytest.mark.parametrize("kind", KINDS)
def test_such_cards_trade_and_pay_for_their_territory(kind, words):
    game = table()
    game.play(Correct(cards=[(0, [Card(kind, name) for name in ("Siam", "Peru", "Japan")])]))
    game.play(words)
    assert (game.view().reserve, game.view()["Siam"].armies, game.view().hand) == (7, 11, [])


@pytest.mark.parametrize(
    ("hand", "message"),
    [
        ([Card("infantry", "Siam"), Card("cavalry", "Siam")], "no card of Siam left"),
        ([Card("wild", "Siam")], "no wild card of Siam left"),
        ([Card("cavalry", name) for name in WORLD.territories[:15]], "no cavalry card left"),
    ],
)
def test_cards_that_no_deck_has_are_refused(hand, message):
    with pytest.raises(IllegalMoveError, match=message):
        table().play(Correct(cards=[(0, hand)]))


@pytest.mark.parametrize("seed", range(10))
def test_the_rest_of_the_deck_is_dealt_around_them(seed):
    chance = random.Random(seed)
    names, kinds = chance.sample(WORLD.territories, 42), chance.sample(KINDS * 14, 42)
    mine = list(map(Card, kinds, names))[: chance.randint(1, 42)]
    position = replace(
        table().position(), cards=(len(mine), 44 - len(mine)), hands=(tuple(mine), None)
    )
    for dealt in (position.game(dice="real").view(0).sample(seed), position.game(seed=seed)):
        hands = dealt.position().hands
        assert Counter(hands[0]) == Counter(mine)
        for part in ("kind", "territory"):
            assert Counter(getattr(card, part) for hand in hands for card in hand) == Counter(
                getattr(card, part) for card in WORLD.cards
            )
