"""Learn marshal's win chance from self-play, and write src/warroom/bots/marshal/weights.json.

    python scripts/train_marshal.py [--generations N] [--games N] [--jobs N] [--rivals BOT...]

Each generation plays games with the latest weights, and then fits the network to what came of
each position: the result, blended with the network's own later opinions (TD(lambda)).

Self-play alone settles on spreading its armies, and never learns what one great stack can do. So
with `--rivals`, half of the games are under TurboRisk's rules against five of those bots.
"""

import argparse
import json
import os
import random
import time
from collections import deque
from functools import cache
from multiprocessing import Pool
from pathlib import Path
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

import warroom
from warroom.bots.marshal import closing
from warroom.bots.marshal.bot import Marshal
from warroom.bots.marshal.features import OF_A_PLAYER, OF_THE_TABLE
from warroom.bots.marshal.judge import Judge, Network
from warroom.bots.marshal.sketch import Sketch
from warroom.game.pilot import state_of

WEIGHTS = Path(__file__).parent.parent / "src/warroom/bots/marshal/weights.json"
UNITS, SEATS, ROUNDS = 24, 6, 40
SPARRING_ROUNDS = 50
MEMORY, LAMBDA, WHIM = 16, 0.7, 0.1
TASTE_RATE, TASTE_KEPT = 0.0008, 0.95
FIRST_GUESS = {
    "strength": 2.0,
    "stack": 0.2,
    "land": 0.2,
    "income": 0.6,
    "cards": 0.6,
    "hand": 0.3,
    "idle": -0.1,
    "bonus_held": 0.4,
    "prospect": 0.3,
    "footing": 0.1,
    "peril": -0.5,
    "peril_cards": -0.5,
    "loot": 0.5,
    "goal_near": 1.0,
    "goal_sure": 0.5,
    "land_lead": 1.0,
}
FIRST_TASTE = {"idle": -0.1, "stranded": -0.05, "massed": 0.1, "hand": 0.1, "easy_card": 0.05}
RULES = {
    "classic": 26,
    "turborisk": 12,
    "missions": 7,
    "risiko-game": 5,
    "capitals": 3,
    "global-domination": 2,
    "global-domination,capital-conquest": 3,
    "global-domination,seventy-percent": 5,
    "global-domination,five-rounds": 5,
    "global-domination,blitz,blizzards,portals": 1,
}


load_bot = cache(warroom.load_bot)


def first_weights(rng):
    inputs = len(OF_THE_TABLE) + len(OF_A_PLAYER)
    return {
        "hidden": rng.normal(0, 0.25, (inputs, UNITS)),
        "bias": np.zeros(UNITS),
        "out": np.zeros(UNITS),
        "direct": np.array([FIRST_GUESS.get(name, 0.0) for name in OF_A_PLAYER]),
        "taste": np.array([FIRST_TASTE.get(name, 0.0) for name in OF_A_PLAYER]),
    }


def as_data(weights):
    rounded = {key: np.round(value.astype(float), 4).tolist() for key, value in weights.items()}
    rounded["hidden"] = dict(zip(OF_THE_TABLE + OF_A_PLAYER, rounded["hidden"], strict=True))
    for key in ("direct", "taste"):
        rounded[key] = dict(zip(OF_A_PLAYER, rounded[key], strict=True))
    return rounded


def from_data(data):
    hidden = [data["hidden"].get(name, [0.0] * UNITS) for name in OF_THE_TABLE + OF_A_PLAYER]
    listed = {
        key: [data[key].get(name, 0.0) for name in OF_A_PLAYER] for key in ("direct", "taste")
    }
    return {key: np.array(rows) for key, rows in (data | listed | {"hidden": hidden}).items()}


def grid_map(rng):
    """A board of blocks of continents, with some borders missing."""
    across, down = rng.randint(2, 3), rng.randint(2, 3)
    width, height = across * rng.randint(2, 4), down * rng.randint(2, 3)
    cells = [(x, y) for y in range(height) for x in range(width)]
    block = [x * across // width + across * (y * down // height) for x, y in cells]
    borders = [set() for _ in cells]
    for t, (x, y) in enumerate(cells):
        for other, spine in (
            ((t + 1) * (x + 1 < width), y == 0),
            ((t + width) * (y + 1 < height), True),
        ):
            if other and (spine or block[t] == block[other] or rng.random() < 0.4):
                borders[t].add(other)
                borders[other].add(t)
    members = [[t for t, b in enumerate(block) if b == n] for n in range(across * down)]
    continents = [(f"C{n}", len(m) // 2 + rng.randint(-1, 1), m) for n, m in enumerate(members)]
    names = [f"T{t}" for t in range(len(cells))]
    return warroom.Map("grid", names, continents, [sorted(b) for b in borders], cells)


def note(judge, notes):
    features = judge.features
    if features.winner < 0:
        living = np.array(judge.chances) > 0
        notes.append((np.array(features.table), np.array(features.players), living))


class Learner(Marshal):
    """Notes how each turn ends. Its taste has whims, so that training sees what they cost."""

    effort = 0.3

    def __init__(self, network, notes):
        self.network, self.notes = network, notes

    def _network(self):
        return self.network

    def fortify(self, view):
        move = super().fortify(view)
        if view.phase == "attack":
            self._sit(view)
            shift = (0, 0, 0)
            if move:
                shift = move.source.number, move.target.number, move.armies or move.source.movable
            closing.load(self._sketch, self._judge, state_of(view))
            closing.after(self._sketch, self._judge, *shift)
            note(self._judge, self.notes)
        return move


class Played(NamedTuple):
    inputs: np.ndarray
    """The features at the end of each turn, by seat."""
    alive: np.ndarray
    result: np.ndarray
    decay: float
    over: bool
    lesson: np.ndarray
    """The players' whims, weighted by how well each player did."""
    sparring: bool
    share: float
    """The first learner's part of the result."""


def self_play(learners, rng, seed):
    [name] = rng.choices(list(RULES), list(RULES.values()))
    rules = warroom.load_rules(name)
    seats = rng.choice([2, 3, 4, 4, 4, 5, 6])
    seats = max(seats, 3) if rules.game.missions else seats
    board = "turborisk" if name == "turborisk" else None
    if rng.random() < 0.12 and not rules.game.blizzards:
        board = grid_map(rng)
    game = warroom.Game(seats, rules=rules, map=board, seed=seed)
    return game.run(learners[:seats], turns=ROUNDS * seats), range(seats)


def spar(learners, rivals, rng, seed):
    """The rivals' turns are noted too, so that the network learns from how they win."""
    bots = [load_bot(name) for name in rng.sample(rivals, SEATS - 1)]
    seat = rng.randrange(SEATS)
    bots.insert(seat, learners[seat])
    game = warroom.Game(SEATS, rules="turborisk", map="turborisk", seed=seed).run(bots, turns=1)
    state = state_of(game.view(seat))
    judge, sketch = Judge(state.board, learners[seat].network, False), Sketch(state.board)
    while not game.over and game.turns < SPARRING_ROUNDS * SEATS:
        mover = game.player
        if not game.run(bots, turns=1).over and mover != seat:
            sketch.load(state, mover)
            judge.prepare(state)
            judge.weigh(sketch, game.player, -1.0)
            note(judge, learners[seat].notes)
    return game, [seat]


def play(job):
    weights, rivals, seed = job
    rng, noise = random.Random(seed), np.random.default_rng(seed)
    notes, data, whims = [], as_data(weights), noise.normal(0, 1, (SEATS, len(OF_A_PLAYER)))
    tastes = [dict(zip(OF_A_PLAYER, weights["taste"] + WHIM * w, strict=True)) for w in whims]
    learners = [Learner(Network(data | {"taste": taste}), notes) for taste in tastes]
    sparring = rivals and seed % 2
    game, own = spar(learners, rivals, rng, seed) if sparring else self_play(learners, rng, seed)
    seats, rules = len(game.players), game.rules
    assert not [fault.traceback for fault in game.faults if fault.seat in own]
    result = np.zeros(SEATS, np.float32)
    if game.winner is None:  # unfinished, so the strongest have the best of it
        result[:seats] = [float(player.armies) ** 3 for player in game.view(0).players]
    else:
        result[game.winner] = 1
    inputs = np.zeros((len(notes), SEATS, len(OF_THE_TABLE) + len(OF_A_PLAYER)), np.float32)
    alive = np.zeros((len(notes), SEATS), bool)
    for turn, (table, players, living) in enumerate(notes):
        inputs[turn, :, : len(table)] = table
        inputs[turn, :seats, len(table) :] = players.reshape(seats, -1)
        alive[turn, :seats] = living
    # Each seat sees only its own mission, so later opinions are worth less than the result.
    decay = 0.9 if rules.game.missions else LAMBDA
    result /= result.sum()
    lesson = sum((result[seat] - 1 / seats) * whims[seat] for seat in own)
    return Played(inputs, alive, result, decay, game.over, lesson, bool(sparring), result[own[0]])


def forward(weights, inputs, alive):
    flat = inputs.reshape(-1, inputs.shape[-1])
    hidden = np.maximum(flat @ weights["hidden"] + weights["bias"], 0)
    scores = hidden @ weights["out"] + flat[:, len(OF_THE_TABLE) :] @ weights["direct"]
    scores = np.where(alive, scores.reshape(alive.shape), -np.inf)
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    return flat, hidden, chances / chances.sum(axis=1, keepdims=True)


def targets_of(weights, games):
    found = []
    for inputs, alive, result, decay, *_ in games:
        opinions, targets = forward(weights, inputs, alive)[2], np.empty(alive.shape, np.float32)
        for turn in reversed(range(len(inputs))):
            targets[turn] = result
            result = decay * result + (1 - decay) * opinions[turn]
        found.append(targets)
    return np.concatenate(found)


def fit(weights, games, rate, rng):
    """One pass of Adam over the games, returning the mean of the weights along its second half."""
    weights = {key: value.astype(np.float32) for key, value in weights.items()}
    inputs, alive = (np.concatenate([game[part] for game in games]) for part in (0, 1))
    targets = targets_of(weights, games)
    mean, square, total = ({key: 0 * w for key, w in weights.items()} for _ in range(3))
    batches = np.array_split(rng.permutation(len(inputs)), len(inputs) // 256 + 1)
    for step, batch in enumerate(batches, 1):
        flat, hidden, chances = forward(weights, inputs[batch], alive[batch])
        error = ((chances - targets[batch]) * alive[batch]).ravel() / len(batch)
        back = np.outer(error, weights["out"]) * (hidden > 0)
        slopes = {"hidden": flat.T @ back, "bias": back.sum(axis=0), "out": hidden.T @ error}
        slopes["direct"] = flat[:, len(OF_THE_TABLE) :].T @ error
        for key, slope in slopes.items():
            slope = slope + (1e-4 if key != "direct" else 1e-5) * weights[key]
            mean[key] += 0.1 * (slope - mean[key])
            square[key] += max(1 / step, 0.005) * (slope * slope - square[key])
            weights[key] -= rate * mean[key] / (np.sqrt(square[key]) + 1e-6)
            total[key] += weights[key] * (step > len(batches) // 2)
    return weights | {key: total[key] / (len(batches) - len(batches) // 2) for key in slopes}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--generations", type=int, default=60)
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rivals", nargs="+", metavar="BOT", help="five or more")
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    weights = from_data(json.loads(args.out.read_text())) if args.resume else first_weights(rng)
    memory, began = deque(maxlen=MEMORY * args.games), time.monotonic()
    with Pool(args.jobs) as pool:
        for generation in range(args.generations):
            first = (args.seed * 1000 + generation) * args.games
            jobs = [(weights, args.rivals, seed) for seed in range(first, first + args.games)]
            games = [game for game in pool.map(play, jobs, 10) if len(game[0])]
            guesses = [forward(weights, i, a)[2] @ result for i, a, result, *_ in games]
            memory.extend(games)
            late = 3 * generation >= 2 * args.generations
            # Trained weights would be spoilt by a close fit to the first few games.
            care = min(len(memory) / 1000, 1) if args.resume else 1
            for _ in range(2):
                weights = fit(weights, memory, care * (0.001 if late else 0.003), rng)
            weights["taste"] *= TASTE_KEPT
            weights["taste"] += TASTE_RATE / (1 + late) * sum(game.lesson for game in games)
            args.out.write_text(json.dumps(as_data(weights), separators=(",", ":")) + "\n")
            print(
                f"{generation + 1}: log-loss {-np.log(np.concatenate(guesses) + 1e-9).mean():.3f},",
                f"{np.mean([len(game[0]) for game in games]):.0f} turns a game,",
                f"{np.mean([not game[4] for game in games]):.0%} unfinished,",
                f"{np.mean([g.share for g in games if g.sparring] or 0):.0%} against rivals,",
                f"{time.monotonic() - began:.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
