# cython: infer_types=True
"""The values of the latest positions, since about one in five comes up again in a search."""

from warroom.arrays import float_array
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.evaluator import Evaluator, checked_value
from warroom.game import pilot

_SLOTS = 64


class ValueMemory:
    """Asks the evaluator about new positions only. `recalled` counts the answers that it spared.

    Each slot has a position as a row of numbers, a checksum to find it by, and its value.
    """

    def __init__(self, board: pilot.Board, evaluator: Evaluator) -> None:
        self.board, self.evaluator = board, evaluator
        self.width = 2 * self.board.size + 3 * self.board.players + 3
        self.row, self.rows = float_array(self.width), float_array(_SLOTS * self.width)
        self.checksums, self.values = float_array(_SLOTS), float_array(_SLOTS)
        self.stored = self.recalled = 0

    def prepare(self, state: pilot.State) -> None:
        """Forget all, since values depend on the state too."""
        self.stored = 0
        self.evaluator.prepare(state)

    def value(self, position: AveragePosition) -> float:
        checksum = self._write_row(position)
        for slot in range(min(self.stored, _SLOTS)):
            if self.checksums[slot] == checksum and self._holds_row(slot):
                self.recalled += 1
                return self.values[slot]
        slot = self.stored % _SLOTS
        self.values[slot] = checked_value(self.evaluator, position)
        self.checksums[slot] = checksum
        for at in range(self.width):
            self.rows[slot * self.width + at] = self.row[at]
        self.stored += 1
        return self.values[slot]

    def _write_row(self, position: AveragePosition) -> float:
        """Note all that a turn can change, and return the checksum."""
        size, checksum = self.board.size, 0.0
        for t in range(size):
            self.row[t], self.row[size + t] = position.armies[t], position.owner[t]
            checksum += position.armies[t] * (t + 1)
        at = 2 * size
        for seat in range(self.board.players):
            self.row[at], self.row[at + 1] = position.cards[seat], position.worth[seat]
            self.row[at + 2] = position.traded[seat]
            at += 3
        self.row[at], self.row[at + 1] = position.own_set, position.conquered
        self.row[at + 2] = position.reserve
        return checksum

    def _holds_row(self, slot: int) -> bool:
        at = 0
        while at < self.width and self.rows[slot * self.width + at] == self.row[at]:
            at += 1
        return at == self.width
