"""Turns a second at a table of six TurboRisk scripts, against a plain translation of the same.

    python benchmarks/scripts.py FOLDER [GAMES]

FOLDER holds TurboRisk's scripts; docs/turborisk.md says where to get them.
"""

import sys
import time
from pathlib import Path

from timing import header, row

import warroom
from warroom.bots.pascal.bot import script_bot
from warroom.reading import decode

TABLE = ["vexer", "australian09", "frank+", "wyrm", "struggler+", "raptorbot"]


def main(folder: str, games: str = "12") -> None:
    texts = {f"{name}.trp": decode(Path(folder, f"{name}.trp").read_bytes()) for name in TABLE}
    seconds, turns = {False: 0.0, True: 0.0}, 0
    for seed in range(int(games)):
        records = set()
        for plain in seconds:
            bots = [script_bot(text, name, plain=plain) for name, text in texts.items()]
            game = warroom.Game(6, rules="turborisk", map="turborisk", seed=seed)
            start = time.process_time()
            game.run(bots[seed % 6 :] + bots[: seed % 6])
            seconds[plain] += time.process_time() - start
            records.add(game.record())
        if len(records) > 1:
            sys.exit(f"The two translations play differently on seed {seed}.")
        turns += game.turns
    header("Translation", "Turns a second", "Against the plain one")
    for plain, name in ((False, "Warroom's"), (True, "Plain")):
        row(name, f"{turns / seconds[plain]:,.0f}", f"{seconds[True] / seconds[plain]:.1f}×")
    print(f"\nBoth played the same {turns:,} turns, move for move.")


if __name__ == "__main__":
    main(*sys.argv[1:])
