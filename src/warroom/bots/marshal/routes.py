"""A beam search for the runs of conquests that look best by a quick count of gains and losses."""

from operator import itemgetter
from typing import NamedTuple

from warroom.bots.marshal.battles import KILL_COST
from warroom.bots.marshal.goal import Stakes
from warroom.bots.marshal.judge import Judge
from warroom.bots.marshal.sketch import Sketch

STAY = 10**9
"""The `leave` of a conquest after which as few move in as the rules allow."""
LONGEST = 14
LEAST_CHANCE = 0.3


class Conquest(NamedTuple):
    source: int
    target: int
    leave: int = 1
    """The armies that stay behind after the conquest."""


Route = tuple[Conquest, ...]


class _March(NamedTuple):
    score: float
    """The gain, in armies, times the chance of getting this far."""
    gain: float
    chance: float
    at: int
    """Where the marching stack stands, with `force` armies."""
    force: float
    held: int
    used: int
    """The stacks that have marched already."""
    route: Route


class RouteSearch:
    """Prices each conquest once, so that a step of the search costs only a few additions."""

    def __init__(self, judge: Judge, position: Sketch, reserve: int) -> None:
        self.judge, self.position, self.reserve = judge, position, reserve
        w, me, owner, armies = judge.weights, judge.me, position.owner, position.armies
        strengths, _, forces = judge.strengths(position)
        own = strengths[me] + reserve
        others = sum([strengths[seat] ** w.power for seat in judge.rivals])
        # What one army of each rival weighs against one of ours.
        rivalry = [own * s ** (w.power - 1) / others if s else 0.0 for s in strengths]
        income = 0.7 * judge.horizon * w.land_income / judge.rules.territories_per_army
        ours, theirs = w.land - 1 - w.stack + income, w.rival_land - w.rival_army + income
        self.gain = [
            ours + rivalry[s] * (w.rival_army * armies[t] + theirs) for t, s in enumerate(owner)
        ]
        # For each territory: the sets that it helps to complete, and the bonus that it breaks.
        self.completes: list[list[tuple[int, float]]] = [[] for _ in owner]
        self.breaks = [(0, 0.0)] * len(owner)
        for region in judge.regions:
            missing = [t for t in region.members if owner[t] != me]
            if not missing:  # a continent that we hold has no cost left to divide by
                continue
            worth = judge.horizon * region.bonus
            footing = judge.prospect(position, region, reserve + 3)
            for t in missing:
                self.gain[t] += 1.5 * footing / len(missing)
                self.completes[t].append((region.mask, 0.7 * worth - footing))
                if position.held[owner[t]] & region.mask == region.mask:
                    self.breaks[t] = region.mask, rivalry[owner[t]] * w.rival_bonus * worth
        for t, seat in enumerate(owner):
            if seat in judge.rivals:
                loot = position.cards[seat] * judge.card_worth[me]
                loot += rivalry[seat] * judge.horizon * w.land_income * judge.least_income
                self.completes[t].append((position.held[seat], loot))
        self.leave = 1
        if judge.stakes:
            self._aim(judge.stakes, forces[me] + reserve)

    def _aim(self, stakes: Stakes, force: float) -> None:
        """Raises the gain of what the goal needs, the more the nearer it is."""
        position, me = self.position, self.judge.me
        need = stakes.nearest(position)
        ready = min(force / max(need.cost(position, me), 1), 1) ** 2
        for t in need.missing(position, me):
            self.gain[t] += ready * (KILL_COST * position.armies[t] + 2)
            self.completes[t].append((need.mask, force))
        any_land = 2 * ready * (need.lands > 0) + 4 * stakes.counting
        self.gain = [gain + any_land for gain in self.gain]
        self.leave = need.each if ready > 0.5 else 1

    def routes(self, width: int, most: int) -> list[Route]:
        """The best few routes with different ends, and the main stack's single conquests."""
        judge, position = self.judge, self.position
        owner, armies, me, borders = position.owner, position.armies, judge.me, position.borders
        fronts = [
            t
            for t, seat in enumerate(owner)
            if seat == me and armies[t] + self.reserve >= 2
            if any(owner[n] != me for n in borders[t])
        ]
        fronts.sort(key=armies.__getitem__, reverse=True)
        card = 0.0 if position.conquered else judge.card_worth[me]
        mine = position.held[me]
        beam = [
            _March(0.0, card, 1.0, t, armies[t] + self.reserve, mine, 1 << t, ())
            for t in fronts[: 4 * width]
        ]
        # A route may go on with another stack, which gets none of the reserve.
        helpers = [t for t in fronts[:4] if armies[t] >= 3]
        best: dict[tuple[int, int], _March] = {}
        singles: list[_March] = []
        for depth in range(LONGEST):
            reached: dict[tuple[int, int], _March] = {}
            for node in beam:
                self._extend(node, node.at, node.force, reached)
                for t in helpers if depth else ():
                    if not node.used >> t & 1:
                        self._extend(node, t, armies[t], reached)
            ranked = sorted(reached.values(), key=itemgetter(0), reverse=True)
            if not depth:
                singles = [node for node in ranked if node.route[0].source == fronts[0]]
            for node in ranked[: 2 * width]:
                key = node.route[0].source, node.at
                if key not in best or node.score > best[key].score:
                    best[key] = node
            beam = ranked[: width if depth else 2 * width]
            if not beam or (depth > 4 and beam[0].score < 0):
                break
        ranked = sorted(best.values(), key=itemgetter(0), reverse=True)
        return list(dict.fromkeys([node.route for node in ranked[:most] + singles[:most]]))

    def _extend(
        self, node: _March, source: int, force: float, reached: dict[tuple[int, int], _March]
    ) -> None:
        _, gained, so_far, _, _, held, used, route = node
        judge, armies = self.judge, self.position.armies
        used |= 1 << source
        for target in self.position.borders[source]:
            if held >> target & 1:
                continue
            judge.work += 1
            chance, lost = judge.battles.fight(source, target, force, armies[target])
            if chance * so_far < LEAST_CHANCE:
                continue
            now = held | 1 << target
            gain = gained + self.gain[target] - lost - (1 - chance) * KILL_COST * armies[target]
            for mask, worth in self.completes[target]:
                if now & mask == mask:
                    gain += worth
            mask, worth = self.breaks[target]
            if not held & mask:
                gain += worth
            chance *= so_far
            score = gain * chance
            if (old := reached.get((now, target))) is None or score > old.score:
                onward = (*route, Conquest(source, target, self.leave))
                left = force - lost - self.leave
                reached[now, target] = _March(score, gain, chance, target, left, now, used, onward)
            left = force - lost - 3  # or the stack stays, and only the armies that rolled move in
            if left >= 2 and (now, source) not in reached:
                back = (*route, Conquest(source, target, STAY))
                gain -= 0.5
                reached[now, source] = _March(
                    gain * chance, gain, chance, source, left, now, used, back
                )
