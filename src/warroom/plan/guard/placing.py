"""The placement that does best against plain threats, which is where `guard` starts from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import exp, log

from warroom.game.position import Position
from warroom.pace import spend
from warroom.plan.attack.problem import Problem, problem_of
from warroom.plan.guard.threats import Fight, Placement, ThreatModel, spots_in

Threat = tuple[Fight, ...]

_SHARPNESS = 4
_NEW_THREATS = 8
_LUMPS = 16
_STARTS = 4


class Placer:
    """Searches for the placement that the known threats harm least.

    Each placement that looks good is searched for new threats, until no more turn up.
    """

    def __init__(
        self,
        position: Position,
        player: int,
        kept: Sequence[int],
        rivals: Mapping[int, Problem],
        armies: int,
    ) -> None:
        self.position, self.kept, self.rivals = position, kept, rivals
        self.whole = all(problem.whole for problem in rivals.values())
        met = {t for problem in rivals.values() for t in problem.territories}
        self.spots = [
            t
            for t, owner in enumerate(position.owners)
            if owner == player and (t in met or not self.whole)
        ]
        self.armies = armies
        self.model = ThreatModel(self.spots, max(map(_largest, rivals.values())))
        self.threats: dict[Threat, tuple[list[int], dict[Placement, float]]] = {}
        self.learnt: dict[Placement, dict[int, float]] = {}
        self.used: set[int] = set()

    def after(self, placed: Placement) -> Position:
        armies = list(self.position.armies)
        for t, more in zip(self.spots, placed, strict=True):
            armies[t] += more
        return replace(self.position, armies=tuple(armies))

    def _problem(self, rival: int, position: Position) -> Problem:
        problem = self.rivals[rival]
        if problem.whole:  # then the ways do not depend on the defenders
            return problem._replace(armies=tuple(position.armies[t] for t in problem.territories))
        self.model.work += 100 * len(position.armies)
        return problem_of(position, rival, self.kept, True, problem.place)

    def learn(self, placed: Placement) -> dict[int, float]:
        """Look for threats against a placement, and return the danger from each rival."""
        if placed not in self.learnt:
            spend(0)
            position, found = self.after(placed), {}
            self.learnt[placed] = worst = dict.fromkeys(self.rivals, -1e9)
            for rival in self.rivals:
                for threat in self.model.threats(self._problem(rival, position), placed):
                    found[threat] = self.model.danger(threat, placed)
                    worst[rival] = max(worst[rival], found[threat])
            for threat in sorted(found, key=lambda t: -found[t])[:_NEW_THREATS]:
                if threat not in self.threats:
                    spots = [spot for fight in threat for spot in spots_in(fight)]
                    self.threats[threat] = spots, {}
                    self.used.update(spots)
        return self.learnt[placed]

    def dangers(self, placed: Placement) -> Iterator[float]:
        for threat, (spots, known) in self.threats.items():
            self.model.work += 1
            key = tuple([placed[spot] for spot in spots])
            if key not in known:
                known[key] = self.model.danger(threat, placed)
            yield known[key]

    def worst(self, placed: Placement) -> tuple[float, float]:
        """The greatest danger, and a soft maximum that also falls when a close second does."""
        dangers = [*self.dangers(placed)] or [0.0]
        most = max(dangers)
        return most, most + log(sum([exp(_SHARPNESS * (d - most)) for d in dangers])) / _SHARPNESS

    def _blend(self, placed: Placement) -> tuple[float, float]:
        return self.worst(placed)[::-1]

    def moves(self, placed: Placement) -> list[Placement]:
        """The placements made by shifting armies from one spot to another that is under threat."""
        step = round(self.model.scale)
        found = []
        for source, there in enumerate(placed):
            amounts = {1, step, 2 * step, there // 4, there // 2, there} if there else ()
            for armies in sorted(n for n in amounts if 0 < n <= there):
                less = _plus(placed, source, -armies)
                found += [_plus(less, spot, armies) for spot in sorted(self.used - {source})]
        self.model.work += len(found) * (1 + len(placed) / 50)
        return found

    def best(self, allowed: float) -> Placement:
        """The best placement found before the model's work reaches `allowed`."""
        armies, nothing = self.armies, (0,) * len(self.spots)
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

    def _even(self, armies: int) -> Placement:
        """The placement that makes the threatened kept territories as level as it can."""
        spots = [s for s in sorted(self.used) if self.spots[s] in self.kept] or sorted(self.used)
        there = {spot: self.position.armies[self.spots[spot]] for spot in spots}
        spots.sort(key=lambda spot: there[spot])
        total = armies + sum(there.values())
        while there[spots[-1]] * len(spots) > total:
            total -= there[spots.pop()]
        placed = [0] * len(self.spots)
        for rank, spot in enumerate(spots):
            placed[spot] = (total + rank) // len(spots) - there[spot]
        return tuple(placed)

    def _greedy(self, armies: int, allowed: float) -> Placement:
        placed = (0,) * len(self.spots)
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


def _largest(problem: Problem) -> int:
    sides = zip(problem.armies, problem.own, strict=True)
    return max(armies for armies, own in sides if own) + problem.place
