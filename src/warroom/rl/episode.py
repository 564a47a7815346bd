# cython: infer_types=True
"""One seat's game against bots, and a step of many such games at once."""

from collections.abc import Callable
from typing import Any

from warroom.game import phases, pilot
from warroom.rl.choices import Choices
from warroom.rl.feature_columns import FeatureColumns
from warroom.rl.observer import Observer

_OVER, _BY_ROUND_LIMIT = phases.OVER, phases.BY_ROUND_LIMIT


def is_cut_short(state: pilot.State) -> bool:
    """Whether a round limit that names no winner has stopped the game."""
    return state.phase == _OVER and state.reason == _BY_ROUND_LIMIT and not state.board.leader_wins


def may_win(state: pilot.State, seat: int) -> bool:
    """Whether the seat's team is still in the game. A fallen player shares its result."""
    return state.playing & state.board.teammates[seat] != 0


def reward_of(state: pilot.State, seat: int) -> float:
    """The reward at the end of a seat's episode."""
    if state.board.team[seat] == state.winner:
        return 1.0
    return -1.0 / (state.board.teams - 1) if state.winner >= 0 or not may_win(state, seat) else 0.0


class Episode:
    """`play_on` lets the bots move until the `seat` must, or until a given turn has ended."""

    def __init__(
        self,
        state: pilot.State,
        seat: int,
        play_on: Callable[[int], object],
        features: FeatureColumns | None,
    ) -> None:
        self.state, self.seat, self.play_on = state, seat, play_on
        self.choices = Choices(state)
        self.observer = Observer(self.choices, features)
        self.ended = False

    def await_turn(self) -> None:
        """Let the bots play a turn at a time, so that they stop once the seat's team is out."""
        state = self.state
        while state.phase != _OVER and may_win(state, self.seat) and state.to_move() != self.seat:
            self.play_on(state.turns)
        self.ended = state.phase == _OVER or not may_win(state, self.seat)
        if self.ended:
            self.choices.stop()
        else:
            self.choices.begin()

    def step(self, action: int) -> None:
        """The action must be allowed."""
        code = self.choices.choose(action)
        if code is not None:
            self.state.make(code)
            self.await_turn()

    def result(self) -> tuple[float, bool, bool]:
        """The reward, and whether it is terminated or truncated."""
        if not self.ended:
            return 0.0, False, False
        truncated = is_cut_short(self.state) and may_win(self.state, self.seat)
        return reward_of(self.state, self.seat), not truncated, truncated


def first_refused(episodes: list[Episode], actions: Any) -> int:
    """The place of the first action that its game does not allow, or -1."""
    episode: Episode
    for place in range(len(episodes)):
        episode = episodes[place]
        if not episode.ended and not episode.choices.allows(actions[place]):
            return place
    return -1


def step_all(episodes: list[Episode], actions: Any, ended: list[int]) -> list[int]:
    """Returns the places of those that were over already, and notes those that have now `ended`."""
    episode: Episode
    over = []
    for place in range(len(episodes)):
        episode = episodes[place]
        if episode.ended:
            over.append(place)
            continue
        episode.step(actions[place])
        if episode.ended:
            ended.append(place)
    return over


def observe_all(episodes: list[Episode], observations: Any, masks: Any) -> None:
    """Both arrays are flat and all zero."""
    episode: Episode
    width, actions = len(observations) // len(episodes), len(masks) // len(episodes)
    for place in range(len(episodes)):
        episode = episodes[place]
        episode.observer.observe(episode.seat, observations, place * width)
        episode.observer.mask(episode.seat, masks, place * actions)
        if episode.choices.stage < 0:  # a policy must have something to pick after an ending
            masks[(place + 1) * actions - 1] = 1
