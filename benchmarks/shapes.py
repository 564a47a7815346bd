"""What a map's outlines cost in stored files and in time, against the same map without them.

python benchmarks/shapes.py
"""

import pickle
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from timing import header, row, slower

import warroom


def sizes(map: warroom.Map) -> tuple[int, int]:
    """The bytes of a whole game, and of its first position."""
    game = warroom.Game(4, map=map, seed=1)
    with tempfile.TemporaryDirectory() as folder:
        game.position().save(path := Path(folder, "position.json"))
        return len(game.run("greedy").record()), path.stat().st_size


def sent(map: warroom.Map) -> None:
    """As a worker receives it and begins a game."""
    warroom.Game(4, map=pickle.loads(pickle.dumps(map)), seed=1)


def main() -> None:
    maps = {
        "`conquer-club`": warroom.load_map("conquer-club"),
        "200 territories": warroom.generate_map(200, seed=1),
    }
    header("Map and work", "With outlines", "Without", "Ratio")
    for name, map in maps.items():
        bare = replace(map, shapes=())
        files = zip(("a saved game", "a position's JSON"), sizes(map), sizes(bare), strict=True)
        for what, whole, less in files:
            row(f"{name}: {what}", f"{whole:,} B", f"{less:,} B", f"{whole / less:.2f}× the size")
        slower(f"{name}: pickling it for a game", partial(sent, map), partial(sent, bare))


if __name__ == "__main__":
    main()
