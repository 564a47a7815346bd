"""What land and cards bring. The engine, the planner and the bots all ask here."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations_with_replacement, product
from operator import sub

from warroom.maps.map import KINDS, Card, Map
from warroom.rules.checks import SetValues
from warroom.rules.values import GameRules

Counts = tuple[int, ...]
"""How many cards of each kind, in the order of `KINDS`."""

ENDLESS_DECK = (14, 14, 14, 2)
"""The proportions of infantry, cavalry, artillery and wild cards in an endless deck."""
SURE_OF_A_SET = 5
"""Any so many cards hold a set."""


def land_income(rules: GameRules, territories: int) -> int:
    """The reinforcements for holding so many territories, without continents."""
    if not territories:
        return 0
    return max(territories // rules.territories_per_army, rules.least_reinforcements)


def income(rules: GameRules, territories: int, bonuses: int) -> int:
    """The reinforcements with the bonuses of continents and capitals, which may be negative."""
    return max(land_income(rules, territories) + bonuses, 0)


def fixed_value(rules: GameRules, kinds: Iterable[str]) -> int:
    """What three kinds of card bring under fixed values, or 0 if they are no set at all."""
    table = rules.fixed_values if isinstance(rules.fixed_values, SetValues) else SetValues()
    plain = [kind for kind in kinds if kind != "wild"]
    different = len(set(plain))
    if len(plain) == 3:
        alike: int = getattr(table, plain[0])
        return (alike, 0, table.mixed)[different - 1]
    paired = table.wild_and_pair if len(plain) > different else table.wild_and_others
    if (value := paired if plain else table.three_wilds) is not None:
        return value
    stand_ins = product(KINDS[:3], repeat=3 - len(plain))
    return max(fixed_value(rules, (*plain, *others)) for others in stand_ins)


@lru_cache(maxsize=32)
def set_table(rules: GameRules) -> tuple[int, ...]:
    """The `fixed_value` of every three kinds, by their places in `KINDS` as digits in base 4."""
    return tuple(fixed_value(rules, kinds) for kinds in product(KINDS, repeat=3))


@lru_cache(maxsize=32)
def kinds_of_set(rules: GameRules) -> tuple[tuple[Counts, int], ...]:
    """Each mix of three cards that is a set under these rules, and its `fixed_value`."""
    mixes = combinations_with_replacement(KINDS, 3)
    worth = [(tuple(map(mix.count, KINDS)), fixed_value(rules, mix)) for mix in mixes]
    return tuple((cards, value) for cards, value in worth if value)


def trades(rules: GameRules, hand: Counts) -> list[tuple[Counts, int]]:
    """For each kind of set in the hand, the cards that it would leave, and its `fixed_value`."""
    left = [(tuple(map(sub, hand, cards)), value) for cards, value in kinds_of_set(rules)]
    return [(cards, value) for cards, value in left if min(cards) >= 0]


def lacking(map: Map, rules: GameRules, cards: Iterable[Card]) -> list[Card]:
    """Those of the cards that the deck has too few of. One with no territory is any of its kind.

    Editions pair territories with different kinds, so pictures and kinds are counted apart.
    """
    if rules.cards != "deck":
        return []
    cards = list(cards)
    kinds = Counter(card.kind for card in cards) - Counter(card.kind for card in map.cards)
    pictures = Counter(picture(card) for card in cards)
    pictures -= Counter(picture(card) for card in map.cards)
    overdrawn = [card for card in cards if card.territory and picture(card) in pictures]
    return overdrawn + [Card(kind) for kind in kinds]


def picture(card: Card) -> tuple[str | None, bool]:
    """What tells a card from the others in any edition: its territory, and whether it is wild."""
    return card.territory, card.kind == "wild"


def set_value(rules: GameRules, traded: int) -> int:
    """What the next set brings once so many are traded; under fixed values, the best kind."""
    if rules.fixed_values:
        return max(set_table(rules))
    last = len(rules.set_values) - 1
    return rules.set_values[min(traded, last)] + rules.set_step * max(traded - last, 0)


def place_on_scale(rules: GameRules, value: int) -> int:
    """How many sets are traded by the time that one brings more than `value`, if one ever does."""
    last = len(rules.set_values) - 1
    traded = next((n for n, worth in enumerate(rules.set_values) if worth > value), last)
    short = value - rules.set_values[traded]
    return traded + (short // rules.set_step + 1 if short >= 0 and rules.set_step else 0)
