"""How a placement will fare, foreseen from the attacks that are known so far."""

from array import array
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from heapq import nlargest
from math import exp, log

from warroom.errors import TooMuchWorkError
from warroom.plan.attack._exact import MOST_CELLS, Exact
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack.problem import UnreachableError
from warroom.plan.attack.search import SECOND
from warroom.plan.guard.placing import Placer
from warroom.plan.guard.replies import Reply, land_of
from warroom.plan.guard.siege import Placement, Siege
from warroom.plan.guard.threats import MICROSECONDS, parts_of

_MOST_FRONT_ARMIES = 500
_MOST_FRONT_WORK = 2.0  # whatever the effort, to bound the memory
_SEEDS = 3
_CALL = 1_000
_EDGE = 1e-9


class Front:
    """A rival's best play within a few territories, against any placement.

    One exact search serves all placements and all hands, since they come to the same states. The
    rival could keep to these territories, so its best plan does at least as well.
    """

    def __init__(self, siege: Siege, rival: int, land: Collection[int], allowed: float) -> None:
        board = siege.after((siege.armies,) * len(siege.spots))
        armies = tuple(n if t in land else 0 for t, n in enumerate(board.armies))
        owners = tuple(owner if t in land else None for t, owner in enumerate(board.owners))
        problem = siege.problem(rival, replace(board, armies=armies, owners=owners))
        self.cells = {t: c for c, t in enumerate(problem.territories)}
        self.spots = [(s, self.cells[t]) for s, t in enumerate(siege.spots) if t in self.cells]
        self.armies = siege.armies
        self.field = Battlefield(problem)
        self.search = Exact(self.field, problem.ways, int(allowed * SECOND))
        self.openings: dict[int, set[tuple[tuple[int, int], ...]]] = {}
        """For each size of haul, the ways of placing it that are tried."""
        self.known: dict[tuple[int, ...], float] = {}

    def add(self, opening: Mapping[int, int], armies: int) -> None:
        cells = [(self.cells[t], n) for t, n in opening.items() if n and t in self.cells]
        self.openings.setdefault(armies, set()).add(tuple(cells))

    def chance(self, armies: int, placed: Placement) -> float:
        best = 0.0
        for opening in self.openings.get(armies, ()):
            change = [0] * len(self.cells)
            for spot, c in self.spots:  # the field has all the armies on every spot
                change[c] = placed[spot] - self.armies
            for c, more in opening:
                change[c] = more
            if (key := tuple(change)) not in self.known:
                self.field.reset(array("i", change))
                self.search.work += _CALL
                self.known[key] = self.search.chance()
            best = max(best, self.known[key])
        return best


class Outlook:
    """Chances of a break-in, from plain threats and from fronts."""

    def __init__(self, placer: Placer, effort: float) -> None:
        self.placer, self.siege, self.effort = placer, placer.siege, effort
        self.fronts: dict[int, dict[frozenset[int], Front]] = {r: {} for r in self.siege.problems}
        self.too_large: set[frozenset[int]] = set()
        self.judged: dict[int, dict[Placement, float]] = {r: {} for r in self.siege.problems}
        self.floors: dict[tuple[int, Placement], float] = {}
        self.work = 0

    @property
    def spent(self) -> float:
        return self.work / SECOND + self.placer.model.work / MICROSECONDS

    def _front(self, rival: int, land: frozenset[int], allowed: float) -> Front | None:
        fronts, siege = self.fronts[rival], self.siege
        armies = sum(siege.position.armies[t] for t in land) + siege.armies
        fits = armies + siege.hauls[rival][-1].armies <= _MOST_FRONT_ARMIES
        if fits and len(land) <= MOST_CELLS and land not in fronts and land not in self.too_large:
            self.work += SECOND // 1000
            with suppress(UnreachableError):
                fronts[land] = Front(siege, rival, land, min(allowed, _MOST_FRONT_WORK))
        self.floors.clear()
        return fronts.get(land)

    def scout(self, placed: Placement) -> None:
        """Open a front along each of the worst plain threats to a placement."""
        placer, siege = self.placer, self.siege
        worst = _chance(max(placer.learn(placed).values()))
        for rival in siege.problems:
            dangers = placer.dangers(placed, rival)
            for danger, threat in nlargest(_SEEDS, dangers, key=lambda pair: pair[0]):
                land = frozenset(part.territory for f in threat.fights for part in parts_of(f))
                if not siege.any_one:
                    land = land.union(siege.kept)
                if _chance(danger) >= worst / 4 and (
                    front := self._front(rival, land, 0.08 * self.effort)
                ):
                    for _, armies in siege.hauls[rival]:
                        front.add({threat.lead: armies}, armies)

    def learn(self, rival: int, placed: Placement, reply: Reply) -> None:
        """Open a front where the planner attacked."""
        self.judged[rival][placed] = reply.win
        for _, armies, plan in reply.hands:
            if plan is None or (found := plan._found) is None:
                continue
            cells = found.policy.field.problem.territories
            land = land_of(plan)
            self.placer.used.update(s for s, t in enumerate(self.siege.spots) if t in land)
            if not (self.siege.any_one or land.issuperset(self.siege.kept)):
                continue
            allowed = self.effort * (2 if found.optimal else 0.1 if found.interval else 0.4)
            if found.win and (front := self._front(rival, land, allowed)):
                front.add(dict(zip(cells, found.placed, strict=True)), armies)

    def _on_fronts(self, rival: int, placed: Placement) -> float:
        if (rival, placed) not in self.floors:
            hauls, fronts = self.siege.hauls[rival], self.fronts[rival]
            wins = [0.0] * len(hauls)
            for land, front in [*fronts.items()]:
                before = front.search.work
                try:
                    wins = [
                        max(w, front.chance(h.armies, placed))
                        for w, h in zip(wins, hauls, strict=True)
                    ]
                except TooMuchWorkError:
                    del fronts[land]
                    self.too_large.add(land)
                    self.floors.clear()
                self.work += front.search.work - before + _CALL * len(hauls) // 2
            self.floors[rival, placed] = sum(
                [w * h.chance for w, h in zip(wins, hauls, strict=True)]
            )
        return self.floors[rival, placed]

    def _plain(self, rival: int | None, placed: Placement) -> float:
        return _chance(
            max([danger for danger, _ in self.placer.dangers(placed, rival)], default=-1e9)
        )

    def floor(self, placed: Placement, enough: float) -> float:
        """What some rival is sure to reach. The search stops once that is `enough`."""
        most = self._plain(None, placed) if self.placer.model.bounds else 0.0
        for rival in self.fronts:
            if most < enough:
                most = max(most, self._on_fronts(rival, placed))
        return most

    def _modelled(self, rival: int, placed: Placement) -> float:
        solved = self._on_fronts(rival, placed)
        if solved and not self.siege.any_one:
            return solved
        return max(solved, self._plain(rival, placed))

    def guess(self, rival: int, placed: Placement) -> float:
        """The model's chance, corrected by its error at the nearest placement that was attacked."""
        chance, judged = self._modelled(rival, placed), self.judged[rival]
        if not judged:
            return chance
        self.work += _CALL * len(judged) // 4
        near = min(judged, key=lambda p: sum([abs(a - b) for a, b in zip(p, placed, strict=True)]))
        error = _log_odds(judged[near]) - _log_odds(self._modelled(rival, near))
        if abs(error) < _EDGE or (error < 0 and self.placer.model.bounds):
            return chance
        return _chance(_log_odds(chance) + error)

    def worst_guess(self, placed: Placement, enough: float) -> float:
        most = self.floor(placed, enough)
        for rival in self.fronts:
            if most < enough:
                most = max(most, self.guess(rival, placed))
        return most


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(min(-log_odds, 700)))


def _log_odds(chance: float) -> float:
    return log(max(chance, _EDGE)) - log(max(1 - chance, _EDGE))
