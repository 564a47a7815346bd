"""Warroom's odds against textbook C and icepool: python benchmarks/odds.py"""

import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import icepool
from timing import duration, faster, header, row, slower

import warroom


def build_baseline(folder: str) -> ctypes.CDLL:
    library = os.path.join(folder, "baseline.so")
    source = Path(__file__).with_name("baseline.c")
    compiler = os.environ.get("CC", "cc")
    subprocess.run([compiler, "-O3", "-shared", "-fPIC", "-o", library, source], check=True)
    baseline = ctypes.CDLL(library)
    baseline.table_battle.restype = baseline.play_battles.restype = ctypes.c_double
    baseline.play_battles.argtypes = [*[ctypes.c_int] * 3, ctypes.c_uint64]
    return baseline


def icepool_battle(size: int) -> float:
    def kills(i: int, j: int) -> icepool.Die:
        attack, defence = (icepool.d6.pool(n).highest(min(i, j)) for n in (i, j))
        return attack.sort_pair(">", defence).size()

    rolls = {(i, j): kills(i, j) for i in (1, 2, 3) for j in (1, 2)}

    def roll(a: int, d: int) -> object:
        if not (a and d):
            return a, d
        pairs = min(a, d, 2)
        return rolls[min(a, 3), min(d, 2)].map(lambda n: (a - pairs + n, d - n))

    end = icepool.Die([(size, size)]).map(roll, star=True, repeat=2 * size)
    return float(end.marginals[1].probability(0))


def ours(attacker: int, *defenders: object) -> float:
    """Warroom keeps no answers between calls; like the baseline, it knows one roll's table."""
    odds = warroom.campaign(attacker, defenders, fighting=True)
    return odds.win


def peak_megabytes(code: str) -> float:
    """Linux's own count, since a child's `ru_maxrss` starts from its parent's."""
    status = subprocess.check_output(
        [sys.executable, "-c", f"{code}; print(open('/proc/self/status').read())"], text=True
    )
    return int(status.split("VmHWM:")[1].split()[0]) / 1000


FIRST_BATTLES = """
import ctypes, statistics, sys, time, warroom
table_battle, cells = ctypes.CDLL(sys.argv[1]).table_battle, (ctypes.c_double * 101)()
campaign = warroom.campaign
ours = lambda: campaign(100, [100], fighting=True).win
for work in (ours, lambda: table_battle(100, 100, cells)):
    times = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    print(statistics.median(times))
"""


def first_battles(baseline: ctypes.CDLL) -> None:
    """The median of a new process's first five battles, at its best in nine processes."""
    command = [sys.executable, "-c", FIRST_BATTLES, baseline._name]
    runs = [map(float, subprocess.check_output(command).split()) for _ in range(9)]
    mine, theirs = map(min, zip(*runs, strict=True))
    name = "100 a side in a new process, against C"
    row(name, duration(mine), duration(theirs), f"{mine / theirs:,.1f}× the time")


def main(baseline: ctypes.CDLL) -> None:
    def table(size: int) -> partial[float]:
        return partial(baseline.table_battle, size, size, (ctypes.c_double * (size + 1))())

    def run(*command: str) -> partial[object]:
        return partial(subprocess.run, command, check=True, stdout=subprocess.DEVNULL)

    header("Work", "Warroom", "Other", "Ratio")
    for size in (100, 1_000, 10_000):
        assert abs(ours(size, size) - table(size)()) < 1e-11
        faster(f"{size:,} a side, against C", partial(ours, size, size), table(size))
    first_battles(baseline)
    five = partial(ours, 10_000, *[2_300] * 5)
    faster("10,000 through five of 2,300, against C's one battle", five, table(10_000))
    faster(
        "1,000 × 1,000 win table, against C's one battle",
        lambda: warroom.win_table(1_000, 1_000),
        table(1_000),
    )
    faster(
        "100,000 trials of 100 v 100, against a C loop",
        lambda: warroom.simulate(100, [100], trials=100_000, seed=1, fighting=True),
        partial(baseline.play_battles, 100, 100, 100_000, 1),
    )
    assert abs(ours(30, 30) - icepool_battle(30)) < 1e-11
    faster("30 a side, against icepool", partial(ours, 30, 30), partial(icepool_battle, 30))
    million, tenth = partial(ours, 10**6, 10**6), partial(ours, 10**5, 10**5)
    slower("1,000,000 a side, against 100,000", million, tenth)
    for modifier in ("capital", "d8"):
        slower(
            f"10,000 against 10,000:{modifier}, against plain dice",
            partial(ours, 10_000, f"10000:{modifier}"),
            partial(ours, 10_000, 10_000),
        )
    dutch = partial(warroom.battle, 1000, 1000, rules="dutch")
    fortified = partial(warroom.battle, 1000, "1000:fortification")
    faster("1,000 against 1,000:fortification, against `dutch`", fortified, dutch)
    for side in ("1,000:missiles=1", "1,000:missiles=2", "1,000:missiles=3"):
        armed = partial(warroom.battle, side, side)
        slower(f"{side} against {side}, against `dutch`", armed, dutch)
    command = shutil.which("warroom", path=os.path.dirname(sys.executable)) or "warroom"
    slower(
        "`warroom odds 10 7`, against `python -c pass`",
        run(command, "odds", "10", "7"),
        run(sys.executable, "-c", "pass"),
    )
    faster(
        "`need` 80% against 10,000, against 20 answers",
        lambda: warroom.need(10_000, "80%"),
        lambda: [ours(8_700, 10_000) for _ in range(20)],
    )
    if sys.platform == "linux":
        peak = peak_megabytes("import warroom; warroom.battle(10**6, 10**6).mean")
        row("1,000,000 a side, peak memory", f"{peak:.0f} MB", "", "")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(build_baseline(scratch))
