"""What a game does again, between its moves, when it makes the events that it put off."""

from typing import Any, NamedTuple

from warroom.game.history import Remembered
from warroom.game.referee import Referee


class Rollout(NamedTuple):
    """A run of compiled bots. It goes the same way each time, so its moves need no noting."""

    bots: list[Any]
    last_turn: int

    def play(self, referee: Referee) -> None:
        referee.seat(self.bots)
        referee.run(self.last_turn)


class NewDice(NamedTuple):
    """From here on, the dice and cards are those of this seed."""

    seed: int

    def play(self, referee: Referee) -> None:
        referee.state.reseed(self.seed)


class Remembering(NamedTuple):
    """A bot changed its seat's memory here."""

    seat: int
    texts: Remembered

    def play(self, referee: Referee) -> None:
        referee.view(self.seat)._memory().write(self.texts)
