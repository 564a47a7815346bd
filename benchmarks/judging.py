"""How well `win_chances` foretells games of `marshal` that it was not trained on.

    python benchmarks/judging.py [GAMES] [--jobs J] [--only WORDS] [--reviews GAMES]

The chances are those that everyone can see, at the start of each turn. The first table gets GAMES
games and each other a quarter as many. Turns of one game share its result, so the 95% intervals
come from drawing whole games again. With `--reviews` it measures `review` instead.
"""

import argparse
import math
import random
import time
from multiprocessing import Pool

import numpy as np
from timing import header, row

import warroom

FIRST_SEED = 2**32
"""Training uses lower seeds."""
ROUNDS, DRAWS, FEWEST = 100, 1000, 30
"""A game with no winner after so many rounds is left out, and so is a fifth with so few games."""


def grid_map(width, height):
    """A grid, with continents of 3 by 3."""
    cells = [(x, y) for y in range(height) for x in range(width)]
    borders = [[n for n, b in enumerate(cells) if math.dist(a, b) == 1] for a in cells]
    blocks = [(x // 3, y // 3) for x, y in cells]
    continents = [
        (f"C{n}", 4, [t for t, own in enumerate(blocks) if own == block])
        for n, block in enumerate(sorted(set(blocks)))
    ]
    return warroom.Map("square", [f"T{t}" for t in range(len(cells))], continents, borders, cells)


TABLES = {
    "classic, 4 players": (4, "classic", None),
    "classic, 4, in mid-turn": (4, "classic", None),
    "classic, 2": (2, "classic", None),
    "classic, 3": (3, "classic", None),
    "classic, 6": (6, "classic", None),
    "turborisk, 6": (6, "turborisk", "turborisk"),
    "turborisk, 9": (9, "turborisk", "turborisk"),
    "missions, 4": (4, "missions", None),
    "risiko-game, 4": (4, "risiko-game", None),
    "capitals, 4": (4, "capitals", None),
    "seventy-percent, 4": (4, "global-domination,seventy-percent", None),
    "five-rounds, 4": (4, "global-domination,five-rounds", None),
    "grid of 36, 4": (4, "classic", grid_map(6, 6)),
    "grid of 144, 4": (4, "classic", grid_map(12, 12)),
}


def moments(game, in_mid_turn):
    if not in_mid_turn:
        return [game.at(turn=turn) for turn in range(1, game.turns + 1)]
    moves = [n for n, event in enumerate(game.history) if event.turn]
    return [game.at(n) for n in random.Random(game.seed).sample(moves, game.turns)]


def sums_of(job):
    """The game's moments and three log-losses; then each fifth's count, forecasts and wins."""
    name, seed = job
    seats, rules, board = TABLES[name]
    game = warroom.Game(seats, rules=rules, map=board, seed=seed)
    winner = game.run("marshal", turns=ROUNDS * seats).winner
    if winner is None:
        return None
    losses, fifths = np.zeros(4), np.zeros((3, 5))
    for moment in moments(game, "mid-turn" in name):
        chances = warroom.win_chances(moment)
        armies = [player.armies for player in moment.view(0).players]
        living = [seat for seat, count in enumerate(armies) if count]
        guesses = 1 / len(living), armies[winner] / sum(armies), max(chances[winner], 1e-6)
        losses += [1, *-np.log(guesses)]
        for seat in living:
            fifths[:, min(int(5 * chances[seat]), 4)] += 1, chances[seat], seat == winner
    return np.concatenate([losses, fifths.ravel()])


def figures(sums):
    """Three log-losses, our gain less twice the army share's, and each fifth's error in points."""
    even, share, ours = sums[1:4] / sums[0]
    count, forecast, won = sums[4:].reshape(3, 5)
    errors = 100 * (won - forecast) / np.maximum(count, 1)
    return np.array([even, share, ours, (even - ours) - 2 * (even - share), *errors])


def forecasts(pool, games, only):
    fifths = [f"{low}–{low + 20}%" for low in range(0, 100, 20)]
    header("Table", "Games", "Even", "Armies", "Ours", "Margin", *fifths)
    for place, name in enumerate(TABLES):
        if only not in name:
            continue
        count = max(games // 4, 2) if place else games
        jobs = [(name, FIRST_SEED + n) for n in range(count)]
        played = np.array([sums for sums in pool.map(sums_of, jobs, 1) if sums is not None])
        if not len(played):
            row(name, f"0 of {count:,}")
            continue
        draws = np.random.default_rng(0).integers(len(played), size=(DRAWS, len(played)))
        drawn = [figures(played[draw].sum(axis=0)) for draw in draws]
        found, (low, high) = figures(played.sum(axis=0)), np.percentile(drawn, [2.5, 97.5], axis=0)
        enough = (played[:, 4:9] > 0).sum(axis=0) >= FEWEST
        row(
            name,
            f"{len(played):,}" + f" of {count:,}" * (len(played) < count),
            f"{found[0]:.3f}",
            f"{found[1]:.3f}",
            f"{found[2]:.3f} ± {(high[2] - low[2]) / 2:.3f}",
            f"{found[3]:+.3f} ± {(high[3] - low[3]) / 2:.3f}",
            *[
                f"{found[n]:+.1f} ± {(high[n] - low[n]) / 2:.1f}" if enough[n - 4] else "few"
                for n in range(4, 9)
            ],
        )


REVIEWED = ["marshal", "greedy", "marshal", "random"]


def reviewed(seed):
    game = warroom.Game(4, seed=seed).run(REVIEWED, turns=60)
    began = time.process_time()
    result = warroom.review(game)
    return result.turns, result.mistakes, time.process_time() - began


def reviews(pool, games):
    """A better bot should make fewer mistakes, and every bot's luck should come to nothing."""
    found = pool.map(reviewed, range(FIRST_SEED, FIRST_SEED + games), 1)
    header("Bot", "Turns", "With a mistake", "Points lost a turn", "Luck a turn")
    for bot in dict.fromkeys(REVIEWED):
        turns = [t for own, _, _ in found for t in own if REVIEWED[t.player] == bot]
        slips = sum(REVIEWED[m.player] == bot for _, own, _ in found for m in own)
        luck, lost = [100 * t.luck for t in turns], np.mean([-100 * t.choice for t in turns])
        lucky = f"{np.mean(luck):+.2f} ± {1.96 * np.std(luck) / len(luck) ** 0.5:.2f}"
        row(bot, len(turns), f"{slips / len(turns):.0%}", f"{lost:.1f}", lucky)
    seconds = sum(spent for _, _, spent in found) / sum(len(turns) for turns, _, _ in found)
    print(f"\n{60 * seconds:.0f} s of one core for 60 turns")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("games", type=int, nargs="?", default=2000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--only", default="", help="the tables whose names have these words")
    parser.add_argument("--reviews", type=int, metavar="GAMES")
    args = parser.parse_args()
    with Pool(args.jobs) as pool:
        if args.reviews:
            reviews(pool, args.reviews)
        else:
            forecasts(pool, args.games, args.only)


if __name__ == "__main__":
    main()
