"""Training games, and what they teach."""

import gc
import random
from functools import cache
from typing import NamedTuple

import numpy as np

import warroom
from training import tables
from training.learner import Learner, Rival, network_in
from training.notes import NOBODY, Notes
from warroom.bots.interrupting import interrupting
from warroom.bots.marshal.bot import Marshal
from warroom.evaluate.habits import Habits
from warroom.evaluate.network import PREFERENCES
from warroom.game.bulk import take_luck, throw_from

EFFORT = 0.2
HANG_LIMIT = 5
"""Seconds for a turn. Now and then a script loops for ever."""
ROUNDS, ROUNDS_WITH_SCRIPTS, MOST_ROUNDS, TAIL = 7, 13, 100, 1.3
"""Long games cost most, so each is cut off at a round drawn from a Pareto distribution, and the
network's opinion stands for the rest. Half may go on for 1.7 times the least, and a tenth for 6."""
DECIDED, HOPELESS, PLAYED_OUT = 0.94, 0.015, 0.25
"""Most games stop once they are decided or the learner is lost. This share goes on to the end."""
UNWATCHED, SPECTATED, SECOND_LEARNER = 0.2, 0.15, 0.04
"""The shares of games with no habits, as in a bare position, of self-play that is seen with
no secrets, and of the seats among built-in bots that have another learner."""

load_bot = cache(warroom.load_bot)


class Job(NamedTuple):
    seeds: range
    weights: str
    earlier: list[str]
    scripts: list[str]


class Played(NamedTuple):
    kind: str
    turns: int
    won: float
    """What the seat that looked on made of the game, with its luck taken off."""
    lesson: np.ndarray
    """The learners' whims, weighted by how much better each did than it first seemed to stand."""
    examples: dict | None


def seat_players(rng, noise, job, kind, seats):
    """A learner, and its rivals."""
    if kind == "scripts":
        rivals = [load_bot(script) for script in rng.sample(job.scripts, seats - 1)]
    elif kind == "earlier":
        rivals = [Rival(rng.choice(job.earlier), EFFORT) for _ in range(seats - 1)]
    else:
        rivals = [
            load_bot(rng.choice(tables.BUILT_IN))
            if kind == "built-in" and rng.random() > SECOND_LEARNER
            else Learner(job.weights, EFFORT, noise)
            for _ in range(seats - 1)
        ]
    return Learner(job.weights, EFFORT, noise), rivals


def share_habits(rng, game, bots, learner):
    """Without fog all see the same events, so they are read once."""
    habits = Habits(len(bots))
    if rng.random() < UNWATCHED:
        habits = habits.frozen()
    for bot in bots:
        if bot is learner or (isinstance(bot, Marshal) and not game.rules.game.has_fog):
            bot._habits = habits
    return habits


def play_out(rng, game, bots, notes, habits, kind):
    """Returns how the game ended, as an opinion, and the luck of its last turn."""
    view, seats = notes.view, len(bots)
    is_among_learners, to_the_end = kind == "self", rng.random() < PLAYED_OUT
    least = ROUNDS_WITH_SCRIPTS if kind == "scripts" else ROUNDS
    last_round = min(least * rng.paretovariate(TAIL), MOST_ROUNDS)
    luck, mover = [0.0] * seats, None
    while not game.over:
        habits.watch(view)
        chances = notes.take(mover == view.me, luck)
        own = chances[view.me]
        is_settled = max(chances) > DECIDED or (own < HOPELESS and not is_among_learners)
        is_over = view.round > last_round or not (own or is_among_learners)
        if is_over or (is_settled and not to_the_end):
            return notes.opinions()[-1], [0.0] * seats
        mover = view.mover
        game.run(bots, turns=1)
        luck = take_luck(game)
    winner = NOBODY if game.winner is None else notes.teams[game.winner]
    return np.eye(NOBODY + 1)[winner], luck


def play(job, seed):
    rng, noise = random.Random(seed), np.random.default_rng(seed)
    kind = tables.pick(rng, tables.KINDS)
    if kind == "scripts" and job.scripts:
        game = tables.scripts_game(rng, seed, job.scripts)
    else:
        kind, game = kind.replace("scripts", "built-in"), tables.any_game(rng, seed)
    seat = rng.randrange(len(game.players))
    learner, rivals = seat_players(rng, noise, job, kind, len(game.players))
    bots = [*rivals[:seat], learner, *rivals[seat:]]
    habits = share_habits(rng, game, bots, learner)
    knows_secrets = kind != "self" or rng.random() > SPECTATED
    view, network = game.view(seat), network_in(job.weights)
    notes = Notes(view, network, habits, kind != "self", knows_secrets, noise)
    throw_from(game, seed)
    with interrupting(lambda: game.turns + 1, HANG_LIMIT if kind == "scripts" else None):
        game.run(bots, until=lambda _: game.turns > 0)
        result, luck = play_out(rng, game, bots, notes, habits, kind)
    assert not [f.traceback for f in game.faults if isinstance(bots[f.seat], Marshal)]
    lesson = np.zeros(len(PREFERENCES))
    if not notes.kept or game.faults:
        return Played(kind, game.turns, result[notes.teams[seat]], lesson, None)
    windfalls = notes.windfalls(luck)
    earned = result - windfalls.sum(axis=0)
    surprise = earned - notes.opinions()[0]
    for bot, team in zip(bots, notes.teams, strict=True):
        if bot is learner or (isinstance(bot, Learner) and kind != "built-in"):
            lesson += surprise[team] * bot.whim
    examples = notes.examples(notes.targets(result, windfalls))
    return Played(kind, game.turns, earned[notes.teams[seat]], lesson, examples)


def play_all(job):
    gc.set_threshold(200_000)  # its usual rounds would take a tenth of the time
    return [play(job, seed) for seed in job.seeds]
