"""What it costs to tell one seat of a move, early and late in a long game.

python benchmarks/screens.py
"""

import time
from statistics import fmean

from timing import header

import warroom
from warroom.match.match import Match
from warroom.match.offer import Offer
from warroom.screens.game.state import game_screen
from warroom.screens.seat_state import seat_state

SEATS, MOVES = 6, 300


def costs(rules: str, turns: int) -> tuple[int, float, float]:
    """The moves after so many turns, and then the mean seconds for a page and for a program."""
    game = warroom.Game(SEATS, rules=rules, seed=2).run("random", turns)
    match, length = Match("id", game, Offer()), len(game.history)
    screens = [match.at_seat(seat) for seat in range(SEATS)]
    pages, programs = [], []
    for screen in screens:
        game_screen(screen)
    for _ in range(MOVES):
        versions = [screen.version for screen in screens]
        game.run("random", until=lambda event: True)
        for screen, version in zip(screens, versions, strict=True):
            start = time.thread_time()
            game_screen(screen)
            between = time.thread_time()
            seat_state(match, screen.seat, version)
            programs.append(time.thread_time() - between)
            pages.append(between - start)
    assert not game.over
    return length, fmean(pages), fmean(programs)


def main() -> None:
    header("Rules", "Moves so far", "The game page's state", "A program's state")
    for rules in ("classic", "fog"):
        for turns in (40, 320):
            length, page, program = costs(rules, turns)
            print(f"| `{rules}` | {length:,} | {page * 1e3:.2f} ms | {program * 1e3:.2f} ms |")


if __name__ == "__main__":
    main()
