"""The placement that does best against plain threats, which is where `guard` starts from."""

from collections.abc import Iterable
from math import comb, exp, log

from warroom.game.position import Position
from warroom.pace import spend
from warroom.plan.attack.problem import Problem
from warroom.plan.attack.search import splits
from warroom.plan.guard.standoff import Placement, Standoff
from warroom.plan.guard.threats import Fight, Threat, ThreatModel, parts_of

_SHARPNESS = 4
_NEW_THREATS = 8
_LUMPS = 16
_STARTS = 4


class Placer:
    """Searches for the placement that the known threats harm least.

    Each placement that looks good is searched for new threats, until no more turn up.
    """

    def __init__(self, standoff: Standoff) -> None:
        self.standoff = standoff
        self.model = ThreatModel(standoff)
        self.threats: dict[Threat, tuple[list[int], dict[Placement, float]]] = {}
        self.learnt: dict[Placement, dict[int, float]] = {}
        self.used: set[int] = set()

    def _problem(self, rival: int, position: Position) -> Problem:
        problem = self.standoff.problems[rival]
        if problem.whole:  # then the ways do not depend on the defenders
            return problem._replace(armies=tuple(position.armies[t] for t in problem.territories))
        self.model.work += 100 * len(position.armies)
        return self.standoff.problem(rival, position)

    def learn(self, placed: Placement) -> dict[int, float]:
        """Look for threats against a placement, and return the danger from each rival."""
        if placed not in self.learnt:
            spend(0)
            position = self.standoff.after(placed)
            self.learnt[placed] = worst = {}
            found: dict[Threat, float] = {}
            new = []
            for rival in self.standoff.problems:
                threats = self.model.threats(rival, self._problem(rival, position), placed)
                dangers = {threat: self.model.danger(threat, placed) for threat in threats}
                worst[rival] = max(dangers.values(), default=-1e9)
                new += sorted(dangers, key=dangers.__getitem__)[-1:]
                found |= dangers
            for threat in [*sorted(found, key=lambda t: -found[t])[:_NEW_THREATS], *new]:
                if threat not in self.threats:
                    parts = [part for fight in threat.fights for part in parts_of(fight)]
                    spots = [p.spot for p in parts if isinstance(p, Fight) and p.spot >= 0]
                    self.threats[threat] = spots, {}
                    self.used.update(spots)
        return self.learnt[placed]

    def dangers(self, placed: Placement, rival: int | None = None) -> list[tuple[float, Threat]]:
        """Of the known threats, or of one rival's."""
        found = []
        for threat, (spots, known) in self.threats.items():
            if rival in (None, threat.rival):
                self.model.work += 1
                key = tuple([placed[spot] for spot in spots])
                if key not in known:
                    known[key] = self.model.danger(threat, placed)
                found.append((known[key], threat))
        return found

    def worst(self, placed: Placement) -> tuple[float, float]:
        """The greatest danger, and a soft maximum that also falls when a close second does."""
        dangers = [danger for danger, _ in self.dangers(placed)] or [0.0]
        most = max(dangers)
        return most, most + log(sum([exp(_SHARPNESS * (d - most)) for d in dangers])) / _SHARPNESS

    def _blend(self, placed: Placement) -> tuple[float, float]:
        return self.worst(placed)[::-1]

    def moves(self, placed: Placement, most: int | None = None) -> list[Placement]:
        """The placements made by shifting armies from one spot to another that is under threat."""
        step = round(self.model.scale)
        found = []
        for source, there in enumerate(placed):
            amounts = {1, step, 2 * step, there // 4, there // 2, there} if there else ()
            for armies in sorted(n for n in amounts if 0 < n <= (most or there)):
                less = _plus(placed, source, -armies)
                found += [_plus(less, spot, armies) for spot in sorted(self.used - {source})]
        self.model.work += len(found) * (1 + len(placed) / 50)
        return found

    def best(self, allowed: float) -> Placement:
        """The best placement found before the model's work reaches `allowed`."""
        armies, nothing = self.standoff.armies, (0,) * len(self.standoff.spots)
        self.learn(nothing)
        self.used = self.used or {0}
        tried = [self._even(armies)]
        self.learn(tried[0])
        while self.model.work < allowed:
            known = len(self.threats)
            piled = [_plus(nothing, spot, armies) for spot in sorted(self.used)]
            starts = [self._greedy(armies, allowed), *sorted([*tried, *piled], key=self.worst)]
            found = [self._climbed(start, allowed) for start in dict.fromkeys(starts[:_STARTS])]
            tried.append(min(found, key=self.worst))
            self.learn(tried[-1])
            if len(self.threats) == known:
                break
        return min(tried, key=self.worst)

    def every(self, most: float) -> Iterable[Placement] | None:
        """All the placements that there are, or None if there are more than about `most`."""
        armies, spots = self.standoff.armies, len(self.standoff.spots)
        return splits(armies, spots) if comb(armies + spots - 1, armies) <= most else None

    def _even(self, armies: int) -> Placement:
        """The placement that makes the threatened kept territories as level as it can."""
        spots = [
            s for s in sorted(self.used) if self.standoff.spots[s] in self.standoff.kept
        ] or sorted(self.used)
        there = {spot: self.standoff.position.armies[self.standoff.spots[spot]] for spot in spots}
        spots.sort(key=lambda spot: there[spot])
        total = armies + sum(there.values())
        while there[spots[-1]] * len(spots) > total:
            total -= there[spots.pop()]
        placed = [0] * len(self.standoff.spots)
        for rank, spot in enumerate(spots):
            placed[spot] = (total + rank) // len(spots) - there[spot]
        return tuple(placed)

    def _greedy(self, armies: int, allowed: float) -> Placement:
        placed = (0,) * len(self.standoff.spots)
        for lumps in range(min(armies, _LUMPS), 0, -1):
            lump = armies // lumps if self.model.work < allowed else armies
            placed = min((_plus(placed, spot, lump) for spot in sorted(self.used)), key=self._blend)
            if not (armies := armies - lump):
                break
        return placed

    def _climbed(self, placed: Placement, allowed: float) -> Placement:
        for measure in (self._blend, self.worst):
            best, before = measure(placed), None
            while placed != before and self.model.work < allowed:
                before = placed
                spend(0)
                for other in self.moves(before):
                    if self.model.work >= allowed:
                        break
                    if (value := measure(other)) < best:
                        best, placed = value, other
        return placed


def _plus(placed: Placement, spot: int, armies: int) -> Placement:
    return (*placed[:spot], placed[spot] + armies, *placed[spot + 1 :])
