"""Timing two pieces of work side by side, and printing a row for each comparison."""

import time
from collections.abc import Callable

Work = Callable[[], object]


def best_times(*works: Work, seconds: float = 1.5, least: int = 3) -> list[float]:
    """The best time of each. They take turns, so that a busy spell hits all alike."""
    repeats = []
    for work in works:
        start = time.perf_counter()
        work()
        work()
        repeats.append(max(1, int(0.004 / (time.perf_counter() - start))))
    best = [float("inf")] * len(works)
    end = time.perf_counter() + seconds
    while least > 0 or time.perf_counter() < end:
        least -= 1
        for place, work in enumerate(works):
            start = time.perf_counter()
            for _ in range(repeats[place]):
                work()
            best[place] = min(best[place], (time.perf_counter() - start) / repeats[place])
    return best


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*cells: str) -> None:
    row(*cells)
    print("|---" * len(cells) + "|")


def faster(name: str, ours: Work, other: Work) -> None:
    mine, theirs = best_times(ours, other)
    row(name, duration(mine), duration(theirs), f"{theirs / mine:,.1f}× as fast")


def slower(name: str, ours: Work, other: Work) -> None:
    mine, theirs = best_times(ours, other)
    row(name, duration(mine), duration(theirs), f"{mine / theirs:,.1f}× the time")
