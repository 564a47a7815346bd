"""The PettingZoo environment, in which every seat learns."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from warroom.formats.loading import PositionLike
from warroom.game.bulk import referee_of
from warroom.game.game import Game
from warroom.maps.loading import MapLike
from warroom.reading import Count
from warroom.rl.choices import Choices
from warroom.rl.episode import is_cut_short, may_win, reward_of
from warroom.rl.frames import Camera, this_turn
from warroom.rl.layout import AllowedActions, Observation
from warroom.rl.observer import Observer
from warroom.rl.setting import RENDER_FPS, RENDER_MODES, GameSource, check_render_mode, next_seed
from warroom.rules.loading import RulesLike


class SelfPlayEnv(AECEnv):  # type: ignore[misc]
    """A player who is put out stays among the agents, unasked, so that the rewards add up to 0."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "warroom_v0",
        "render_modes": [*RENDER_MODES, "human"],
        "render_fps": RENDER_FPS,
        "is_parallelizable": False,
    }
    game: Game

    def __init__(self, setting: GameSource, render_mode: str | None) -> None:
        super().__init__()
        self._setting, self.layout = setting, setting.layout
        self.render_mode = check_render_mode(render_mode, self.metadata["render_modes"])
        self.possible_agents = [f"player_{seat}" for seat in range(setting.players)]
        self._actions = {agent: AllowedActions(self.layout) for agent in self.possible_agents}
        self._observations = {agent: self.layout._space() for agent in self.possible_agents}
        self._random = np.random.default_rng()
        self._camera = Camera()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._observations[agent]

    def action_space(self, agent: str) -> AllowedActions:
        return self._actions[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game = self._setting.game(next_seed(self._random) if seed is None else seed)
        self._random = np.random.default_rng(self.game.seed)
        self._choices = Choices(referee_of(self.game).state)
        features = self._setting.features_for(self._choices.state.board)
        self._observer = Observer(self._choices, features)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select()

    def _select(self) -> None:
        self.agent_selection = self.possible_agents[self._choices.seat]
        mask = self._actions[self.agent_selection].mask = np.zeros(len(self.layout.actions), "b")
        self._observer.mask(self._choices.seat, mask, 0)

    def observe(self, agent: str) -> Observation:
        return self.layout._seen(self._observer, self.possible_agents.index(agent))

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        state, turn = self._choices.state, self._choices.state.turns
        if code := self._choices.choose(self.layout._allowed(self._choices, action)):
            state.make(code)
            self._choices.begin()
        if self.game.over:
            for seat, agent in enumerate(self.agents):
                self.truncations[agent] = is_cut_short(state) and may_win(state, seat)
                self.terminations[agent] = not self.truncations[agent]
                self.rewards[agent] = 0.0 if state.winner < 0 else reward_of(state, seat)
            self._accumulate_rewards()
        self._select()
        if self.render_mode == "human" and (state.turns != turn or self.game.over):
            self.render()

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            view = self.game.view(self.possible_agents.index(self.agent_selection))
            return self._camera.frame(view, this_turn(view))
        if self.render_mode == "human":
            print(self.game)
            return None
        return str(self.game)

    def close(self) -> None:
        """It holds nothing that needs closing."""


def env(
    players: Count | None = None,
    rules: RulesLike = None,
    map: MapLike = None,
    *,
    position: PositionLike | None = None,
    render_mode: str | None = None,
    evaluator_features: bool = False,
) -> AECEnv:
    """A PettingZoo AEC environment for self-play: 4 `players` under classic rules, by default.

    Each episode starts a new game, or plays on from a `position`. The environment's `game` is the
    present episode as an ordinary `Game`, and its `layout` is a `Layout`.
    With `evaluator_features`, each territory also has the columns that `marshal` judges by.
    """
    return OrderEnforcingWrapper(
        SelfPlayEnv(GameSource(players, rules, map, position, evaluator_features), render_mode)
    )
