"""Plain attacks whose exact chance is quick to find for any placement of defenders.

In a threat, each stack follows one way to a kept territory, fights to the end and moves all in.
Where ways meet, the stacks attack in turn, the strongest first. A rival could play so, and so the
rival's best plan does at least as well.
"""

from array import array
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush, nlargest
from itertools import pairwise
from math import log
from typing import NamedTuple

from warroom.dice.matchup import Matchup
from warroom.odds import _grid
from warroom.odds._steps import Steps
from warroom.odds.steps import best_defence, fixed_steps
from warroom.plan.attack.costs import per_kill
from warroom.plan.attack.problem import Problem

Placement = tuple[int, ...]
"""The armies added to each of the territories that could use them, which are called spots."""

LARGEST = 127
"""With a larger attacking stack, all armies are scaled down. Chances are then only a guide."""

_STACKS = 4
_LEADS = 2
_TARGETS = 12
_LONGEST = 100
_CUTOFF = 1e-30
_TINY = 1e-300


class Stack(NamedTuple):
    armies: int


class Fight(NamedTuple):
    """A territory, and the stacks or conquests that attack it, in order."""

    armies: int
    spot: int
    """Its place in a placement, or -1."""
    attackers: "tuple[tuple[Matchup, Fight | Stack], ...]"


@lru_cache(maxsize=32)
def _steps(dice: Matchup) -> Steps:
    if dice.defender_picks == "best":
        return best_defence(dice, 0, LARGEST, LARGEST)[0]
    return fixed_steps(dice)


class ThreatModel:
    """Makes threats and weighs them. `work` counts what that took, in about microseconds."""

    def __init__(self, spots: Sequence[int], largest: int) -> None:
        self.spots = {territory: spot for spot, territory in enumerate(spots)}
        self.scale = max(largest / LARGEST, 1.0)
        self.work = 0.0
        self._battles: dict[tuple[int, Waves], FightResult] = {}
        self._stacks: dict[int, FightResult] = {}

    def threats(self, problem: Problem, placed: Placement) -> Iterator[tuple[Fight, ...]]:
        """The best threats against a placement, which `problem` already has on its board."""
        back: list[list[int]] = [[] for _ in problem.ways]
        for source, targets in enumerate(problem.ways):
            for target in () if problem.goal[source] else targets:
                back[target].append(source)
        prices = [per_kill(dice, dice.defence_dice)[0] for dice in problem.tables[0]]
        costs = [1 + n * prices[g] for n, g in zip(problem.armies, problem.ground, strict=True)]
        goals = [c for c, goal in enumerate(problem.goal) if goal and back[c]]
        weakest = sorted(goals, key=lambda c: costs[c])[:_TARGETS]
        for aim in dict.fromkeys([tuple(goals), *((goal,) for goal in weakest)]):
            self.work += 100 + 3 * len(back)
            onward, spare = _ways_to(problem, back, costs, aim)
            stacks = nlargest(_STACKS, spare, key=lambda c: spare[c])
            for lead in stacks[: _LEADS if problem.place else 1]:
                order = [lead, *(c for c in stacks if c != lead and problem.armies[c] > 1)]
                yield self._threat(problem, placed, onward, order)

    def _threat(
        self, problem: Problem, placed: Placement, onward: Mapping[int, int], stacks: list[int]
    ) -> tuple[Fight, ...]:
        """The threat that these stacks make, of which the first gets the reinforcements."""
        behind: dict[int, list[int]] = {}
        kinds: dict[int, int] = {}
        for stack in stacks:
            way = [stack]
            while way[-1] in onward and way[-1] not in kinds:
                way.append(onward[way[-1]])
            kind = problem.stack[stack]
            # Whichever takes a territory goes on from it, so they must have the same dice.
            if problem.goal[way[-1]] or kinds[way[-1]] == kind:
                for source, target in pairwise(way):
                    kinds[source] = kind
                    behind.setdefault(target, []).append(source)

        def fight(c: int) -> Fight:
            spot = self.spots.get(problem.territories[c], -1)
            return Fight(
                problem.armies[c] - (placed[spot] if spot >= 0 else 0),
                spot,
                tuple((problem.tables[kinds[s]][problem.ground[c]], part(s)) for s in behind[c]),
            )

        def part(c: int) -> Fight | Stack:
            if problem.own[c]:
                return Stack(problem.armies[c] + problem.place * (c == stacks[0]))
            return fight(c)

        return tuple(fight(c) for c in sorted(behind) if problem.goal[c])

    def danger(self, threat: tuple[Fight, ...], placed: Placement) -> float:
        """The logarithm of the threat's odds, which tells apart chances near 0 or 1."""
        win, hold = 0.0, 1.0
        for fight in threat:
            battle = self._battle(fight, placed)
            win += hold * battle.win
            hold *= battle.hold
        return log(max(win, _TINY)) - log(max(hold, _TINY))

    def _battle(self, part: Fight | Stack, placed: Placement) -> "FightResult":
        self.work += 3
        if isinstance(part, Stack):
            armies = self._scaled(part.armies)
            if armies not in self._stacks:
                self._stacks[armies] = FightResult([0.0] * armies + [1.0], 0.0)
            return self._stacks[armies]
        defenders = self._scaled(part.armies + (placed[part.spot] if part.spot >= 0 else 0))
        waves = tuple([(_steps(dice), self._battle(p, placed)) for dice, p in part.attackers])
        if (defenders, waves) not in self._battles:
            self._battles[defenders, waves] = self._fought(defenders, waves)
        return self._battles[defenders, waves]

    def _scaled(self, armies: int) -> int:
        return max(round(armies / self.scale), 1)

    def _fought(self, defenders: int, waves: "Waves") -> "FightResult":
        if defenders > _STACKS * LARGEST:  # too many to work out, so the rival stays put
            return FightResult([], 1.0)
        standing = [0.0] * defenders + [1.0]
        arrived = [0.0] * (LARGEST + 1)
        for steps, wave in waves:
            after = [chance * wave.idle for chance in standing]
            negligible = max(standing) * 1e-7
            for d, chance in enumerate(standing):
                if chance <= negligible or not wave.fighters:
                    after[d] += chance * (1 - wave.idle)  # as if it did not attack
                    continue
                self.work += 6 + (len(wave.fighters) + d) / 8 + len(wave.fighters) * d / 150
                won, failed = _grid.fight(steps, 0, 1, wave.fighters, d, _CUTOFF)
                arrived[: len(won)] = [a + chance * w for a, w in zip(arrived, won, strict=False)]
                after[: d + 1] = [a + chance * f for a, f in zip(after, failed, strict=False)]
            standing = after
        return FightResult(arrived, sum(standing))


class FightResult:
    """How a fight ends. `arrived[n]` is the chance that the rival holds the territory with n."""

    def __init__(self, arrived: list[float], hold: float) -> None:
        while arrived and not arrived[-1]:
            arrived.pop()
        self.win = sum(arrived)
        self.hold = hold
        self.idle = hold + sum(arrived[:2])
        self.fighters = array("d", arrived[2:])


Waves = tuple[tuple[Steps, FightResult], ...]


def spots_in(part: Fight | Stack) -> Iterator[int]:
    if isinstance(part, Fight):
        if part.spot >= 0:
            yield part.spot
        for _, attacker in part.attackers:
            yield from spots_in(attacker)


def _ways_to(
    problem: Problem, back: Sequence[Sequence[int]], costs: Sequence[float], goals: Sequence[int]
) -> tuple[dict[int, int], dict[int, float]]:
    """Each cell's next on its cheapest way to a goal, and what each stack would have to spare."""
    queue = sorted((costs[goal], 0, goal) for goal in goals)
    onward: dict[int, int] = {}
    spare: dict[int, float] = {}
    while queue:
        cost, length, here = heappop(queue)
        for source in back[here]:
            if source not in onward and length < _LONGEST:
                onward[source] = here
                if problem.own[source]:
                    spare[source] = problem.armies[source] - cost
                else:
                    heappush(queue, (cost + costs[source], length + 1, source))
    return onward, spare
