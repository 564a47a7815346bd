"""What a rival's unseen cards may bring at the start of its turn, and at what chance."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from math import comb, factorial, prod
from typing import NamedTuple

from warroom.game import scoring
from warroom.game.position import Position
from warroom.game.scoring import ENDLESS_DECK, Counts
from warroom.maps.map import KINDS

MOST_WEIGHED = 15
"""Past so many cards, each three more count as a set of the best kind."""


class Haul(NamedTuple):
    """The armies that a player has to place, with sets or without, and the chance of that."""

    chance: float
    armies: int


def unseen(position: Position, seat: int) -> Counts:
    """The cards of the deck that the others' hands are drawn from, as far as `seat` knows."""
    out = set(position.map.blizzards)
    if position.rules.game.capital_card == "leaves":
        out.update(t for t in position._all_capitals if t is not None)
    names = {position.map.territories[t] for t in out}
    deck = [card.kind for card in position.map.cards if card.territory not in names]
    seen = [card.kind for card in (*position.discards, *(position.hands[seat] or ()))]
    return tuple(max(deck.count(kind) - seen.count(kind), 0) for kind in KINDS)


def _hands(cards: int, deck: Counts | None) -> Iterator[tuple[Counts, int]]:
    """Each hand of so many cards, and the ways to draw it. None is the endless deck."""
    for plain in product(range(cards + 1), repeat=len(KINDS) - 1):
        hand = (*plain, cards - sum(plain))
        if hand[-1] < 0:
            continue
        if deck is None:
            orders = factorial(cards) // prod(map(factorial, hand))
            yield hand, orders * prod(map(pow, ENDLESS_DECK, hand))
        elif ways := prod(map(comb, deck, hand)):
            yield hand, ways


def set_values(position: Position, seat: int, sets: int) -> list[int]:
    """What the player's next sets bring; under fixed values, at most."""
    rules = position.rules.game
    counted = 0 if rules.set_count == "shared" else seat
    traded = position.sets_traded[counted] if position.sets_traded else 0
    usual = scoring.set_value(rules, traded)
    first = (position.set_values and not rules.fixed_values and position.set_values[seat]) or usual
    after = traded + 1 if first == usual else scoring.place_on_scale(rules, first)
    return [first, *(scoring.set_value(rules, after + n) for n in range(sets - 1))][:sets]


def hauls(position: Position, seat: int, rival: int, income: int) -> tuple[Haul, ...]:
    """What the rival may have to place, as `seat` sees it, from the least to the most.

    More armies never harm an attack. So the rival trades all that it can, which also meets any
    rule that forces a trade.
    """
    rules, cards = position.rules.game, position.cards[rival] if position.cards else 0
    if cards < 3 or rules.cards == "none":
        return (Haul(1.0, income),)
    values = set_values(position, rival, cards // 3)
    sure = max(cards - MOST_WEIGHED + 2, 0) // 3

    @cache
    def most(hand: Counts, traded: int) -> int:
        worth = [
            (fixed if rules.fixed_values else values[traded]) + most(left, traded + 1)
            for left, fixed in scoring.trades(rules, hand)
        ]
        return max(worth, default=0)

    deck = None if rules.cards == "endless" else unseen(position, seat)
    drawn = min(cards - 3 * sure, cards if deck is None else sum(deck))
    ways: defaultdict[int, int] = defaultdict(int)
    for hand, count in _hands(drawn, deck):
        ways[income + sum(values[:sure]) + most(hand, sure)] += count
    return tuple(Haul(ways[armies] / sum(ways.values()), armies) for armies in sorted(ways))
