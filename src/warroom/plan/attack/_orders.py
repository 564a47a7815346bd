"""A plan as a list of orders, which is quick to try out however large the position."""

from array import array
from collections import Counter

from warroom.dice._rng import Rng
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack._policy import Policy
from warroom.plan.attack.columns import (
    ALL_DICE,
    KEEP,
    LAST_DICE,
    OUT,
    SHARES,
    SOFTEN,
    SOURCE,
    STOP_AT,
    TARGET,
    WIDTH,
)

_FAR = 1 << 29


class Orders(Policy):
    """Obeys the first order that can be obeyed. When none can, the stack best placed to do so
    goes for the nearest goal that is left.

    An order is a row of `table`. It attacks TARGET from SOURCE while more than STOP_AT stand
    there. With SOFTEN it makes no roll that could conquer, and so leaves the way open for a
    stronger stack: 1 stops at that point, and 2 goes on with fewer dice. Where both ends have
    orders still to obey, KEEP of SHARES stay behind. At a dead end, the last defender is attacked
    with LAST_DICE, so that fewer armies have to move in.
    """

    def __init__(self, field: Battlefield) -> None:
        Policy.__init__(self, field)
        self.room = 2 * self.field.size + 8
        self.table = array("i", [0]) * (self.room * WIDTH)
        self.count = 0
        self.placed = array("i", [0]) * self.field.size
        self.first_from = array("i", [0]) * self.field.size
        self.next_from = array("i", [0]) * self.room
        self.distance = array("i", [0]) * self.field.size
        self.streams = array("Q", [0]) * self.field.size
        self.rng = Rng(0)
        self.taken: set[tuple[int, int]] | None = None
        self.down_to = self.mopped = 0

    def get(self, order: int, column: int) -> int:
        return self.table[order * WIDTH + column]

    def put(self, order: int, column: int, value: int) -> None:
        self.table[order * WIDTH + column] = value

    def insert(self, order: int, source: int, target: int, keep: int) -> None:
        if self.count == self.room:
            return
        for at in range(self.count * WIDTH - 1, order * WIDTH - 1, -1):
            self.table[at + WIDTH] = self.table[at]
        self.count += 1
        at = order * WIDTH
        self.table[at + SOURCE], self.table[at + TARGET] = source, target
        self.table[at + KEEP] = keep
        self.table[at + LAST_DICE] = ALL_DICE if self.field.balanced else 1
        self.table[at + STOP_AT], self.table[at + SOFTEN] = 1, 0

    def remove(self, order: int) -> None:
        self.count -= 1
        for at in range(order * WIDTH, self.count * WIDTH):
            self.table[at] = self.table[at + WIDTH]

    def swap(self, order: int, other: int) -> None:
        for column in range(WIDTH):
            value = self.get(order, column)
            self.put(order, column, self.get(other, column))
            self.put(other, column, value)

    def copy_from(self, other: "Orders") -> None:
        self.count = other.count
        for at in range(self.count * WIDTH):
            self.table[at] = other.table[at]
        for c in range(self.field.size):
            self.placed[c] = other.placed[c]
        self.link()

    def link(self) -> None:
        """Chain the orders from each cell. Call it after any change to the list."""
        for c in range(self.field.size):
            self.first_from[c] = self.count
        for order in range(self.count - 1, -1, -1):
            self.next_from[order] = self.first_from[self.get(order, SOURCE)]
            self.first_from[self.get(order, SOURCE)] = order

    def rows(self) -> list[tuple[int, ...]]:
        return [tuple([self.get(o, column) for column in range(WIDTH)]) for o in range(self.count)]

    def placement(self) -> "array[int]":
        return array("i", [self.placed[c] for c in range(self.field.size)])

    def ways_taken(self, trials: int) -> dict[tuple[int, int], float]:
        """Each source and target, with the part of the successes in which they fight."""
        counts: Counter[tuple[int, int]] = Counter()
        wins = 0
        for number in range(trials):
            taken: set[tuple[int, int]] = set()
            self.taken = taken
            if self.trial(number):
                counts.update(taken)
                wins += 1
        self.taken = None
        planned = {(row[SOURCE], row[TARGET]): 1.0 for row in self.rows()}
        return {way: count / wins for way, count in counts.items()} or planned

    def _has_work(self, c: int, besides: int) -> bool:
        order = self.first_from[c]
        while order < self.count:
            target = self.get(order, TARGET)
            if not self.field.own[target] and target != besides:
                return True
            order = self.next_from[order]
        return False

    def _obeys(self, order: int) -> bool:
        """Whether the order can be obeyed now. If so, it becomes the choice."""
        field = self.field
        s, t = self.get(order, SOURCE), self.get(order, TARGET)
        if not field.own[s] or field.own[t] or field.armies[s] <= self.get(order, STOP_AT):
            return False
        dead_end = not self._has_work(t, t)
        if dead_end and not field.goal[t]:
            return False
        self.source, self.target, self.stop_at = s, t, self.get(order, STOP_AT)
        self.dice, self.down_to = field.most_dice(s, t), 0
        if self.get(order, SOFTEN):
            self._soften(self.get(order, SOFTEN))
        elif dead_end and self.get(order, LAST_DICE) != ALL_DICE and self._has_work(s, t):
            self._spare(self.get(order, LAST_DICE))
        return field.can_fight(s, t, self.dice, self.stop_at, self.down_to)

    def _soften(self, how: int) -> None:
        d = self.field.armies[self.target]
        self.down_to = d - 1
        if d <= min(self.field.rolls_for(self.source, self.target).defence_dice, self.dice):
            self.dice = d - 1 if how == 2 else 0

    def _spare(self, last_dice: int) -> None:
        if self.field.armies[self.target] > 1:
            self.down_to = 1
        else:
            self.dice = min(self.dice, last_dice)

    def _share(self, order: int, least: int) -> int:
        most = self.field.armies[self.get(order, SOURCE)] - 1
        return max(most - (most * self.get(order, KEEP) + SHARES // 2) // SHARES, least)

    def _mops_up(self) -> bool:
        field = self.field
        spare = 0
        for c in range(field.size):
            self.distance[c] = field.armies[c] + 1 if field.goal[c] and not field.own[c] else _FAR
            spare += (field.armies[c] - 1) * field.own[c]
        changed = spare >= field.wanted or field.card_state != 0
        if not changed:
            return False
        while changed:
            changed = False
            self.work += 2 + field.size // 2
            for c in range(field.size):
                for at in range(field.first[c], field.first[c + 1] * (1 - field.own[c])):
                    through = self.distance[field.targets[at]] + field.armies[c] + 1
                    if through < self.distance[c]:
                        self.distance[c] = through
                        changed = True
        best = -_FAR // 2
        for s in range(field.size):
            if field.own[s] and field.armies[s] > field.keep[s]:
                for at in range(field.first[s], field.first[s + 1]):
                    t = field.targets[at]
                    merit = field.armies[s] - self.distance[t]
                    if merit > best and field.allows(s, t, field.most_dice(s, t)):
                        best, self.source, self.target = merit, s, t
        self.dice = field.most_dice(self.source, self.target) if best > -_FAR // 2 else 0
        self.stop_at, self.down_to = 1, 0
        return self.dice > 0

    def _next(self, order: int) -> int:
        """Choose the first order that can be obeyed, starting at this one, and return its number.

        Return `count` for an attack that is on no order, and -1 if there is no attack to make.
        """
        while order < self.count:
            if self._obeys(order):
                return order
            order += 1
        return self.count if self._mops_up() else -1

    def choose(self) -> bool:
        if not self.field.wanted:
            return False
        order = self._next(0)
        self.once = self.down_to > 0
        return order >= 0

    def _goal_beside(self, c: int) -> bool:
        field = self.field
        for at in range(field.first[c], field.first[c + 1]):
            if field.goal[field.targets[at]] and not field.own[field.targets[at]]:
                return True
        return False

    def move_in(self, source: int, target: int, least: int) -> int:
        most = self.field.armies[source] - 1
        ahead, behind = self._has_work(target, target), self._has_work(source, target)
        if not ahead:
            stay = behind or (self._goal_beside(source) and not self._goal_beside(target))
            return least if stay and self.field.goal[target] else most
        order = self.first_from[source]
        while order < self.count and self.get(order, TARGET) != target:
            order = self.next_from[order]
        return self._share(order, least) if behind and order < self.count else most

    def _claim(self) -> bool:
        """Set the armies that each stack will `need`, up to the next elimination that brings a set.

        Return whether the orders reach that elimination, or the goal.
        """
        field = self.field
        chained, wanted = field.cards_matter(), field.wanted
        for c in range(field.size):
            field.root[c], field.need[c] = c if field.own[c] else OUT, 0
        for order in range(self.count):
            s, t = self.get(order, SOURCE), self.get(order, TARGET)
            useful = field.goal[t] or self._has_work(t, t)
            if field.root[s] == OUT or field.root[t] != OUT or self.get(order, SOFTEN):
                continue
            field.root[t] = field.root[s]
            field.need[field.root[t]] += (field.armies[t] + field.keep[t]) * useful
            wanted -= field.goal[t]
            if wanted <= 0 or (chained and self._brings_set(field.victim[t])):
                return True
        return False

    def _brings_set(self, victim: int) -> bool:
        """Whether all of a victim's land is claimed, and its cards could be a set."""
        field = self.field
        for c in range(field.size):
            if field.victim[c] == victim and field.root[c] == OUT:
                return False
        return victim >= 0 and field.problem.victims[victim].cards >= 3

    def _spread(self, reserve: int) -> None:
        if self._claim():
            self.field.meet_needs(reserve)
        else:
            self.field.spread(reserve)

    def post(self, reserve: int) -> list[int]:
        self._spread(reserve)
        return [self.field.posted[c] for c in range(self.field.size)]

    def _trade(self) -> bool:
        """Make the trade that is due, if any."""
        field = self.field
        due_trades = field.due_trades() if field.card_state and field.wanted else None
        if not due_trades:
            return False
        self._spread(field.trade(due_trades[0]))
        field.reinforce(field.posted)
        self.work += 100 + 4 * field.size
        return True

    def _march(self, source: int, target: int, armies: int) -> bool:
        """Move in, and say whether a trade followed."""
        field = self.field
        field.move(source, target, field.moving(source, target, armies, field.least))
        return field.victim[target] >= 0 and field.is_out(field.victim[target]) and self._trade()

    def trial(self, number: int) -> bool:
        """Play it once, and say whether it succeeded.

        Dice go by the trial's number and the target, so that two lists meet the same luck, and a
        small difference between them shows in few trials.
        """
        field = self.field
        self._begin(number)
        order = 0
        while field.wanted:
            order = self._next(order)
            if order < 0:
                return False
            s, t = self.source, self.target
            self.mopped += order == self.count
            if field.forbids:  # as defenders fall, an earlier order may become allowed
                order, self.down_to = 0, field.armies[t] - 1 if self.down_to else 0
            least = self._fight()
            if least:
                traded = self._march(s, t, self.move_in(s, t, least))
                order = 0 if traded else min(order, self.first_from[t])
        return True

    def toll(self) -> float:
        """The penalty on the last successful trial for the attacks that no order called for."""
        return 0.002 * self.mopped

    def _begin(self, number: int) -> None:
        self.field.lay_out(self.placed)
        self._trade()
        for c in range(self.field.size):
            self.streams[c] = (number << 32) + (c << 22)
        self.mopped = 0
        self.work += 5 + self.field.size // 4 + self.count
        if self.work >= self.meter.due:
            self.meter.tell(self.work)

    def _fight(self) -> int:
        """Make the attack chosen. Returns the armies that must move in, or 0 for no conquest."""
        field = self.field
        s, t = self.source, self.target
        self.rng.state = self.streams[t]
        if self.taken is not None:
            self.taken.add((s, t))
        before = field.armies[s] + field.armies[t]
        field.fight(s, t, self.dice, self.stop_at, self.down_to, self.rng)
        self.streams[t] = self.rng.state
        self.work += 10 + (before - field.armies[s] - field.armies[t]) // 2
        if self.work >= self.meter.due:
            self.meter.tell(self.work)
        if field.armies[t]:
            return 0
        field.take(s, t)
        return field.least
