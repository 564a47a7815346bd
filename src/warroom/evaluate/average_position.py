# cython: infer_types=True
"""A position as one seat knows it, with armies that are averages, to try turns on."""

from warroom.arrays import float_array, int_array
from warroom.evaluate import curves
from warroom.game import pilot

_LARGEST = 120.0
"""Larger battles are scaled down to this, which spares the engine its largest tables."""

_SET_IN_THREE, _SLOWER_PAST_THREE, _SET_IN_FOUR, _NO_SET_IN_FOUR = 0.42, 0.02, 0.82, 0.18
"""Three cards of the classic deck hold a set 42% of the time, four 82%, and five always."""
_FOURTH_COMPLETES = 0.69
"""The chance that a fourth card makes a set of three that were none."""
_AMPLE_RATIO, _AMPLE_MARGIN = 4.0, 30.0
"""Attackers beyond so many for each defender, and this margin, take no part in a battle."""
_LEAST_VARIANCE = 0.1
_BLITZ_CUTOFF, _BLITZ_RANGE = 0.05, 0.9
"""Balanced Blitz turns chances within 5% of either end into certainties."""


def set_chance(cards: float) -> float:
    """The chance of a set in so many classic cards. Between counts it is a straight line."""
    if cards < 4.0:
        return _SET_IN_THREE * max(cards - 2.0, 0.0) - _SLOWER_PAST_THREE * max(cards - 3.0, 0.0)
    return min(_SET_IN_FOUR + _NO_SET_IN_FOUR * (cards - 4.0), 1.0)


class AveragePosition:
    """`owner` and `armies` go by territory; `count` of territories and `cards` held go by seat.

    `worth` is what each player's next set brings, and `reserve` what `me` has yet to place.
    `own_set` is 1 or 0 while it is known whether `me` holds a set, and otherwise -1.
    `keep` is the armies that its mission wants on each territory.
    `fight` leaves its answer in `chance` and `left`.
    """

    def __init__(self, board: pilot.Board) -> None:
        self.board = board
        self.owner = int_array(self.board.size)
        self.armies = float_array(self.board.size)
        self.count = int_array(self.board.players + 3)
        self.cards = float_array(self.board.players)
        self.worth = float_array(self.board.players)
        self.traded = int_array(self.board.players)
        self.chance = self.left = 0.0

    def load(self, state: pilot.State, me: int) -> None:
        self.state, self.me = state, me
        for t in range(self.board.size):
            self.owner[t], self.armies[t] = state.land.owner[t], float(state.land.armies[t])
        for seat in range(self.board.players):
            self.count[seat] = state.land.count[seat]
            self.cards[seat] = float(state.cards.held[seat])
            self.worth[seat] = float(state.cards.worth[seat] * self.board.has_cards)
            self.traded[seat] = state.cards.traded[seat]
        self.keep = state.goals.armies_each[me] if self.board.has_missions else 1
        self.reserve = float(state.reserve[me])
        self.conquered = state.conquered and state.player == me
        self.own_set = 1 if state.cards.has_set(me) else 0
        self.knows_mission = True

    def hide_secrets(self, knows_hand: bool, knows_mission: bool) -> None:
        """Forget the secrets of `me` that are not known, and count a card earned by the mover."""
        self.own_set = self.own_set if knows_hand else -1
        self.knows_mission = knows_mission
        if self.state.conquered and not self.conquered:
            self.cards[self.state.player] += self.board.has_cards

    def add(self, t: int, armies: float) -> None:
        self.armies[t] += armies

    def copy_from(self, other: "AveragePosition") -> None:
        self.state, self.me, self.reserve = other.state, other.me, other.reserve
        self.conquered, self.own_set, self.keep = other.conquered, other.own_set, other.keep
        self.knows_mission = other.knows_mission
        for t in range(self.board.size):
            self.owner[t], self.armies[t] = other.owner[t], other.armies[t]
        for seat in range(self.board.players):
            self.count[seat], self.cards[seat] = other.count[seat], other.cards[seat]
            self.worth[seat], self.traded[seat] = other.worth[seat], other.traded[seat]

    def is_front(self, t: int) -> bool:
        for at in range(self.board.first_target[t], self.board.first_target[t + 1]):
            if self.board.is_enemy(self.owner[t], self.owner[self.board.targets[at]]):
                return True
        return False

    def may_attack_from(self, t: int) -> bool:
        """In the present turn. Under trench no conquest may, whether it is real or only tried."""
        if not self.board.trench:
            return True
        return self.owner[t] == self.state.land.owner[t] and self.state.land.may_attack_from(t)

    # Cards

    def hand(self, seat: int) -> float:
        """The cards that a player will start their next turn with."""
        return self.cards[seat] + (seat == self.me and self.conquered and self.board.has_cards)

    def sets(self, seat: int) -> float:
        """How many sets they will then hold, on average."""
        cards = self.hand(seat)
        if seat == self.me and self.own_set >= 0 and cards < 5.0:
            if self.own_set or not self.conquered:
                return float(self.own_set)
            return _FOURTH_COMPLETES if cards == 4.0 else set_chance(cards)
        return set_chance(cards) + set_chance(cards - 3.0) + max(cards - 8.0, 0.0) / 3.0

    def rise(self, seat: int) -> float:
        """How much more a player's set after next brings than the next."""
        return max(self.board.set_value(self.traded[seat] + 1) - self.worth[seat], 0.0)

    def trade(self, chance: float) -> None:
        """`me` trades a set, or the part of one that there is a `chance` of."""
        self.reserve += chance * self.worth[self.me]
        self.cards[self.me] -= 3.0 * chance
        self.own_set = -1
        for seat in range(self.board.players):
            if seat == self.me or self.board.shared_count:
                self.worth[seat] += chance * self.rise(seat)
                self.traded[seat] += chance > 0.5

    # Battles

    def conquer(self, target: int) -> bool:
        """Give `me` a territory, and say whether that puts a player out."""
        loser = self.owner[target]
        self.owner[target] = self.me
        self.count[self.me] += 1
        self.conquered = True
        if loser >= self.board.players:
            return False
        self.count[loser] -= 1
        if self.count[loser]:
            return False
        if self.cards[loser]:
            self.cards[self.me] += self.cards[loser]
            self.cards[loser], self.own_set = 0.0, -1
            self._trade_captured()
        return True

    def _trade_captured(self) -> None:
        board = self.board
        if board.cards_wait or (board.trade_down and self.cards[self.me] < board.elimination_trade):
            return
        while self.cards[self.me] > 4.5:
            self.trade(1.0)
        if not board.trade_down:
            self.trade(set_chance(self.cards[self.me]))

    def fight(self, source: int, target: int, variance: float) -> None:
        """The `chance` of an attack to the end, and the armies then `left` that can move in.

        Earlier battles leave the stack with a `variance`, so a larger and a smaller are tried.
        """
        lookup = self.state.land.lookup(source, target)
        guard, force = self.armies[target], self.armies[source] - 1.0
        spare = max(force - _AMPLE_RATIO * guard - _AMPLE_MARGIN, 0.0)
        scale = max(force - spare, guard, _LARGEST) / _LARGEST
        defenders = max(curves.truncate(guard / scale + 0.5), 1)
        spread = curves.root(variance) if variance > _LEAST_VARIANCE else 0.0
        tries = 2 if spread else 1
        chance = left = 0.0
        for side in range(tries):
            armies = max(force - spare + spread * (2 * side - 1), 0.0) / scale
            below = curves.truncate(armies)
            for above in range(2 if armies > below else 1):
                share = (armies - below if above else 1.0 - armies + below) / tries
                chance += share * lookup.win(below + above, defenders)
                left += share * (below + above - lookup.loss(below + above, defenders))
        self.left = max(left / chance * scale + spare, 1.0) if chance > 1e-6 else 1.0
        if self.board.balanced:  # Balanced Blitz favours the favourite about so much
            chance = min(max((chance - _BLITZ_CUTOFF) / _BLITZ_RANGE, 0.0), 1.0)
            chance = curves.upper_hand(chance, 1.0 - chance)
        self.chance = chance
