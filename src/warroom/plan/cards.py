"""The chance of holding sets after taking cards that are still unseen."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any

from warroom.errors import InputError, LimitError
from warroom.game.hands import HandLike, read_hand
from warroom.game.scoring import ENDLESS_DECK, Counts, kinds_of_set, trades
from warroom.maps.loading import MapLike, load_map
from warroom.maps.map import KINDS, Map
from warroom.maps.validation import MOST_CARDS
from warroom.reading import Count, read_count
from warroom.rules.loading import RulesLike, load_rules
from warroom.rules.values import GameRules
from warroom.show.report import Grid, Report, Result
from warroom.show.sheet import records_as_csv
from warroom.show.words import counted, fraction, listed, percent

_SURE_OF_TWO = 8
"""Where a wild stands for any kind, five cards have a set, so any eight have two."""
_MOST_COUNTED = 40


@dataclass(frozen=True, repr=False)
class CardOdds(Result):
    """The chances of holding sets once the unseen cards are in the hand."""

    fractions: tuple[Fraction, Fraction]
    """Exactly: of at least one set, and of at least two that share no card."""
    capture: int
    _hand: Counts
    _seen: Counts
    _unseen: Counts | None
    """None for the endless deck."""

    @property
    def one(self) -> float:
        """The chance of at least one set."""
        return float(self.fractions[0])

    @property
    def two(self) -> float:
        """The chance of at least two sets that share no card."""
        return float(self.fractions[1])

    @property
    def assumed(self) -> str:
        if self._unseen is None:
            return (
                f"An endless deck, in the proportions {_described(ENDLESS_DECK)}; cards already "
                "seen make no difference."
            )
        return (
            f"Each of the {counted(sum(self._unseen), 'card')} not in your hand"
            f"{' or seen' if any(self._seen) else ''} is as likely as any other: "
            f"{_described(self._unseen)}."
        )

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {"at_least": sets, "probability": float(chance), "fraction": fraction(chance)}
            for sets, chance in enumerate(self.fractions, 1)
        ]

    def to_dict(self) -> dict[str, Any]:
        hand = dict(zip(KINDS, self._hand, strict=True))
        return {
            "sets": self._rows(),
            "hand": hand,
            "capture": self.capture,
            "assumed": self.assumed,
        }

    def to_csv(self) -> str:
        """Without the fractions, which a spreadsheet would take for dates."""
        return records_as_csv(
            [{k: r[k] for k in ("at_least", "probability")} for r in self._rows()]
        )

    def _report(self) -> Report:
        chances = [percent(float(c), sure=c.denominator == 1) for c in self.fractions]
        exact = [str(chance) for chance in self.fractions]
        rows = list(zip(("one set", "two sets"), chances, exact, strict=True))
        return Report(
            f"Holding {_described(self._hand)}, and taking "
            f"{counted(self.capture, 'unseen card')}: {chances[0]} for a set",
            [Grid("", ("At least", "Chance", "Exactly"), rows, text_columns=(0,))],
            self.assumed,
        )


def card_odds(
    hand: HandLike = None,
    capture: Count = 1,
    *,
    seen: HandLike = None,
    rules: RulesLike = None,
    map: MapLike = None,
) -> CardOdds:
    """Return the `CardOdds` of one set, and of two, after taking `capture` unseen cards.

    `hand` is `view.hand`, or names such as `"infantry,wild"` or `["2 horses", "cannon"]`. `seen`
    are cards known to be out of reach, such as those traded since the last shuffle. The deck is
    the `map`'s, or endless if the `rules` say so.

    Raises `InputError` for an unknown card, for more cards than the deck has, and for rules
    without cards.
    """
    table = load_rules(rules)
    if table.game.cards == "none":
        raise InputError(
            f"The rules {table.name} have no cards. Choose rules that do.", argument="rules"
        )
    board = load_map(map)
    held, out = _count(hand, "hand"), _count(seen, "seen cards")
    taken = read_count(capture, "The number of cards to capture", MOST_CARDS)
    deck = None if table.game.cards == "endless" else _deck(board)
    return _odds(table.game, held, out, taken, deck)


@lru_cache(maxsize=16)
def _deck(map: Map) -> Counts:
    return _count(map.cards, "deck")


@lru_cache(maxsize=4096)
def _sets_up_to_two(rules: GameRules, hand: Counts) -> int:
    return max((1 + bool(trades(rules, left)) for left, _ in trades(rules, hand)), default=0)


@lru_cache(maxsize=4096)
def _odds(
    rules: GameRules, hand: Counts, seen: Counts, capture: int, deck: Counts | None
) -> CardOdds:
    unseen = None if deck is None else _unseen(hand, seen, capture, deck)
    usual_sets = len(kinds_of_set(rules)) == len(kinds_of_set(GameRules()))
    if sum(hand) + capture >= _SURE_OF_TWO and usual_sets:
        return CardOdds((Fraction(1), Fraction(1)), capture, hand, seen, unseen)
    if capture > _MOST_COUNTED:
        raise LimitError(f"With these rules' sets, the limit is {_MOST_COUNTED} cards to capture.")
    ways = [0, 0, 0]
    for drawn, weight in draws(unseen, capture):
        whole = tuple(min(a + b, 6) for a, b in zip(hand, drawn, strict=True))  # 6 make two sets
        ways[_sets_up_to_two(rules, whole)] += weight
    chances = Fraction(ways[1] + ways[2], sum(ways)), Fraction(ways[2], sum(ways))
    return CardOdds(chances, capture, hand, seen, unseen)


def draws(unseen: Counts | None, cards: int) -> Iterator[tuple[Counts, int]]:
    """Each mix that so many cards can be, and its weight. None is the endless deck."""
    for kinds in combinations_with_replacement(range(len(KINDS)), cards):
        drawn = tuple([kinds.count(kind) for kind in range(len(KINDS))])
        if unseen is None:
            orders = factorial(cards) // prod(factorial(n) for n in drawn)
            yield drawn, orders * prod(ENDLESS_DECK[kind] for kind in kinds)
        elif weight := prod(comb(*pair) for pair in zip(unseen, drawn, strict=True)):
            yield drawn, weight


def _unseen(hand: Counts, seen: Counts, capture: int, deck: Counts) -> Counts:
    for kind, held, out, there in zip(KINDS, hand, seen, deck, strict=True):
        if held + out > there:
            raise InputError(
                f"The deck has {counted(there, f'{kind} card')}, but the "
                f"{'hand and the seen cards have' if out else 'hand has'} {held + out:,}. "
                "Check the cards, or choose rules with an endless deck, such as turborisk."
            )
    unseen = tuple(there - held - out for held, out, there in zip(hand, seen, deck, strict=True))
    if capture > sum(unseen):
        raise InputError(
            f"The deck has only {counted(sum(unseen), 'unseen card')}, too few to take "
            f"{capture:,}. Take fewer, or leave out seen cards that have been shuffled back in."
        )
    return unseen


def _described(counts: Counts) -> str:
    parts = [f"{count:,} {kind}" for kind, count in zip(KINDS, counts, strict=True) if count]
    return listed(parts) if parts else "no cards"


def _count(cards: HandLike, what: str) -> Counts:
    kinds = [card.kind for card in read_hand(cards, what)]
    return tuple(map(kinds.count, KINDS))
