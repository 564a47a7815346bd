"""Whether the suggested bonuses even a map out, and how often their intervals are right.

python benchmarks/balance.py [evening] [symmetric] [coverage] [times]
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from random import Random
from statistics import mode, pstdev
from time import process_time

from timing import header, row

import warroom
from warroom.arena.balance.continents import renumbered, with_bonuses
from warroom.arena.balance.design import FIELD, Design
from warroom.arena.balance.playing import Tally, play_table
from warroom.bots.holder import Holder
from warroom.bots.strategies.builder import Builder
from warroom.game.bulk import BulkGame

FIRST_SEED = 7001
"""The method was settled on other seeds."""
QUICK_FIELD = [bot for bot in FIELD if bot != "marshal"]
RUNS, GAMES_IN_A_RUN = 40, 800
GAMES_BY_AIM, GAMES_BY_DEAL = 1500, 30_000


def holder(continent: str) -> type[warroom.Bot]:
    """It claims the continent, holds it, and grows by a plan. The estimate has no such bot."""
    return type("Holder", (Holder,), {"plan": [[f"continent:{continent}"]]})


def opener(continent: str) -> type[warroom.Bot]:
    """It claims what it can of the continent, and then plays as `builder`."""

    class Opener(Builder):
        def claim(self, view):
            free = [t for t in view.unclaimed if t.continent.name == continent]
            return view.random.choice(free or view.unclaimed)

    return Opener


def shares_by_aim(map: warroom.Map, bot_for: Callable[[str], type[warroom.Bot]]) -> list[float]:
    """For each continent, the percentage of ordinary games that a bot which goes for it wins.

    Nobody has a head start, and the bonuses stay as they are.
    """
    bots, chance = [bot_for(continent.name) for continent in map.continents], Random(FIRST_SEED)
    played, won = Counter[int](), Counter[int]()
    for _ in range(GAMES_BY_AIM):
        aims = chance.sample(range(len(bots)), 4)
        game = BulkGame(4, map=renumbered(map, [c.bonus for c in map.continents], chance)[0])
        game.play_anew(chance.getrandbits(32), [bots[aim] for aim in aims])
        if game.winner is not None:
            played.update(aims)
            won[aims[game.winner]] += 1
    return [100 * won[aim] / played[aim] for aim in range(len(bots))]


def shares_by_deal(map: warroom.Map) -> list[float]:
    """For each continent, the percentage of wins of a `greedy` who was dealt over half of it."""
    rules, chance = warroom.load_rules("classic"), Random(FIRST_SEED)
    dealt = replace(rules, game=replace(rules.game, territories="dealt"))
    played, won, bots = Counter[int](), Counter[int](), [warroom.load_bot("greedy")] * 4
    for _ in range(GAMES_BY_DEAL // 50):
        shuffled, numbers = renumbered(map, [c.bonus for c in map.continents], chance)
        game = BulkGame(4, rules=dealt, map=shuffled)
        for _ in range(50):
            game.set_up_anew(seed := chance.getrandbits(32), bots)
            owners = [territory.owner for territory in game.public_view().territories]
            game.play_anew(seed, bots)
            for continent, number in enumerate(numbers):
                theirs = [owners[t] for t in shuffled.continents[number].territories]
                if 2 * theirs.count(seat := mode(theirs)) > len(theirs):
                    played[continent] += 1
                    won[continent] += seat == game.winner
    return [100 * won[continent] / played[continent] for continent in range(len(map.continents))]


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


def evenness(label: str, map: warroom.Map) -> None:
    wins = shares_by_deal(map), shares_by_aim(map, holder), shares_by_aim(map, opener)
    bonuses = _listed(continent.bonus for continent in map.continents)
    row(label, bonuses, *(f"{_listed(shares)} (**{pstdev(shares):.0f}**)" for shares in wins))


def evening() -> None:
    header("Map", "Bonuses", "Dealt", "Holders", "Openers")
    for map in warroom.load_map("classic"), warroom.generate_map(50, seed=FIRST_SEED):
        evenness(f"{map.name}, unbalanced", before := lopsided(map))
        evenness("as suggested", warroom.balance(before, seed=FIRST_SEED).suggested_map)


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
    row("All runs together", ", ".join(str(c.fair_bonus.value) for c in pooled.continents), "")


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
