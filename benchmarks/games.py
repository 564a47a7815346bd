"""Turns a second, with four players on the classic board.

    python benchmarks/games.py [PYRISK]
    python benchmarks/games.py --against PYTHON

PYRISK is a folder with a copy of github.com/chronitis/pyrisk, to time beside ours. PYTHON is an
interpreter with another version of Warroom, whose `greedy` tournaments are timed beside these.
"""

import argparse
import logging
import random
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

from timing import header, row

import warroom

ROUNDS = 7
PAIRS = 15
TABLES = (("classic", 4), ("classic", 6), ("turborisk", 4))
TIMER = """
import sys, time, warroom
for line in sys.stdin:
    rules, players = line.split()
    start = time.process_time()
    played = warroom.tournament(["greedy"] * int(players), games=6000, seed=1, jobs=1, rules=rules)
    print(played.turns / (time.process_time() - start), flush=True)
"""
Turns = Callable[[], tuple[int, ...]]


def ours(bot: str, games: int, jobs: int = 1) -> Turns:
    return lambda: (warroom.tournament([bot] * 4, games=games, seed=1, jobs=jobs).turns,)


def pyrisk(folder: str) -> Turns:
    """Its simplest bot. Its own counter also counts each army placed in set-up as a turn."""
    sys.path.insert(0, folder)
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    from ai.stupid import StupidAI
    from game import Game

    def play() -> tuple[int, int]:
        turns = counted = 0

        class Counting(StupidAI):
            def reinforce(self, available):
                nonlocal turns
                turns += 1
                return super().reinforce(available)

        random.seed(1)
        for _ in range(30):
            game = Game(curses=False)
            for name in "abcd":
                game.add_player(name, Counting)
            game.play()
            counted += game.turn
        return turns, counted

    return play


def best_rates(works: dict[str, Turns]) -> dict[str, list[float]]:
    """They take turns, so that a busy spell hits all alike."""
    best: dict[str, list[float]] = {name: [0.0] for name in works}
    for _ in range(ROUNDS):
        for name, work in works.items():
            start = time.perf_counter()
            counts = work()
            best[name] = max(best[name], [n / (time.perf_counter() - start) for n in counts])
    return best


def side_by_side(python: str) -> None:
    """By CPU time, in two processes that take turns."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with (
        subprocess.Popen([sys.executable, "-c", TIMER], **pipes) as this,
        subprocess.Popen([python, "-c", TIMER], **pipes) as other,
    ):

        def rate(timer: subprocess.Popen, rules: str, players: int) -> float:
            print(rules, players, file=timer.stdin)
            return float(timer.stdout.readline())

        header("Rules", "Players", "Turns a second", "The other version", "Ratio")
        for table in TABLES:
            pairs = [(rate(this, *table), rate(other, *table)) for _ in range(PAIRS)]
            rates = [f"{statistics.median(side):,.0f}" for side in zip(*pairs, strict=True)]
            row(*table, *rates, f"{statistics.median(a / b for a, b in pairs):.2f}×")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("pyrisk", nargs="?")
    parser.add_argument("--against", metavar="PYTHON")
    given = parser.parse_args()
    if given.against:
        side_by_side(given.against)
        return
    with tempfile.TemporaryDirectory() as folder:
        starter = str(warroom.new_bot(str(Path(folder, "starter.py"))))
        works = {
            "`greedy`": ours("greedy", 20_000),
            "The starter bot": ours(starter, 800),
            "`south-america`": ours("south-america", 400),
            "two jobs": ours("south-america", 1600, jobs=2),
        }
        if given.pyrisk:
            works["pyrisk"] = pyrisk(given.pyrisk)
        rates = best_rates(works)
    [two_jobs] = rates.pop("two jobs")
    header("Four of", "Turns a second", "Against pyrisk", "By pyrisk's own counter")
    for name, (rate, *counted) in rates.items():
        ratios = [f"{rate / other:,.1f}×" for other in rates.get("pyrisk", [])] or ["", ""]
        row(name, f"{rate:,.0f}", *(["", f"{counted[0]:,.0f}"] if counted else ratios))
    print(f"\nTwo jobs play {two_jobs / rates['`south-america`'][0]:.2f}× as fast as one.")


if __name__ == "__main__":
    main()
