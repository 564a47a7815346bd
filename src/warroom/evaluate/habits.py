"""How each player has played so far in this game, from the events that a seat has seen."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from warroom.arrays import float_array
from warroom.game.history import Event
from warroom.game.moves import Move, Place
from warroom.game.view import View

HABITS = (
    "seen",  # how much evidence there is
    "active",  # the share of its turns with a conquest
    "raids",  # the share with exactly one, as for a card
    "pace",  # its conquests in a turn
    "spends",  # the armies that it lost in attacks, against those that it placed
    "masses",  # the share of a turn's armies that it places on one territory
    "hunts",  # the players that it put out in a turn
)

QUIET_PACE, MARSHALS_PACE = 1.35, 1.9
"""Conquests a turn. A table of TurboRisk's best scripts makes about 1.3, and marshals 2.2."""

_HALF_SEEN = 3
"""After so many turns, a player's habits count for half."""
_USUAL_PACE, _MOST_SPENT, _RARE_HUNTS = 3.0, 2.0, 8.0
"""These bring each habit to about the size of the other features."""
_ROUNDS_TO_TELL = 4
_MOVES_CHECKED = 8


class _Tally:
    """One player's finished turns."""

    def __init__(self) -> None:
        self.turns = self.active = self.raids = self.conquests = self.kills = 0
        self.placed = self.lost = 0
        self.massed = 0.0

    def add(self, conquests: int, kills: int, lost: int, placed: Counter[object]) -> None:
        self.turns += 1
        self.active += conquests > 0
        self.raids += conquests == 1
        self.conquests += conquests
        self.kills += kills
        self.lost += lost
        if armies := placed.total():
            self.placed += armies
            self.massed += max(placed.values()) / armies

    def habits(self) -> tuple[float, ...]:
        turns = max(self.turns, 1)
        return (
            self.turns / (self.turns + _HALF_SEEN),
            self.active / turns,
            self.raids / turns,
            self.conquests / turns,
            self.lost / max(self.placed, 1),
            self.massed / turns,
            self.kills / turns,
        )


class Habits:
    """`features` is what the network reads: by seat, and then as `HABITS`.

    It is all 0 for a player of whom nothing has been seen.
    """

    def __init__(self, players: int) -> None:
        self.players, self.features = players, float_array(players * len(HABITS))
        self._tallies = [_Tally() for _ in range(players)]
        self._is_frozen = False
        self._read = 0
        self._last_moves: list[Move] = []

    def of(self, seat: int) -> dict[str, float]:
        return dict(zip(HABITS, self._tallies[seat].habits(), strict=True))

    def rivals_pace(self, me: int) -> float:
        """The other players' conquests in a turn. It is `marshal`'s until more is seen."""
        evidence, conquests = 0.5, 0.5 * MARSHALS_PACE
        for seat, tally in enumerate(self._tallies):
            if seat != me:
                seen = tally.turns / (tally.turns + _HALF_SEEN)
                evidence += seen
                conquests += seen * tally.conquests / max(tally.turns, 1)
        return conquests / evidence

    def are_strangers(self, me: int) -> bool:
        """Whether the network should go by the rivals' habits, and not take them for marshals.

        It expects strangers to be weak, which is a costly mistake among marshals. So the table must
        be plainly quieter than theirs, and for more than the round or two that anyone may lie low.
        """
        if max(tally.turns for tally in self._tallies) < _ROUNDS_TO_TELL:
            return False
        return self.rivals_pace(me) < (QUIET_PACE + MARSHALS_PACE) / 2

    def frozen(self) -> "Habits":
        """A copy that watches no further, for the games that a search plays out."""
        copy = Habits(self.players)
        for tally, own in zip(copy._tallies, self._tallies, strict=True):
            vars(tally).update(vars(own))
        copy.features[:], copy._is_frozen = self.features, True
        return copy

    def watch(self, view: View) -> None:
        """Take in the turns that have ended since the last call."""
        if self._is_frozen:
            return
        checked = len(self._last_moves)
        events = view.history[self._read - checked :]
        if [event.move for event in events[:checked]] != self._last_moves:
            self._forget()  # moves were taken back, or this is another game
            events, checked = view.history[:], 0
        ended = [event for event in events[checked:] if event.turn < view.turn]
        for turn, made in groupby(ended, lambda event: event.turn):
            if turn:
                self._take_in(made)
        self._read += len(ended)
        self._last_moves = _last_moves(events[: checked + len(ended)])

    def _forget(self) -> None:
        self._tallies = [_Tally() for _ in self._tallies]
        self.features[:] = float_array(len(self.features))
        self._read, self._last_moves = 0, []

    def _take_in(self, turn: Iterable[Event]) -> None:
        conquests = kills = lost = 0
        placed, mover = Counter[object](), None
        for event in turn:
            mover = event.player if mover is None else mover
            if event.battle:
                conquests += event.took is not None
                kills += event.eliminated is not None
                lost += event.lost
            elif type(event.move) is Place:
                placed[event.move.territory] += event.move.armies or 0
        assert mover is not None
        self._tallies[mover].add(conquests, kills, lost, placed)
        self._describe(mover)

    def _describe(self, seat: int) -> None:
        seen, active, raids, pace, spends, masses, hunts = self._tallies[seat].habits()
        pace, spends = 2 * pace / (pace + _USUAL_PACE), min(spends, _MOST_SPENT)
        sized = (1.0, active, raids, pace, spends, masses, min(_RARE_HUNTS * hunts, 2.0))
        for at, habit in enumerate(sized, seat * len(HABITS)):
            self.features[at] = seen * habit


def _last_moves(events: Sequence[Event]) -> list[Move]:
    return [event.move for event in events[-_MOVES_CHECKED:]]
