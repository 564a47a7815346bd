"""A first plan, found without dice: a tree of conquests for each stack.

It is a search by annealing. A change grafts a branch on elsewhere, or tears down a few branches
and grows them again. `Outlook` judges the result.
"""

from array import array
from itertools import accumulate

from warroom.dice._rng import Rng
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack._meter import Meter
from warroom.plan.attack._orders import Orders
from warroom.plan.attack._outlook import Outlook
from warroom.plan.attack._routes import write_orders
from warroom.plan.attack.columns import OUT
from warroom.plan.attack.costs import costs, kill_chains

_FAR = 1e18


class Forest:
    """The cells that can attack `c` are `sources[first[c]:first[c + 1]]`."""

    def __init__(self, field: Battlefield) -> None:
        self.field = field
        self.rng = Rng(0)
        self.meter = Meter()
        self.outlook = Outlook(field)
        self.parent = self.outlook.parent
        attackers: list[list[int]] = [[] for _ in range(field.size)]
        for source, targets in enumerate(field.problem.ways):
            for target in targets:
                attackers[target].append(source)
        self.first = array("i", accumulate(map(len, attackers), initial=0))
        self.sources = array("i", [source for row in attackers for source in row])
        whole, real = array("i", [0]) * field.size, array("d", [0.0]) * field.size
        self.kept, self.best, self.came_from = whole[:], whole[:], whole[:]
        self.distance, self.noise = real[:], real[:]
        self.picks = field.goals < sum(field.problem.goal)
        self.chains = kill_chains(field.problem)
        self.risks = [_FAR] * len(self.chains)
        self.true_cost = costs(field.problem)[0]

    def spent(self) -> int:
        return self.outlook.work

    def _uniform(self) -> float:
        return self.rng.draw() / 4294967296.0

    def _stack_of(self, c: int) -> int:
        """The stack that conquers a cell, or `OUT` if the cell is cut off from all."""
        while c != OUT and not self.field.start_own[c]:
            c = self.parent[c]
        return c

    def _child_of(self, c: int, besides: int) -> int:
        for at in range(self.field.first[c], self.field.first[c + 1]):
            t = self.field.targets[at]
            if self.parent[t] == c and t != besides:
                return t
        return OUT

    def _grow(self) -> None:
        """Add the cheapest way from the forest to a goal, with noise that varies the choice."""
        field, outlook = self.field, self.outlook
        for c in range(field.size):
            self.distance[c] = _FAR
            if self.parent[c] != OUT:
                root = self._stack_of(c)
                slack = field.start_armies[root] - outlook.mean[root]
                slack += outlook.to_place[0] * outlook.posts[root]
                short = max(6.0 - slack, 0.0) + 12.0 / (3.0 + max(slack, 0.0))
                self.distance[c] = short + self.noise[root] + 3.0 * (outlook.head[c] != OUT)
        best, end, changed = _FAR, OUT, True
        while changed:
            changed = False
            outlook.work += 2 + field.size * 2 // 3
            for c in range(field.size):
                if self.distance[c] >= best or (field.goal[c] and self.parent[c] == OUT):
                    continue
                for at in range(field.first[c], field.first[c + 1]):
                    t = field.targets[at]
                    toll = outlook.cost[t] * (self.picks or not field.goal[t])
                    through = self.distance[c] + self.noise[t] + toll
                    if self.parent[t] == OUT and through < self.distance[t]:
                        self.distance[t], self.came_from[t] = through, c
                        changed = changed or not field.goal[t]
                        if field.goal[t] and through < best:
                            best, end = through, t
        while self.parent[end] == OUT:
            self.parent[end] = self.came_from[end]
            end = self.parent[end]

    def _fill(self, most_noise: float) -> None:
        for c in range(self.field.size):
            self.noise[c] = most_noise * self._uniform()
        self.outlook.tally()
        while self.outlook.missing > 0:
            if self.outlook.work >= self.meter.due:
                self.meter.tell(self.outlook.work)
            self._grow()
            self.outlook.tally()

    def _any_conquest(self) -> int:
        c = self.rng.below(self.field.size)
        for _ in range(8 * self.field.size):
            if self.parent[c] != OUT and self.parent[c] != c:
                return c
            c = self.rng.below(self.field.size)
        return OUT

    def _regrow(self) -> None:
        for _ in range(1 + self.rng.below(3)):
            c = self._any_conquest()
            if c != OUT:
                self.parent[c] = OUT
        for c in range(self.field.size):
            if self._stack_of(c) == OUT:
                self.parent[c] = OUT
        self._fill(8.0 * self._uniform() * self._uniform())

    def _turn_round(self, c: int) -> None:
        """Cut a cell from its parent.

        By chance, some of the cells above it come along, and are then attacked from its side.
        """
        above, self.parent[c] = self.parent[c], OUT
        if self.rng.below(2):
            return
        while not self.field.start_own[above] and self.outlook.borders(c, above):
            higher = self.parent[above]
            self.parent[above] = c
            c, above = above, higher
            if self.rng.below(4) == 0:
                return

    def _any_source(self, c: int) -> int:
        """A cell that can attack this one. The end of a branch is likelier than the rest."""
        source = OUT
        for _ in range(2):
            source = self.sources[self.first[c] + self.rng.below(self.first[c + 1] - self.first[c])]
            if self.parent[source] != OUT and self._child_of(source, OUT) == OUT:
                break
        return source

    def _graft(self) -> bool:
        """Move a branch, and perhaps the one that it then forks with. False if that fails."""
        c = self._any_conquest()
        while c != OUT:
            self.outlook.work += 12
            self._turn_round(c)
            source = self._any_source(c)
            while self.parent[source] == OUT and self._child_of(source, OUT) == OUT:
                self.parent[c], c = source, source
                source = self._any_source(c)
            if self._stack_of(source) == OUT:
                return False
            self.parent[c] = source
            c = self._child_of(source, c) if self.rng.below(4) else OUT
        self.outlook.tally()
        return self.outlook.missing <= 0

    def _follow(self, chain: int) -> None:
        due, to_place = self.chains[chain]
        self.outlook.stages = len(to_place)
        for stage, armies in enumerate(to_place):
            self.outlook.to_place[stage] = armies
        for c in range(self.field.size):
            self.outlook.due[c] = due[c]

    def search(self, allowed: int, doubt: float) -> Orders:
        """The best forest found with about so much work, starting afresh.

        With `doubt`, up to 1, it misjudges the costs, so as to lead somewhere else. The first
        search tries each order of eliminations, and later ones favour the best.
        """
        if self.outlook.work:
            chains = [self.risks.index(min(self.risks)), self.rng.below(len(self.chains))]
            chains = [chains[self.rng.below(2)]]
        else:
            chains = [*range(len(self.chains))]
        found = []
        for chain in chains:
            self._follow(chain)
            risk = self._anneal(2 * allowed // (1 + len(chains)), doubt)
            self.risks[chain] = min(self.risks[chain], risk)
            found.append((risk, chain, write_orders(self.outlook, self.rng, doubt)))
        return min(found)[2]

    def _anneal(self, allowed: int, doubt: float) -> float:
        """Leave the best forest in `parent`, and return its risk."""
        field, outlook = self.field, self.outlook
        start = outlook.work
        outlook.teamwork = 0.95 - doubt * self._uniform()
        for c in range(field.size):
            outlook.cost[c] = self.true_cost[c] * (1.0 + doubt * (self._uniform() - 0.5))
            self.parent[c] = c if field.start_own[c] else OUT
        self._fill(8.0 * doubt)
        present = least = _FAR
        whole = True
        while True:
            if outlook.work >= self.meter.due:
                self.meter.tell(outlook.work)
            risk = outlook.judge() if whole else _FAR
            left = 1.0 - (outlook.work - start) / (allowed + 1.0)
            heat = (0.05 + 1.2 * left) * self._uniform() * self._uniform()
            accepted = risk <= present + heat * present / (1.0 + 0.5 * present)
            if risk < least:
                least = risk
                self._copy(self.parent, self.best)
            if left <= 0.0:
                break
            if accepted:
                present = risk
                self._copy(self.parent, self.kept)
            else:
                self._copy(self.kept, self.parent)
            whole = True
            if self.rng.below(24):
                whole = self._graft()
            else:
                self._regrow()
        self._copy(self.best, self.parent)
        for c in range(field.size):
            outlook.cost[c] = self.true_cost[c]
        return least

    def _copy(self, forest: "array[int]", into: "array[int]") -> None:
        for c in range(self.field.size):
            into[c] = forest[c]
