"""A first plan, found without dice: a tree of conquests for each stack.

It tears down a few branches and grows them again, over and over, and judges a forest by the normal
curve: how far each stack's armies stand above the mean cost of its tree.
"""

from array import array
from math import exp, log1p, sqrt

from warroom.dice._rng import Rng
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack._orders import Orders
from warroom.plan.attack.columns import SHARES
from warroom.plan.attack.costs import costs

_OUT = -1
_FORK = 2.0
"""About what a fork costs, in armies that must move in and in armies split wrongly."""
_FAR = 1e18


class Forest:
    """`parent` is the cell that each is attacked from: itself for a stack, or `_OUT`."""

    def __init__(self, field: Battlefield, seed: int) -> None:
        """Every seed but 0 misjudges the costs a little, so as to lead somewhere else."""
        self.field = field
        self.rng = Rng(seed)
        size = self.field.size
        means, self.spread = costs(field.problem)
        self.cost = array(
            "d", [m * (0.5 + 0.9 * self._uniform()) for m in means] if seed else means
        )
        self.place = field.problem.place
        self.posts = array("i", field.problem.posts)
        self.parent = array("i", [c if own else _OUT for c, own in enumerate(field.problem.own)])
        self.kept = array("i", self.parent)
        self.best = array("i", self.parent)
        self.root = array("i", self.parent)
        self.children = array("i", [0]) * size
        self.came_from = array("i", [0]) * size
        self.placed = array("i", [0]) * size
        self.need = array("d", [0.0]) * size
        self.variance = array("d", [0.0]) * size
        self.distance = array("d", [0.0]) * size
        self.noise = array("d", [0.0]) * size
        self.work = 0

    def _tally(self) -> int:
        """Set `root`, `children`, and each stack's `need` and `variance`. Returns goals to add."""
        field = self.field
        missing = 1 if field.any_one else field.goals
        for c in range(field.size):
            self.children[c] = 0
            self.need[c] = self.variance[c] = 0.0
        for c in range(field.size):
            if self.parent[c] != _OUT and not field.start_own[c]:
                root = c
                while not field.start_own[root]:
                    root = self.parent[root]
                self.root[c] = root
                self.need[root] += self.cost[c] + _FORK * (self.children[self.parent[c]] > 0)
                self.variance[root] += self.spread[c]
                self.children[self.parent[c]] += 1
                missing -= field.goal[c]
        self.work += 2 + field.size // 2
        return missing

    def _uniform(self) -> float:
        return self.rng.draw() / 4294967296.0

    def _grow(self) -> None:
        """Add the cheapest way from the forest to a goal, with noise that varies the choice."""
        field = self.field
        for c in range(field.size):
            self.distance[c] = _FAR
            if self.parent[c] != _OUT:
                root = self.root[c]
                slack = field.start_armies[root] + self.place * self.posts[root] - self.need[root]
                short = max(6.0 - slack, 0.0) + 12.0 / (3.0 + max(slack, 0.0))
                self.distance[c] = short + self.noise[root] + _FORK * (self.children[c] > 0)
        best, end, changed = _FAR, _OUT, True
        while changed:
            changed = False
            self.work += 2 + field.size // 2
            for c in range(field.size):
                if self.distance[c] >= best or (field.goal[c] and self.parent[c] == _OUT):
                    continue
                for at in range(field.first[c], field.first[c + 1]):
                    t = field.targets[at]
                    toll = self.cost[t] * (field.any_one or not field.goal[t])
                    through = self.distance[c] + self.noise[t] + toll
                    if self.parent[t] == _OUT and through < self.distance[t]:
                        self.distance[t], self.came_from[t] = through, c
                        changed = changed or not field.goal[t]
                        if field.goal[t] and through < best:
                            best, end = through, t
        while self.parent[end] == _OUT:
            self.parent[end] = self.came_from[end]
            end = self.parent[end]

    def _tear(self) -> None:
        field = self.field
        for _ in range(1 + self.rng.below(3)):
            c = self.rng.below(field.size)
            while self.parent[c] == _OUT:
                c = c + 1 if c + 1 < field.size else 0
            if field.start_own[c]:
                for other in range(field.size):
                    if self.parent[other] == c and other != c:
                        self.parent[other] = _OUT
            else:
                self.parent[c] = _OUT
        changed = True
        while changed:  # drop what is cut off, and passages that now lead nowhere
            changed = False
            self.work += 2 + field.size // 3
            for c in range(field.size):
                self.children[c] = 0
            for c in range(field.size):
                if self.parent[c] != _OUT:  # a stack is its own child, and so is never idle
                    self.children[self.parent[c]] += 1
            for c in range(field.size):
                idle = not self.children[c] and not field.goal[c]
                if self.parent[c] != _OUT and (idle or self.parent[self.parent[c]] == _OUT):
                    self.parent[c] = _OUT
                    changed = True

    def _risk(self, root: int, placed: int) -> float:
        """Minus the log of a stack's chance, on the logistic curve nearest to the normal one."""
        slack = self.field.start_armies[root] + placed - 0.5 - self.need[root]
        z = 1.7 * slack / sqrt(self.variance[root] + 0.5)
        self.work += 8
        return log1p(exp(-z)) if z > -30.0 else -z

    def _gain(self, root: int, more: int) -> float:
        return self._risk(root, self.placed[root]) - self._risk(root, self.placed[root] + more)

    def _score(self) -> float:
        """Share out the reinforcements, and return the forest's risk of failing."""
        field = self.field
        left = self.place
        for c in range(field.size):
            self.placed[c] = 0
        while left:
            some, best, most = (left + 3) // 4, 0, -1.0
            for c in range(field.size):
                if self.posts[c]:
                    gain = self._gain(c, some) if self.need[c] > 0.0 else -0.5
                    if gain > most:
                        best, most = c, gain
            self.placed[best] += some
            left -= some
        score = 0.0
        for c in range(field.size):
            if field.start_own[c] and self.need[c] > 0.0:
                score += self._risk(c, self.placed[c]) + 0.002 * self.need[c]
        return score

    def search(self, allowed: int) -> Orders:
        """The best forest found with about so much work, starting from nothing."""
        field = self.field
        start, present, least = self.work, _FAR, _FAR
        for c in range(field.size):
            self.parent[c] = c if field.start_own[c] else _OUT
        while least == _FAR or self.work - start < allowed:
            most_noise = 0.0 if least == _FAR else 8.0 * self._uniform() * self._uniform()
            for c in range(field.size):
                self.noise[c] = most_noise * self._uniform()
            while self._tally() > 0:
                self._grow()
            score = self._score()
            heat = 0.3 * (1.0 - (self.work - start) / (allowed + 1.0)) * self._uniform()
            accepted, record = score <= present * (1.0 + heat), score < least
            present = score if accepted else present
            least = min(score, least)
            for c in range(field.size):
                self.best[c] = self.parent[c] if record else self.best[c]
                self.kept[c] = self.parent[c] = self.parent[c] if accepted else self.kept[c]
            self._tear()
        for c in range(field.size):
            self.parent[c] = self.best[c]
        return self._orders()

    def _orders(self) -> Orders:
        """Each tree depth first, small branches before large, so that the main stack goes last."""
        field = self.field
        orders = Orders(field)
        self._tally()
        self._score()
        branches: list[list[int]] = [[] for _ in range(field.size)]
        weight = [0.0] * field.size
        for c in range(field.size):
            orders.placed[c] = self.placed[c]
            if self.parent[c] != _OUT and not field.start_own[c]:
                branches[self.parent[c]].append(c)
                above = c
                while not field.start_own[above]:
                    weight[above] += self.cost[c]
                    above = self.parent[above]
        waiting = [c for c in range(field.size) if field.start_own[c]]
        while waiting:
            c = waiting.pop()
            if not field.start_own[c]:
                later = branches[self.parent[c]]
                later.remove(c)
                behind = sum([weight[other] for other in later])
                keep = round(SHARES * behind / (behind + weight[c]))
                orders.insert(orders.count, self.parent[c], c, keep)
            waiting += sorted(branches[c], key=weight.__getitem__, reverse=True)
        orders.link()
        return orders
