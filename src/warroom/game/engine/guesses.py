"""What may lie under the fog, from one eye's sightings and the public facts alone."""

from warroom.arrays import int_array, long_array
from warroom.dice._rng import Rng
from warroom.game.engine.sightings import Sightings
from warroom.game.last_seen import IN_FULL, UNSEEN
from warroom.game.phases import SET_UP

_UNSEEN, _IN_FULL = UNSEEN, IN_FULL
_MOST_ROUNDS = 12
"""An older sighting counts as this old."""
_CHANGES_ONE_ROUND_IN = 6
_ROUNDS_AN_ARMY = 4
"""Land out of sight gains about an army in so many rounds."""


class Guesses:
    """`make` fills `owner` and `armies` for every territory. It never reads the true land.

    The best guess is that a territory has the owner last seen there. Those never seen are shared
    out among the enemies, with the `usual` stack of the starting armies. A small stack grows
    toward that. A large one was mostly last seen on the march, so it stays only one round in four.
    A random guess departs from the sighting the more often, the older that is.
    """

    def __init__(self, sightings: Sightings) -> None:
        self.seen = sightings
        self.state = self.seen.state
        board = self.state.board
        self.owner, self.armies = int_array(board.size), long_array(board.size)
        self.count, self.holders = int_array(self.state.land.owners), int_array(board.players + 1)
        dealt = board.starting_armies * (board.players + board.has_neutral)
        self.usual = board.even_deal or max((2 * dealt + board.in_play) // (2 * board.in_play), 1)
        self.open_capitals = board.rules.game.capitals != "secret"
        self.rng: Rng | None = None
        self.row = self.enemies = self.holder_count = 0

    def make(self, seat: int, rng: Rng | None) -> None:
        """Guess at random with `rng`, or else as well as can be."""
        seen = self.seen
        self.rng, self.row = rng, seen.eye_of(seat) * seen.size
        self._list_holders(seat)
        for owner in range(len(self.count)):
            self.count[owner] = 0
        for t in range(seen.size):
            is_hidden = seen.shown[self.row + t] == _UNSEEN
            self.owner[t] = self._owner(t) if is_hidden else seen.owner[self.row + t]
            self.count[self.owner[t]] += 1
        for place in range(self.enemies):
            if not self.count[self.holders[place]]:
                self._find_home(self.holders[place])
        for t in range(seen.size):
            is_hidden = seen.shown[self.row + t] != _IN_FULL
            self.armies[t] = self._armies(t) if is_hidden else seen.armies[self.row + t]

    def _list_holders(self, seat: int) -> None:
        """The living enemies, and then the neutral if it was dealt a share."""
        board = self.state.board
        self.enemies = 0
        for other in range(board.players):
            if self.state.plays(other) and (seat < 0 or board.is_enemy(seat, other)):
                self.holders[self.enemies] = other
                self.enemies += 1
        self.holders[self.enemies] = self.state.land.neutral
        self.holder_count = self.enemies + (board.has_neutral or not self.enemies)

    def _may_hold(self, owner: int) -> bool:
        """A team sees its own land, so a teammate who was last seen somewhere has lost it."""
        place = 0
        while place < self.enemies and self.holders[place] != owner:
            place += 1
        return self.holders[place] == owner

    def _rounds_since(self, t: int) -> int:
        players = self.state.board.players
        turns = max(self.state.turns - self.seen.turn[self.row + t], 0)
        return min((turns + players - 1) // players, _MOST_ROUNDS)

    def _has_changed(self, t: int) -> bool:
        if self.rng is not None:
            for _ in range(self._rounds_since(t)):
                if not self.rng.below(_CHANGES_ONE_ROUND_IN):
                    return True
        return False

    def _owner(self, t: int) -> int:
        last = self.seen.owner[self.row + t]
        if last < 0:
            last = self._chooser_of(t)
        if self._may_hold(last) and not self._has_changed(t):
            return last
        holders = self.holder_count if last < 0 else max(self.enemies, 1)
        return self.holders[t % holders if self.rng is None else self.rng.below(holders)]

    def _chooser_of(self, t: int) -> int:
        """The seat that is known to have made a territory its capital, or -1."""
        state = self.state
        if state.board.has_capitals and (self.open_capitals or state.turns):
            for seat in range(state.board.players):
                if state.goals.capitals[seat] == t:
                    return seat
        return -1

    def _find_home(self, seat: int) -> None:
        """A living player holds something. It is likeliest where nobody has looked for longest."""
        seen, best, oldest = self.seen, -1, 0
        start = 0 if self.rng is None else self.rng.below(seen.size)
        for step in range(seen.size):
            t = (start + step) % seen.size
            owner, at = self.owner[t], self.row + t
            is_spare = owner == self.state.land.neutral or self.count[owner] > 1
            turn = seen.turn[at] if seen.owner[at] >= 0 else -1
            if seen.shown[at] == _UNSEEN and is_spare and (best < 0 or turn < oldest):
                best, oldest = t, turn
        if best >= 0:
            self.count[self.owner[best]] -= 1
            self.owner[best], self.count[seat] = seat, 1

    def _armies(self, t: int) -> int:
        state, at = self.state, self.row + t
        known = self.seen.armies[at] if self.seen.owner[at] == self.owner[t] else 0
        if state.phase == SET_UP:  # the rest are guessed to be in reserve
            return max(known, 1)
        if not known or (self.seen.turn[at] == 0 and known == 1):  # as claimed, before the placing
            return self._about(self.usual)
        if self.owner[t] == state.land.neutral:
            return known
        rounds = self._rounds_since(t)
        if self.rng is not None:
            has_moved = known > self.usual and self.rng.below(1 << 2 * rounds)
            return self._about(self.usual) if has_moved or self._has_changed(t) else known
        if known > self.usual:
            return self.usual + ((known - self.usual) >> 2 * rounds)
        return min(known + rounds // _ROUNDS_AN_ARMY, self.usual)

    def _about(self, mean: int) -> int:
        """At least 1, with this mean. As with real stacks, most are small and a few are large."""
        if self.rng is None:
            return mean
        first, second = self.rng.draw() / 4294967296.0, self.rng.draw() / 4294967296.0
        return 1 + int(4.0 * first * second * (mean - 1) + 0.5)
