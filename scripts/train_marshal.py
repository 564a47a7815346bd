"""Learn marshal's win chance from self-play, and write src/warroom/evaluate/weights.json.

    python scripts/train_marshal.py [--generations N] [--games N] [--jobs N] [--rivals BOT...]

Each generation plays games with the latest weights, and then fits the network to what came of
each position: the result, blended with the network's own later opinions (TD(lambda)).

Self-play alone settles on spreading its armies, and never learns what one great stack can do. So
it also spars with the built-in bots, and under TurboRisk's rules with five of the `--rivals`.
The network is told which games are among strangers. It is not told who they are: each has a
handicap that is learned beside the weights and then dropped, or else the network would take
marshal's own habits for the cause of its wins.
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
from warroom.bots.interrupting import interrupting
from warroom.bots.marshal.bot import Marshal
from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.features import OF_A_PLAYER, OF_THE_TABLE
from warroom.evaluate.network import Network, NetworkEvaluator
from warroom.evaluate.threats import TURN_NOT_BEGUN
from warroom.game.pilot import board_of, sampled_state
from warroom.search import closing

WEIGHTS = Path(__file__).parent.parent / "src/warroom/evaluate/weights.json"
UNITS, SEATS, ROUNDS = 32, 6, 40
SPARRING_ROUNDS = 50
HANG_LIMIT = 20
"""Seconds for a turn. Now and then a script loops for ever."""
GAMES = {"alone": 30, "incognito": 12, "built-in": 42, "rivals": 16}
"""In self-play `incognito`, one seat takes the others for strangers."""
BUILT_IN = [
    *("card-hunter", "australia", "bully", "builder") * 3,
    *("searcher", "turtle", "south-america", "opportunist", "greedy", "spoiler", "blob"),
]
MEMORY, LAMBDA, WHIM = 16, 0.7, 0.1
PREFERENCE_RATE, PREFERENCE_KEPT = 0.0008, 0.95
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
FIRST_PREFERENCES = {"idle": -0.1, "stranded": -0.05, "massed": 0.1, "hand": 0.1, "easy_card": 0.05}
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
        "preferences": np.array([FIRST_PREFERENCES.get(name, 0.0) for name in OF_A_PLAYER]),
    }


def as_data(weights):
    rounded = {key: np.round(value.astype(float), 4).tolist() for key, value in weights.items()}
    del rounded["handicap"]
    rounded["hidden"] = dict(zip(OF_THE_TABLE + OF_A_PLAYER, rounded["hidden"], strict=True))
    for key in ("direct", "preferences"):
        rounded[key] = dict(zip(OF_A_PLAYER, rounded[key], strict=True))
    return rounded


def from_data(data):
    hidden = [data["hidden"].get(name, [0.0] * UNITS) for name in OF_THE_TABLE + OF_A_PLAYER]
    listed = {
        key: [data[key].get(name, 0.0) for name in OF_A_PLAYER] for key in ("direct", "preferences")
    }
    return {key: np.array(rows) for key, rows in (data | listed | {"hidden": hidden}).items()}


def grid_map(rng):
    """A board of blocks of continents, with some borders missing."""
    across, down = rng.randint(2, 4), rng.randint(2, 4)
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


def note(evaluator, notes):
    features = evaluator.features
    if features.winner < 0:
        living = np.array(evaluator.chances) > 0
        notes.append((np.array(features.table), np.array(features.players), living))


class Learner(Marshal):
    """Notes how each turn ends. Its preferences vary by chance, so training sees their effect."""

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
            closing.load(self._position, self._evaluator, sampled_state(view))
            closing.after(self._position, self._evaluator, *shift)
            note(self._evaluator, self.notes)
        return move


class Played(NamedTuple):
    kind: str
    inputs: np.ndarray
    """The features at the end of each turn, by seat."""
    alive: np.ndarray
    who: np.ndarray
    """Each seat's place among the handicaps, where 0 is none."""
    result: np.ndarray
    decay: float
    whims: dict[int, np.ndarray]
    """Those of the seats that learn."""


def any_game(rng, seed):
    [name] = rng.choices(list(RULES), list(RULES.values()))
    rules = warroom.load_rules(name)
    seats = rng.choice([2, 3, 4, 4, 4, 5, 6, 6])
    seats = max(seats, 3) if rules.game.missions else seats
    board = "turborisk" if name == "turborisk" else None
    if rng.random() < 0.15 and not rules.game.blizzards:
        board = grid_map(rng)
    return warroom.Game(seats, rules=rules, map=board, seed=seed)


def spar(game, bots, seat):
    """The rivals' turns are noted too, so that the network learns from how they win."""
    learner, board = bots[seat], board_of(game.run(bots, turns=1).public_view())
    evaluator, position = (
        NetworkEvaluator(board, learner.network, False),
        AveragePosition(board),
    )
    while not game.over and game.turns < SPARRING_ROUNDS * len(bots):
        mover = game.player
        if not game.run(bots, turns=1).over and mover != seat:
            state = sampled_state(game.view(mover))
            position.load(state, mover)
            evaluator.prepare(state)
            evaluator.weigh(position, game.player, TURN_NOT_BEGUN)
            note(evaluator, learner.notes)
        if not game.view(seat).players[seat].alive:
            break


def play(job):
    weights, rivals, seed = job
    rng, noise = random.Random(seed), np.random.default_rng(seed)
    notes, data, whims = [], as_data(weights), noise.normal(0, 1, (SEATS, len(OF_A_PLAYER)))
    varied = [dict(zip(OF_A_PLAYER, weights["preferences"] + WHIM * w, strict=True)) for w in whims]
    bots = [Learner(Network(data | {"preferences": own}), notes) for own in varied]
    [kind] = rng.choices(list(GAMES), list(GAMES.values()))
    kind = "built-in" if kind == "rivals" and not rivals else kind
    if kind == "rivals":
        game = warroom.Game(SEATS, rules="turborisk", map="turborisk", seed=seed)
    else:
        game = any_game(rng, seed)
    seats, who = len(game.players), np.zeros(SEATS, int)
    seat = rng.randrange(seats)
    if kind in ("alone", "incognito"):
        own = range(seats)
        who[:] = kind == "incognito"
        game.run(bots[:seats], turns=ROUNDS * seats)
    else:
        own, names = [seat], rng.sample(rivals if kind == "rivals" else BUILT_IN, seats - 1)
        for other, name in zip([n for n in range(seats) if n != seat], names, strict=True):
            bots[other], who[other] = load_bot(name), 2 + [*BUILT_IN, *rivals].index(name)
        with interrupting(lambda: game.turns + 1, HANG_LIMIT):
            spar(game, bots[:seats], seat)
    who[seat] = 0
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
    inputs[:, :, OF_THE_TABLE.index("strangers")] = kind != "alone"
    inputs[:, :, len(OF_THE_TABLE) + OF_A_PLAYER.index("chooser")] = (np.arange(SEATS) == seat) & (
        kind != "alone"
    )
    # Each seat sees only its own mission, so later opinions are worth less than the result.
    decay = 0.9 if game.rules.game.missions else LAMBDA
    who, result = np.broadcast_to(who, alive.shape), result / result.sum()
    return Played(kind, inputs, alive, who, result, decay, {n: whims[n] for n in own})


def forward(weights, inputs, alive, who):
    flat = inputs.reshape(-1, inputs.shape[-1])
    hidden = np.maximum(flat @ weights["hidden"] + weights["bias"], 0)
    scores = hidden @ weights["out"] + flat[:, len(OF_THE_TABLE) :] @ weights["direct"]
    scores = np.where(alive, scores.reshape(alive.shape) + weights["handicap"][who], -np.inf)
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    return flat, hidden, chances / chances.sum(axis=1, keepdims=True)


def opinions_of(weights, game):
    return forward(weights, game.inputs, game.alive, game.who)[2]


def targets_of(weights, game):
    opinions, targets, result = opinions_of(weights, game), [], game.result
    for opinion in opinions[::-1]:
        targets.append(result)
        result = game.decay * result + (1 - game.decay) * opinion
    return np.array(targets[::-1], np.float32)


def lesson_of(weights, game):
    """The players' whims, weighted by how much better each did than it first seemed to stand."""
    surprise = game.result - opinions_of(weights, game)[0]
    return sum(surprise[seat] * whim for seat, whim in game.whims.items())


def fit(weights, games, rate, rng):
    """One pass of Adam over the games, returning the mean of the weights along its second half."""
    weights = {key: value.astype(np.float32) for key, value in weights.items()}
    inputs, alive, who = (np.concatenate([game[part] for game in games]) for part in (1, 2, 3))
    targets = np.concatenate([targets_of(weights, game) for game in games])
    mean, square, total = ({key: 0 * w for key, w in weights.items()} for _ in range(3))
    batches = np.array_split(rng.permutation(len(inputs)), len(inputs) // 256 + 1)
    for step, batch in enumerate(batches, 1):
        flat, hidden, chances = forward(weights, inputs[batch], alive[batch], who[batch])
        error = ((chances - targets[batch]) * alive[batch]).ravel() / len(batch)
        back = np.outer(error, weights["out"]) * (hidden > 0)
        slopes = {"hidden": flat.T @ back, "bias": back.sum(axis=0), "out": hidden.T @ error}
        slopes["direct"] = flat[:, len(OF_THE_TABLE) :].T @ error
        slopes["handicap"] = np.bincount(who[batch].ravel(), error, len(weights["handicap"]))
        slopes["handicap"][0] = 0
        for key, slope in slopes.items():
            slope = slope + (1e-4 if key != "direct" else 1e-5) * weights[key]
            mean[key] += 0.1 * (slope - mean[key])
            square[key] += max(1 / step, 0.005) * (slope * slope - square[key])
            weights[key] -= rate * mean[key] / (np.sqrt(square[key]) + 1e-6)
            total[key] += weights[key] * (step > len(batches) // 2)
    return weights | {key: total[key] / (len(batches) - len(batches) // 2) for key in slopes}


def mean_result(games, kind):
    return np.mean([game.result[[*game.whims]].mean() for game in games if game.kind == kind] or 0)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--generations", type=int, default=48)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rivals", nargs="+", metavar="BOT", default=[], help="five or more")
    parser.add_argument("--resume", action="store_true", help="start from the present weights")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    weights = from_data(json.loads(args.out.read_text())) if args.resume else first_weights(rng)
    weights["handicap"] = np.zeros(2 + len(BUILT_IN) + len(args.rivals))
    memory, began = deque(maxlen=MEMORY * args.games), time.monotonic()
    with Pool(args.jobs) as pool:
        for generation in range(args.generations):
            first = (args.seed * 1000 + generation) * args.games
            jobs = [(weights, args.rivals, seed) for seed in range(first, first + args.games)]
            games = [game for game in pool.map(play, jobs, 10) if len(game.inputs)]
            guesses = [opinions_of(weights, game) @ game.result for game in games]
            lesson = sum(lesson_of(weights, game) for game in games)
            memory.extend(games)
            late = 3 * generation >= 2 * args.generations
            # Trained weights would be spoilt by a close fit to the first few games.
            care = min(len(memory) / 1000, 1) if args.resume else 1
            for _ in range(2):
                weights = fit(weights, memory, care * (0.001 if late else 0.003), rng)
            weights["preferences"] *= PREFERENCE_KEPT
            weights["preferences"] += PREFERENCE_RATE / (1 + late) * lesson
            args.out.write_text(json.dumps(as_data(weights), separators=(",", ":")) + "\n")
            print(
                f"{generation + 1}: log-loss {-np.log(np.concatenate(guesses) + 1e-9).mean():.3f},",
                f"{np.mean([len(game.inputs) for game in games]):.0f} turns a game,",
                f"{mean_result(games, 'built-in'):.0%} against built-in bots,",
                f"{mean_result(games, 'rivals'):.0%} against rivals,",
                f"{time.monotonic() - began:.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
