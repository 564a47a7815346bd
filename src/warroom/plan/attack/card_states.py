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

HeldCard = tuple[int, int]
"""A card: its place in `KINDS`, and the number of its territory or `UNKNOWN`."""


class CardState(NamedTuple):
    """All that a player knows of the cards."""

    hand: tuple[HeldCard, ...]
    unseen: Counts | None
    """None for the endless deck."""
    traded: int
    worth: int
    """What the next set brings, unless each kind has a fixed value."""
    bonus_taken: bool
    due: bool
    """Whether captured cards call for a trade now."""


class TradeChoice(NamedTuple):
    """Sets that are traded one after another, and what comes of it."""

    sets: tuple[tuple[HeldCard, ...], ...]
    values: tuple[int, ...]
    """The armies to place that each brings."""
    pictured: tuple[int, ...]
    """The territories that get the bonus, once for each time."""
    after: CardState

    @property
    def armies(self) -> int:
        return sum(self.values)


def held(position: Position, card: Card) -> HeldCard:
    known = card.territory is not None and position.rules.game.pictured_bonus
    return KINDS.index(card.kind), position.map.find(card.territory or "") if known else UNKNOWN


def card_state_of(position: Position, seat: int) -> CardState:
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
    return CardState(hand, unseen, traded, worth, bonus_taken, due)


def _counts(hand: Sequence[HeldCard]) -> Counts:
    kinds = [kind for kind, _ in hand]
    return tuple(map(kinds.count, range(len(KINDS))))


def calls_for_trade(rules: GameRules, cards: int) -> bool:
    """Whether a set among so many cards is traded right after an elimination."""
    if rules.elimination == "trade-down":
        return cards >= max(rules.elimination_trade, _TRADE_DOWN_FROM)
    return cards >= 3 and rules.elimination_trade != NO_LIMIT


def _trades(rules: GameRules, before: TradeChoice, owned: Collection[int]) -> Iterator[TradeChoice]:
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
        if rules.pictured_per == "territory":
            pictured = tuple(sorted([*before.pictured, *(t for _, t in lucky)]))
            yield TradeChoice((*before.sets, three), values, pictured, after)
            continue
        if rules.pictured_per == "card" or now.bonus_taken or not lucky:
            yield TradeChoice((*before.sets, three), values, before.pictured, after)
            continue
        after = after._replace(bonus_taken=rules.pictured_per == "turn")
        for card in lucky:
            ordered = tuple(sorted(three, key=card.__ne__))
            pictured = tuple(sorted([*before.pictured, card[1]]))
            yield TradeChoice((*before.sets, ordered), values, pictured, after)


def _richness(way: TradeChoice) -> tuple[int, int, int]:
    return way.armies, len(way.pictured), _counts(way.after.hand)[-1]


@lru_cache(maxsize=4096)
def trade_choices(
    rules: GameRules, card_state: CardState, owned: frozenset[int], optional: bool
) -> tuple[TradeChoice, ...]:
    """Every way to trade before placing, the richest first. Only a turn's start is `optional`.

    `owned` has the player's territories, or at least those that the hand pictures.
    """
    forced = rules.forced_trade
    if card_state.due:
        forced, optional = _TRADE_DOWN_FROM if rules.elimination == "trade-down" else 0, False
    ways, level = [], [TradeChoice((), (), (), card_state._replace(due=False))]
    while level:
        further: dict[object, TradeChoice] = {}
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


def undominated(ways: Sequence[TradeChoice], useful: Collection[int]) -> list[TradeChoice]:
    """The ways to trade that are worth trying, if the cards left over do not matter.

    `ways` come richest first. A poorer one is kept only for a bonus on `useful` land that no richer
    one gives.
    """
    kept: dict[tuple[int, ...], TradeChoice] = {}
    for way in ways:
        bonus = tuple([t for t in way.pictured if t in useful])
        if not any(all(other.count(t) >= bonus.count(t) for t in bonus) for other in kept):
            kept[bonus] = way
    return list(kept.values())


def most_gained(rules: GameRules, card_state: CardState, captured: int) -> int:
    """The most armies that the hand can bring with so many more cards."""
    sets = range((len(card_state.hand) + captured) // 3)
    first = scoring.set_value(rules, 0) if rules.fixed_values else card_state.worth
    values = [scoring.set_value(rules, card_state.traded + n) if n else first for n in sets]
    bonuses = 3 if rules.pictured_per in ("card", "territory") else 1
    return sum(values) + rules.pictured_bonus * len(sets) * bonuses


class DueTrade(NamedTuple):
    """A `TradeChoice` for a trade that is due, with cells for territories and a numbered state."""

    armies: int
    pictured: tuple[int, ...]
    """The cells that get the bonus."""
    after: int
    sets: tuple[tuple[HeldCard, ...], ...]


class CardStates:
    """Numbers each `CardState` that a problem meets. 0 is for cards that no longer matter.

    Bit n of `owned` says whether the cell `wanted[n]`, which a card in hand pictures, is taken.
    `later` is the number of cards that the only other elimination that matters would bring: 0 if
    there is none, and `SEVERAL` if there are more.
    """

    def __init__(
        self, rules: GameRules, start: CardState, own: Collection[int], cells: Mapping[int, int]
    ) -> None:
        self.rules, self.cells = rules, cells
        self.pictures = {t for _, t in start.hand}
        self.own = frozenset(self.pictures.intersection(own))
        self.to_take = sorted(self.pictures.intersection(cells) - self.own)[:MOST_WEIGHED]
        self.wanted = [cells[t] for t in self.to_take]
        self.states = [start._replace(due=False)]
        self.numbers: dict[CardState, int] = {}
        self._due_trades: dict[tuple[int, int, int], list[DueTrade]] = {}
        self._captures: dict[tuple[int, int, int, int], tuple[list[float], list[int]]] = {}
        self._settled: dict[tuple[int, int], int] = {}
        self._alike: dict[object, int] = {}
        self.start = self.number(start)

    def number(self, card_state: CardState) -> int:
        if card_state not in self.numbers:
            self.numbers[card_state] = len(self.states)
            self.states.append(card_state)
        return self.numbers[card_state]

    def settled(self, number: int, later: int) -> int:
        """The first state, of those with no trade due, that has the same prospects."""
        if (number, later) not in self._settled:
            self._settled[number, later] = self._first_alike(number, later)
        return self._settled[number, later]

    def _first_alike(self, number: int, later: int) -> int:
        hand = self.states[number].hand
        if later == SEVERAL or (later and any(t in self.to_take for _, t in hand)):
            return number
        chances, afters = self.captures(number, later, 0, 0) if later else ([], [])
        if not any(afters):
            return 0
        spans = zip([0.0, *chances], chances, afters, strict=False)
        prospects = [(round(b - a, 15), n and self._effect(n, 0, 0)) for a, b, n in spans]
        return self._alike.setdefault((later, frozenset(prospects)), number)

    def _effect(self, number: int, owned: int, later: int) -> frozenset[object]:
        return frozenset([due_trade[:3] for due_trade in self.due_trades(number, owned, later)])

    def due(self, number: int) -> bool:
        return self.states[number].due

    def to_come(self, number: int, cards: int) -> int:
        """The most armies that the hand can still bring, with so many more cards."""
        return most_gained(self.rules, self.states[number], cards)

    def due_trades(self, number: int, owned: int, later: int) -> list[DueTrade]:
        """The ways to make a trade that is due, the richest first."""
        if (key := (number, owned, later)) not in self._due_trades:
            own = self.own | {t for n, t in enumerate(self.to_take) if owned >> n & 1}
            # The trades do not depend on the unseen cards, so many states share one answer.
            unseen, hand = self.states[number].unseen, self.states[number].hand
            own &= {t for _, t in hand}
            ways = trade_choices(self.rules, self.states[number]._replace(unseen=None), own, False)
            due_trades = [
                DueTrade(
                    way.armies,
                    tuple([self.cells[t] for t in way.pictured if t in self.cells]),
                    later and self.settled(self.number(way.after._replace(unseen=unseen)), later),
                    way.sets,
                )
                for way in (ways if later else undominated(ways, self.cells))
            ]
            self._due_trades[key] = list(
                {due_trade[:3]: due_trade for due_trade in due_trades}.values()
            )
        return self._due_trades[key]

    def captures(
        self, number: int, cards: int, owned: int, later: int
    ) -> tuple[list[float], list[int]]:
        """The chances, added up so far, of each state after so many unseen cards are taken.

        States that come to the same are counted as one.
        """
        if (key := (number, cards, owned, later)) not in self._captures:
            alike: dict[object, list[tuple[int, int]]] = {}
            for weight, card_state in self._taken(self.states[number], cards):
                if card_state.due:
                    after = self.number(card_state)
                    alike.setdefault(self._effect(after, owned, later), []).append((weight, after))
                else:
                    after = later and self.settled(self.number(card_state), later)
                    alike.setdefault(after, []).append((weight, after))
            weights = list(accumulate(sum(w for w, _ in group) for group in alike.values()))
            chances = [weight / weights[-1] for weight in weights]
            self._captures[key] = chances, [group[0][1] for group in alike.values()]
        return self._captures[key]

    def _taken(self, before: CardState, cards: int) -> Iterator[tuple[int, CardState]]:
        unseen = before.unseen
        for drawn, weight in draws(unseen, min(cards, sum(unseen or [cards]))):
            new = [(kind, UNKNOWN) for kind, count in enumerate(drawn) for _ in range(count)]
            hand = tuple(sorted([*before.hand, *new]))
            has_set = bool(scoring.trades(self.rules, _counts(hand)))
            due = has_set and calls_for_trade(self.rules, len(hand))
            left = unseen and tuple(map(sub, unseen, drawn))
            yield weight, before._replace(hand=hand, unseen=left, due=due)
