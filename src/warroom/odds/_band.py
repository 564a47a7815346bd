"""A battle in near-linear time, when both sides always roll their most dice.

Away from the edges of the table of states, every roll is the same step, so the defenders
killed in n rolls are the nth power of one short polynomial. Only a band about the square
root of n wide holds any probability. So:

1. jump: raise the polynomial to the most rolls that cannot reach an edge;
2. sweep: step the band one roll at a time, peeling off what lands on an edge;
3. finish the thin strips along the edges, where a side has fewer dice, state by state.

Only non-negative numbers are added, so nothing cancels. Values below `cutoff` are dropped,
which also keeps out denormals, on which processors crawl.
"""

from array import array
from math import log

from warroom.arrays import float_array
from warroom.odds._steps import Steps
from warroom.pace import spend

_ONE = array("d", [1.0])
_WORTH_JUMPING = 64
_WORTH_REPORTING = 200_000


def _add(
    into: "array[float]", at: int, row: "array[float]", start: int, count: int, times: float
) -> None:
    for i in range(count):
        into[at + i] += times * row[start + i]


def trim(low: int, chances: "array[float]", cutoff: float) -> tuple[int, "array[float]"]:
    """Drop the negligible ends of chances that start at the value `low`."""
    values = chances
    start = 0
    end = len(values)
    while end > 0 and values[end - 1] < cutoff:
        end -= 1
    while start < end and values[start] < cutoff:
        start += 1
    return low + start, chances[start:end]


def convolve(first: "array[float]", second: "array[float]") -> "array[float]":
    left = first
    right = second
    squaring = first is second
    count = len(right)
    result = float_array(len(left) + count - 1)
    into = result
    for i in range(len(left)):
        if i % 256 == 0 and count > 500:  # only long rows are slow enough to report
            spend(256 * count)
        if squaring:  # each product would come up twice
            into[2 * i] += left[i] * left[i]
            _add(into, 2 * i + 1, right, i + 1, count - i - 1, 2 * left[i])
        else:
            _add(into, i, right, 0, count, left[i])
    return result


def _power(steps: Steps, rolls: int, cutoff: float) -> tuple[int, "array[float]"]:
    """The fewest defenders killed in so many rolls, and the chances from there up."""
    one_roll = array("d", steps.kills)
    low = 0
    chances = _ONE
    bit = 1
    while 2 * bit <= rolls:
        bit *= 2
    while bit:
        chances = convolve(chances, chances)
        if rolls & bit:
            chances = convolve(one_roll, chances)
        low, chances = trim(2 * low, chances, cutoff)
        bit //= 2
    # The power has magnified the rounding error of one roll, so scale the total back to 1.
    values = chances
    total = 0.0
    for i in range(len(values)):
        total += values[i]
    for i in range(len(values)):
        values[i] /= total
    return low, chances


def _safe_rolls(room: int, mean: float, steps: Steps, surprise: float) -> int:
    """The most rolls in which a side that loses `mean` a roll keeps within `room` losses.

    Bernstein's inequality bounds the chance of more by exp(-surprise).
    """
    low = 0
    high = 1 << 26
    while high - low > 1:
        rolls = (low + high) // 2
        spare = room - rolls * mean
        bound = 2 * surprise * (rolls * steps.variance + steps.pairs * spare / 3)
        if spare > 0 and spare * spare >= bound:
            low = rolls
        else:
            high = rolls
    return low


class _Fight:
    """The states outside the interior, and the band that crosses it, in one block of memory."""

    def __init__(self, steps: Steps, floor: int, top_a: int, top_d: int, cutoff: float) -> None:
        self.steps = steps
        self.floor = floor
        self.cutoff = cutoff
        self.full_a = max(steps.rows, floor + 1)
        self.full_d = steps.columns
        self.size_a = top_a + 1
        self.size_d = top_d + 1
        # First a strip by `a` for each d below full_d, where d = 0 is the wins. Then a strip
        # by `d` for each a from the floor to below full_a, where the floor is the failures.
        self.by_d = self.full_d * self.size_a
        self.band = self.by_d + (self.full_a - floor) * self.size_d
        self.spare = self.band + self.size_d + steps.pairs
        size = self.spare + self.size_d
        if size > _WORTH_REPORTING:
            spend(100 * size)  # the work reported stands for memory here, not time
        self.memory = float_array(size)
        self.cells = self.memory

    def drop(self, a: int, d: int, chance: float) -> None:
        """Add to a state in which the band does not roll."""
        if d == 0:
            self.cells[a] += chance
        elif a <= self.floor or (a >= self.full_a and d >= self.full_d):
            self.cells[self.by_d + d] += chance
        elif d < self.full_d:
            self.cells[d * self.size_a + a] += chance
        else:
            self.cells[self.by_d + (a - self.floor) * self.size_d + d] += chance

    def roll_band(self, cells: "array[float]", low: int, high: int) -> None:
        """Roll once from the states with `low` to `high` defenders on one diagonal."""
        pairs = self.steps.pairs
        start = self.band + low - pairs
        count = high - low + pairs + 1
        if pairs == 2:  # the usual case, in one pass
            none = self.steps.kills[0]
            one = self.steps.kills[1]
            two = self.steps.kills[2]
            for i in range(start, start + count):
                cells[i] = none * cells[i] + one * cells[i + 1] + two * cells[i + 2]
            return
        spare = self.spare
        for i in range(count):
            cells[spare + i] = cells[start + i]
            cells[start + i] = 0.0
        for killed in range(pairs + 1):
            _add(cells, start, cells, spare + killed, count - killed, self.steps.kills[killed])

    def sweep(
        self, start: "array[float]", i: int, diagonal: int, low_d: int, jump: "array[float]"
    ) -> None:
        """Take `start[i]`, and the starts whole rolls below it, across the interior.

        After the jump `start[i]` lies where a + d = `diagonal`, and `jump` has the chances of
        `low_d`, `low_d` + 1, ... defenders being left. Each start joins on its own diagonal.
        """
        cells = self.cells
        pairs = self.steps.pairs
        band = self.band
        low = self.size_d
        high = -1
        work = 0
        while i >= 0 or low <= high:
            if i >= 0 and start[i] >= self.cutoff:
                _add(cells, band + low_d, jump, 0, len(jump), start[i])
                low = min(low, low_d)
                high = max(high, low_d + len(jump) - 1)
            while low <= high and (low < self.full_d or cells[band + low] < self.cutoff):
                if low < self.full_d and cells[band + low] > 0:
                    self.drop(diagonal - low, low, cells[band + low])
                cells[band + low] = 0.0
                low += 1
            while low <= high and (
                diagonal - high < self.full_a or cells[band + high] < self.cutoff
            ):
                if diagonal - high < self.full_a and cells[band + high] > 0:
                    self.drop(diagonal - high, high, cells[band + high])
                cells[band + high] = 0.0
                high -= 1
            if low <= high:
                self.roll_band(cells, low, high)
                low -= pairs
                work += (high - low) * (pairs + 1)
                if work > _WORTH_REPORTING:
                    spend(work)
                    work = 0
            else:
                low = self.size_d
                high = -1
            diagonal -= pairs
            i -= pairs

    def roll_edge(self, a: int, d: int, chance: float) -> None:
        steps = self.steps
        kind = steps.kind(a, d)
        if kind == 0:
            self.cells[self.by_d + d] += chance
        for i in range(steps.first[kind], steps.first[kind + 1]):
            self.drop(
                a - steps.attacker_loses[i], d - steps.defender_loses[i], chance * steps.chance[i]
            )

    def finish_edges(self) -> None:
        cells = self.cells
        for a in range(min(self.full_a, self.size_a) - 1, self.floor, -1):
            strip = self.by_d + (a - self.floor) * self.size_d
            for d in range(self.size_d - 1, self.full_d - 1, -1):
                if cells[strip + d] >= self.cutoff:
                    self.roll_edge(a, d, cells[strip + d])
        for d in range(self.full_d - 1, 0, -1):
            strip = d * self.size_a
            for a in range(self.size_a - 1, self.floor, -1):
                if cells[strip + a] >= self.cutoff:
                    self.roll_edge(a, d, cells[strip + a])

    def strip(self, at: int, size: int) -> tuple[int, "array[float]"]:
        low = 0
        while size > 0 and self.cells[at + size - 1] < self.cutoff:
            size -= 1
        while low < size and self.cells[at + low] < self.cutoff:
            low += 1
        return low, self.memory[at + low : at + size]


def fight(
    steps: Steps, floor: int, low_a: int, start: "array[float]", defenders: int, cutoff: float
) -> tuple[tuple[int, "array[float]"], tuple[int, "array[float]"]]:
    """Attack with `low_a` + i armies with chance `start[i]`, rolling while above `floor`.

    Returns the chances of winning by attackers left, and of failing by defenders left, each as
    its lowest value and the chances from there up.
    """
    starts = start
    count = len(starts)
    pairs = steps.pairs
    top_a = low_a + count - 1
    rolls = 0
    room_a = low_a - max(steps.rows, floor + 1)
    if pairs and min(room_a, defenders) > _WORTH_JUMPING:
        surprise = -log(cutoff)
        rolls = min(
            _safe_rolls(room_a, pairs - steps.mean_kills, steps, surprise),
            _safe_rolls(defenders - steps.columns, steps.mean_kills, steps, surprise),
        )
    jump = _ONE
    top_d = defenders
    if rolls >= _WORTH_JUMPING:
        fewest, jump = _power(steps, rolls, cutoff)
        top_d -= fewest
        top_a -= rolls * pairs - (fewest + len(jump) - 1)
        jump = jump[::-1]
    else:
        rolls = 0

    state = _Fight(steps, floor, top_a, top_d, cutoff)
    if pairs:
        spread = jump
        for i in range(max(count - pairs, 0), count):
            diagonal = low_a + i + defenders - rolls * pairs
            state.sweep(starts, i, diagonal, top_d - len(spread) + 1, spread)
    else:
        for i in range(count):
            state.drop(low_a + i, defenders, starts[i])
    state.finish_edges()
    return state.strip(0, state.size_a), state.strip(state.by_d, state.size_d)
