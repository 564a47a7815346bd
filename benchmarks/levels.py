"""How often each of the page's levels wins against the level below it.

python benchmarks/levels.py [GAMES] [LEVEL ...]
"""

import sys
from itertools import pairwise

from judging import FIRST_SEED
from timing import header, row

import warroom
from warroom.bots.levels import LEVELS

TABLES = [
    ("turborisk", 4),
    ("classic", 4),
    ("missions", 4),
    ("capitals", 4),
    ("turborisk", 2),
    ("classic", 2),
]


def share(bot: str, below: str, rules: str, seats: int, games: int) -> str:
    bots = [bot, *[below] * (seats - 1)]
    played = warroom.tournament(bots, games=games, seed=FIRST_SEED, rules=rules, hang_limit=None)
    _, _, won, low, high, _ = played.players[0]
    return f"{won:.0%} ({100 * low:.0f} to {100 * high:.0f})"


def steps(games: int, names: list[str]) -> None:
    header("Level", *(f"`{rules}`, {seats} seats" for rules, seats in TABLES))
    for below, level in pairwise(LEVELS):
        if level.name in names or not names:
            row(level.name, *(share(level.bot, below.bot, *table, games) for table in TABLES))


if __name__ == "__main__":
    steps(int(sys.argv[1]) if len(sys.argv) > 1 else 200, sys.argv[2:])
