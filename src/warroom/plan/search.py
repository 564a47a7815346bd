"""From a problem to the best policy that a budget of work can find."""

import sys
from array import array
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from typing import NamedTuple

from warroom.errors import TooMuchWorkError
from warroom.odds.build import COMPILED
from warroom.odds.sampling import wilson
from warroom.plan._exact import MOST_CELLS, Exact
from warroom.plan._field import Field
from warroom.plan._forest import Forest
from warroom.plan._orders import Orders
from warroom.plan._policy import Policy
from warroom.plan._tuning import Tuner, measure
from warroom.plan.problem import Problem

SECOND = 100_000_000
"""The work in an effort of 1. A unit is about 10 ns of compiled code."""
SMALL_CELLS, SMALL_ARMIES = 6, 30
_UNLIMITED = 2**62
_MOST_SOLVED_ARMIES = 2_000
_MOST_SOLVING = 5 * SECOND  # whatever the effort, so that memory stays under about 500 MB


class Found(NamedTuple):
    policy: Policy
    placed: Sequence[int]
    ways: Sequence[Sequence[int]]
    """Those that it may attack along."""
    win: float
    lost: float | None
    """The mean of armies lost in a success."""
    optimal: bool = False
    trials: int | None = None
    interval: tuple[float, float] | None = None


def _placements(problem: Problem) -> Iterator["array[int]"]:
    stacks = [c for c, own in enumerate(problem.own) if own]
    slots = problem.place + len(stacks) - 1
    for bars in combinations(range(slots), len(stacks) - 1) if problem.place else [()]:
        placed = array("i", [0]) * len(problem.own)
        for c, before, after in zip(stacks, (-1, *bars), (*bars, slots), strict=False):
            placed[c] = (after - before - 1) if problem.place else 0
        yield placed


def solved(
    field: Field,
    ways: Sequence[Sequence[int]],
    allowed: int,
    placed: "array[int] | None" = None,
) -> Found | None:
    """The best play along these ways, and the best placement unless one is given; None if that
    takes too much work.
    """
    problem = field.problem
    armies = sum(problem.armies) + problem.place
    if field.size > MOST_CELLS or armies > _MOST_SOLVED_ARMIES:
        return None
    if placed is None and 200 * comb(problem.place + sum(problem.own) - 1, problem.place) > allowed:
        return None
    if not COMPILED:  # two calls deep for each roll
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 3 * _MOST_SOLVED_ARMIES))
    policy = Exact(field, ways, allowed)
    best = None
    for placement in _placements(problem) if placed is None else [placed]:
        field.reset(placement)
        try:
            win = policy.chance()
        except TooMuchWorkError:
            return None
        lost = policy.lost / win if win else None
        if best is None or (round(win, 13), -(lost or 0)) > (
            round(best.win, 13),
            -(best.lost or 0),
        ):
            optimal = placed is None and policy.sure and problem.whole
            best = Found(policy, placement, ways, win, lost, optimal)
    policy.allowed = _UNLIMITED  # following the plan may meet states that the search cut short
    return best


def best_orders(field: Field, allowed: int) -> Orders:
    """Several first plans are raced, and the best is tuned."""
    size = field.size + sum(field.problem.armies) // 4
    tuner = Tuner(field, min(max(allowed // (1500 * size), 48), 3000), seed=1)
    forest = Forest(field, seed=1)
    starts = min(max(allowed // (20_000 * field.size), 1), 12)
    for _ in range(starts):
        tuner.offer(forest.search(min(allowed // (4 * starts), 3_000 * field.size**2)))
    tuner.improve(min(allowed - forest.work - tuner.spent(), 400_000 * field.size**2))
    return tuner.best


def sampled(orders: Orders, allowed: int) -> Found:
    trials, wins, lost = measure(orders, allowed, 100, 1_000_000)
    mean = lost / wins if wins else None
    ways = next(_ways_of(orders, orders.field.problem))
    interval = wilson(wins, trials)
    return Found(orders, orders.placement(), ways, wins / trials, mean, False, trials, interval)


def _ways_of(orders: Orders, problem: Problem) -> Iterator[Sequence[Sequence[int]]]:
    """The ways that the orders take; then all between the cells that they visit."""
    taken = {row[:2] for row in orders.rows()}
    visited = {c for way in taken for c in way}
    visited |= {c for c, goal in enumerate(problem.goal) if goal}
    visited |= {c for c, own in enumerate(problem.own) if own and problem.armies[c] > 1}
    narrow = [[t for t in row if (s, t) in taken] for s, row in enumerate(problem.ways)]
    wide = [[t for t in row if {s, t} <= visited] for s, row in enumerate(problem.ways)]
    yield narrow
    if wide != narrow:
        yield wide


def searched(field: Field, allowed: int) -> Found:
    """Find good orders; then, if the work allows, solve exactly along the ways that they take."""
    orders = best_orders(field, allowed * 6 // 10)
    best = sampled(orders, allowed * 2 // 10)
    for ways in _ways_of(orders, field.problem):
        exact = solved(field, ways, min(allowed * 2 // 10, _MOST_SOLVING), orders.placement())
        if exact is None:
            break
        if exact.win >= (best.win if best.interval is None else best.interval[0]):
            best = exact
    return best


def best_policy(problem: Problem, effort: float) -> Found:
    field = Field(problem)
    allowed = int(effort * SECOND)
    small = field.size <= SMALL_CELLS and sum(problem.armies) <= SMALL_ARMIES and effort >= 1
    first = _MOST_SOLVING if small else min(allowed * 3 // 10, _MOST_SOLVING)
    found = solved(field, problem.ways, first) if field.size <= 16 else None
    return found or searched(field, allowed * 8 // 10)
