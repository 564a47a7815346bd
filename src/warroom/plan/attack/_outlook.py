"""The chance of a forest of conquests, judged without dice.

The armies that a tree costs are taken to follow a bell curve. A fork costs extra, since armies
must be split before their luck is known, but less where the main stack passes the side branch's
end. Two stacks whose routes end side by side share their luck, since either can finish the other's
route, and one that passes the other's end can finish that.

Where captured cards bring armies, the turn falls into stages, each of which ends with a player's
elimination. All land that is held by then is a stack for the next stage.
"""

from array import array
from math import exp, log1p, sqrt

from warroom.plan.attack._field import Battlefield
from warroom.plan.attack.columns import OUT
from warroom.plan.attack.costs import costs

# Tables, as compiled code would otherwise call these functions through Python.
_ROOTS = array("d", [sqrt(n / 4) for n in range(258)])
_RISKS = array("d", [log1p(exp(16 - n / 8)) for n in range(258)])
_NEVER = 1 << 20


class Outlook:
    """`parent` is the cell that each is attacked from: itself for a stack, or `OUT`.

    `judge` describes what lies beyond each cell: the `mean` and `variance` of its cost, the `head`
    and the `end` of its main branch, and the cost of that branch's `tail`, which has no fork.

    `due` is the stage by which a cell must be taken, and `stage` that in which it is. Each stage
    starts with so many armies `to_place`.
    """

    def __init__(self, field: Battlefield) -> None:
        self.field = field
        self.roots, self.risks = _ROOTS, _RISKS
        self.cost, self.spread = costs(field.problem)
        self.teamwork = 0.95
        self.posts = array("i", field.problem.posts)
        self.to_place = array("d", [field.problem.place]) * (field.victims + 2)
        self.stages = 1
        whole, real = array("i", [0]) * field.size, array("d", [0.0]) * field.size
        self.parent, self.waiting, self.head, self.end = whole[:], whole[:], whole[:], whole[:]
        self.forked, self.active, self.partner = whole[:], whole[:], whole[:]
        self.mean, self.variance, self.tail, self.slack = real[:], real[:], real[:], real[:]
        self.share, self.alone, self.width = real[:], real[:], real[:]
        self.due, self.stage, self.open = whole[:], whole[:], whole[:]
        self.standing, self.unsure = real[:], real[:]
        self.stacks = self.missing = self.work = 0

    def borders(self, source: int, target: int) -> bool:
        field = self.field
        at = field.first[source]
        while at < field.first[source + 1] and field.targets[at] != target:
            at += 1
        return at < field.first[source + 1]

    def root(self, square: float) -> float:
        scale = 1.0
        while square > 64.0:
            square, scale = square / 16.0, scale * 4.0
        n = int(4.0 * square)
        return scale * (self.roots[n] + (4.0 * square - n) * (self.roots[n + 1] - self.roots[n]))

    def _risk(self, slack: float, width: float) -> float:
        """Minus the log of a chance, on the logistic curve nearest to the normal one."""
        at = 128.0 + 8.0 * 1.7 * slack / width
        if at <= 0.0 or at >= 256.0:
            return max(16.0 - at / 8.0, 0.0)
        n = int(at)
        return self.risks[n] + (at - n) * (self.risks[n + 1] - self.risks[n])

    def _fold(self, c: int, above: int) -> None:
        """Add the branch that starts at `c` to what lies beyond the cell above it."""
        side = self.head[above]
        self.mean[above] += self.mean[c] + self.cost[c]
        if side == OUT or self.variance[c] > self.variance[side]:
            self.variance[above] += self.variance[c] + self.spread[c]
            self.head[above], self.end[above], self.forked[above] = c, self.end[c], self.forked[c]
            self.tail[above] = self.tail[c] + (0.0 if self.forked[c] else self.cost[c])
            if side == OUT:
                return
            self.variance[above] -= self.variance[side] + self.spread[side]
        else:
            side = c
        # A side branch's first battle is fought before the armies are split.
        apart = self.root(self.variance[side])
        apart = max(apart - 0.5 * self.backing(side, above, self.head[above]), 0.35 * apart)
        width = self.root(max(self.variance[above], 0.0)) + 0.6 * apart
        self.variance[above] = width * width + self.spread[side]
        self.mean[above] += 1.2 + 1.4 * apart
        self.forked[above] = 1

    def backing(self, side: int, fork: int, onward: int) -> float:
        """The cost of a side branch's end, if the main stack passes by and can finish it."""
        end = self.end[side]
        if end == side or self.forked[side]:
            return 0.0
        return self.cost[end] if self.borders(fork, end) or self.borders(onward, end) else 0.0

    def tally(self) -> None:
        """Sum up each tree, drop passages that lead nowhere, and count the goals `missing`."""
        field = self.field
        for c in range(field.size):
            self.stage[c] = OUT if field.start_own[c] else self.due[c]
        self.missing = field.goals
        self._sum_up(OUT)

    def _sum_up(self, stage: int) -> None:
        """Add up the costs of one stage's cells from the leaves up. `OUT` means every stage."""
        field = self.field
        for c in range(field.size):
            self.forked[c], self.head[c], self.end[c] = 0, OUT, c
            self.mean[c] = self.variance[c] = self.tail[c] = 0.0
            taken = self.parent[c] != OUT and self.stage[c] != OUT
            self.waiting[c] = 0 if taken and (stage == OUT or self.stage[c] == stage) else _NEVER
        for c in range(field.size):
            if self.waiting[c] < _NEVER:
                self.waiting[self.parent[c]] += 1
        for leaf in range(field.size):
            c = leaf
            while self.waiting[c] == 0:
                above = self.parent[c]
                if field.goal[c] or self.head[c] != OUT or stage != OUT:
                    self._fold(c, above)
                    self.missing -= field.goal[c]
                    self.stage[above] = min(self.stage[above], self.stage[c])
                else:
                    self.parent[c] = OUT
                self.waiting[c] = -1
                self.waiting[above] -= 1
                c = above
        self.work += 6 + field.size

    def _reinforce(self, place: float) -> None:
        """Give each stack the `share` of the reinforcements that makes all about as safe."""
        level, before = 1e9, 2e9
        while level < before:
            before, armies, widths = level, place, 0.0
            for n in range(self.stacks):
                c = self.active[n]
                if self.open[c] and self.slack[c] < level * self.width[c]:
                    armies += self.slack[c]
                    widths += self.width[c]
            if not widths:
                return
            level = armies / widths
        for n in range(self.stacks):
            c = self.active[n]
            if self.open[c]:
                self.share[c] = max(level * self.width[c] - self.slack[c], 0.0)
                self.slack[c] += self.share[c]

    def passes(self, stack: int, end: int) -> bool:
        """Whether a stack's routes pass by the end of another's."""
        field = self.field
        for at in range(field.first[end], field.first[end + 1]):
            c = field.targets[at]
            while self.parent[c] != OUT and self.stage[c] == self.stage[end]:
                c = self.parent[c]
                if c == stack:
                    return True
        return self.borders(stack, end)

    def _saved_together(self, a: int, b: int) -> float:
        """The risk that two stacks save by finishing each other's routes."""
        helps_b = self.tail[b] if self.borders(self.end[a], self.end[b]) else 0.0
        helps_a = self.tail[a] if self.borders(self.end[b], self.end[a]) else 0.0
        if not helps_a and not helps_b:  # the weaker goes first, and the other may pass its end
            if self.alone[a] > self.alone[b]:
                a, b = b, a
            self.work += 4
            helps_b = self.cost[self.end[b]] if self.passes(a, self.end[b]) else 0.0
        if not helps_a and not helps_b:
            return 0.0
        width = self.root(self.variance[a] + self.variance[b] + 1.0)
        risk = self._risk(self.slack[a] + self.slack[b] - 1.5, width)
        if self.head[a] != OUT:
            risk = max(risk, self._risk(self.slack[a] + helps_a, self.width[a]))
        if self.head[b] != OUT:
            risk = max(risk, self._risk(self.slack[b] + helps_b, self.width[b]))
        return self.teamwork * (self.alone[a] + self.alone[b] - risk)

    def _pair_up(self) -> float:
        """Give the two stacks that gain most by it a `partner`. Returns the risk saved."""
        most, one, other = 0.0, 0, 0
        for n in range(self.stacks):
            a = self.active[n]
            if self.partner[a] != OUT:
                continue
            for m in range(n):
                b = self.active[m]
                if self.partner[b] == OUT and self.alone[a] + self.alone[b] > most:
                    self.work += 2
                    saved = self._saved_together(a, b)
                    if saved > most:
                        most, one, other = saved, a, b
        if most:
            self.partner[one], self.partner[other] = other, one
        return most

    def _carry_over(self) -> None:
        """Leave each stack's spare armies where its route ends, or just before a dead end."""
        for n in range(self.stacks):
            c = self.active[n]
            if self.head[c] != OUT:
                end, self.standing[c] = self.end[c], 1.0
                spare = max(self.slack[c], 0.4 * self.width[c])  # it did get this far
                if self._is_leaf(end):
                    end, spare = self.parent[end], max(spare - 1.0, 0.0)
                self.standing[end] += spare
                self.unsure[end] = 0.5 * self.variance[c]

    def _is_leaf(self, c: int) -> bool:
        field = self.field
        at = field.first[c]
        while at < field.first[c + 1] and self.parent[field.targets[at]] != c:
            at += 1
        return at == field.first[c + 1]

    def judge_stage(self, stage: int) -> float:
        """A stage's risk of failing, and a little for each army that it costs. Go in order."""
        field = self.field
        if stage:
            self._carry_over()
        if self.stages > 1:
            self._sum_up(stage)
        self.stacks, risk = 0, 0.0
        for c in range(field.size):
            self.share[c], self.partner[c] = 0.0, OUT
            if not stage:
                self.standing[c] = field.start_armies[c] if field.start_own[c] else 1.0
                self.unsure[c] = 0.0
            held = self.parent[c] != OUT and self.stage[c] < stage
            if held and (self.head[c] != OUT or self.standing[c] > 3.0):
                self.active[self.stacks] = c
                self.stacks += 1
                self.open[c] = self.head[c] != OUT and (stage > 0 or self.posts[c])
                self.slack[c] = self.standing[c] + 0.2 - field.keep[c] - self.mean[c]
                self.width[c] = self.root(self.variance[c] + self.unsure[c] + 0.5)
        if self.to_place[stage]:
            self._reinforce(self.to_place[stage])
        for n in range(self.stacks):
            c = self.active[n]
            self.alone[c] = self._risk(self.slack[c], self.width[c]) if self.head[c] != OUT else 0.0
            risk += self.alone[c] + 0.0002 * self.mean[c]
        saved = self._pair_up()
        while saved:
            risk -= saved
            saved = self._pair_up()
        self.work += 2 + field.size // 5 + 3 * self.stacks
        return risk

    def judge(self) -> float:
        """The risk of the whole forest, once it is tallied."""
        risk = 0.0
        for stage in range(self.stages):
            risk += self.judge_stage(stage)
        return risk
