"""The base of the compiled strategies, which decide straight from the state."""

from warroom.game.engine.state import State


class Pilot:
    """Each method makes one decision, and changes nothing but the pilot's own fields.

    A decision depends on the state alone, so a bot in Python can take over any of them.
    """

    def __init__(self) -> None:
        self.source = self.target = self.armies = self.dice = 0
        self.first = self.second = self.third = 0
        self.once = False

    def claim(self, state: State) -> int:
        raise NotImplementedError

    def trade(self, state: State) -> bool:
        """Whether to trade the cards `first`, `second` and `third`. By default, the best set."""
        cards = state.cards
        player = state.player
        held = min(cards.held[player], 9)  # plenty to choose from, however large the hand
        best = -1
        for i in range(held - 2):
            a = cards.card(player, i)
            for j in range(i + 1, held - 1):
                b = cards.card(player, j)
                for k in range(j + 1, held):
                    c = cards.card(player, k)
                    if cards.makes_set(a, b, c):
                        merit = self._merit(state, a) + self._merit(state, b)
                        merit += self._merit(state, c) + 16 * cards.value(player, a, b, c)
                        if merit > best:
                            best = merit
                            self.first, self.second, self.third = a, b, c
        return best >= 0

    def _merit(self, state: State, card: int) -> int:
        """Keep wild cards, and spend those that picture a territory of yours."""
        pictured = (card >> 2) - 1
        if pictured >= 0 and state.land.owner[pictured] == state.player:
            return 5
        return 0 if card & 3 == 3 else 4

    def place(self, state: State) -> None:
        """Set `target` and `armies`."""
        raise NotImplementedError

    def attack(self, state: State) -> bool:
        """Whether to attack from `source` to `target`, down to `armies`, with `dice` or 0."""
        raise NotImplementedError

    def defend(self, state: State) -> int:
        return state.battle.best_pick()

    def occupy(self, state: State) -> int:
        raise NotImplementedError

    def fortify(self, state: State) -> bool:
        """Whether to move `armies` from `source` to `target`."""
        raise NotImplementedError
