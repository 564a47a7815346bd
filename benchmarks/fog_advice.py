"""Win chances in fog against how games ended: `python benchmarks/fog_advice.py [GAMES]`."""

import sys
from math import sqrt
from statistics import fmean, stdev

import warroom
from warroom.plan.fills import in_clear

FIRST_SEED, PLAYERS, EFFORT = 70_001, 4, 0.25
GUESSES = ("From the mover's sight", "From the true board", "An even guess")


def errors_in(seed: int) -> list[float] | None:
    """For each guess, its mean squared error about the mover at two moments of a game."""
    game, moments = warroom.Game(PLAYERS, rules="fog", seed=seed), []
    for turns in (8 + seed % PLAYERS, 12):
        if not game.run("marshal", turns=turns).over:
            moments.append((game.mover, game.view().position(), in_clear(game.position())))
    if game.run("marshal", turns=200).winner is None or not moments:
        return None
    errors = []
    for seat, seen, true in moments:
        chances = [warroom.win_chances(board, seat, EFFORT)[seat] for board in (seen, true)]
        chances.append(1 / len(set(true.owners)))
        errors.append([(chance - (game.winner == seat)) ** 2 for chance in chances])
    return [fmean(column) for column in zip(*errors, strict=True)]


def with_noise(values: list[float]) -> str:
    return f"{fmean(values):.3f} ± {1.96 * stdev(values) / sqrt(len(values)):.3f}"


if __name__ == "__main__":
    wanted = int(sys.argv[1]) if len(sys.argv) > 1 else 142
    games = [*filter(None, map(errors_in, range(FIRST_SEED, FIRST_SEED + wanted)))]
    for number, guess in enumerate(GUESSES):
        gain = with_noise([errors[-1] - errors[number] for errors in games])
        print(f"| {guess} | {with_noise([errors[number] for errors in games])} | {gain} |")
