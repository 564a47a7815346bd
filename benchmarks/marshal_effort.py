"""How the time of `marshal` grows with the map, and what more effort gains.

python benchmarks/marshal_effort.py [GAMES]
"""

import sys
import time

from judging import FIRST_SEED
from timing import duration, header, row

import warroom

Marshal = warroom.load_bot("marshal")
MAPS = [warroom.load_map(), *(warroom.generate_map(size, seed=1) for size in (81, 144, 255))]
TIMED_GAMES = 60


class Hasty(Marshal):
    effort = 0.3


class Thorough(Marshal):
    effort = 3


def growth() -> None:
    """Against three `greedy`, whose own time is next to nothing."""
    header("Territories", "A game", "Against the first", "A round", "Against the first")
    first = None
    for board in MAPS:
        games = [warroom.Game(4, map=board, seed=FIRST_SEED + n) for n in range(TIMED_GAMES)]
        began = time.process_time()
        for number, game in enumerate(games):
            game.run([Marshal if seat == number % 4 else "greedy" for seat in range(4)])
        spent = time.process_time() - began
        each = spent / len(games), spent / sum(game.view(0).round for game in games)
        first = first or each
        cells = [
            (duration(own), f"{own / base:.1f}×") for own, base in zip(each, first, strict=True)
        ]
        row(len(board.territories), *cells[0], *cells[1])


def efforts(games: int) -> None:
    header("Effort", "Against three at", "Games", "Share", "95% interval")
    for more, less in ((Marshal, Hasty), (Thorough, Marshal)):
        played = warroom.tournament(
            [more, *[less] * 3], games=games, seed=FIRST_SEED, hang_limit=None
        )
        _, _, share, low, high, _ = played.players[0]
        row(more.effort, less.effort, f"{games:,}", f"{share:.1%}", f"{low:.1%} to {high:.1%}")


if __name__ == "__main__":
    growth()
    print()
    efforts(int(sys.argv[1]) if len(sys.argv) > 1 else 1200)
