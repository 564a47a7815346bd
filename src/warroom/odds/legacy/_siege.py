"""A battle whose choices are all made: the roll in each state, and where the rolls lead."""

from array import array
from collections.abc import Sequence
from itertools import accumulate, chain

from warroom.arrays import float_array
from warroom.dice._rng import Rng
from warroom.odds.legacy.layers import Layers
from warroom.odds.legacy.tree import Results
from warroom.pace import spend

_WORTH_REPORTING = 20_000


class Siege:
    """Like `Steps`, with a grid of kinds for each layer. `starts` has where each row begins."""

    def __init__(
        self,
        layers: Layers,
        kinds: Sequence[Results],
        grid: "array[int]",
        starts: "array[int]",
        columns: int,
    ) -> None:
        self.layers = layers
        self.kinds = kinds
        self.grid = grid
        self.starts = starts
        self.count = layers.count
        self.kept_rows = layers.pairs + 1
        self.rows = len(starts) // layers.count - 1
        self.columns = columns
        self.missiles = array("i", [layers.missiles_in(layer) for layer in range(layers.count)])
        self.entry = array("i", [layers.entry(left) for left in range(layers.missiles + 1)])
        results = list(chain(*kinds))
        self.lost = array("i", [end.lost for end, _ in results])
        self.killed = array("i", [end.killed for end, _ in results])
        self.drop = array("i", [layers.drop(end) for end, _ in results])
        self.chance = array("d", [float(chance) for _, chance in results])
        self.first = array("i", accumulate(map(len, kinds), initial=0))

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        grid, starts = array("H", bytes(self.grid)), array("q", bytes(self.starts))
        return Siege, (self.layers, self.kinds, grid, starts, self.columns)

    def kind(self, layer: int, a: int, d: int) -> int:
        start = self.starts[layer * (self.rows + 1) + min(a, self.rows)]
        return self.grid[start + min(d, self.columns)]

    def fight(
        self, floor: int, arrived: "array[float]", leave: int, defenders: int, cutoff: float
    ) -> tuple["array[float]", "array[float]", "array[float]", float]:
        """Attack with the stacks that have `arrived`, less `leave`, rolling while above `floor`.

        `arrived` has chances by missiles and then by armies. Returns those of the winners in the
        same form and by armies alone; those of failing, by defenders left; and the mean attackers
        that a failure spares.
        """
        stacks = len(arrived) // len(self.entry)
        width = defenders + 1
        spend(10 * (len(arrived) + self.kept_rows * self.count * width))
        winners, wins, failures = float_array(len(arrived)), float_array(stacks), float_array(width)
        onward = winners
        won = wins
        failed = failures
        spared = 0.0
        cells = float_array(self.kept_rows * self.count * width)
        # Each row that is kept has any chance only from its `lows` to its `highs` defenders.
        lows = array("q", [width]) * (self.kept_rows * self.count)
        highs = array("q", [-1]) * (self.kept_rows * self.count)
        lowest = stacks
        work = 0
        for stack in range(stacks - 1, -1, -1):
            a = max(stack - leave, 0)
            ring = a % self.kept_rows * self.count
            for left in range(len(self.entry)):
                if arrived[left * stacks + stack] >= cutoff:
                    row = ring + self.entry[left]
                    cells[row * width + defenders] += arrived[left * stacks + stack]
                    lows[row] = min(lows[row], defenders)
                    highs[row] = defenders
                    lowest = min(lowest, a)
            if a < lowest:
                continue
            for layer in range(self.count - 1, -1, -1):
                row = ring + layer
                d = highs[row] + 1
                while d > lows[row]:
                    d -= 1
                    chance = cells[row * width + d]
                    cells[row * width + d] = 0.0
                    if chance < cutoff:
                        continue
                    if d == 0:
                        onward[self.missiles[layer] * stacks + a] += chance
                        won[a] += chance
                        continue
                    kind = self.kind(layer, a, d) if a > floor else 0
                    if kind == 0:
                        failed[d] += chance
                        spared += chance * a
                    for i in range(self.first[kind], self.first[kind + 1]):
                        to = row - self.lost[i] * self.count - self.drop[i]
                        to += self.kept_rows * self.count * (to < 0)
                        ahead = d - self.killed[i]
                        cells[to * width + ahead] += chance * self.chance[i]
                        lows[to] = min(lows[to], ahead)
                        highs[to] = max(highs[to], ahead)
                    lowest = a - self.kept_rows
                    work += 1
                lows[row] = width
                highs[row] = -1
            if work > _WORTH_REPORTING:
                spend(20 * work)
                work = 0
        return winners, wins, failures, spared


def play(
    rng: Rng,
    trials: int,
    sieges: list[Siege],
    defenders: "array[int]",
    attackers: int,
    floor: int,
    leave: int,
    tally: "array[int]",
) -> None:
    """Count how trials end, as `Trials.play` does."""
    for _ in range(trials):
        siege = sieges[0]
        missiles = len(siege.entry) - 1
        a = attackers + leave
        at = attackers + 1
        for place in range(len(defenders)):
            siege = sieges[place]
            layer = siege.entry[missiles]
            a -= leave
            d = defenders[place]
            while a > floor and d > 0:
                kind = siege.kind(layer, a, d)
                if kind == 0:
                    break
                i = siege.first[kind]
                draw = (rng.bits() >> 11) / 9007199254740992.0 - siege.chance[i]
                while draw >= 0 and i + 1 < siege.first[kind + 1]:
                    i += 1
                    draw -= siege.chance[i]
                a -= siege.lost[i]
                d -= siege.killed[i]
                layer -= siege.drop[i]
            if d:
                tally[at + d] += 1
                break
            missiles = siege.missiles[layer]
            at += defenders[place] + 1
        else:
            tally[a] += 1
