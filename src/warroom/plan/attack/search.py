"""From a problem to the best policy that a budget of work can find."""

import sys
from array import array
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, pairwise
from math import comb
from typing import NamedTuple

from warroom.errors import TooMuchWorkError
from warroom.odds.build import COMPILED
from warroom.odds.sampling import wilson
from warroom.plan.attack._exact import MOST_CELLS, Exact
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack._forest import Forest
from warroom.plan.attack._orders import Orders
from warroom.plan.attack._policy import Policy
from warroom.plan.attack._tuning import Tuner, measure
from warroom.plan.attack.problem import Problem

SECOND = 100_000_000
"""The work in an effort of 1. A unit is about 10 ns of compiled code."""
SMALL_CELLS, SMALL_ARMIES = 6, 30
_UNLIMITED = 2**62
_MOST_SOLVED_ARMIES = 2_000
_MOST_SOLVING = 5 * SECOND  # whatever the effort, so that memory stays under about 500 MB


class BestPlay(NamedTuple):
    """What a search found: a policy, the armies to place on each cell, and how well they do."""

    policy: Policy
    placed: Sequence[int]
    ways: Sequence[Sequence[int]]
    """The borders that the policy may attack along."""
    win: float
    lost: float | None
    """The mean of armies lost in a success."""
    optimal: bool = False
    trials: int | None = None
    interval: tuple[float, float] | None = None
    work: int = 0
    """What the exact solver spent."""


def splits(armies: int, parts: int) -> Iterator[tuple[int, ...]]:
    """Every way to share the armies among so many parts."""
    slots = armies + parts - 1
    for bars in combinations(range(slots), parts - 1):
        yield tuple([after - before - 1 for before, after in pairwise((-1, *bars, slots))])


def _placements(problem: Problem) -> Iterator["array[int]"]:
    for split in splits(problem.place, max(sum(problem.posts), 1)):
        shares = iter(split)
        yield array("i", [next(shares) if post else 0 for post in problem.posts])


def solved(
    field: Battlefield,
    ways: Sequence[Sequence[int]],
    allowed: int,
    placed: "array[int] | None" = None,
) -> BestPlay | None:
    """The best play along these ways, and the best placement unless one is given; None if that
    takes too much work.
    """
    problem = field.problem
    armies = sum(problem.armies) + problem.place
    if field.size > MOST_CELLS or armies > _MOST_SOLVED_ARMIES:
        return None
    posts = max(sum(problem.posts), 1)
    if placed is None and 200 * comb(problem.place + posts - 1, problem.place) > allowed:
        return None
    if not COMPILED:  # two calls deep for each roll
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 3 * _MOST_SOLVED_ARMIES))
    policy = Exact(field, ways, allowed)
    best = None
    for placement in _placements(problem) if placed is None else [placed]:
        field.lay_out(placement)
        try:
            win = policy.chance()
        except TooMuchWorkError:
            return None
        lost = policy.lost / win if win else None
        merit = round(win, 13), -(lost or 0)
        if best is None or merit > (round(best.win, 13), -(best.lost or 0)):
            optimal = placed is None and policy.sure and problem.whole
            best = BestPlay(policy, placement, ways, win, lost, optimal)
    policy.allowed = _UNLIMITED  # following the plan may meet states that the search cut short
    return best and best._replace(work=policy.work)


def _tuner(field: Battlefield, allowed: int, seed: int) -> Tuner:
    """A tuner whose races are short enough for the work to allow some hundreds of them."""
    per_trial = field.size + sum(field.problem.armies) // 4
    trials = min(max(allowed // (1000 * per_trial), 48), 3000)
    return Tuner(Orders(field), Orders(field), field.problem.posts, trials, seed)


def candidates(field: Battlefield, allowed: int) -> list[Orders]:
    """Several lists of orders, each tuned a little. The first is the best, tuned further."""
    allowed = min(allowed, 1_500_000 * field.size**2)
    starts = min(max(allowed // (80_000 * field.size), 1), 12)
    each = allowed * 6 // (10 * starts)
    final, found = _tuner(field, allowed, 0), []
    for seed in range(starts):
        orders = Forest(field, seed).search(min(each // 3, 1_000 * field.size**2))
        if starts > 1:
            tuner = _tuner(field, 2 * each, seed)
            tuner.offer(orders)
            tuner.improve(each * 2 // 3)
            found.append(orders := tuner.best)
        final.offer(orders)
    final.improve(allowed * (4 if starts > 1 else 8) // 10 - final.spent())
    return [final.best, *found]


def _along(problem: Problem, taken: Collection[tuple[int, int]]) -> list[list[int]]:
    return [[t for t in row if (s, t) in taken] for s, row in enumerate(problem.ways)]


def sampled(orders: Orders, allowed: int) -> BestPlay:
    trials, wins, lost = measure(orders, allowed, 100, 1_000_000)
    mean = lost / wins if wins else None
    ways = _along(orders.field.problem, orders.ways_taken(min(trials // 8, 300)))
    interval = wilson(wins, trials)
    return BestPlay(orders, orders.placement(), ways, wins / trials, mean, False, trials, interval)


def _widening(best: BestPlay, others: Sequence[Orders]) -> Iterator[list[list[int]]]:
    """Ever more borders: those that the best orders use, any orders use, or that join those."""
    problem = best.policy.field.problem
    taken = {(s, t) for s, row in enumerate(best.ways) for t in row}
    yield _along(problem, taken)
    more = taken.union(*(orders.ways_taken(30) for orders in others))
    if more != taken:
        yield _along(problem, more)
    visited = {c for way in more for c in way}
    every = {(s, t) for s in visited for t in problem.ways[s] if t in visited}
    if every != more:
        yield _along(problem, every)


def searched(field: Battlefield, allowed: int) -> BestPlay:
    """Find good orders; then, if the work allows, solve exactly along the ways that they take."""
    orders, *others = candidates(field, allowed * 55 // 100)
    best = sampled(orders, allowed * 15 // 100)
    left = min(allowed * 30 // 100, _MOST_SOLVING)
    for ways in _widening(best, others):
        exact = solved(field, ways, left, orders.placement())
        if exact is None:
            break
        left -= exact.work
        if exact.win and exact.win >= (best.interval[0] if best.interval else best.win):
            best = exact
    return best


def best_policy(problem: Problem, effort: float) -> BestPlay:
    field = Battlefield(problem)
    allowed = int(effort * SECOND)
    small = field.size <= SMALL_CELLS and sum(problem.armies) <= SMALL_ARMIES and effort >= 1
    first = _MOST_SOLVING if small else min(allowed * 3 // 10, _MOST_SOLVING)
    found = solved(field, problem.ways, first) if field.size <= 16 else None
    return found or searched(field, allowed * 9 // 10)
