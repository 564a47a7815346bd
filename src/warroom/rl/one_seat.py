"""The Gymnasium environment: one seat against bots."""

from collections.abc import Sequence
from typing import Any, ClassVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from warroom.bots.naming import BotLike
from warroom.formats.loading import PositionLike
from warroom.game.game import Game
from warroom.maps.loading import MapLike
from warroom.reading import Count
from warroom.rl import setting
from warroom.rl.episode import Episode
from warroom.rl.frames import Camera, this_turn
from warroom.rl.layout import AllowedActions, Observation
from warroom.rules.loading import RulesLike


class OneSeatEnv(gymnasium.Env[Observation, np.int64]):
    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "render_modes": setting.RENDER_MODES,
        "render_fps": setting.RENDER_FPS,
    }
    action_space: AllowedActions
    game: Game

    def __init__(
        self,
        opponents: Sequence[BotLike] | None = None,
        seat: Count | None = None,
        rules: RulesLike = None,
        map: MapLike = None,
        position: PositionLike | None = None,
        render_mode: str | None = None,
        evaluator_features: bool = False,
    ) -> None:
        self._setting = setting.GamesAgainstBots(
            opponents, seat, rules, map, position, evaluator_features
        )
        self.layout, self.render_mode = self._setting.layout, setting.check_render_mode(render_mode)
        self.observation_space = self.layout._space()
        self.action_space = AllowedActions(self.layout)
        self._episode: Episode | None = None
        self._camera = Camera()

    def _begun_episode(self) -> Episode:
        if self._episode is None:
            raise gymnasium.error.ResetNeeded("Call reset() first.")
        return self._episode

    def _observation(self, episode: Episode) -> Observation:
        seen = self.layout._seen(episode.observer, episode.seat)
        # Vector environments want an action for a game that has ended, which they then ignore.
        seen["action_mask"][-1] |= episode.ended
        self.action_space.mask = seen["action_mask"].copy()
        return seen

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self.game, self._episode = self._setting.start_episode(
            setting.next_seed(self.np_random) if seed is None else seed
        )
        return self._observation(self._episode), {"seat": self._episode.seat}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        episode = self._begun_episode()
        episode.step(self.layout._allowed(episode.choices, action))
        if episode.ended:
            setting.warn_of_forfeits(self.game)
        return self._observation(episode), *episode.result(), {}

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that MaskablePPO looks for."""
        return self._observation(self._begun_episode())["action_mask"].astype(bool)

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            seat = self._begun_episode().seat
            view = self.game.view(seat)
            return self._camera.frame(view, this_turn(view))
        return str(self.game) if self.render_mode else None
