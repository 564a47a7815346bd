"""From a problem to the best policy that a budget of work can find."""

from array import array
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, groupby, pairwise
from math import comb
from typing import NamedTuple

from warroom.errors import TooMuchWorkError
from warroom.odds.sampling import wilson
from warroom.pace import spend
from warroom.plan.attack._exact import MOST_CELLS, Exact
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack._orders import Orders
from warroom.plan.attack._policy import Policy
from warroom.plan.attack._tuning import measure
from warroom.plan.attack.contest import SURE_TRIALS, Contest
from warroom.plan.attack.problem import Problem

SECOND = 100_000_000
"""The work in an effort of 1. A unit is about 10 ns of compiled code."""
SMALL_CELLS, SMALL_ARMIES = 6, 30
_UNLIMITED = 2**62
_MOST_SOLVED_CELLS, _MOST_SOLVED_ARMIES = 16, 2_000
_QUICK = SECOND // 50  # what an exact answer may cost where the first orders never fail
_MOST_SOLVING = 5 * SECOND  # whatever the effort, so that memory stays under about 500 MB

Way = tuple[int, int]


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
    rough: bool = False,
) -> BestPlay | None:
    """The best play along these ways, and the best placement unless one is given; None if that
    takes too much work. A `rough` search weighs fewer move-ins and numbers of dice.
    """
    problem = field.problem
    armies = sum(problem.armies) + problem.place
    if field.size > MOST_CELLS or armies > _MOST_SOLVED_ARMIES:
        return None
    posts = max(sum(problem.posts), 1)
    if placed is None and 200 * comb(problem.place + posts - 1, problem.place) > allowed:
        return None
    policy = Exact(field, ways, allowed)
    policy.rough = rough
    best = None
    for placement in _placements(problem) if placed is None else [placed]:
        field.lay_out(placement)
        try:
            win = policy.chance()
        except TooMuchWorkError:
            spend(0)  # if it was the caller's limit that ran out, no cheaper method will do
            return None
        lost = policy.lost / win if win else None
        merit = round(win, 13), -(lost or 0)
        if best is None or merit > (round(best.win, 13), -(best.lost or 0)):
            optimal = placed is None and policy.sure and problem.whole
            best = BestPlay(policy, placement, ways, win, lost, optimal)
    policy.allowed = _UNLIMITED  # following the plan may meet states that the search cut short
    return best and best._replace(work=policy.work)


def _along(problem: Problem, taken: Collection[tuple[int, int]]) -> list[list[int]]:
    return [[t for t in row if (s, t) in taken] for s, row in enumerate(problem.ways)]


def sampled(orders: Orders, allowed: int) -> BestPlay:
    trials, wins, lost = measure(orders, allowed, 100, 1_000_000)
    mean = lost / wins if wins else None
    ways = _along(orders.field.problem, orders.ways_taken(min(trials // 8, 300)))
    interval = wilson(wins, trials)
    return BestPlay(orders, orders.placement(), ways, wins / trials, mean, False, trials, interval)


def _widening(orders: Orders, rivals: Sequence[Orders], trials: int) -> Iterator[set[Way]]:
    """Growing sets of borders for the exact search to try.

    First come those that the orders use often, and then all that they use. Next the rival lists'
    borders are added, and last every border.
    """
    shares = orders.ways_taken(trials)
    for often in (0.3, 0.06, 0):
        taken = {way for way, share in shares.items() if share > often}
        yield taken
    taken = taken.union(*(rival.ways_taken(trials // 10) for rival in rivals))
    yield taken
    yield {(s, t) for s, targets in enumerate(orders.field.problem.ways) for t in targets}


def searched(contest: Contest, allowed: int) -> BestPlay:
    """Find good orders; then, if the work allows, solve exactly along the ways that they take."""
    field = contest.field
    enough = 200_000 * field.size**2 if field.size <= _MOST_SOLVED_CELLS else allowed
    orders = contest.run(min(allowed * 80 // 100, enough))
    best = sampled(orders, allowed // 10)
    left = min(allowed * 9 // 10 - contest.spent, _MOST_SOLVING)
    widths = groupby(_widening(orders, contest.rivals, min(allowed // 20_000, 600)))
    tries = [(_along(field.problem, taken), True) for taken, _ in widths]
    for ways, rough in [*tries, (field.problem.ways, False)]:
        exact = solved(field, ways, left, orders.placement(), rough)
        if exact is None:
            break
        left -= exact.work
        if exact.win and exact.win >= (best.win + (best.interval or [best.win])[0]) / 2:
            best = exact
    return best


def is_small(problem: Problem, effort: float) -> bool:
    """Whether the problem is to be solved exactly, even if that takes more than the effort."""
    few = max(sum(problem.armies), problem.place, problem.gain // 2) <= SMALL_ARMIES
    return few and len(problem.armies) <= SMALL_CELLS and effort >= 1


def best_policy(problem: Problem, effort: float) -> BestPlay:
    field = Battlefield(problem)
    allowed = int(effort * SECOND)
    small = is_small(problem, effort)
    solving = min(allowed * 3 // 10, _MOST_SOLVING) if field.size <= _MOST_SOLVED_CELLS else 0
    first = _MOST_SOLVING if small else min(solving, _QUICK)
    if first and (found := solved(field, problem.ways, first)):
        return found
    contest = Contest(field)
    if contest.is_sure(allowed // 4):
        return sampled(contest.champion, min(allowed // 10, 2 * SURE_TRIALS * contest.per_trial))
    found = solved(field, problem.ways, solving) if solving > first else None
    return found or searched(contest, allowed - solving // 3)
