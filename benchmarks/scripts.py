"""Turns a second at tables of six TurboRisk scripts, here and in another checkout.

    python benchmarks/scripts.py FOLDER [GAMES [CHECKOUT]]

FOLDER holds TurboRisk's scripts; docs/turborisk.md says where to get them. CHECKOUT must be built,
as with `python setup.py build_ext --inplace`. The first table is Vexer's. The others are drawn by
lot, so that every script that compiles has a seat. Both checkouts must play the same moves.
"""

import gc
import hashlib
import json
import os
import random
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from timing import header, row

import warroom

VEXERS = ["vexer", "australian09", "frank+", "wyrm", "struggler+", "raptorbot"]
SEATS, MOST_TURNS = 6, 600


def compiling(folder: str) -> list[str]:
    """The names of the scripts that compile."""
    names = []
    for path in sorted(Path(folder).glob("*.trp")):
        with suppress(warroom.InputError):
            warroom.load_bot(path)
            names.append(path.stem)
    return names


def tables(names: list[str]) -> list[list[str]]:
    drawn = random.Random(25).sample(names, len(names))
    return [VEXERS, *((drawn * 2)[n : n + SEATS] for n in range(0, len(names), SEATS))]


def play(bots: list[type[warroom.Bot]], games: int) -> tuple[int, float, str]:
    """The turns, their CPU time, and a digest of every move and slip."""
    gc.collect()
    start, played = time.process_time(), []
    for seed in range(games):
        game = warroom.Game(SEATS, rules="turborisk", map="turborisk", seed=seed)
        played.append(game.run(bots[seed % SEATS :] + bots[: seed % SEATS], MOST_TURNS))
    seconds, digest = time.process_time() - start, hashlib.sha256()
    for game in played:
        moves = [(event.player, event.move, event.rolls) for event in game.history]
        digest.update(repr((moves, game.slips)).encode())
    return sum(game.turns for game in played), seconds, digest.hexdigest()


def measure(folder: str, games: str, *table: str) -> None:
    bots = [warroom.load_bot(Path(folder, f"{name}.trp")) for name in table]
    json.dump(play(bots, int(games)), sys.stdout)


def measured(checkout: Path, *arguments: str) -> tuple[float, str]:
    """Turns a second and the digest, from a process that imports that checkout."""
    command = [sys.executable, __file__, "--measure", *arguments]
    environment = os.environ | {"PYTHONPATH": str(checkout / "src")}
    turns, seconds, digest = json.loads(subprocess.check_output(command, env=environment))
    return turns / seconds, digest


def main(folder: str, games: str = "12", checkout: str = "") -> None:
    start = time.process_time()
    names = compiling(folder)
    print(f"Compiling the {len(names)} scripts took {time.process_time() - start:.1f} s.\n")
    header("Table", "Turns a second", *(("In the other checkout", "Ratio") if checkout else ()))
    for table in tables(names):
        speed, digest = measured(Path(__file__).parents[1], folder, games, *table)
        cells = [f"{speed:,.0f}"]
        if checkout:  # straight afterwards, so that both meet the same load
            their_speed, their_digest = measured(Path(checkout), folder, games, *table)
            if digest != their_digest:
                sys.exit(f"The two checkouts play differently at the table of {', '.join(table)}.")
            cells += [f"{their_speed:,.0f}", f"{speed / their_speed:.1f}×"]
        row(", ".join(table), *cells)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(*sys.argv[2:])
    else:
        main(*sys.argv[1:])
