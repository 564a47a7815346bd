"""What the exact solver and a list of orders have in common."""

from warroom.plan.attack._field import Battlefield
from warroom.plan.attack._meter import Meter
from warroom.plan.attack.card_states import DueTrade


class Policy:
    """Decides from the field's present state alone."""

    def __init__(self, field: Battlefield) -> None:
        self.field = field
        self.source = self.target = self.dice = 0
        self.stop_at = 1
        self.once = True
        self.work = 0
        self.meter = Meter()

    def covers(self, reserve: int = 0) -> bool:
        """Whether the field's state, with so many armies to place, is one that it can judge."""
        field = self.field
        return not sum([field.start_own[c] > field.own[c] for c in range(field.size)])

    def choose(self) -> bool:
        """Whether to attack: from `source` to `target` with `dice`, `once` or down to `stop_at`."""
        raise NotImplementedError

    def move_in(self, source: int, target: int, least: int) -> int:
        """The armies to move into a target that is taken and still empty."""
        raise NotImplementedError

    def due_trade(self) -> DueTrade:
        """Which of the field's `due_trades` to make."""
        return self.field.due_trades()[0]

    def post(self, reserve: int) -> list[int]:
        """For each cell, its share of the armies from a trade."""
        self.field.spread(reserve)
        return [self.field.posted_on(c) for c in range(self.field.size)]
