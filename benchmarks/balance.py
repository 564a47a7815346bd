"""Whether the suggested bonuses even a map out, and how often their intervals are right.

python benchmarks/balance.py [evening] [symmetric] [coverage] [times]
"""

import sys
from collections import Counter
from collections.abc import Iterable
from random import Random
from statistics import pstdev
from time import process_time

from timing import header, row

import warroom
from warroom.arena.balance.continents import with_bonuses
from warroom.arena.balance.design import FIELD, Design
from warroom.arena.balance.playing import Tally, play_table
from warroom.bots.holder import Holder
from warroom.game.bulk import BulkGame

FIRST_SEED = 7001
"""The method was settled on other seeds."""
QUICK_FIELD = [bot for bot in FIELD if bot != "marshal"]
RUNS, GAMES_IN_A_RUN = 40, 800


def claimers_shares(map: warroom.Map, games: int, seed: int) -> list[float]:
    """For each continent, how often a bot that goes for it wins ordinary games against its like.

    This shares nothing with the estimate: neither its bots, nor its head starts, nor its sums.
    """
    bots = [type("Claimer", (Holder,), {"plan": [[f"continent:{c.name}"]]}) for c in map.continents]
    game, chance = BulkGame(4, map=map), Random(seed)
    played, won = Counter[int](), Counter[int]()
    for _ in range(games):
        aims = chance.sample(range(len(bots)), 4)
        game.play_anew(chance.getrandbits(32), [bots[aim] for aim in aims])
        if game.winner is not None:
            played.update(aims)
            won[aims[game.winner]] += 1
    return [won[aim] / played[aim] for aim in range(len(bots))]


def lopsided(map: warroom.Map) -> warroom.Map:
    """The continent with the least bonus gets 8, and that with the most gets 2."""
    bonuses = [continent.bonus for continent in map.continents]
    order = sorted(range(len(bonuses)), key=lambda c: (bonuses[c], -c))
    bonuses[order[0]], bonuses[order[-1]] = 8, 2
    return with_bonuses(map, bonuses)


def ring(bonuses: Iterable[int], size: int = 5) -> warroom.Map:
    """Continents that are all alike, each a loop of territories that touches the next."""
    lands = {f"C{c}": (b, [f"T{c}.{t}" for t in range(size)]) for c, b in enumerate(bonuses)}
    loops = [names for _, names in lands.values()]
    borders = [(names[t - 1], names[t]) for names in loops for t in range(size)]
    borders += [(loops[c - 1][size // 2], names[0]) for c, names in enumerate(loops)]
    return warroom.Map.build("Ring", lands, borders)


def _listed(numbers: Iterable[float]) -> str:
    return ", ".join(f"{number:.0f}" for number in numbers)


def evening() -> None:
    header("Map", "Bonuses", "Claimers' wins, in %", "Their spread, in points")
    for map in warroom.load_map("classic"), warroom.generate_map(50, seed=FIRST_SEED):
        before = lopsided(map)
        after = warroom.balance(before, seed=FIRST_SEED).suggested_map
        for label, tried in ("as made", map), ("unbalanced", before), ("as suggested", after):
            wins = [100 * share for share in claimers_shares(tried, 3000, FIRST_SEED)]
            bonuses = _listed(continent.bonus for continent in tried.continents)
            row(f"{map.name}, {label}", bonuses, _listed(wins), f"{pstdev(wins):.1f}")


def _runs(map: warroom.Map) -> tuple[list[warroom.Balance], warroom.Balance]:
    """Many short runs, and all of them pooled. No continents are known to be alike."""
    runs, pooled = [], Tally()
    for seed in range(FIRST_SEED, FIRST_SEED + RUNS):
        design, tally = Design(map, games=GAMES_IN_A_RUN, seed=seed, bots=QUICK_FIELD), Tally()
        design.twins = [[continent] for continent in range(len(map.continents))]
        for table in range(design.tables):
            tally.update(play_table(design, table))
        runs.append(warroom.Balance(design, tally))
        pooled.update(tally)
    return runs, warroom.Balance(design, pooled)


def _covered(label: str, cases: Iterable[tuple[float, float, float]]) -> None:
    inside = [low <= truth <= high for truth, low, high in cases]
    row(label, f"{sum(inside)} of {len(inside)}", f"{sum(inside) / len(inside):.0%}")


def symmetric() -> None:
    """Every fair bonus of the ring is its mean, 3."""
    runs, pooled = _runs(ring([1, 2, 3, 3, 3, 6]))
    header("Interval on the ring", "Holds the truth", "Share")
    _covered("Fair bonus", ((3, *c.fair_bonus[1:]) for run in runs for c in run.continents))
    print("Pooled:", [c.fair_bonus for c in pooled.continents])


def coverage() -> None:
    """The truth is taken to be what all the runs give together."""
    runs, pooled = _runs(lopsided(warroom.load_map("classic")))
    header("Interval on the unbalanced classic board", "Holds the truth", "Share")
    pairs = [pair for run in runs for pair in zip(pooled.continents, run.continents, strict=True)]
    for key in "fair_bonus", "worth", "held", "win":
        _covered(key, ((getattr(all, key).value, *getattr(one, key)[1:]) for all, one in pairs))
    seats = [pair for run in runs for pair in zip(pooled.seats, run.seats, strict=True)]
    _covered("seats", ((all.share, one.low, one.high) for all, one in seats))


def times() -> None:
    """From a sample of the games."""
    header("Territories", "Continents", "Games by default", "CPU seconds")
    for size, tables in (20, 100), (100, 50), (250, 25), (1000, 5):
        design, began = Design(warroom.generate_map(size, seed=1), seed=FIRST_SEED), process_time()
        for table in range(tables):
            play_table(design, table)
        seconds = (process_time() - began) * design.tables / tables
        row(str(size), str(len(design.sizes)), f"{design.games:,}", f"{seconds:.0f}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (evening, symmetric, coverage, times)}
    for name in sys.argv[1:] or parts:
        parts[name]()
