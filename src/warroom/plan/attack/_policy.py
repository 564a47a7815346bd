"""What the exact solver and a list of orders have in common."""

from warroom.plan.attack._field import Battlefield


class Policy:
    """Decides from the field's present state alone."""

    def __init__(self, field: Battlefield) -> None:
        self.field = field
        self.source = self.target = self.dice = 0
        self.stop_at = 1
        self.once = True

    def covers(self) -> bool:
        """Whether the field's state is one that the policy can judge."""
        field = self.field
        return not sum([field.start_own[c] > field.own[c] for c in range(field.size)])

    def choose(self) -> bool:
        """Whether to attack: from `source` to `target` with `dice`, `once` or down to `stop_at`."""
        raise NotImplementedError

    def move_in(self, source: int, target: int, least: int) -> int:
        """The armies to move into a target that is taken and still empty."""
        raise NotImplementedError
