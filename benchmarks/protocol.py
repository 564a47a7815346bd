"""The moves a second of a trivial `exec:` bot, which parses each line and answers null.

python benchmarks/protocol.py
"""

import os
import shlex
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from timing import header, row

import warroom
from warroom.bots.protocol import bench

GAMES = 150
PYTHON = """
import json, os, sys
moves = 0
for line in sys.stdin:
    if json.loads(line)["ask"] == "move":
        moves += 1
        sys.stdout.write("null\\n")
        sys.stdout.flush()
times = os.times()
open(sys.argv[1], "w").write(f"{moves} {times.user + times.system}")
"""
NODE = """
const fs = require("fs");
let moves = 0;
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  if (JSON.parse(line).ask !== "move") return;
  moves++;
  console.log("null");
}).on("close", () => {
  const { user, system } = process.cpuUsage();
  fs.writeFileSync(process.argv[2], `${moves} ${(user + system) / 1e6}`);
});
"""


def in_tournament(bot: str) -> None:
    warroom.tournament([bot, "greedy", "greedy", "greedy"], games=GAMES, seed=1)


def in_run(bot: str) -> None:
    for seed in range(GAMES):
        warroom.Game(4, seed=seed).run([bot, "greedy", "greedy", "greedy"])
    bench.clear()


def measure(play: Callable[[str], None], script: Path, program: str) -> tuple[str, ...]:
    """CPU time is that of every process, and both times include starting them."""
    tally = script.with_suffix(".txt")
    cpu, wall = sum(os.times()[:4]), time.perf_counter()
    play(f"exec:{shlex.join([program, str(script), str(tally)])}")
    cpu, wall = sum(os.times()[:4]) - cpu, time.perf_counter() - wall
    moves, own = map(float, tally.read_text().split())
    return f"{moves:,.0f}", f"{moves / wall:,.0f}", f"{moves / cpu:,.0f}", f"{own / cpu:.0%}"


def main() -> None:
    header("Bot", "Through", "Moves", "A second", "A CPU second", "The bot's share of CPU")
    with tempfile.TemporaryDirectory() as folder:
        for name, program, text in (("Python", sys.executable, PYTHON), ("node", "node", NODE)):
            if shutil.which(program):
                (script := Path(folder, name)).write_text(text)
                row(name, "a tournament", *measure(in_tournament, script, program))
                row(name, "`Game.run`", *measure(in_run, script, program))


if __name__ == "__main__":
    main()
