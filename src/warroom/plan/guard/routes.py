"""The ways that a rival's stacks take in a plain threat."""

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from warroom.plan.attack.problem import Problem

_LONGEST = 100


class Routes(NamedTuple):
    lead: int
    """The cell that gets the reinforcements."""
    behind: Mapping[int, Sequence[int]]
    """For each cell that is attacked, those from which it is, in order."""
    kinds: Mapping[int, int]
    """The kind of stack that attacks from each."""
    ends: Sequence[int]


def ways_to(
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


def joined(problem: Problem, onward: Mapping[int, int], stacks: Sequence[int]) -> Routes:
    """Each stack goes `onward` to a goal, or until it meets the way of one before it."""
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
    return Routes(stacks[0], behind, kinds, [c for c in sorted(behind) if problem.goal[c]])


def sweep(problem: Problem, costs: Sequence[float], lead: int) -> Routes:
    """Every goal goes to the stack that would have most to spare after taking it.

    A stack that must split is treated as if it went on whole, so no rival could play just this.
    """
    stacks = [c for c, own in enumerate(problem.own) if own]
    spare = {c: problem.armies[c] - 1.0 + problem.place * (c == lead) for c in stacks}
    taken_by = {c: c for c in stacks}
    chains = {c: [c] for c in stacks}
    while True:
        queue = sorted((-spare[stack], c, stack) for c, stack in taken_by.items())
        came_from: dict[int, int] = {}
        while queue and (queue[0][1] in taken_by or not problem.goal[queue[0][1]]):
            short, here, stack = heappop(queue)
            for target in problem.ways[here]:
                if target not in taken_by and target not in came_from:
                    came_from[target] = here
                    heappush(queue, (short + costs[target], target, stack))
        if not queue:
            break
        short, here, stack = queue[0]
        spare[stack], way = -short, []
        while here not in taken_by:
            taken_by[here] = stack
            way.append(here)
            here = came_from[here]
        chains[stack] += reversed(way)
    used = [chain[:_LONGEST] for chain in chains.values() if len(chain) > 1]
    behind = {target: [source] for chain in used for source, target in pairwise(chain)}
    kinds = {c: problem.stack[chain[0]] for chain in used for c in chain}
    return Routes(lead, behind, kinds, [chain[-1] for chain in used])
