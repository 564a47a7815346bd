"""The cards of a turn: what an elimination may bring, and the trades that the rules then allow."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, combinations
from operator import sub
from typing import NamedTuple

from warroom.game import scoring
from warroom.game.position import Position
from warroom.game.scoring import Counts
from warroom.maps.map import KINDS, Card
from warroom.plan.cards import draws
from warroom.rules.checks import NO_LIMIT
from warroom.rules.values import GameRules

MOST_WEIGHED = 12
"""Of more cards than this, only the richest trades are looked at, and no more are captured."""
_RICHEST = 8
_TRADE_DOWN_FROM = 5
UNKNOWN = SEVERAL = -1

Held = tuple[int, int]
"""A card: its place in `KINDS`, and the number of its territory or `UNKNOWN`."""


class Holding(NamedTuple):
    """All that a player knows of the cards."""

    hand: tuple[Held, ...]
    unseen: Counts | None
    """None for the endless deck."""
    traded: int
    worth: int
    """What the next set brings, unless each kind has a fixed value."""
    bonus_taken: bool
    due: bool
    """Whether captured cards call for a trade now."""


class Cashing(NamedTuple):
    """Sets that are traded one after another, and what comes of it."""

    sets: tuple[tuple[Held, ...], ...]
    values: tuple[int, ...]
    """The armies to place that each brings."""
    pictured: tuple[int, ...]
    """The territories that get the bonus, once for each time."""
    after: Holding

    @property
    def armies(self) -> int:
        return sum(self.values)


def held(position: Position, card: Card) -> Held:
    known = card.territory is not None and position.rules.game.pictured_bonus
    return KINDS.index(card.kind), position.map.find(card.territory or "") if known else UNKNOWN


def holding_of(position: Position, seat: int) -> Holding:
    """A hand that is known only by its size counts as empty."""
    rules, board = position.rules.game, position.map
    cards = (position.hands[seat] if position.hands else None) or ()
    unseen = None
    if rules.cards == "deck":
        capitals = position._all_capitals if rules.capital_card == "leaves" else ()
        aside = {board.territories[t] for t in capitals if t is not None}
        seen = [*cards, *position.discards]
        deck = [card.kind for card in board.cards if card.territory not in aside or card in seen]
        gone = [card.kind for card in seen]
        unseen = tuple([max(deck.count(kind) - gone.count(kind), 0) for kind in KINDS])
    counted = 0 if rules.set_count == "shared" else seat
    traded = position.sets_traded[counted] if position.sets_traded else 0
    usual = scoring.set_value(rules, traded)
    worth = (position.set_values and position.set_values[seat]) or usual
    if worth != usual:
        traded = scoring.place_on_scale(rules, worth) - 1
    mine = position.to_move == seat
    hand = tuple(sorted([held(position, card) for card in cards]))
    bonus_taken, due = mine and position.bonus_taken, mine and position.cards_captured
    return Holding(hand, unseen, traded, worth, bonus_taken, due)


def _counts(hand: Sequence[Held]) -> Counts:
    kinds = [kind for kind, _ in hand]
    return tuple(map(kinds.count, range(len(KINDS))))


def calls_for_trade(rules: GameRules, cards: int) -> bool:
    """Whether a set among so many cards is traded right after an elimination."""
    if rules.elimination == "trade-down":
        return cards >= max(rules.elimination_trade, _TRADE_DOWN_FROM)
    return cards >= 3 and rules.elimination_trade != NO_LIMIT


def _trades(rules: GameRules, before: Cashing, owned: Collection[int]) -> Iterator[Cashing]:
    """Each way to trade one more set. A card that is to get the bonus comes first in it."""
    now, table = before.after, scoring.set_table(rules)
    choice = [card for n, card in enumerate(now.hand) if n < 3 or now.hand[n - 3][0] != card[0]]
    for three in dict.fromkeys(combinations(choice if now.hand[MOST_WEIGHED:] else now.hand, 3)):
        if not (value := table[three[0][0] << 4 | three[1][0] << 2 | three[2][0]]):
            continue
        value = value if rules.fixed_values else now.worth
        hand = list(now.hand)
        for card in three:
            hand.remove(card)
        worth = scoring.set_value(rules, now.traded + 1)
        after = now._replace(hand=tuple(hand), traded=now.traded + 1, worth=worth)
        lucky = [card for card in three if card[1] in owned]
        if rules.pictured_per == "card":
            value += rules.pictured_bonus * len(lucky)
        values = (*before.values, value)
        if rules.pictured_per == "card" or now.bonus_taken or not lucky:
            yield Cashing((*before.sets, three), values, before.pictured, after)
            continue
        after = after._replace(bonus_taken=rules.pictured_per == "turn")
        for card in lucky:
            ordered = tuple(sorted(three, key=card.__ne__))
            pictured = tuple(sorted([*before.pictured, card[1]]))
            yield Cashing((*before.sets, ordered), values, pictured, after)


def _richness(way: Cashing) -> tuple[int, int, int]:
    return way.armies, len(way.pictured), _counts(way.after.hand)[-1]


@lru_cache(maxsize=4096)
def cashings(
    rules: GameRules, holding: Holding, owned: frozenset[int], optional: bool
) -> tuple[Cashing, ...]:
    """Every way to trade before placing, the richest first. Only a turn's start is `optional`.

    `owned` has the player's territories, or at least those that the hand pictures.
    """
    forced = rules.forced_trade
    if holding.due:
        forced, optional = _TRADE_DOWN_FROM if rules.elimination == "trade-down" else 0, False
    ways, level = [], [Cashing((), (), (), holding._replace(due=False))]
    while level:
        further: dict[object, Cashing] = {}
        for way in level:
            more = list(_trades(rules, way, owned))
            must = more and len(way.after.hand) >= forced
            if not must:
                ways.append(way)
            if must or optional:
                further |= {(each.armies, each.pictured, each.after): each for each in more}
        level = sorted(further.values(), key=_richness, reverse=True)
        if level and len(level[0].after.hand) + 3 * len(level[0].sets) > MOST_WEIGHED:
            del level[_RICHEST:]
    return tuple(sorted(ways, key=_richness, reverse=True))


def undominated(ways: Sequence[Cashing], useful: Collection[int]) -> list[Cashing]:
    """Of ways that come richest first, those worth a look if the cards left over do not matter."""
    kept: dict[tuple[int, ...], Cashing] = {}
    for way in ways:
        bonus = tuple([t for t in way.pictured if t in useful])
        if not any(all(other.count(t) >= bonus.count(t) for t in bonus) for other in kept):
            kept[bonus] = way
    return list(kept.values())


def most_gained(rules: GameRules, holding: Holding, captured: int) -> int:
    """The most armies that the hand can bring with so many more cards."""
    sets = range((len(holding.hand) + captured) // 3)
    first = scoring.set_value(rules, 0) if rules.fixed_values else holding.worth
    values = [scoring.set_value(rules, holding.traded + n) if n else first for n in sets]
    return sum(values) + rules.pictured_bonus * len(sets) * (1 + 2 * (rules.pictured_per == "card"))


class Deal(NamedTuple):
    """A `Cashing` in the terms of a problem."""

    armies: int
    pictured: tuple[int, ...]
    """Cells."""
    after: int
    sets: tuple[tuple[Held, ...], ...]


class Purse:
    """Numbers each `Holding` that a problem meets. 0 stands for any that can matter no more.

    Bit n of `owned` says whether the cell `wanted[n]`, which a card in hand pictures, is taken.
    `later` is the number of cards that the only other elimination that matters would bring: 0 if
    there is none, and `SEVERAL` if there are more.
    """

    def __init__(
        self, rules: GameRules, start: Holding, own: Collection[int], cells: Mapping[int, int]
    ) -> None:
        self.rules, self.cells = rules, cells
        self.pictures = {t for _, t in start.hand}
        self.own = frozenset(self.pictures.intersection(own))
        self.to_take = sorted(self.pictures.intersection(cells) - self.own)[:MOST_WEIGHED]
        self.wanted = [cells[t] for t in self.to_take]
        self.holdings = [start._replace(due=False)]
        self.numbers: dict[Holding, int] = {}
        self._deals: dict[tuple[int, int, int], list[Deal]] = {}
        self._captures: dict[tuple[int, int, int, int], tuple[list[float], list[int]]] = {}
        self._settled: dict[tuple[int, int], int] = {}
        self._alike: dict[object, int] = {}
        self.start = self.number(start)

    def number(self, holding: Holding) -> int:
        if holding not in self.numbers:
            self.numbers[holding] = len(self.holdings)
            self.holdings.append(holding)
        return self.numbers[holding]

    def settled(self, number: int, later: int) -> int:
        """The first holding, of those with no trade due, that has the same prospects."""
        if (number, later) not in self._settled:
            self._settled[number, later] = self._first_alike(number, later)
        return self._settled[number, later]

    def _first_alike(self, number: int, later: int) -> int:
        hand = self.holdings[number].hand
        if later == SEVERAL or (later and any(t in self.to_take for _, t in hand)):
            return number
        chances, afters = self.captures(number, later, 0, 0) if later else ([], [])
        if not any(afters):
            return 0
        spans = zip([0.0, *chances], chances, afters, strict=False)
        prospects = [(round(b - a, 15), n and self._effect(n, 0, 0)) for a, b, n in spans]
        return self._alike.setdefault((later, frozenset(prospects)), number)

    def _effect(self, number: int, owned: int, later: int) -> frozenset[object]:
        return frozenset([deal[:3] for deal in self.deals(number, owned, later)])

    def due(self, number: int) -> bool:
        return self.holdings[number].due

    def to_come(self, number: int, cards: int) -> int:
        """The most armies that the holding can still bring, with so many more cards."""
        return most_gained(self.rules, self.holdings[number], cards)

    def deals(self, number: int, owned: int, later: int) -> list[Deal]:
        """The ways to make a trade that is due, the richest first."""
        if (key := (number, owned, later)) not in self._deals:
            own = self.own | {t for n, t in enumerate(self.to_take) if owned >> n & 1}
            ways = cashings(self.rules, self.holdings[number], own, False)
            deals = [
                Deal(
                    way.armies,
                    tuple([self.cells[t] for t in way.pictured if t in self.cells]),
                    later and self.settled(self.number(way.after), later),
                    way.sets,
                )
                for way in (ways if later else undominated(ways, self.cells))
            ]
            self._deals[key] = list({deal[:3]: deal for deal in deals}.values())
        return self._deals[key]

    def captures(
        self, number: int, cards: int, owned: int, later: int
    ) -> tuple[list[float], list[int]]:
        """The chances, added up so far, of each holding after so many unseen cards are taken.

        Holdings that come to the same are counted as one.
        """
        if (key := (number, cards, owned, later)) not in self._captures:
            alike: dict[object, list[tuple[int, int]]] = {}
            for weight, holding in self._taken(self.holdings[number], cards):
                if holding.due:
                    after = self.number(holding)
                    alike.setdefault(self._effect(after, owned, later), []).append((weight, after))
                else:
                    after = later and self.settled(self.number(holding), later)
                    alike.setdefault(after, []).append((weight, after))
            weights = list(accumulate(sum(w for w, _ in group) for group in alike.values()))
            chances = [weight / weights[-1] for weight in weights]
            self._captures[key] = chances, [group[0][1] for group in alike.values()]
        return self._captures[key]

    def _taken(self, before: Holding, cards: int) -> Iterator[tuple[int, Holding]]:
        unseen = before.unseen
        for drawn, weight in draws(unseen, min(cards, sum(unseen or [cards]))):
            new = [(kind, UNKNOWN) for kind, count in enumerate(drawn) for _ in range(count)]
            hand = tuple(sorted([*before.hand, *new]))
            has_set = bool(scoring.trades(self.rules, _counts(hand)))
            due = has_set and calls_for_trade(self.rules, len(hand))
            left = unseen and tuple(map(sub, unseen, drawn))
            yield weight, before._replace(hand=hand, unseen=left, due=due)
