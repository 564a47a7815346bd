"""How near the search comes to the optimum, and how it does on real positions.

python benchmarks/plans.py [POSITIONS]
"""

import sys
import time
from collections.abc import Iterator
from random import Random
from statistics import mean

from timing import duration, header, row

import warroom
from warroom.plan.attack._field import Battlefield
from warroom.plan.attack.problem import Problem, UnreachableError, problem_of
from warroom.plan.attack.search import SECOND, candidates, sampled, searched, solved

MAP = warroom.load_map()


def small(rng: Random) -> Iterator[tuple[Problem, float]]:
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
            yield problem, best.win


def large(rng: Random) -> dict[str, tuple[str, int]]:
    """Three stacks of 40 against a player's 15 scattered territories, on a full board."""
    names = rng.sample(MAP.territories, 42)
    land = {name: ("other", rng.randint(1, 4)) for name in names}
    land |= dict.fromkeys(names[:3], ("me", 40))
    return land | {name: ("foe", rng.randint(2, 7)) for name in names[3:18]}


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 48
    gaps: dict[str, list[float]] = {"The search": [], "Its orders alone": []}
    for (problem, best), _ in zip(small(Random(1)), range(count), strict=False):
        field = Battlefield(problem)
        gaps["The search"].append(100 * (best - searched(field, SECOND * 9 // 10).win))
        [orders, *_] = candidates(field, SECOND // 2)
        gaps["Its orders alone"].append(100 * (best - sampled(orders, SECOND // 10).win))
    header(f"On {count} small positions", "Points below the optimum, mean", "Worst")
    for name, points in gaps.items():
        row(name, f"{mean(points):.2f}", f"{max(points):.2f}")

    rng = Random(2)
    boards = [large(rng) for _ in range(count // 6)]
    print()
    header(f"Effort, on {len(boards)} large positions", "Mean chance", "Mean time")
    for effort in (0.01, 0.1, 1, 5):
        start = time.process_time()
        plans = [warroom.plan_attack(b, "me", eliminate="foe", effort=effort) for b in boards]
        each = (time.process_time() - start) / len(boards)
        row(effort, f"{mean(plan.win for plan in plans):.1%}", duration(each))


if __name__ == "__main__":
    main()
