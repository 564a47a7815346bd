"""Turns a second at tables of six TurboRisk scripts, here and in another checkout.

    python benchmarks/scripts.py FOLDER [GAMES [CHECKOUT]]

FOLDER holds TurboRisk's scripts; docs/turborisk.md says where to get them. CHECKOUT must be built,
as with `python setup.py build_ext --inplace`. The first table is Vexer's. The others are drawn by
lot, so that every script that compiles has a seat.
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


def compiled(folder: str) -> dict[str, type[warroom.Bot]]:
    bots = {}
    for path in sorted(Path(folder).glob("*.trp")):
        with suppress(warroom.InputError):
            bots[path.stem] = warroom.load_bot(path)
    return bots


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


def measure(folder: str, games: str) -> None:
    start = time.process_time()
    bots = compiled(folder)
    compiling = time.process_time() - start
    played = {", ".join(t): play([bots[n] for n in t], int(games)) for t in tables(list(bots))}
    json.dump({"compiling": compiling, "tables": played}, sys.stdout)


def measured(checkout: Path, folder: str, games: str) -> dict:
    command = [sys.executable, __file__, "--measure", folder, games]
    environment = os.environ | {"PYTHONPATH": str(checkout / "src")}
    return json.loads(subprocess.check_output(command, env=environment))


def main(folder: str, games: str = "12", checkout: str = "") -> None:
    here = measured(Path(__file__).parents[1], folder, games)
    other = measured(Path(checkout), folder, games) if checkout else None
    header("Table", "Turns a second", *(("In the other checkout", "Ratio") if other else ()))
    for table, (turns, seconds, digest) in here["tables"].items():
        cells = [f"{turns / seconds:,.0f}"]
        if other:
            _, their_seconds, their_digest = other["tables"][table]
            if digest != their_digest:
                sys.exit(f"The two checkouts play differently at the table of {table}.")
            cells += [f"{turns / their_seconds:,.0f}", f"{their_seconds / seconds:.1f}×"]
        row(table, *cells)
    print(f"\nCompiling all the scripts took {here['compiling']:.1f} s.")
    if other:
        print(f"The other checkout took {other['compiling']:.1f} s, and played the same moves.")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        measure(*sys.argv[2:])
    else:
        main(*sys.argv[1:])
