"""What a search asks of anything that puts a value on positions."""

from warroom.evaluate.average_position import AveragePosition
from warroom.game import pilot


class Evaluator:
    """Subclass this, in plain Python or compiled, and a search will play for your values."""

    def prepare(self, state: pilot.State) -> None:
        """A search calls this with its sampled state, before the positions that follow from it."""

    def value(self, position: AveragePosition) -> float:
        """What it is worth to the seat `position.me` to end its turn there, from 0 to 1.

        Only a game that is won is worth 1. Do not change or keep the position, which is reused.
        """
        raise NotImplementedError


def checked_value(evaluator: Evaluator, position: AveragePosition) -> float:
    """Searches take values for chances, so one out of range would silently spoil their choice."""
    value = evaluator.value(position)
    if not 0.0 <= value <= 1.0:
        raise ValueError(f"An evaluator's value must be from 0 to 1, not {value}.")
    return value
