"""The deck, the hands, and what a set is worth. A card is a code from `Board.card_code`."""

from array import array

from warroom.dice._rng import Rng
from warroom.game.engine.board import Board

_INFANTRY, _CAVALRY, _ARTILLERY, _WILD = range(4)
_ZERO = array("i", [0])


def is_set(first: int, second: int, third: int) -> bool:
    """Three alike, one of each, or any two and a wild."""
    a, b, c = first & 3, second & 3, third & 3
    return a == _WILD or b == _WILD or c == _WILD or (a + b + c) % 3 == 0


def _fixed_value(first: int, second: int, third: int) -> int:
    """A wild stands for whichever kind pays best."""
    kinds = (1 << (first & 3) | 1 << (second & 3) | 1 << (third & 3)) & 7
    wilds = (first & 3 == _WILD) + (second & 3 == _WILD) + (third & 3 == _WILD)
    if wilds < 2 and kinds == 1 << _ARTILLERY:
        return 4
    if wilds < 2 and kinds == 1 << _INFANTRY:
        return 6
    if wilds < 2 and kinds == 1 << _CAVALRY:
        return 8
    return 10


class Cards:
    """`pile` holds the `fresh` cards still to draw, then the `spent` ones that were traded.

    A card is picked at random when it is drawn, so the pile has no order to peek at.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.rng = Rng(0)
        self.room = 2 * board.forced_trade + 8  # two full hands, after an elimination
        self.hands = _ZERO * (board.players * self.room)
        self.held = _ZERO * board.players
        self.traded = _ZERO * board.players
        self.pile = _ZERO * (board.deck_size + 1)
        self.fresh = self.spent = 0

    def reset(self) -> None:
        for player in range(self.board.players):
            self.held[player] = self.traded[player] = 0
        self.pile[:] = self.board.deck
        self.fresh = self.board.deck_size
        self.spent = 0

    def copy_from(self, other: "Cards") -> None:
        self.rng.state = other.rng.state
        self.hands[:] = other.hands
        self.held[:] = other.held
        self.traded[:] = other.traded
        self.pile[:] = other.pile
        self.fresh = other.fresh
        self.spent = other.spent

    def card(self, player: int, place: int) -> int:
        return self.hands[player * self.room + place]

    def hand(self, player: int) -> list[int]:
        return [self.card(player, place) for place in range(self.held[player])]

    def add(self, player: int, card: int) -> None:
        self.hands[player * self.room + self.held[player]] = card
        self.held[player] += 1

    def deal(self, player: int, card: int) -> None:
        """Give the player a card of the caller's choosing, from those still to draw."""
        if self.held[player] >= self.board.forced_trade + 1:
            raise ValueError("The hand is full.")
        if not self.board.endless:
            self._take([self.pile[place] for place in range(self.fresh)].index(card))
        self.add(player, card)

    def _take(self, place: int) -> int:
        card = self.pile[place]
        self.fresh -= 1
        self.pile[place] = self.pile[self.fresh]
        self.pile[self.fresh] = self.pile[self.fresh + self.spent]
        return card

    def draw(self, player: int) -> int:
        """Give the player a card and return it, or -1 if every card is in a hand."""
        if self.board.endless:
            card = self.rng.below(44) // 14
            if card != _WILD and self.board.pictured_bonus:
                card += 4 * (self.rng.below(self.board.size) + 1)
        else:
            if not self.fresh:
                self.fresh, self.spent = self.spent, 0
            if not self.fresh:
                return -1
            card = self._take(self.rng.below(self.fresh))
        self.add(player, card)
        return card

    def has_set(self, player: int) -> bool:
        held = self.held[player]
        if held < 3 or held > 4:
            return held > 4
        a, b, c = self.card(player, 0), self.card(player, 1), self.card(player, 2)
        d = self.card(player, held - 1)
        return is_set(a, b, c) or (
            held == 4 and (is_set(a, b, d) or is_set(a, c, d) or is_set(b, c, d))
        )

    def next_value(self, player: int) -> int:
        """What the player's next set brings. With fixed values, what the best kind of set does."""
        board = self.board
        if board.fixed_values:
            return 10
        traded = self.traded[0 if board.shared_count else player]
        last = len(board.set_values) - 1
        return board.set_values[min(traded, last)] + board.set_step * max(traded - last, 0)

    def value(self, player: int, first: int, second: int, third: int) -> int:
        if self.board.fixed_values:
            return _fixed_value(first, second, third)
        return self.next_value(player)

    def makes_set(self, first: int, second: int, third: int) -> bool:
        return is_set(first, second, third)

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
        value = self.value(player, first, second, third)
        self.traded[0 if self.board.shared_count else player] += 1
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
        if not self.board.endless:
            self.pile[self.fresh + self.spent] = card
            self.spent += 1

    def capture(self, winner: int, loser: int) -> None:
        for place in range(self.held[loser]):
            self.add(winner, self.card(loser, place))
        self.held[loser] = 0

    def return_to_deck(self, player: int) -> None:
        if not self.board.endless:
            for place in range(self.held[player]):
                self.pile[self.fresh + self.spent] = self.pile[self.fresh]
                self.pile[self.fresh] = self.card(player, place)
                self.fresh += 1
        self.held[player] = 0

    def unseen(self, seat: int) -> list[int]:
        """The cards of a finite deck that are in other hands or still to draw, in order."""
        cards = [self.pile[place] for place in range(self.fresh)]
        for player in range(self.board.players):
            if player != seat:
                cards += self.hand(player)
        return sorted(cards)

    def redeal(self, seat: int) -> None:
        """Deal every other hand afresh, from what `seat` has not seen."""
        if not self.board.endless:
            unseen = self.unseen(seat)
            spent = [self.pile[self.fresh + place] for place in range(self.spent)]
            for place, card in enumerate(unseen + spent):
                self.pile[place] = card
            self.fresh = len(unseen)
        for player in range(self.board.players):
            if player != seat:
                held, self.held[player] = self.held[player], 0
                for _ in range(held):
                    self.draw(player)
