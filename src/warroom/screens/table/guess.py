"""The likely counts after a rival's turn, from the little that was said of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from warroom.game.pieces import Territory
from warroom.game.view import View
from warroom.match.actions import Deed

_LARGEST_SOLVED = 30
"""The losses against more defenders than this are scaled up from that battle's."""
_STACK = 4
"""Fewer spare armies than this are not worth moving in a guess."""


def starts_of(view: View) -> list[Territory]:
    """The mover's territories, without those that trench bars from attacking in this turn."""
    taken = view.position().taken if view.rules.game.trench else ()
    return [t for t in view.mine if t.number not in taken]


@dataclass
class Guess:
    """`before` is the mover's view of the board before any of the `deeds`."""

    before: View
    deeds: Sequence[Deed]
    armies: dict[Territory, int] = field(init=False)
    taken: list[Territory] = field(init=False)
    """In the order that they were told."""
    given: dict[Territory, int] = field(init=False)
    ways: list[tuple[Territory, Territory]] = field(init=False, default_factory=list)
    """The source and the target of each conquest."""

    def __post_init__(self) -> None:
        view, land = self.before, self.before.territories
        self.armies = {t: t.armies for t in land}
        self.taken = self._told("took")
        self.given = {land[d.territory]: d.armies for d in self.deeds if d.did == "count"}
        self._held = {*view.mine, *self.taken}
        self._trench = view.rules.game.trench
        self._starts = starts_of(view)
        self._failed = [t for t in self._told("failed") if t not in self._held]
        self._find_ways()
        self._place(view.reserve + sum(deed.armies for deed in self.deeds if deed.did == "trade"))
        self._conquer()
        for target in self._failed:
            self._fail(target)
        self._fortify()
        self._give_way()

    def _told(self, did: str) -> list[Territory]:
        land = self.before.territories
        return [*dict.fromkeys(land[deed.territory] for deed in self.deeds if deed.did == did)]

    def _is_front(self, t: Territory) -> bool:
        return any(beside not in self._held for beside in t.neighbours)

    def _find_ways(self) -> None:
        """A stack goes on from its latest conquest if it can, or else the largest one sets out."""
        reached: list[Territory] = []
        left, mine = list(self.taken), self._starts or self.before.mine
        while left:
            starts = sorted(mine, key=lambda t: -t.armies)
            sources = starts if self._trench else (*reached[::-1], *starts)
            ways = [(s, t) for s in sources for t in left if t in s.neighbours]
            if not ways:  # the land between has yet to be tapped
                ways = [(starts[0], left[0])]
            source, target = ways[0]
            if not reached:
                source, target = next((way for way in ways if way[1] == left[0]), ways[0])
            beside = [s for s in starts if target in s.neighbours and s.armies > target.armies + 2]
            if beside and not any(s == beside[0] for s, _ in self.ways):
                source = beside[0]
            self.ways.append((source, target))
            reached.append(target)
            left.remove(target)

    def _losses(self, source: Territory, target: Territory) -> float:
        solved = min(target.armies, _LARGEST_SOLVED)
        return self.before.losses(source, target, 3 * solved + 4, solved) * target.armies / solved

    def _cost(self, source: Territory) -> float:
        """The armies that the conquests from a territory take, and all that follow from them."""
        return sum(self._losses(s, t) + 1 + self._cost(t) for s, t in self.ways if s == source)

    def _start_of(self, t: Territory) -> Territory:
        sources = {target: source for source, target in self.ways}
        while t in sources:
            t = sources[t]
        return t

    def _place(self, reserve: int) -> None:
        """Each attack gets what it needs, and the rest goes behind the last."""
        for start in dict.fromkeys(self._start_of(t) for t in self.taken):
            placed = min(reserve, max(round(self._cost(start)) + 1 - start.armies, 0))
            self.armies[start] += placed
            reserve -= placed
        mine = self.before.mine
        if self.taken:
            likely = [self._start_of(self.taken[-1])]
        else:
            likely = [s for s in mine if any(t in s.neighbours for t in self._failed)]
        chosen = max(likely or self.before.fronts or mine, key=lambda t: t.armies)
        self.armies[chosen] += reserve

    def _conquer(self) -> None:
        """The stack moves on toward the last land told. Other branches get only what they need."""
        sources = {target: source for source, target in self.ways}
        main = self.taken[-1:]
        while main and main[-1] in sources:
            main.append(sources[main[-1]])
        spare = {t: self.armies[t] - 1.0 for t in self.before.mine}
        for source, target in self.ways:
            others = [t for s, t in self.ways if s == source and t not in spare and t != target]
            kept = sum(self._losses(source, t) + 1 + self._cost(t) for t in others)
            losses = self._losses(source, target)
            if target in main or not (others or source in main):
                sent = spare[source] - kept
            else:
                sent = losses + 1 + self._cost(target)
            spare[source] -= sent
            spare[target] = sent - losses - 1
        self.armies |= {t: max(round(armies), 0) + 1 for t, armies in spare.items()}

    def _fail(self, target: Territory) -> None:
        """An attack that fails has had bad dice, and costs more than it kills."""
        self.armies[target] = self.given.get(target, (target.armies + 1) // 2)
        able = self._starts if self._trench else sorted(self._held)
        sources = [t for t in able if target in t.neighbours]
        if sources:
            source = max(sources, key=self.armies.__getitem__)
            lost = 2 * max(target.armies - self.armies[target], 0) + 2
            self.armies[source] = max(self.armies[source] - lost, 1)

    def _fortify(self) -> None:
        """A stack that a conquest has left with no enemy beside it steps to the front."""
        if not self.taken or self.before.rules.game.fortify == "none":
            return
        last = self.taken[-1]
        fronts = [t for t in last.neighbours if t in self._held and self._is_front(t)]
        if fronts and not self._is_front(last) and self.armies[last] > _STACK:
            self.armies[max(fronts, key=self._threat)] += self.armies[last] - 1
            self.armies[last] = 1

    def _threat(self, t: Territory) -> int:
        return sum(self.armies[beside] for beside in t.neighbours if beside not in self._held)

    def _give_way(self) -> None:
        """Armies that were counted in one place are not in another, and the other way about."""
        free = [t for t in sorted(self._held) if t not in self.given]
        settled = set[Territory]()
        for t, armies in self.given.items():
            missing, self.armies[t] = armies - self.armies[t], armies
            settled.add(t)
            if t not in self._held:
                continue
            if missing >= _STACK - 1:
                self._bring(t, missing, sorted(self._held - settled))
            elif -missing >= max(armies, _STACK):
                near = [each for each in free if self._is_front(each) and each in t.neighbours]
                if near:
                    self.armies[max(near, key=self._threat)] -= missing

    def _bring(self, target: Territory, missing: int, sources: list[Territory]) -> None:
        """A stack of about that size next door has moved in. Failing that, the guess was wrong."""
        for t in sources:
            if target in t.neighbours and abs(self.armies[t] - 1 - missing) <= 1:
                self.armies[t] = 1
                return
        while missing >= _STACK - 1:
            spare = {t: self._uncertain(t) for t in sources if self._uncertain(t) > 0}
            if not spare:
                break
            source = min(spare, key=lambda t: abs(spare[t] - missing))
            moved = spare[source] if spare[source] < missing + _STACK else missing
            self.armies[source] -= moved
            missing -= moved

    def _uncertain(self, t: Territory) -> int:
        """The armies that may be elsewhere: those guessed, or an idle stack that may have moved."""
        if t in self.taken or (not self._is_front(t) and self.armies[t] > 2):
            return self.armies[t] - 1
        return self.armies[t] - t.armies
