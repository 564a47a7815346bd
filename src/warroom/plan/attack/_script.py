"""Orders as a person follows them: once through, from the top, exactly as they are written."""

from collections.abc import Sequence

from warroom.plan.attack._field import Battlefield
from warroom.plan.attack._orders import Orders
from warroom.plan.attack.columns import (
    ALL_DICE,
    KEEP,
    LAST_DICE,
    SHARES,
    SOFTEN,
    SOURCE,
    STOP_AT,
    TARGET,
    WIDTH,
)

_WORD = 0.0004
"""The share of successes that a condition must gain to be kept. An order must gain double."""

Done = tuple[int, int, int, int, int]
"""An order carried out, the armies and defenders before it, and those that moved and stayed."""


class Script(Orders):
    """Unlike plain `Orders`, a script always applies KEEP and LAST_DICE, as a reader would."""

    def __init__(self, field: Battlefield) -> None:
        Orders.__init__(self, field)
        self.done: list[Done] | None = None
        self.unsaid: list[tuple[int, int, int, bool]] = []

    def write(self, rows: Sequence[Sequence[int]], placed: Sequence[int]) -> None:
        self.count = min(len(rows), self.room)
        for order in range(self.count):
            for column in range(WIDTH):
                self.put(order, column, rows[order][column])
        for c in range(self.field.size):
            self.placed[c] = placed[c]
        self.link()

    def toll(self) -> float:
        """The penalty for each order and condition, and a larger one for attacks left unsaid."""
        words = 10 * self.mopped + 20 * (self.mopped > 0)
        for order in range(self.count):
            words += 2 + (self.get(order, STOP_AT) > 1) + (0 < self.get(order, KEEP) < SHARES)
            words += (self.get(order, LAST_DICE) != ALL_DICE) + (self.get(order, SOFTEN) > 0)
        return _WORD * words

    def _ready(self, order: int) -> bool:
        field = self.field
        s, t = self.get(order, SOURCE), self.get(order, TARGET)
        if not field.own[s] or field.own[t] or field.armies[s] <= self.get(order, STOP_AT):
            return False
        self.source, self.target, self.stop_at = s, t, self.get(order, STOP_AT)
        self.dice, self.down_to = field.most_dice(s, t), 0
        if self.get(order, SOFTEN):
            self._soften(self.get(order, SOFTEN))
        elif self.get(order, LAST_DICE) != ALL_DICE:
            self._spare(self.get(order, LAST_DICE))
        return field.can_fight(s, t, self.dice, self.stop_at, self.down_to)

    def _carry_out(self, order: int) -> None:
        field = self.field
        s, t = self.source, self.target
        armies, defenders = field.armies[s], field.armies[t]
        least = self._fight()
        while not least and self._ready(order):
            least = self._fight()
        if least:
            moved = field.moving(s, t, self._share(order, least), least)
            stayed = field.armies[s] - moved
            self._march(s, t, moved)
        else:
            moved, stayed = 0, field.armies[s]
        if self.done is not None:
            self.done.append((order, armies, defenders, moved, stayed))

    def trial(self, number: int) -> bool:
        field = self.field
        self._begin(number)
        for order in range(self.count):
            if field.wanted and self._ready(order):
                self._carry_out(order)
        while field.wanted:
            if not self._mops_up():
                return False
            self.mopped += 1
            least = self._fight()
            if least:
                s, t = self.source, self.target
                stay = field.goal[t] and self._goal_beside(s) and not self._goal_beside(t)
                if self.done is not None:
                    self.unsaid.append((self.mopped, s, t, bool(stay)))
                self._march(s, t, least if stay else field.armies[s] - 1)
        return True

    def successes(self, trials: int) -> list[list[Done]]:
        """What was done in each of so many trials that succeeded.

        Sets `unsaid` to their conquests that no order made: the place in line, the source, the
        target, and whether the armies stayed behind.
        """
        found, self.unsaid = [], []
        for number in range(trials):
            done: list[Done] = []
            self.done, before = done, len(self.unsaid)
            if self.trial(number):
                found.append(done)
            else:
                del self.unsaid[before:]
        self.done = None
        return found
