"""Learn marshal's network from games, and write src/warroom/evaluate/weights.json.

Each generation plays games with the latest weights, and fits the network to its own opinion some
turns further on, with the luck of the dice taken off. The weights are written only if a sequential
test finds that they beat those that it started from. docs/league.md says more.
"""

import argparse
import json
import multiprocessing
import os
import time
from functools import partial
from pathlib import Path

# The games need the cores, and one thread adds up in the same order each time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("XLA_FLAGS", "--xla_cpu_multi_thread_eigen=false")

import numpy as np
from training.learner import SPREAD, Trained
from training.playing import Job, play_all
from training.tables import KINDS, rules_of

import warroom

HERE = Path(__file__).parent
GAMES_A_JOB, GAMES_A_STEP, GAMES_KEPT, EXAMPLES_A_GAME = 25, 5, 36_000, 24
EARLIER_EVERY = 10
PREFERENCE_RATE, PREFERENCE_KEPT = 0.0004, 0.96


def read_arguments():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--generations", type=int, default=100)
    parser.add_argument("--games", type=int, default=2000, help="in each generation")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scripts", nargs="+", metavar="BOT", default=[], help="more rivals")
    parser.add_argument("--start", type=Path, default=HERE / "training/first_weights.json")
    parser.add_argument("--keep", type=Path, default=Path("build/weights"), help="for each stage")
    parser.add_argument("--out", type=Path, default=HERE / "../src/warroom/evaluate/weights.json")
    return parser.parse_args()


def jobs_of(args, generation, stages):
    first = (args.seed * args.generations + generation) * args.games
    seeds = range(first, first + args.games)
    return [
        Job(seeds[at : at + GAMES_A_JOB], stages[-1], stages[::EARLIER_EVERY], args.scripts)
        for at in range(0, args.games, GAMES_A_JOB)
    ]


def report(generation, games, began):
    shares = [
        f"{np.mean([game.won for game in games if game.kind == kind] or 0):.1%} {kind}"
        for kind in KINDS
    ]
    turns, seconds = np.mean([game.turns for game in games]), time.monotonic() - began
    print(f"{generation}: won {', '.join(shares)}; {turns:.0f} turns; {seconds:.0f} s", flush=True)


def train(args):
    """Returns the files of the weights before each generation, and after the last."""
    from training import fitting  # the processes that play need no JAX

    weights = fitting.from_data(json.loads(args.start.read_bytes()))
    preferences, steps = weights.pop("preferences"), max(args.games // GAMES_A_STEP, 1)
    room = min(GAMES_KEPT, args.generations * args.games) * EXAMPLES_A_GAME
    fitter, stages = fitting.Fitter(weights, steps * args.generations, room, args.seed), []

    def keep_stage():
        path = args.keep / f"{len(stages)}.json"
        data = fitting.as_data(fitter.averaged | {"preferences": preferences})
        path.write_text(json.dumps(data, separators=(",", ":")) + "\n")
        stages.append(str(path))

    args.keep.mkdir(parents=True, exist_ok=True)
    keep_stage()
    began = time.monotonic()
    with multiprocessing.get_context("spawn").Pool(args.jobs) as pool:
        playing = pool.map_async(play_all, jobs_of(args, 0, stages), 1)
        for generation in range(1, args.generations + 1):
            games = [game for batch in playing.get() for game in batch]
            if generation < args.generations:  # the next games go on during the fit
                playing = pool.map_async(play_all, jobs_of(args, generation, stages), 1)
            for game in games:
                if game.examples:
                    fitter.store(game.examples)
            fitter.fit(steps)
            care = min(1, 2 * (1.1 - generation / args.generations))
            lesson = SPREAD * sum(game.lesson for game in games)
            preferences = preferences + care * (
                PREFERENCE_RATE * lesson - (1 - PREFERENCE_KEPT) * preferences
            )
            keep_stage()
            report(generation, games, began)
    return stages


def main():
    args = read_arguments()
    stages = train(args)
    new, old = partial(Trained, stages[-1]), partial(Trained, stages[0])
    test = warroom.compare(
        new, old, field=[old, old], rules=rules_of("dealt"), seed=2**31, jobs=args.jobs
    )
    print(test)
    if test.verdict != "a":
        raise SystemExit(f"The weights in {stages[-1]} are no better, so {args.out} is unchanged.")
    args.out.write_bytes(Path(stages[-1]).read_bytes())


if __name__ == "__main__":
    main()
