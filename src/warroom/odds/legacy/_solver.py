"""The best choices of both sides, in every state of a battle.

Choices in a lopsided battle turn on chances far below what a float can show. So a state keeps
whichever is smaller of its chances to be won and to be held, as a float and a scale. Scales -1, -2,
... are chances of a win in units of 1, `_SMALL`, ...; scales 1, 2, ... are those of holding.
"""

from array import array
from itertools import accumulate

from warroom.dice.matchup import WEARING_DICE
from warroom.errors import LimitError
from warroom.odds.legacy.layers import Layers
from warroom.odds.legacy.tree import RollTree
from warroom.pace import spend

_EQUAL = 1e-12  # options this close, relatively, are equally good
_SMALL = 1e-100
_NOTHING = 1 << 30  # the scale of a chance that is exactly 0
_MOST_KINDS = 20_000


def _common_scale(low: int, high: int) -> int:
    return low if low > 0 else min(high, -1)


class ScaledChances:
    """A row of states, with chances far nearer to 0 or 1 than a float can hold.

    `value` is the attacker's chance to win if `scale` is negative, and to fail if it is positive.
    Each step of `scale` beyond -1 or 1 multiplies it by `_SMALL`. A state starts as a certain win.
    """

    def __init__(self, size: int) -> None:
        self.value = array("d", [0.0]) * size
        self.scale = array("i", [_NOTHING]) * size

    def put(self, at: int, value: float, scale: int) -> None:
        sign = 1 if scale > 0 else -1
        if value > 0.5 and scale == sign:
            value = max(1.0 - value, 0.0)
            scale = sign = -sign
        if value == 0:
            scale = sign * _NOTHING
        elif value < _SMALL:
            value /= _SMALL
            scale += sign
        self.value[at] = value
        self.scale[at] = scale

    def on_scale(self, at: int, scale: int) -> float:
        """A state's chance, on a scale that is no finer than its own."""
        own = self.scale[at]
        finer = abs(own) - abs(scale)
        value = self.value[at] * (1.0 if finer == 0 else _SMALL * (finer == 1))
        return value if (own > 0) == (scale > 0) else 1.0 - value

    def prefers(self, side: int, other: int, usual: int) -> bool:
        """Whether one state is better for a side than the usual one, as `FlatTree` judges it."""
        scales = self.scale[other], self.scale[usual]
        scale = _common_scale(min(scales), max(scales))
        gain = self.on_scale(other, scale) - self.on_scale(usual, scale)
        return side * (gain if scale < 0 else -gain) > _EQUAL * self.on_scale(usual, scale)

    def win(self, at: int) -> float:
        own = self.scale[at]
        return self.on_scale(at, -1) if own > -3 else self.value[at] * _SMALL ** (-1.0 - own)


class FlatTree:
    """A `RollTree` laid out for the compiled loop, with the picks that were made in it last."""

    def __init__(self, tree: RollTree, layers: Layers) -> None:
        self.tree = tree
        self.ends = len(tree.endings)
        self.throws = len(tree.throws)
        self.choices = len(tree.choices)
        self.lost = array("i", [end.lost for end in tree.endings])
        self.killed = array("i", [end.killed for end in tree.endings])
        self.drop = array("i", [layers.drop(end) for end in tree.endings])
        self.side = array("d", [choice[0] for choice in tree.choices])
        self.usual = array("i", [choice[1] for choice in tree.choices])
        self.other = array("i", [choice[2] for choice in tree.choices])
        # The terms of each throw's mean, and then those of the whole roll's.
        means = [*tree.throws, tree.falls]
        self.first = array("i", accumulate(map(len, means), initial=0))
        self.term = array("i", [node for mean in means for node, _ in mean])
        self.chance = array("d", [float(chance) for mean in means for _, chance in mean])
        self.picked = bytearray(self.choices)
        self.picks = self.picked  # the same memory, as the compiled loop reads it
        self.at = array("q", [0]) * self.ends
        self.worth = array("d", [0.0]) * (self.ends + self.throws + self.choices)
        self.kinds: dict[bytes, int] = {}
        self.kind = 0

    def look_ahead(self, states: ScaledChances, d: int) -> int:
        """Put the chance after each ending of the roll on one scale, and return that scale."""
        low = high = states.scale[self.at[0] + d]
        for i in range(self.ends):
            at = self.at[i] + d
            self.worth[i] = states.value[at]
            low = min(low, states.scale[at])
            high = max(high, states.scale[at])
        if low == high:
            return low
        scale = _common_scale(low, high)
        for i in range(self.ends):
            self.worth[i] = states.on_scale(self.at[i] + d, scale)
        return scale

    def mean(self, which: int) -> float:
        total = 0.0
        for i in range(self.first[which], self.first[which + 1]):
            total += self.chance[i] * self.worth[self.term[i]]
        return total

    def choose(self, sign: float) -> bool:
        """The attacker wants the most of `sign` times the worth. True if any pick changed."""
        for i in range(self.throws):
            self.worth[self.ends + i] = self.mean(i)
        at = self.ends + self.throws
        changed = False
        for i in range(self.choices):
            usual = self.worth[self.usual[i]]
            other = self.worth[self.other[i]]
            pick = sign * self.side[i] * (other - usual) > _EQUAL * usual
            self.worth[at + i] = other if pick else usual
            if pick != self.picks[i]:
                self.picks[i] = pick
                changed = True
        return changed


class Solver:
    """Solves a battle row by row, keeping the chances of only the last few rows.

    `fewest` has, for each layer, the fewest defenders to solve where the attack wears it.
    """

    def __init__(self, layers: Layers, floor: int, top_a: int, top_d: int, fewest: list[int]):
        self.layers = layers
        self.count = layers.count
        self.floor = floor
        self.top_a = top_a
        self.width = top_d + 1
        self.kept_rows = layers.pairs + 1
        self.most_attack = layers.dice.attack_dice
        self.most_defence = layers.dice.defence_dice
        self.fewest = array("q", fewest)
        self.missiles = array("q", [layers.missiles_in(layer) for layer in range(self.count)])
        trees = layers.trees()
        flat = {tree: FlatTree(tree, layers) for tree in set(trees) if tree is not None}
        self.trees = [None if tree is None else flat[tree] for tree in trees]
        self.states = ScaledChances(self.kept_rows * self.count * self.width)
        self.entries = ScaledChances((layers.missiles + 1) * (top_a + 1))
        self.policies: list[tuple[RollTree, bytes]] = []
        cells = states_in(top_a, top_d, fewest)
        spend(cells * 5 * (8 + max([len(tree.choices) for tree in flat], default=0)))
        self.grid = array("H", [0]) * cells
        self.starts = array("q", [0]) * (self.count * (top_a + 1))

    def row(self, layer: int, a: int) -> int:
        """Where a row's chances are in `states`, while it is among the last."""
        return (a % self.kept_rows * self.count + layer) * self.width

    def solve(self, prizes: ScaledChances | None, leave: int, table: "array[float]") -> None:
        """`prizes` are the `entries` of the next battle, if the choices here are to serve it.

        Unless `table` is empty, its last rows get the chances of a win in the starting layer.
        """
        states = self.states
        rows = self.top_a + 1
        blank = len(table) - rows * self.width
        used = row = 0
        for a in range(rows):
            spend(0)
            for layer in range(self.count):
                row = self.row(layer, a)
                if prizes is not None:
                    at = self.missiles[layer] * rows + max(a - leave, 0)
                    states.value[row] = prizes.value[at]
                    states.scale[row] = prizes.scale[at]
                low = self.fewest[layer] if a >= WEARING_DICE else 1
                self.starts[layer * rows + a] = used - low
                used += self.width - low
                for d in range(low, min(self.most_defence, self.width)):
                    self.solve_run(layer, a, d, d + 1)
                self.solve_run(layer, a, max(low, self.most_defence), self.width)
                # Of the layers with these missiles, the one where a battle starts comes last.
                at = self.missiles[layer] * rows + a
                self.entries.value[at] = states.value[row + self.width - 1]
                self.entries.scale[at] = states.scale[row + self.width - 1]
            if blank >= 0 and a:
                for d in range(self.width):
                    table[blank + a * self.width + d] = states.win(row + d)

    def solve_run(self, layer: int, a: int, low: int, end: int) -> None:
        """The states of a row from `low` defenders up to `end`, which all roll the same dice."""
        states = self.states
        row = self.row(layer, a)
        at = layer * (self.most_attack + 1) + min(a, self.most_attack)
        tree = self.trees[at * (self.most_defence + 1) + min(low, self.most_defence)]
        if tree is None or a <= self.floor:
            for d in range(low, end):
                states.put(row + d, 0.0, -1)
            return
        for i in range(tree.ends):
            tree.at[i] = self.row(layer - tree.drop[i], a - tree.lost[i]) - tree.killed[i]
        start = self.starts[layer * (self.top_a + 1) + a]
        for d in range(low, end):
            scale = tree.look_ahead(states, d)
            if tree.choose(1.0 if scale < 0 else -1.0) or tree.kind == 0:
                self.name_kind(tree)
            self.grid[start + d] = tree.kind
            states.put(row + d, tree.mean(tree.throws), scale)

    def name_kind(self, tree: FlatTree) -> None:
        picks = bytes(tree.picked)
        if picks not in tree.kinds:
            if len(self.policies) == _MOST_KINDS:
                raise LimitError("The players have too many policies here. Use simpler dice.")
            self.policies.append((tree.tree, picks))
            tree.kinds[picks] = len(self.policies)
        tree.kind = tree.kinds[picks]


def states_in(top_a: int, top_d: int, fewest: list[int]) -> int:
    wearing = max(top_a + 1 - WEARING_DICE, 0)
    return sum([(top_a + 1) * top_d - wearing * (low - 1) for low in fewest])
