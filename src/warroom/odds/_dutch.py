"""The best dice for a defender who sees the roll, in every state of a battle.

In a lopsided battle the chance of holding falls far below what a float can show, yet the
defender's pick still decides how many attackers survive. So each state keeps both its chance of
a win and its chance of holding, each as a float and a count of factors of `_SMALL`, and the
pick is made on whichever of the two is smaller, since that one has all its digits.
"""

from array import array
from collections.abc import Sequence

from warroom.dice.matchup import Seen
from warroom.errors import LimitError
from warroom.pace import spend

_SMALL = 1e-100
_NOTHING = 1 << 30  # the depth of a chance that is exactly 0
_EQUAL = 1e-13  # picks this close, relatively, are equally good; the most dice are taken
_ROWS = 16
_MOST_KINDS = 20_000


class DiceOptions:
    """The defender's options at one pair of most dice, and the picks that it made last."""

    def __init__(self, seen: Sequence[Seen]) -> None:
        losses = sorted({o[:2] for roll in seen for reply in roll.replies for o in reply})
        self.count = len(losses)
        self.attacker_loses = array("i", [pair[0] for pair in losses])
        self.defender_loses = array("i", [pair[1] for pair in losses])
        self.hands = len(seen)
        self.options = len(seen[0].replies)
        self.seen = array("d", [float(roll.fraction) for roll in seen])
        replies = [reply for roll in seen for reply in roll.replies]
        first = [0]
        for reply in replies:
            first.append(first[len(first) - 1] + len(reply))
        self.first = array("i", first)
        self.ends = array("i", [losses.index(o[:2]) for reply in replies for o in reply])
        self.chance = array("d", [o.probability for reply in replies for o in reply])
        self.picks = bytearray(self.hands)
        self.mixed = array("d", [0.0]) * self.count
        self.kind = 0

    def pick(self, values: "array[float]", sign: float) -> bool:
        """Pick for the least of `sign` times the value ahead. True if any pick changed."""
        changed = False
        for hand in range(self.hands):
            best = 0
            least = 0.0
            for dice in range(self.options, 0, -1):
                reply = hand * self.options + dice - 1
                value = 0.0
                for i in range(self.first[reply], self.first[reply + 1]):
                    value += self.chance[i] * values[self.ends[i]]
                if best == 0 or sign * value < least - _EQUAL * value:
                    best = dice
                    least = sign * value
            if self.picks[hand] != best:
                self.picks[hand] = best
                changed = True
        if changed:
            self.mix()
        return changed

    def mix(self) -> None:
        for i in range(self.count):
            self.mixed[i] = 0.0
        for hand in range(self.hands):
            reply = hand * self.options + self.picks[hand] - 1
            for i in range(self.first[reply], self.first[reply + 1]):
                self.mixed[self.ends[i]] += self.seen[hand] * self.chance[i]


class _Chances:
    """The last rows of one kind of chance, and those of the states ahead on a common scale."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.value = array("d", [0.0]) * (_ROWS * width)
        self.depth = array("i", [_NOTHING]) * (_ROWS * width)
        self.ahead = array("d", [0.0]) * (_ROWS * _ROWS)
        self.ahead_depth = 0

    def put(self, a: int, d: int, value: float, depth: int) -> None:
        if value == 0:
            depth = _NOTHING
        elif value < _SMALL:
            value /= _SMALL
            depth += 1
        at = (a & (_ROWS - 1)) * self.width + d
        self.value[at] = value
        self.depth[at] = depth

    def look_ahead(self, choice: DiceOptions, a: int, d: int) -> float:
        """Fill `ahead`. Returns its total, or 0 if that is below `_SMALL`."""
        depth = _NOTHING
        for i in range(choice.count):
            row = (a - choice.attacker_loses[i]) & (_ROWS - 1)
            depth = min(depth, self.depth[row * self.width + d - choice.defender_loses[i]])
        total = 0.0
        for i in range(choice.count):
            row = (a - choice.attacker_loses[i]) & (_ROWS - 1)
            at = row * self.width + d - choice.defender_loses[i]
            deeper = self.depth[at] - depth
            self.ahead[i] = self.value[at] * (1.0 if deeper == 0 else _SMALL * (deeper == 1))
            total += self.ahead[i]
        self.ahead_depth = depth
        return total if depth == 0 else 0.0

    def settle(self, choice: DiceOptions, a: int, d: int) -> None:
        total = 0.0
        for i in range(choice.count):
            total += choice.mixed[i] * self.ahead[i]
        self.put(a, d, total, self.ahead_depth)


def solve(
    choices: list[list[DiceOptions | None]], floor: int, top_a: int, top_d: int
) -> tuple["array[int]", list[tuple[int, int, bytes]]]:
    """The kind of roll in each state, and for kinds 1, 2, ... the most dice and the picks.

    `choices` is indexed by the most dice of each side, and has None where no roll is made.
    """
    width = top_d + 1
    result = array("H", [0]) * ((top_a + 1) * width)
    grid = result
    kinds: dict[tuple[int, int, bytes], int] = {}
    wins = _Chances(width)
    holds = _Chances(width)
    most_attack = len(choices) - 1
    most_defence = len(choices[0]) - 1
    for a in range(top_a + 1):
        if a % 16 == 0:
            spend(0)
        attack_dice = min(a, most_attack)
        row = choices[attack_dice]
        wins.put(a, 0, 1.0, 0)
        holds.put(a, 0, 0.0, 0)
        for d in range(1, width):
            defence_dice = min(d, most_defence)
            choice = row[defence_dice]
            if choice is None or a <= floor:
                wins.put(a, d, 0.0, 0)
                holds.put(a, d, 1.0, 0)
                continue
            if wins.look_ahead(choice, a, d) <= holds.look_ahead(choice, a, d):
                changed = choice.pick(wins.ahead, 1.0)
            else:
                changed = choice.pick(holds.ahead, -1.0)
            if changed:
                key = (attack_dice, defence_dice, bytes(choice.picks))
                if len(kinds) == _MOST_KINDS:
                    raise LimitError("The defender has too many policies here. Use simpler dice.")
                choice.kind = kinds.setdefault(key, len(kinds) + 1)
            grid[a * width + d] = choice.kind
            wins.settle(choice, a, d)
            holds.settle(choice, a, d)
    return result, list(kinds)
