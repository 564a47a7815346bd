from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from math import prod

import pytest

import warroom
from warroom.errors import InputError, LimitError
from warroom.maps.map import KINDS, Card
from warroom.plan.cards import card_odds


@cache
def most_sets(cards):
    """By trying every three cards."""
    best = 0
    for three in combinations(range(len(cards)), 3):
        kinds = {cards[at] for at in three}
        if "wild" in kinds or len(kinds) != 2:
            rest = tuple(card for at, card in enumerate(cards) if at not in three)
            best = max(best, 1 + most_sets(rest))
    return best


def shares(hand, weighted_draws):
    sets = [(most_sets(tuple(sorted(hand + draw))), weight) for draw, weight in weighted_draws]
    total = sum(weight for _, weight in sets)
    return tuple(Fraction(sum(w for n, w in sets if n >= least), total) for least in (1, 2))


def hands(most):
    every = (h for size in range(most + 1) for h in combinations_with_replacement(KINDS, size))
    return [hand for hand in every if hand.count("wild") <= 2]


def with_deck(kinds):
    board = warroom.load_map()
    parts = board.territories, board.continents, board.borders, board.points
    return warroom.Map("small deck", *parts, [(kind, None) for kind in kinds])


def test_a_small_deck_card_by_card():
    deck = ["infantry"] * 5 + ["cavalry"] * 4 + ["artillery"] * 3 + ["wild"] * 2
    board = with_deck(deck)
    for hand, capture in product(hands(3), range(7)):
        rest = list(deck)
        for card in hand:
            rest.remove(card)
        wanted = shares(hand, [(draw, 1) for draw in combinations(rest, capture)])
        assert card_odds(hand, capture, map=board).fractions == wanted, (hand, capture)


def test_the_endless_deck_draw_by_draw():
    for hand, capture in product(hands(5), range(4)):
        draws = [
            (draw, prod(2 if kind == "wild" else 14 for kind in draw))
            for draw in product(KINDS, repeat=capture)
        ]
        assert card_odds(hand, capture, rules="turborisk").fractions == shares(hand, draws)


def test_the_classic_deck():
    deck = [card.kind for card in warroom.load_map().cards]
    draws = [(draw, 1) for draw in combinations(deck, 3)]
    assert card_odds([], 3).fractions == shares((), draws) == (Fraction(200, 473), 0)
    assert card_odds("infantry,infantry", 1).one == 14 / 42
    assert card_odds("infantry,infantry", 1, seen="3 infantry, 2 wild").one == 9 / 37
    assert card_odds("infantry,wild", 1).one == 1
    assert card_odds("", 44).two == card_odds("", 10_000, rules="turborisk").two == 1


@pytest.mark.parametrize(
    "hand",
    [
        "infantry,infantry,cavalry,artillery,wild",
        "Soldier, SOLDIER; horse + cannon & joker",
        "2 soldiers, 1 horse, a cannon and a wild card",
        "two infantrymen one rider one gun one wildcard",
        "infantry x2, cav, art, wild-card",
        "2x inf, c, a, w",
        "infantry:2 cavalry:1 cannons:1 wilds:1",
        "2i1c1a1w",
        "IICAW",
        "i i c a w",
        ["2 infantry", Card("cavalry", "Siam"), "artillery", Card("wild")],
    ],
)
def test_everyday_names(hand):
    counts = card_odds(hand, 1).to_dict()["hand"]
    assert counts == {"infantry": 2, "cavalry": 1, "artillery": 1, "wild": 1}


@pytest.mark.parametrize("hand", [None, "", " ", "none", "0", [], "0 wild"])
def test_an_empty_hand(hand):
    assert card_odds(hand, 3) == card_odds((), "3.0")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hand": "infantery"}, "Did you mean 'infantry'"),
        ({"hand": "s,h,c"}, "cavalry or cannon"),
        ({"hand": "3 wild"}, "The deck has 2 wild cards, but the hand has 3"),
        ({"hand": "wild", "seen": "2 wild"}, "the hand and the seen cards have 3"),
        ({"hand": "3"}, "a number has no kind"),
        ({"hand": "2 infantry 3"}, "a number has no kind"),
        ({"hand": "-1 wild"}, "negative"),
        ({"hand": "1.5 wild"}, "whole number"),
        ({"hand": 3}, "must be cards such as"),
        ({"hand": "wild", "capture": 44}, "only 43 unseen cards"),
        ({"capture": -1}, "negative"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(InputError, match=message):
        card_odds(**arguments)


def test_limits_and_rules_without_cards(tmp_path):
    with pytest.raises(LimitError, match="10,000"):
        card_odds(iter(lambda: "wild", None), rules="turborisk")
    (tmp_path / "bare.toml").write_text('[game]\ncards = "none"')
    with pytest.raises(InputError, match="have no cards"):
        card_odds("wild", rules=tmp_path / "bare.toml")


def test_the_command(cli):
    answer = cli.json("cards --hand 2 horses --hand wild --capture 3")
    wanted = card_odds("cavalry,cavalry,wild", 3)
    rows = [(row["at_least"], row["probability"]) for row in answer["sets"]]
    assert rows == [(1, 1.0), (2, wanted.two)]
    assert cli.text("cards --capture 2 --csv") == "at_least,probability\n1,0.0\n2,0.0\n"
    assert "100% for a set" in cli.text("cards --hand infantry,wild")
    assert "Unknown card 'tank'" in cli.refusal("cards --hand tank")


def test_in_risiko_a_wild_needs_a_pair():
    def chance(hand, capture=0):
        return card_odds(hand, capture, rules="risiko-game").fractions

    assert chance("infantry,infantry,wild") == (1, 0)
    assert chance("infantry,cavalry,wild") == chance("infantry,wild,wild") == (0, 0)
    # Of the 41 cards left, only the other wild completes no set.
    assert chance("infantry,cavalry,wild", 1) == (Fraction(40, 41), 0)
    with pytest.raises(InputError, match="limit is 40 cards"):
        chance("", 41)
