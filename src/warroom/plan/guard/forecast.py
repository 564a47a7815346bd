"""How a placement will fare, foreseen from the attacks that are known so far."""

from array import array
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from heapq import nlargest
from itertools import product
from math import exp, log

from warroom.errors import TooMuchWorkError
from warroom.pace import spend
from warroom.plan.attack._exact import MOST_CELLS, Exact
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack.problem import UnreachableError
from warroom.plan.attack.result import land_of
from warroom.plan.attack.search import SECOND, BestPlay, solved
from warroom.plan.guard.placing import Placer
from warroom.plan.guard.replies import RivalAttack
from warroom.plan.guard.standoff import Placement, Standoff
from warroom.plan.guard.threats import MICROSECONDS, Stack, ways_in

_MOST_SECTOR_ARMIES = 500
_MOST_SECTOR_WORK = 2.0  # whatever the effort, to bound the memory
_SEEDS = 3
_CALL = 1_000
_EDGE = 1e-9

Opening = tuple[tuple[int, int], ...]
"""Territories of a rival, with the armies that it places on each."""


class Sector:
    """A rival's best play within a few territories, against any placement.

    One exact search serves all placements and all hands, since they come to the same states. The
    rival could keep to these territories, so its best plan does at least as well.
    """

    def __init__(
        self, standoff: Standoff, rival: int, land: Collection[int], allowed: float
    ) -> None:
        problem = standoff.within(rival, (standoff.most_added,) * len(standoff.spots), land)
        self.cells = {t: c for c, t in enumerate(problem.territories)}
        self.spots = [(s, self.cells[t]) for s, t in enumerate(standoff.spots) if t in self.cells]
        self.armies = standoff.most_added
        self.field = Battlefield(problem)
        self.search = Exact(self.field, problem.ways, int(allowed * SECOND))
        self.openings: dict[int, set[Opening]] = {}
        """For each income of the rival, the ways of placing it that are tried."""
        self.known: dict[tuple[int, ...], float] = {}

    def add(self, opening: Mapping[int, int], armies: int) -> None:
        posts = [(t, n) for t, n in opening.items() if n and t in self.cells]
        self.openings.setdefault(armies, set()).add(tuple(posts))

    def best(self, armies: int, placed: Placement) -> tuple[float, Opening]:
        """The best chance with so many armies to place, and where they go for it."""
        best: tuple[float, Opening] = 0.0, ()
        for opening in self.openings.get(armies, ()):
            change = [0] * len(self.cells)
            for spot, c in self.spots:  # the field has all the armies on every spot
                change[c] = placed[spot] - self.armies
            for t, more in opening:
                change[self.cells[t]] = more
            if (key := tuple(change)) not in self.known:
                self.field.reset(array("i", change))
                self.search.work += _CALL
                self.known[key] = self.search.chance()
            best = max(best, (self.known[key], opening))
        return best


class Forecast:
    """Chances of a break-in, from plain threats and from sectors."""

    def __init__(self, placer: Placer, effort: float) -> None:
        self.placer, self.standoff, self.effort = placer, placer.standoff, effort
        self.sectors: dict[int, dict[frozenset[int], Sector]] = {
            r: {} for r in self.standoff.problems
        }
        self.too_large: set[frozenset[int]] = set()
        self.judged: dict[int, dict[Placement, float]] = {r: {} for r in self.standoff.problems}
        self.floors: dict[tuple[int, Placement], float] = {}
        self.work = 0

    @property
    def spent(self) -> float:
        return self.work / SECOND + self.placer.model.work / MICROSECONDS

    def _sector(self, rival: int, land: frozenset[int], allowed: float) -> Sector | None:
        sectors, standoff = self.sectors[rival], self.standoff
        armies = sum(standoff.position.armies[t] for t in land) + standoff.most_added
        fits = armies + standoff.rival_incomes[rival][-1].armies <= _MOST_SECTOR_ARMIES
        if fits and len(land) <= MOST_CELLS and land not in sectors and land not in self.too_large:
            self.work += SECOND // 1000
            with suppress(UnreachableError):
                sectors[land] = Sector(standoff, rival, land, min(allowed, _MOST_SECTOR_WORK))
        return sectors.get(land)

    def scout(self, placed: Placement) -> None:
        """Open a sector along each of the worst plain threats to a placement."""
        placer, standoff = self.placer, self.standoff
        worst = _chance(max(placer.learn(placed).values()))
        for rival in standoff.problems:
            dangers = placer.dangers(placed, rival)
            for danger, threat in nlargest(_SEEDS, dangers, key=lambda pair: pair[0]):
                if _chance(danger) < worst / 4:
                    break
                ways = [way for fight in threat.fights for way in ways_in(fight)]
                ways.sort(key=lambda way: -way[0].armies)
                # Two stacks can be solved where more cannot, and either may get the armies.
                self._open(rival, ways[:2], [stack.territory for stack, _ in ways[:2]], 0.15)
                self._open(rival, ways, [threat.lead], 0.06)

    def _open(
        self, rival: int, ways: Sequence[tuple[Stack, Sequence[int]]], posts: list[int], work: float
    ) -> None:
        standoff = self.standoff
        land = frozenset(() if standoff.any_one else standoff.kept).union(*(way for _, way in ways))
        if sector := self._sector(rival, land, work * self.effort):
            self.floors.clear()
            for post, (_, armies, _) in product(posts, standoff.rival_incomes[rival]):
                sector.add({post: armies}, armies)

    def learn(self, rival: int, placed: Placement, reply: RivalAttack) -> None:
        """Open a sector where the planner attacked."""
        self.judged[rival][placed] = reply.win
        for _, armies, plan in reply.hands:
            if plan is None or (found := plan._found) is None:
                continue
            cells = found.policy.field.problem.territories
            land = land_of(plan)
            self.placer.used.update(s for s, t in enumerate(self.standoff.spots) if t in land)
            if not (self.standoff.any_one or land.issuperset(self.standoff.kept)):
                continue
            allowed = self.effort * (2 if found.optimal else 0.1 if found.interval else 0.4)
            if found.win and (sector := self._sector(rival, land, allowed)):
                self.floors.clear()
                sector.add(dict(zip(cells, found.placed, strict=True)), armies)

    def better_play(
        self, rival: int, armies: int, placed: Placement, win: float
    ) -> BestPlay | None:
        """The best play in a sector, if that beats a chance of `win`."""
        self._on_sectors(rival, placed)
        known = [
            (*sector.best(armies, placed), land) for land, sector in self.sectors[rival].items()
        ]
        chance, opening, land = max(known, key=lambda each: each[0], default=(0.0, (), frozenset()))
        if chance <= win + _EDGE:
            return None
        problem = self.standoff.within(rival, placed, land)._replace(
            place=sum(n for _, n in opening)
        )
        posted = array("i", [dict(opening).get(t, 0) for t in problem.territories])
        found = solved(Battlefield(problem), problem.ways, int(_MOST_SECTOR_WORK * SECOND), posted)
        self.work += found.work if found else 0
        return found

    def _on_sectors(self, rival: int, placed: Placement) -> float:
        if (rival, placed) not in self.floors:
            rival_incomes, sectors = self.standoff.rival_incomes[rival], self.sectors[rival]
            wins = [0.0] * len(rival_incomes)
            for land, sector in [*sectors.items()]:
                before = sector.search.work
                try:
                    wins = [
                        max(w, sector.best(h.armies, placed)[0])
                        for w, h in zip(wins, rival_incomes, strict=True)
                    ]
                except TooMuchWorkError:
                    spend(0)  # if it was the caller's limit that ran out, the whole search ends
                    del sectors[land]
                    self.too_large.add(land)
                    self.floors.clear()
                self.work += sector.search.work - before + _CALL * len(rival_incomes) // 2
            self.floors[rival, placed] = sum(
                [w * h.chance for w, h in zip(wins, rival_incomes, strict=True)]
            )
        return self.floors[rival, placed]

    def _plain(self, rival: int | None, placed: Placement) -> float:
        return _chance(
            max([danger for danger, _ in self.placer.dangers(placed, rival)], default=-1e9)
        )

    def floor(self, placed: Placement, enough: float) -> float:
        """What some rival is sure to reach. The search stops once that is `enough`."""
        most = self._plain(None, placed) if self.placer.model.bounds else 0.0
        for rival in self.sectors:
            if most < enough:
                most = max(most, self._on_sectors(rival, placed))
        return most

    def _modelled(self, rival: int, placed: Placement) -> float:
        exact = self._on_sectors(rival, placed)
        if exact and not self.standoff.any_one:
            return exact
        return max(exact, self._plain(rival, placed))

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
        for rival in self.sectors:
            if most < enough:
                most = max(most, self.guess(rival, placed))
        return most


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(min(-log_odds, 700)))


def _log_odds(chance: float) -> float:
    return log(max(chance, _EDGE)) - log(max(1 - chance, _EDGE))
