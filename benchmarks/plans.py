"""How near the search comes to the optimum, and how it does on real positions.

python benchmarks/plans.py [SEED]

The search was tuned on seed 1.
"""

import sys
import time
import tracemalloc
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import sub
from random import Random
from statistics import mean

from timing import duration, header, row

import warroom
from warroom.formats.loading import PositionLike
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack._orders import Orders
from warroom.plan.attack._tuning import measure
from warroom.plan.attack.contest import Contest
from warroom.plan.attack.problem import UnreachableError, problem_of
from warroom.plan.attack.search import SECOND, BestPlay, searched, solved
from warroom.plan.attack.steps import steps_of

MAP = warroom.load_map()
TRIALS = 40_000


def small(rng: Random) -> Iterator[BestPlay]:
    """Patches of 4 to 9 territories with 1 to 3 stacks, whose best chance is from 10 to 90%."""
    while True:
        patch = [rng.randrange(42)]
        for _ in range(rng.randint(3, 8)):
            patch.append(rng.choice(sorted({n for t in patch for n in MAP.borders[t]} - {*patch})))
        rng.shuffle(patch)
        stacks = rng.randint(1, min(3, len(patch) - 2))
        land = {t: ("foe", rng.randint(1, 5)) for t in patch[stacks:]}
        share = sum(armies + 1 for _, armies in land.values()) // stacks + 1
        land |= {t: ("me", rng.randint(max(share - 3, 2), share + 3)) for t in patch[:stacks]}
        position = warroom.load_position({MAP.territories[t]: land[t] for t in land})
        goals = [t for t in patch[stacks:] if rng.random() < 0.8] or patch[-1:]
        try:
            problem = problem_of(position, position.find_player("me"), goals, False, 0)
        except UnreachableError:
            continue
        best = solved(Battlefield(problem), problem.ways, 2 * SECOND)
        if best is not None and 0.1 < best.win < 0.9:
            yield best


def large(rng: Random) -> dict[str, tuple[str, int]]:
    """Three stacks of 40 against a player's 15 scattered territories, on a full board."""
    names = rng.sample(MAP.territories, 42)
    land = {name: ("other", rng.randint(1, 4)) for name in names}
    land |= dict.fromkeys(names[:3], ("me", 40))
    return land | {name: ("foe", rng.randint(2, 7)) for name in names[3:18]}


def chained(rng: Random) -> warroom.Position:
    """Two stacks of 20 against Bob's 3 territories and 5 cards, and Cy's 8, with a set worth 30."""
    names = rng.sample(MAP.territories, 42)
    land = {name: ("other", rng.randint(1, 3)) for name in names}
    land |= dict.fromkeys(names[:2], ("me", 20))
    land |= {name: ("Bob", rng.randint(1, 3)) for name in names[2:5]}
    land |= {name: ("Cy", rng.randint(2, 5)) for name in names[5:13]}
    return warroom.load_position(land, hands={"me": "1 infantry"}, cards={"Bob": 5}, next_set=30)


def true_chance(plan: warroom.Plan) -> float:
    """A low effort reports from few trials, so every sampled plan is measured alike."""
    policy = plan._found and plan._found.policy
    if not isinstance(policy, Orders):
        return plan.win
    trials, wins, _ = measure(policy, 0, TRIALS, TRIALS)
    return wins / trials


def near_the_optimum(seed: int, count: int) -> None:
    gaps: dict[str, list[float]] = {"The search": [], "The printed steps": []}
    for best in islice(small(Random(seed)), count):
        field = best.policy.field
        found = searched(Contest(field), SECOND * 9 // 10)
        gaps["The search"].append(100 * (best.win - found.win))
        steps = steps_of(best, [""] * field.size, 1)
        gaps["The printed steps"].append(100 * (best.win - (steps.win or 0)))
    header(f"On {count} small positions", "Points below the optimum, mean", "Worst")
    for name, points in gaps.items():
        row(name, f"{mean(points):.2f}", f"{max(points):.2f}")


def by_effort(
    title: str, boards: Sequence[PositionLike], victims: list[str], *efforts: float
) -> None:
    columns = "Mean chance", "Worst fall from less effort", "Steps give up", "Mean time"
    header(f"Effort, on {len(boards)} {title}", *columns)
    most = [0.0] * len(boards)
    for effort in efforts:
        start = time.process_time()
        plans = [warroom.plan_attack(b, "me", eliminate=victims, effort=effort) for b in boards]
        each = (time.process_time() - start) / len(boards)
        wins = [*map(true_chance, plans)]
        most = [*map(max, most, wins)]
        fall = 100 * max(map(sub, most, wins))
        given_up = ""
        if effort == 1:
            given_up = f"{100 * (mean(wins) - mean(plan.steps_win or 0 for plan in plans)):.1f}"
        row(effort, f"{mean(wins):.1%}", f"{fall:.1f}", given_up, duration(each))


def by_armies() -> None:
    """The answer with its steps, on five territories. Memory is traced in a second run."""
    header("Armies to place", "Against 8", "Memory", "Against as many", "Memory")
    for place in (30, 300, 3_000, 30_000):
        cells = []
        for each in (2, place // 4):
            foes = ("Indonesia", "New Guinea", "Western Australia", "Eastern Australia")
            board = {"Siam": ("me", 3)} | dict.fromkeys(foes, ("foe", each))
            start = time.process_time()
            warroom.plan_attack(board, "me", eliminate="foe", place=place).to_dict()
            cells.append(duration(time.process_time() - start))
            tracemalloc.start()
            warroom.plan_attack(board, "me", eliminate="foe", place=place)
            cells.append(f"{tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB")
            tracemalloc.stop()
        row(f"{place:,}", *cells)


def main() -> None:
    seed = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    rng = Random(seed + 1)
    near_the_optimum(seed, 48)
    print()
    by_effort("large positions", [large(rng) for _ in range(8)], ["foe"], 0.01, 0.1, 1, 5)
    print()
    by_effort("kill chains", [chained(rng) for _ in range(8)], ["Bob", "Cy"], 0.002, 0.1, 1)
    print()
    by_armies()


if __name__ == "__main__":
    main()
