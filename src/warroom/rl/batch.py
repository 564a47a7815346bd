"""Gymnasium's vector environment: many games, stepped in one compiled call."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from warroom.bots.base import Bot
from warroom.bots.naming import BotLike
from warroom.errors import InputError
from warroom.formats.loading import PositionLike
from warroom.maps.loading import MapLike
from warroom.odds.sampling import read_seed
from warroom.reading import Count, quote, read_count
from warroom.rl import setting
from warroom.rl.episode import Episode, first_refused, observe_all, step_all
from warroom.rl.frames import Camera
from warroom.rl.layout import Observation
from warroom.rules.loading import RulesLike

MOST_GAMES = 65_536
_Array = NDArray[Any]
_Info = dict[str, Any]
_Seeds = int | list[int | None] | tuple[int | None, ...] | None


class _AllowedActions(spaces.MultiDiscrete):
    """Its samples keep to the present `masks`."""

    masks: _Array | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if self.masks is None or mask is not None or probability is not None:
            return super().sample(mask, probability)
        return ((1 + self.np_random.random(self.masks.shape)) * self.masks).argmax(axis=1)


def _read_autoreset_mode(mode: str | AutoresetMode) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        known = ", ".join(repr(own.value) for own in AutoresetMode)
        raise InputError(f"The autoreset mode is one of {known}, not {quote(mode)}.") from None


class BatchEnv(VectorEnv[Observation, _Array, _Array]):
    """It behaves as Gymnasium's `sync` vector of single games does, but keeps no history."""

    action_space: _AllowedActions

    def __init__(
        self,
        num_envs: Count = 1,
        opponents: Sequence[BotLike] | None = None,
        seat: Count | None = None,
        rules: RulesLike = None,
        map: MapLike = None,
        position: PositionLike | None = None,
        render_mode: str | None = None,
        autoreset_mode: str | AutoresetMode = AutoresetMode.NEXT_STEP,
        max_episode_steps: Count | None = None,
        evaluator_features: bool = False,
    ) -> None:
        self.render_mode = setting.check_render_mode(render_mode, ["rgb_array"])
        if isinstance(opponents, list | tuple) and any(isinstance(b, Bot) for b in opponents):
            raise InputError("Give a bot's class, or a partial of it: each game makes its own.")
        self.num_envs = read_count(num_envs, "The number of games", MOST_GAMES, least=1)
        self.autoreset_mode = _read_autoreset_mode(autoreset_mode)
        self.metadata = {
            "autoreset_mode": self.autoreset_mode,
            "render_modes": ["rgb_array"],
            "render_fps": setting.RENDER_FPS,
        }
        self._camera = Camera()
        self._most_steps = None
        if max_episode_steps not in (None, -1):  # Gymnasium takes both for no limit
            self._most_steps = read_count(max_episode_steps, "The limit on steps", 10**15, least=1)
        self._setting = setting.GamesAgainstBots(
            opponents, seat, rules, map, position, evaluator_features
        )
        self.layout = self._setting.layout
        self.single_observation_space = self.layout._space()
        self.single_action_space = spaces.Discrete(len(self.layout.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = _AllowedActions([len(self.layout.actions)] * self.num_envs)
        self._games = [self._setting.bulk_game() for _ in range(self.num_envs)]
        self._episodes: list[Episode] = []
        self._steps = np.zeros(self.num_envs, np.int64)
        # Each game has its own source of later seeds, so that none depends on when the others end.
        self._seeders: dict[int, np.random.Generator] = {}

    def _begun(self, place: int, info: _Info, seed: int | None = None) -> Episode:
        if seed is not None or place not in self._seeders:
            self._seeders[place] = seeding.np_random(seed)[0]
        if seed is None:
            seed = setting.next_seed(self._seeders[place])
        episode = self._setting.start_episode(seed, self._games[place])[1]
        self._steps[place] = 0
        self._add_info(info, {"seat": episode.seat}, place)
        return episode

    def _observed(self, episodes: list[Episode]) -> Observation:
        seen = self.layout._blank(len(episodes))
        observe_all(episodes, seen["observation"].ravel(), seen["action_mask"].ravel())
        return seen

    def _observations(self) -> Observation:
        seen = self._observed(self._episodes)
        self.action_space.masks = seen["action_mask"].copy()
        return seen

    def _read_seeds(self, seed: _Seeds) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, list | tuple):
            first = read_seed(seed)
            return [(first + place) % 2**64 for place in range(self.num_envs)]
        if len(seed) != self.num_envs:
            raise InputError(f"Give one seed, or a list of {self.num_envs:,}.")
        return [None if own is None else read_seed(own) for own in seed]

    def _read_reset_mask(self, given: Any) -> list[int]:
        mask = np.asarray(given)
        if mask.shape != (self.num_envs,) or mask.dtype != bool or not mask.any():
            raise InputError(f"The reset mask must be {self.num_envs:,} booleans, not all false.")
        if not self._episodes and not mask.all():
            raise ResetNeeded("Reset all of the games before resetting some.")
        return [int(place) for place in np.flatnonzero(mask)]

    def reset(
        self,
        *,
        seed: _Seeds = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, _Info]:
        seeds = self._read_seeds(seed)
        places = self._read_reset_mask((options or {}).get("reset_mask", [True] * self.num_envs))
        super().reset(seed=seeds[0])
        episodes = dict(enumerate(self._episodes))
        self._episodes = []  # so that a reset which fails leaves nothing to step
        info: _Info = {}
        for place in places:
            episodes[place] = self._begun(place, info, seeds[place])
        self._episodes = list(episodes.values())
        return self._observations(), info

    def _read_actions(self, actions: Any) -> _Array:
        if not self._episodes:
            raise ResetNeeded("Call reset() before step().")
        if self.autoreset_mode is AutoresetMode.DISABLED:
            for place, episode in enumerate(self._episodes):
                if episode.ended:
                    raise ResetNeeded(f"Game {place} has ended. Reset it with a reset_mask.")
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise InputError(
                f"The actions must be {self.num_envs:,} whole numbers, not {given.dtype} of the "
                f"shape {given.shape}."
            )
        given = np.ascontiguousarray(given, np.int64)
        if (place := first_refused(self._episodes, given)) >= 0:
            self.layout._allowed(self._episodes[place].choices, given[place], f" of game {place}")
        return given

    def step(self, actions: Any) -> tuple[Observation, _Array, _Array, _Array, _Info]:
        given, episodes = self._read_actions(actions), self._episodes
        ended: list[int] = []
        info: _Info = {}
        self._steps += 1
        for place in step_all(episodes, given, ended):
            episodes[place] = self._begun(place, info)
        rewards = np.zeros(self.num_envs)
        terminated, truncated = np.zeros(self.num_envs, bool), np.zeros(self.num_envs, bool)
        for place in ended:
            rewards[place], terminated[place], truncated[place] = episodes[place].result()
        if self._most_steps is not None:
            truncated |= self._steps >= self._most_steps
            ended = [int(place) for place in np.flatnonzero(terminated | truncated)]
        for place in ended:
            self._end(place, info)
        return self._observations(), rewards, terminated, truncated, info

    def render(self) -> Any:
        """A picture of each game. With no history, they have no arrows."""
        if self.render_mode is None:
            return None
        if not self._episodes:
            raise ResetNeeded("Call reset() before render().")
        games = zip(self._games, self._episodes, strict=True)
        return tuple(self._camera.frame(game.view(episode.seat)) for game, episode in games)

    def _end(self, place: int, info: _Info) -> None:
        episode = self._episodes[place]
        episode.ended = True
        setting.warn_of_forfeits(self._games[place])
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            last = {name: part[0] for name, part in self._observed([episode]).items()}
            self._add_info(info, {"final_obs": last, "final_info": {}}, place)
            self._episodes[place] = self._begun(place, info)
