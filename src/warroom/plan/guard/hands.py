"""What a rival's unseen cards may bring in its turn, and at what chance."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from warroom.game import scoring
from warroom.game.position import Position
from warroom.game.scoring import Counts
from warroom.maps.map import KINDS, Card
from warroom.plan.attack.card_states import calls_for_trade, card_state_of
from warroom.plan.cards import draws

MOST_WEIGHED = 15
"""Past so many cards, each three more count as a set of the best kind."""
MOST_PREY_TERRITORIES = 6
MOST_HUNTER_CARDS = 5


class RivalIncome(NamedTuple):
    """The armies that a rival has to place, with sets or without, and the chance of that."""

    chance: float
    armies: int
    hands: tuple[tuple[Counts, float], ...] = ()
    """The hands that bring just so many, and the chance of each."""

    def patterns(self) -> list[tuple[Counts, float]]:
        """Fewer hands: the likeliest stands for all that differ only in which kind is which."""
        alike: defaultdict[Counts, list[tuple[float, Counts]]] = defaultdict(list)
        for hand, chance in self.hands:
            alike[_pattern(hand)].append((chance, hand))
        return [(max(same)[1], sum([chance for chance, _ in same])) for same in alike.values()]


def _pattern(hand: Counts) -> Counts:
    return (*sorted(hand[:-1]), hand[-1])


def rival_incomes(
    position: Position, seat: int, rival: int, income: int
) -> tuple[RivalIncome, ...]:
    """What the rival may have to place, as `seat` sees it, from the least to the most.

    More armies never harm an attack. So the rival trades all that it can, which also meets any
    rule that forces a trade.
    """
    rules = position.rules.game
    if rules.cards == "none" or not any(position.cards):
        return (RivalIncome(1.0, income),)
    cards, scale = position.cards[rival], card_state_of(position, rival)
    values = [scoring.set_value(rules, scale.traded + n) for n in range(1, cards // 3)]
    values.insert(0, scoring.set_value(rules, 0) if rules.fixed_values else scale.worth)
    sure = max(cards - MOST_WEIGHED + 2, 0) // 3

    @cache
    def most(hand: Counts, traded: int) -> int:
        worth = [
            (fixed if rules.fixed_values else values[traded]) + most(left, traded + 1)
            for left, fixed in scoring.trades(rules, hand)
        ]
        return max(worth, default=0)

    deck = card_state_of(position, seat).unseen
    alike = not rules.fixed_values and (deck is None or len(set(deck[:-1])) == 1)
    ways: defaultdict[int, defaultdict[Counts, int]] = defaultdict(lambda: defaultdict(int))
    for hand, weight in draws(deck, min(cards - 3 * sure, sum(deck or [cards]))):
        like = _pattern(hand) if alike else hand  # no kind differs from another
        ways[income + sum(values[:sure]) + most(like, sure)][like] += weight
    total = sum([sum(hands.values()) for hands in ways.values()])
    return tuple(
        RivalIncome(
            sum(hands.values()) / total, armies, tuple((h, n / total) for h, n in hands.items())
        )
        for armies, hands in sorted(ways.items())
    )


def prey(position: Position, seat: int, rival: int, reinforcements: int) -> list[int]:
    """The third players whom the rival might eliminate on its way, and so come to trade again."""
    rules, cards = position.rules.game, position.cards
    if rules.cards == "none" or not cards or cards[rival] > MOST_HUNTER_CARDS:
        return []
    armies: defaultdict[int | None, list[int]] = defaultdict(list)
    for owner, count in zip(position.owners, position.armies, strict=True):
        armies[owner].append(count)
    force = reinforcements + sum(armies[rival]) - len(armies[rival])
    found = [
        other
        for other, held in enumerate(cards)
        if held and other != seat and position._sides.is_enemy(rival, other)
        if 0 < len(armies[other]) <= min(MOST_PREY_TERRITORIES, force)
    ]
    return found if calls_for_trade(rules, sum(cards[s] for s in (rival, *found))) else []


def dealt(position: Position, seat: int, rival: int, hand: Counts, victims: list[int]) -> Position:
    """The position in which the rival has this hand, and only its victims have cards besides."""
    seats = range(len(position.players))
    cards = tuple(Card(kind, None) for kind, n in zip(KINDS, hand, strict=True) for _ in range(n))
    seen = position.hands[seat] if position.rules.game.cards == "deck" else None
    return replace(
        position,
        cards=tuple(position.cards[s] if s in victims else 0 for s in seats),
        hands=tuple(cards if s == rival else None for s in seats),
        discards=(*position.discards, *(seen or ())),
    )
