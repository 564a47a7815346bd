"""A match as one viewer has it, where each person has a screen of their own."""

from array import array
from collections.abc import Callable
from typing import Any

from warroom.errors import IllegalMoveError
from warroom.game import moves
from warroom.game.history import Event, History
from warroom.game.view import View
from warroom.match.match import Match
from warroom.reading import read_count


class AtSeat(Match):
    """The match of one `seat`, or of a watcher for None. `Match.at_seat` gives it.

    It has the table's own game and bots, so a move made here is made for everyone. All that it
    tells is what that viewer may know, even once they are out of the game.
    """

    has_own_screen = True

    def __init__(self, table: Match, seat: int | None) -> None:
        # Match.__init__ is not called, since whatever changes is kept once, by the table.
        self._table = table
        self.seat = None if seat is None else read_count(seat, "The seat", len(table.bots) - 1)
        self.id, self.game, self.bots, self.notices = (
            table.id,
            table.game,
            table.bots,
            table.notices,
        )
        self._counted = table.steps.first(0)
        self._moves_at = array("q", [0])
        """In fog, the moves that the game had as each of the viewer's versions began."""

    def at_seat(self, seat: int | None) -> "AtSeat":
        return self._table.at_seat(seat)

    def copy(self) -> "AtSeat":
        copy = self._table.copy().at_seat(self.seat)
        copy._counted, copy._moves_at = self._counted, self._moves_at[:]
        return copy

    @property
    def view(self) -> View:
        return self.game.public_view() if self.seat is None else self.game.view(self.seat)

    @property
    def people(self) -> list[int]:
        return [] if self.seat is None else [self.seat]

    @property
    def is_fogged(self) -> bool:
        """The fog stays for one who is out, since they could tell the others what they saw."""
        return self.game.rules.game.has_fog and not self.game.over

    @property
    def decider(self) -> int:
        """In fog, only the two sides of a battle know that it waits for the defender."""
        return self.game.player if self.view.phase == "defend" else self.game.mover

    @property
    def waiting(self) -> str | None:
        """It is "other" while another person is to decide."""
        if self.game.over:
            return None
        decider = self.decider
        if self.bots[decider] is not None:
            return "bot"
        return "person" if decider == self.seat else "other"

    @property
    def forfeits(self) -> dict[int, str]:
        return self._table.forfeits

    @property
    def version(self) -> int:
        """The number of moves. In fog it counts only those that changed what the viewer sees."""
        if not self.game.rules.game.has_fog:
            return self.changes
        steps, view = self.steps, self.view
        for step in steps.since(len(self._counted)):
            # In set-up a hidden placement shows in nothing but the next player's being to move.
            if view._as_seen(step) or step.standing != self._counted.standing:
                self._moves_at.append(len(step))
            self._counted = step
        # The last move lifts the fog, whether or not it was seen.
        return len(self._moves_at) - 1 + (self.game.over and self._moves_at[-1] < len(steps))

    def events_since(self, version: int) -> list[Event]:
        """What the viewer has seen happen since one of its versions."""
        if version >= self.version:
            return []
        has_fog = self.game.rules.game.has_fog
        return self.seen(self.steps.since(self._moves_at[version] if has_fog else version))

    def seen(self, steps: list[History]) -> list[Event]:
        """The events of those steps, as far as the viewer saw them at the time."""
        return [event for event in map(self.view._as_seen, steps) if event]

    def play(self, move: moves.Move, **told: Any) -> None:
        self.expect_person()
        if isinstance(move, moves.Correct):
            raise IllegalMoveError("Only a game with real dice can be corrected.")
        if isinstance(move, moves.Forfeit) and move.player != self.seat:
            raise IllegalMoveError("You can resign only your own seat.")
        self._table.play(move, **told)

    def run_bots(self, enough: Callable[[], bool], deadline: float) -> None:
        self._table.run_bots(enough, deadline)

    def finish_turn(self, deadline: float) -> bool:
        return self._table.finish_turn(deadline)

    def seat_bot(self, seat: int, name: str | None) -> None:
        self._table.seat_bot(seat, name)

    def moves_to_undo(self) -> int:
        """A move is on the other screens as soon as it is made, so none can be taken back."""
        return 0

    def undo(self, save: Callable[[], None]) -> None:
        raise IllegalMoveError("The others see each move at once, so none can be taken back.")
