"""Plain attacks whose exact chance is quick to find for any placement of defenders.

In a threat, each stack follows one way to a kept territory, fights to the end and moves all in.
Where ways meet, the stacks attack in turn, the strongest first. A rival could play so, and so the
rival's best plan does at least as well. A threat to take every territory is only a guide.
"""

from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from math import log
from typing import NamedTuple

from warroom.dice.matchup import Matchup
from warroom.odds import _grid
from warroom.odds._steps import Steps
from warroom.odds.steps import best_defence, fixed_steps
from warroom.plan.attack.costs import per_kill
from warroom.plan.attack.problem import Problem
from warroom.plan.guard.routes import Routes, joined, sweep, ways_to
from warroom.plan.guard.standoff import Placement, Standoff

MICROSECONDS = 1_000_000
"""The model's work in an effort of 1."""

LARGEST = 127
"""With a larger attacking stack, all armies are scaled down. Chances are then only a guide."""

_STACKS = 4
_LEADS = 2
_TARGETS = 12
_CUTOFF = 1e-30
_TINY = 1e-300


class Stack(NamedTuple):
    territory: int
    armies: int


class Fight(NamedTuple):
    """A territory, and the stacks or conquests that attack it, in order."""

    territory: int
    armies: int
    spot: int
    """Its place in a placement, or -1."""
    attackers: "tuple[tuple[Matchup, Fight | Stack], ...]"


class Threat(NamedTuple):
    rival: int
    lead: int
    """The territory that gets the rival's reinforcements."""
    fights: tuple[Fight, ...]


@lru_cache(maxsize=32)
def _steps(dice: Matchup) -> Steps:
    if dice.defender_picks == "best":
        return best_defence(dice, 0, LARGEST, LARGEST)[0]
    return fixed_steps(dice)


class ThreatModel:
    """Makes threats and weighs them. `work` counts what that took, in about microseconds."""

    def __init__(self, standoff: Standoff) -> None:
        self.standoff = standoff
        self.spots = {territory: spot for spot, territory in enumerate(standoff.spots)}
        self.scale = max(max(map(_largest, standoff.problems.values())) / LARGEST, 1.0)
        self.bounds = self.scale == 1 and standoff.any_one
        """Whether the rival is sure to do as well as a threat's chance says."""
        self.work = 0.0
        self._battles: dict[tuple[int, Waves], FightResult] = {}
        self._stacks: dict[int, FightResult] = {}

    def threats(self, rival: int, problem: Problem, placed: Placement) -> Iterator[Threat]:
        """The best threats against a placement, which `problem` already has on its board."""
        prices = [per_kill(dice, dice.defence_dice)[0] for dice in problem.tables[0]]
        costs = [1 + n * prices[g] for n, g in zip(problem.armies, problem.ground, strict=True)]
        if self.standoff.any_one:
            plans = self._raids(problem, costs)
        else:
            own = [c for c, own in enumerate(problem.own) if own]
            leads = nlargest(_STACKS, own, key=lambda c: problem.armies[c])
            self.work += len(leads) * len(costs) * (20 + len(self.standoff.kept))
            plans = (sweep(problem, costs, lead) for lead in leads)
        for routes in plans:
            fights = [self._fight(problem, placed, routes, end) for end in routes.ends]
            yield Threat(rival, problem.territories[routes.lead], tuple(fights))

    def _raids(self, problem: Problem, costs: Sequence[float]) -> Iterator[Routes]:
        back: list[list[int]] = [[] for _ in problem.ways]
        for source, targets in enumerate(problem.ways):
            for target in () if problem.goal[source] else targets:
                back[target].append(source)
        goals = [c for c, goal in enumerate(problem.goal) if goal and back[c]]
        weakest = sorted(goals, key=lambda c: costs[c])[:_TARGETS]
        for aim in dict.fromkeys([tuple(goals), *((goal,) for goal in weakest)]):
            self.work += 100 + 3 * len(back)
            onward, spare = ways_to(problem, back, costs, aim)
            stacks = nlargest(_STACKS, spare, key=lambda c: spare[c])
            for lead in stacks[: _LEADS if problem.place else 1]:
                order = [lead, *(c for c in stacks if c != lead and problem.armies[c] > 1)]
                yield joined(problem, onward, order)

    def _fight(self, problem: Problem, placed: Placement, routes: Routes, c: int) -> Fight:
        attackers = [
            (
                problem.tables[routes.kinds[s]][problem.ground[c]],
                Stack(problem.territories[s], problem.armies[s])
                if problem.own[s]
                else self._fight(problem, placed, routes, s),
            )
            for s in routes.behind[c]
        ]
        spot = self.spots.get(territory := problem.territories[c], -1)
        armies = problem.armies[c] - (placed[spot] if spot >= 0 else 0)
        return Fight(territory, armies, spot, tuple(attackers))

    def danger(self, threat: Threat, placed: Placement) -> float:
        """The logarithm of the threat's odds, which tells apart chances near 0 or 1."""
        wins = holds = 0.0
        for chance, more, _ in self.standoff.rival_incomes[threat.rival]:
            battles = [self._battle(fight, placed, threat.lead, more) for fight in threat.fights]
            if self.standoff.any_one:
                win, hold = _either([(battle.win, battle.hold) for battle in battles])
            else:
                hold, win = _either([(battle.hold, battle.win) for battle in battles])
            wins += chance * win
            holds += chance * hold
        return log(max(wins, _TINY)) - log(max(holds, _TINY))

    def _battle(
        self, part: Fight | Stack, placed: Placement, lead: int, more: int
    ) -> "FightResult":
        self.work += 3
        if isinstance(part, Stack):
            armies = self._scaled(part.armies + more * (part.territory == lead))
            if armies not in self._stacks:
                self._stacks[armies] = FightResult([0.0] * armies + [1.0], 0.0)
            return self._stacks[armies]
        defenders = self._scaled(part.armies + (placed[part.spot] if part.spot >= 0 else 0))
        waves = tuple([(_steps(d), self._battle(p, placed, lead, more)) for d, p in part.attackers])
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


def _either(events: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """From each event's chances to happen and not to, those that some does and that none does."""
    some, none = 0.0, 1.0
    for happens, fails in events:
        some += none * happens
        none *= fails
    return some, none


def parts_of(part: Fight | Stack) -> Iterator[Fight | Stack]:
    yield part
    for _, attacker in part.attackers if isinstance(part, Fight) else ():
        yield from parts_of(attacker)


def ways_in(part: Fight | Stack) -> Iterator[tuple[Stack, tuple[int, ...]]]:
    """Each stack that takes part, with its own territory and those that it goes through."""
    if isinstance(part, Stack):
        yield part, (part.territory,)
        return
    for _, attacker in part.attackers:
        yield from ((stack, (*way, part.territory)) for stack, way in ways_in(attacker))


def _largest(problem: Problem) -> int:
    sides = zip(problem.armies, problem.own, strict=True)
    return max(armies for armies, own in sides if own) + problem.place
