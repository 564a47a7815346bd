"""A room's clock. Its times are seconds since 1970, so that it outlasts the server."""

from dataclasses import dataclass, field

LONGEST_TURN = 14 * 24 * 60 * 60
GRACE = 15
"""The seconds that a player has to come back, if their time ran out while the server was off."""


@dataclass
class Clock:
    """Each person has `seconds` for their decisions in one turn, whoever's turn it is.

    So a mover's time stands still while a defender picks dice. Set-up gives the whole time for
    each go, but whoever is late once has none left until set-up ends: otherwise one absent
    player would cost the others thirty waits.
    """

    seconds: float
    turn: int = -1
    began: float = 0
    """When the turn began."""
    seat: int | None = None
    """Whose time is running."""
    ends: float = 0
    left: dict[int, float] = field(default_factory=dict)
    """The time of those whose clock has stopped in this turn."""

    def follow(self, turn: int, seat: int | None, now: float) -> None:
        """Run for the `seat` that must decide now. None stands for a bot, or the game's end."""
        if (turn, seat) == (self.turn, self.seat):
            return
        if turn != self.turn:
            self.turn, self.began, self.left = turn, now, {}
        elif self.seat is not None and (turn or self.is_out(now)):
            self.left[self.seat] = max(self.ends - now, 0)
        self.seat = seat
        if seat is not None:
            self.ends = now + self.left.pop(seat, self.seconds)

    def is_out(self, now: float) -> bool:
        return self.seat is not None and now >= self.ends

    def start_afresh(self, seat: int, now: float) -> None:
        """A newcomer does not inherit the lateness of whoever had the seat."""
        self.left.pop(seat, None)
        if seat == self.seat:
            self._give(self.seconds, now)

    def resume(self, now: float) -> None:
        """Nobody could move while the server was off."""
        if self.is_out(now):
            self._give(min(self.seconds, GRACE), now)

    def _give(self, seconds: float, now: float) -> None:
        self.ends = now + seconds
        if not self.left:  # otherwise the time may be a defender's, which fog can hide
            self.began = self.ends - self.seconds

    def seconds_left(self, now: float) -> float | None:
        return None if self.seat is None else max(self.ends - now, 0)

    def seconds_left_of_turn(self, now: float) -> float:
        """As though the clock had never stopped, which would tell of a battle in the fog."""
        return max(self.began + self.seconds - now, 0)
