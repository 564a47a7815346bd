# cython: infer_types=True
"""Choices that need no search: where armies stand after a move, and where they start."""

from warroom.evaluate.network import Judge
from warroom.evaluate.sketch import Sketch
from warroom.game import pilot

Shift = tuple[int, int, int]
"""From where, to where, and how many armies."""


def load(sketch: Sketch, judge: Judge, state: pilot.State) -> float:
    """Have the sketch show the mover's position, and return its value."""
    sketch.load(state, state.player)
    judge.prepare(state)
    return judge.at_end_of_turn(sketch)


def after(sketch: Sketch, judge: Judge, source: int, target: int, armies: float) -> float:
    sketch.armies[source] -= armies
    sketch.armies[target] += armies
    value = judge.at_end_of_turn(sketch)
    sketch.armies[source] += armies
    sketch.armies[target] -= armies
    return value


def best_move_in(sketch: Sketch, judge: Judge, state: pilot.State) -> int:
    best, more = load(sketch, judge, state), 0
    spare = state.most_in() - state.least_in()
    for quarters in range(1, 5):
        value = after(
            sketch, judge, state.battle.source, state.battle.target, spare * quarters // 4
        )
        if value >= best:
            best, more = value, spare * quarters // 4
    return state.least_in() + more


def best_fortify(sketch: Sketch, judge: Judge, state: pilot.State, stacks: int) -> Shift:
    """The best move of one of the largest `stacks`, which is of 0 armies if none helps."""
    land = state.land
    best, shift = load(sketch, judge, state), (0, 0, 0)
    sources = [
        (land.movable(t), t) for t in range(state.board.size) if land.owner[t] == state.player
    ]
    sources.sort(reverse=True)
    for spare, source in sources[:stacks]:
        targets = [t for t in land.reach(source) if land.hostile[t]] if spare else []
        for target in targets[: 2 * stacks]:
            for armies in {spare, (spare + 1) // 2, max(spare + 1 - sketch.keep, 1)}:
                value = after(sketch, judge, source, target, armies)
                if value > best:
                    best, shift = value, (source, target, armies)
    return shift


def idle_armies(sketch: Sketch) -> float:
    """The most that can leave one territory that has no enemy."""
    most = 0.0
    for t in range(sketch.board.size):
        if (
            sketch.owner[t] == sketch.me
            and sketch.armies[t] > most + 1.0
            and not sketch.is_front(t)
        ):
            most = sketch.armies[t] - 1.0
    return most


def best_base(sketch: Sketch, judge: Judge, state: pilot.State) -> int:
    """Where all the remaining starting armies would do most good."""
    load(sketch, judge, state)
    reserve, sketch.reserve = sketch.reserve, 0.0
    best, base = -1.0, -1
    for t in range(state.board.size):
        if sketch.owner[t] == sketch.me:
            sketch.armies[t] += reserve
            value = judge.at_end_of_turn(sketch)
            sketch.armies[t] -= reserve
            if value > best:
                best, base = value, t
    return base
