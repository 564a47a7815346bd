"""How much better than `guard`'s a placement can be, with each one judged by itself.

python benchmarks/guards.py [BOARDS [SEED]]
"""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, islice
from random import Random
from statistics import mean
from typing import NamedTuple

from timing import duration, header, row

import warroom
from warroom import Position

MAP = warroom.load_map()


class Question(NamedTuple):
    """Seat 0 places the armies. With nothing to keep, it guards against its elimination."""

    position: Position
    keep: list[int]
    place: int

    @property
    def own(self) -> list[int]:
        return [t for t, owner in enumerate(self.position.owners) if owner == 0]


def patch(rng: Random, survive: bool) -> Question:
    """7 to 10 territories, of which 3 or 4 are the player's. Half the rivals have 3 or 4 cards."""
    area = [rng.randrange(42)]
    for _ in range(rng.randint(6, 9)):
        area.append(rng.choice(sorted({n for t in area for n in MAP.borders[t]} - {*area})))
    own, most = rng.randint(3, 4), 9 if survive else 6
    land = {t: ("me", rng.randint(1, 3 if survive else 6)) for t in area[:own]}
    land |= {t: (rng.choice(["Bob", "Cy"]), rng.randint(1, most)) for t in area[own:]}
    cards = {name: rng.choice([0, 0, 3, 4]) for name, _ in land.values() if name != "me"}
    position = warroom.load_position({MAP.territories[t]: land[t] for t in land}, cards=cards)
    return Question(position, [] if survive else area[: rng.randint(2, own)], rng.randint(4, 7))


def whole_board(rng: Random) -> Question:
    """Four players at random, except that the first holds a continent and some of its shields."""
    keep = list(rng.choice([c for c in MAP.continents if len(c.territories) < 8]).territories)
    land = {t: (f"P{rng.randrange(4)}", rng.choice([1, 1, 2, 2, 3, 4, 5, 7])) for t in range(42)}
    for t in keep:
        land[t] = "P0", 1 if {*MAP.borders[t]} <= {*keep} else rng.randint(3, 7)
    named = {MAP.territories[t]: land[t] for t in [*keep, *land]}
    return Question(warroom.load_position(named), keep, rng.randint(5, 10))


def risk(question: Question, placed: Sequence[int], enough: float) -> float:
    """The strongest rival's chance. A quick plan that reaches `enough` saves the full search."""
    position, keep, _ = question
    armies = tuple(n + placed.count(t) for t, n in enumerate(position.armies))
    board, names = replace(position, armies=armies), [MAP.territories[t] for t in keep]
    for effort in (0.02, 0.15, 1):
        found = warroom.guard(board, 0, names, 0, survive=not keep, effort=effort)
        if 1 - (found.high or found.hold) >= enough:
            break
    return 1 - found.hold


def one_army_away(question: Question, placed: list[int]) -> Iterator[list[int]]:
    """Moves to a territory that is kept, or that is within two borders of one."""
    near = {n for t in question.keep for s in MAP.borders[t] for n in (s, *MAP.borders[s])}
    for source in set(placed):
        rest = placed.copy()
        rest.remove(source)
        yield from ([*rest, t] for t in question.own if t != source and t in near)


def measure(name: str, questions: Iterable[Question], boards: int, every: bool) -> None:
    def answered() -> Iterator[tuple[float, float]]:
        for question in questions:
            position, keep, place = question
            names = [MAP.territories[t] for t in keep]
            start = time.process_time()
            found = warroom.guard(position, 0, names, place, survive=not keep)
            took = time.process_time() - start
            if 0.1 < found.hold < 0.9:
                placed = [MAP.find(t) for t, n in found.placement.items() for _ in range(n)]
                all_ways = combinations_with_replacement(question.own, place)
                least = 1 - found.hold
                for other in all_ways if every else one_army_away(question, placed):
                    if sorted(other) != sorted(placed):
                        least = min(least, risk(question, other, least - 1e-4))
                yield 100 * (1 - found.hold - least), took

    gains, times = zip(*islice(answered(), boards), strict=True)
    points = f"{mean(gains):.2f}", f"{max(gains):.2f}"
    row(name, boards, *points, duration(mean(times)), duration(max(times)))


def main() -> None:
    boards = int(sys.argv[1]) if len(sys.argv) > 1 else 10
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else 100
    header("Against", "Boards", "Points gained, mean", "Most", "Mean time", "Longest")
    small, doomed, large = Random(seed), Random(seed + 1), Random(seed + 2)
    measure("Every placement, to keep", iter(lambda: patch(small, False), None), boards, True)
    measure("Every placement, to survive", iter(lambda: patch(doomed, True), None), boards, True)
    measure("One army moved, whole board", iter(lambda: whole_board(large), None), boards, False)

    print()
    header("Armies on each side, two gates", "Time")
    for armies in (3, 30, 300, 3_000, 30_000):
        land = {"Venezuela": ("me", 1), "Brazil": ("me", 2), "Peru": ("me", 1)}
        land |= {"Central America": ("Bob", armies // 2 + 1), "North Africa": ("Bob", armies // 2)}
        position = warroom.load_position(land, cards={"Bob": 4})
        start = time.process_time()
        warroom.guard(position, "me", "South America", armies)
        row(f"{armies:,}", duration(time.process_time() - start))


if __name__ == "__main__":
    main()
