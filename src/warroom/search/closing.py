# cython: infer_types=True
"""Choices that need no search: where armies stand after a move, and where they start."""

from collections.abc import Container

from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.evaluator import Evaluator, checked_value
from warroom.game import pilot

Shift = tuple[int, int, int]
"""From where, to where, and how many armies."""


def load(position: AveragePosition, evaluator: Evaluator, state: pilot.State) -> float:
    """Have the position show the mover's position, and return its value."""
    position.load(state, state.player)
    evaluator.prepare(state)
    return checked_value(evaluator, position)


def after(
    position: AveragePosition, evaluator: Evaluator, source: int, target: int, armies: float
) -> float:
    position.armies[source] -= armies
    position.armies[target] += armies
    value = checked_value(evaluator, position)
    position.armies[source] += armies
    position.armies[target] -= armies
    return value


def best_move_in(position: AveragePosition, evaluator: Evaluator, state: pilot.State) -> int:
    best, more = load(position, evaluator, state), 0
    spare = state.most_in() - state.least_in()
    for quarters in range(1, 5):
        value = after(
            position, evaluator, state.battle.source, state.battle.target, spare * quarters // 4
        )
        if value >= best:
            best, more = value, spare * quarters // 4
    return state.least_in() + more


def best_fortify(
    position: AveragePosition,
    evaluator: Evaluator,
    state: pilot.State,
    stacks: int,
    posts: Container[int] = (),
) -> Shift:
    """The best move of one of the largest `stacks`, which is of 0 armies if none helps.

    It goes to a front, or to one of the `posts`.
    """
    land = state.land
    best, shift = load(position, evaluator, state), (0, 0, 0)
    sources = [
        (land.movable(t), t) for t in range(state.board.size) if land.owner[t] == state.player
    ]
    sources.sort(reverse=True)
    for spare, source in sources[:stacks]:
        reach = land.reach(source) if spare else []
        fronts = [t for t in reach if land.hostile[t]][: 2 * stacks]
        for target in fronts + [t for t in reach if t in posts and t not in fronts]:
            for armies in {spare, (spare + 1) // 2, max(spare + 1 - position.keep, 1)}:
                value = after(position, evaluator, source, target, armies)
                if value > best:
                    best, shift = value, (source, target, armies)
    return shift


def idle_armies(position: AveragePosition) -> float:
    """The most that can leave one territory that has no enemy."""
    most = 0.0
    for t in range(position.board.size):
        if (
            position.owner[t] == position.me
            and position.armies[t] > most + 1.0
            and not position.is_front(t)
        ):
            most = position.armies[t] - 1.0
    return most


def best_base(position: AveragePosition, evaluator: Evaluator, state: pilot.State) -> int:
    """Where all the remaining starting armies would do most good."""
    load(position, evaluator, state)
    reserve, position.reserve = position.reserve, 0.0
    best, base = -1.0, -1
    for t in range(state.board.size):
        if position.owner[t] == position.me:
            position.armies[t] += reserve
            value = checked_value(evaluator, position)
            position.armies[t] -= reserve
            if value > best:
                best, base = value, t
    return base
