"""The deck and the hands. A card is a code from `Board.card_code`."""

from collections.abc import Sequence
from typing import Any

from warroom.arrays import int_array, long_array
from warroom.dice._rng import Rng
from warroom.game.engine.board import Board
from warroom.game.engine.land import Land
from warroom.game.scoring import SURE_OF_A_SET

UNKNOWN = -2
"""A card that is known only to exist. It makes no set."""
_UNKNOWN = UNKNOWN
_SURE_OF_A_SET = SURE_OF_A_SET
_WILD = 3
_MOST_TRIED = 48


def _merit(land: Land, player: int, card: int) -> int:
    """How gladly a card is spent."""
    pictured = (card >> 2) - 1
    if pictured >= 0 and land.owner[pictured] == player:
        return 5
    return 0 if card & 3 == _WILD else 4


class Cards:
    """`pile` holds the `fresh` cards still to draw, then the `spent` ones that were traded.

    A card is picked at random when it is drawn, so the pile has no order to peek at.
    `worth` is what each player's next set brings, and `find_best_set` sets `first` to `third`.
    An endless deck is `thinned` if there can be territories set `aside`, which no card pictures.

    `real` cards lie on a real table. None is then `fresh`, and `draw` gives the `named` one
    until the hands hold all that are `in_use`.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.rng = Rng(0)
        self.room = board.hand_room
        self.hands = hands = int_array(board.players * self.room)
        self.held = held = int_array(board.players)
        self.traded = traded = int_array(board.players)
        self.worth = worth = long_array(board.players)
        self.pile = pile = int_array(board.deck_size + 1)
        self.arrays: tuple[Any, ...] = hands, held, traded, worth, pile
        self.thinned = board.endless and (board.has_capitals or board.in_play < board.size)
        if self.thinned:
            self.aside = aside = int_array(board.size)
            self.arrays += (aside,)
        self.fresh = self.spent = self.first = self.second = self.third = 0
        self.real, self.named, self.in_use = False, _UNKNOWN, self.board.deck_size

    def reset(self) -> None:
        for player in range(self.board.players):
            self.held[player] = 0
            self.set_scale(player, 0, self.board.set_value(0))
        self.pile[:] = self.board.deck
        self.fresh = self.board.deck_size
        self.spent = 0
        if self.thinned:
            for t in range(self.board.size):
                self.aside[t] = t in self.board.blizzards

    def set_scale(self, player: int, traded: int, worth: int) -> None:
        """`traded` is -1 for a next set that is worth less than the first on the scale."""
        self.traded[player] = traded
        self.worth[player] = worth

    def scale(self, player: int) -> tuple[int, int]:
        return max(self.traded[player], 0), self.worth[player]

    def card(self, player: int, place: int) -> int:
        return self.hands[player * self.room + place]

    def hand(self, player: int) -> list[int]:
        """The cards that are known."""
        first = player * self.room
        return [
            self.hands[at] for at in range(first, first + self.held[player]) if self.hands[at] >= 0
        ]

    def unknown(self, player: int) -> int:
        """How many of the player's cards are known only to exist."""
        count = 0
        for place in range(self.held[player]):
            count += self.card(player, place) == _UNKNOWN
        return count

    def add(self, player: int, card: int) -> None:
        self.hands[player * self.room + self.held[player]] = card
        self.held[player] += 1

    def discards(self) -> list[int]:
        spent = [self.pile[self.fresh + place] for place in range(self.spent)]
        return sorted([card for card in spent if card >= 0])

    def deal(self, hands: list[list[int]], discards: list[int], aside: list[int]) -> None:
        """Give out these cards from a full deck, which the territories set `aside` then leave."""
        if not self.board.endless:
            for pictured in (True, False):  # first those that no other card can stand in for
                for cards in [*hands, discards]:
                    for place, card in enumerate(cards):
                        if (card > _WILD) == pictured:
                            cards[place] = self._take_like(card)
                for t in aside:
                    self.set_aside(t)
            for card in discards:
                self.pile[self.fresh + self.spent] = card
                self.spent += 1
        for player, cards in enumerate(hands):
            for card in cards:
                self.add(player, card)

    def fill(self, counts: Sequence[int]) -> None:
        """Draw until each hand has its count."""
        for player, count in enumerate(counts):
            for _ in range(count - self.held[player]):
                self.draw(player)

    def set_aside(self, t: int) -> None:
        """Take the cards that picture a territory out of those still to draw."""
        if self.thinned:
            self.aside[t] = 1
        for place in range(self.fresh - 1, -1, -1):
            if not self.board.endless and self.pile[place] >> 2 == t + 1:
                self._take(place)

    def _take_like(self, card: int) -> int:
        """A card without a territory stands for any of its kind, or for one that was set aside."""
        mask = -1 if card > _WILD else 3
        if card > _WILD and card not in self.pile[: self.fresh]:
            self._pair_like(card)
        places = [place for place in range(self.fresh) if self.pile[place] & mask == card]
        return self._take(places[self.rng.below(len(places))]) if places else card

    def _pair_like(self, card: int) -> None:
        """Swap two cards' kinds, so that the deck has this card of another edition."""
        fresh = list(self.pile[: self.fresh])
        pictured = [
            at for at, one in enumerate(fresh) if one >> 2 == card >> 2 and one & 3 != _WILD
        ]
        if not pictured:
            return
        alike = [at for at, one in enumerate(fresh) if one & 3 == card & 3]
        if alike:
            self.pile[alike[0]] += (fresh[pictured[0]] & 3) - (card & 3)
        self.pile[pictured[0]] = card

    def _take(self, place: int) -> int:
        card = self.pile[place]
        self.fresh -= 1
        self.pile[place] = self.pile[self.fresh]
        self.pile[self.fresh] = self.pile[self.fresh + self.spent]
        return card

    def draw(self, player: int) -> int:
        """Give the player a card and return it, or -1 if none is left or the hand is full."""
        if self.held[player] >= self.room:
            return -1
        if self.real:
            return self._draw_named(player)
        if self.board.endless:
            card = self.board.deck[self.rng.below(self.board.deck_size)]
            if card != _WILD and self.board.pictured_bonus:
                t = self.rng.below(self.board.size)
                card += 0 if self.thinned and self.aside[t] else 4 * (t + 1)
        else:
            if not self.fresh:
                self.fresh, self.spent = self.spent, 0
            if not self.fresh:
                return -1
            card = self._take(self.rng.below(self.fresh))
        self.add(player, card)
        return card

    def _draw_named(self, player: int) -> int:
        if not self.board.endless:
            in_hands = sum(self.held)
            if in_hands >= self.in_use:
                return -1
            if in_hands + self.spent >= self.in_use:
                self.spent = 0  # the table has shuffled the traded cards
        self.add(player, self.named)
        return self.named

    def value(self, player: int, first: int, second: int, third: int) -> int:
        """What three cards would bring the player, or 0 if they are no set."""
        if (first | second | third) < 0:
            return 0
        fixed = self.board.sets[(first & 3) << 4 | (second & 3) << 2 | third & 3]
        return fixed if self.board.fixed_values or not fixed else self.worth[player]

    def has_set(self, player: int) -> bool:
        held = self.held[player]
        for i in range(held - 2):
            for j in range(i + 1, held - 1):
                for k in range(j + 1, held):
                    a, b, c = self.card(player, i), self.card(player, j), self.card(player, k)
                    if self.value(player, a, b, c):
                        return True
        return self.real and held >= _SURE_OF_A_SET and self.unknown(player) > 0

    def may_have_set(self, player: int) -> bool:
        """As `has_set`, but cards that are not known get the benefit of the doubt."""
        if self.real and self.held[player] >= 3 and self.unknown(player):
            return True
        return self.has_set(player)

    def find_best_set(self, player: int, land: Land) -> bool:
        """The set worth most; of equals, one that keeps wilds and pictures the player's land."""
        held = self._cards_worth_trying(player)
        best = 0
        for i in range(held - 2):
            a = self.card(player, i)
            for j in range(i + 1, held - 1):
                b = self.card(player, j)
                for k in range(j + 1, held):
                    c = self.card(player, k)
                    merit = 16 * self.value(player, a, b, c)
                    if merit:
                        merit += _merit(land, player, a) + _merit(land, player, b)
                        merit += _merit(land, player, c)
                    if merit > best:
                        best = merit
                        self.first, self.second, self.third = a, b, c
        return best > 0

    def _cards_worth_trying(self, player: int) -> int:
        """How many cards of the hand to search for the best set.

        Nine give plenty of choice, but more are tried where some sets are worth more than others.
        """
        if not self.value(player, _WILD, _WILD, _WILD):  # any number of cards may hold no set
            return self.held[player]
        return min(self.held[player], _MOST_TRIED if self.board.fixed_values else 9)

    def holds(self, player: int, first: int, second: int, third: int) -> bool:
        """Whether all three are in the hand. An endless deck has many of one card."""
        for place in range(self.held[player]):
            card = self.card(player, place)
            if card == first:
                first = -1
            elif card == second:
                second = -1
            elif card == third:
                third = -1
        return first == second == third == -1

    def trade(self, player: int, first: int, second: int, third: int) -> int:
        """Give up a set that the player holds, and return its value."""
        value = (
            self.worth[player] if first == _UNKNOWN else self.value(player, first, second, third)
        )
        traded = self.traded[player] + 1
        for other in range(self.board.players):
            if other == player or self.board.shared_count:
                self.set_scale(other, traded, self.board.set_value(traded))
        self._discard(player, first)
        self._discard(player, second)
        self._discard(player, third)
        return value

    def _discard(self, player: int, card: int) -> None:
        place = player * self.room
        while self.hands[place] != card:
            place += 1
        self.held[player] -= 1
        for at in range(place, player * self.room + self.held[player]):
            self.hands[at] = self.hands[at + 1]
        if not self.board.endless and self.fresh + self.spent < self.board.deck_size:
            self.pile[self.fresh + self.spent] = card
            self.spent += 1

    def capture(self, winner: int, loser: int) -> None:
        """Cards that do not fit in the winner's hand are discarded."""
        while self.held[winner] + self.held[loser] > self.room:
            self._discard(loser, self.card(loser, 0))
        for place in range(self.held[loser]):
            self.add(winner, self.card(loser, place))
        self.held[loser] = 0

    def return_to_deck(self, player: int) -> None:
        if not self.board.endless and not self.real:
            for place in range(self.held[player]):
                self.pile[self.fresh + self.spent] = self.pile[self.fresh]
                self.pile[self.fresh] = self.card(player, place)
                self.fresh += 1
        self.held[player] = 0

    # Cards that are not known

    def set_hand(self, player: int, known: list[int], count: int) -> None:
        """Give the player so many real cards, of which these are known."""
        self.held[player] = 0
        for place in range(count):
            self.add(player, known[place] if place < len(known) else _UNKNOWN)

    def set_discards(self, cards: list[int]) -> None:
        """The real cards that are known to have been traded since the last shuffle."""
        self.fresh, self.spent = 0, len(cards)
        for place in range(self.spent):
            self.pile[place] = cards[place]

    def forget(self, player: int) -> None:
        """Keep only the number of a player's cards. They might then be any still to draw."""
        held, first = self.held[player], player * self.room
        if not self.board.endless and not self.real:
            for at in range(self.fresh + self.spent - 1, self.fresh - 1, -1):
                self.pile[at + held] = self.pile[at]
            for place in range(held):
                self.pile[self.fresh + place] = self.hands[first + place]
            self.fresh += held
        for place in range(held):
            self.hands[first + place] = _UNKNOWN

    def deal_unknown(self) -> None:
        """Draw a card for each that is not known. From then on the seed does the drawing."""
        if self.real:
            self._gather_deck()
        elif not self.board.endless:
            self._sort_fresh()  # their order would tell of the hands that were forgotten
        for player in range(self.board.players):
            held, first = self.held[player], player * self.room
            self.held[player] = 0
            for place in range(held):
                if self.hands[first + place] != _UNKNOWN:
                    self.add(player, self.hands[first + place])
            for _ in range(held - self.held[player]):
                self.draw(player)

    def _sort_fresh(self) -> None:
        fresh = sorted([self.pile[place] for place in range(self.fresh)])
        for place in range(self.fresh):
            self.pile[place] = fresh[place]

    def _gather_deck(self) -> None:
        """Stand in for a real deck with one that lacks the cards known to be elsewhere."""
        discards = self.discards()
        known = [card for player in range(self.board.players) for card in self.hand(player)]
        self.real = False
        self.pile[:] = self.board.deck
        self.fresh, self.spent = self.board.deck_size, 0
        if not self.board.endless:
            for card in sorted(known + discards, reverse=True):  # pictured ones first
                self._take_like(card)
            for card in discards[: self.board.deck_size - self.fresh]:
                self.pile[self.fresh + self.spent] = card
                self.spent += 1
