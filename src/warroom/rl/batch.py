"""Gymnasium's vector environment: many games, stepped in one compiled call."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from warroom.bots.base import Bot
from warroom.bots.loading import BotLike
from warroom.errors import InputError
from warroom.game.positions.loading import PositionLike
from warroom.maps.loading import MapLike
from warroom.odds.sampling import read_seed
from warroom.reading import Count, read_count
from warroom.rl import setting
from warroom.rl.episode import Episode, first_refused, observe_all, step_all
from warroom.rl.layout import Observation
from warroom.rules.loading import RulesLike

MOST_GAMES = 65_536
_Array = NDArray[Any]


class _AllowedActions(spaces.MultiDiscrete[np.int64]):
    """Its samples keep to the present `masks`."""

    masks: _Array | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if self.masks is None or mask is not None or probability is not None:
            return super().sample(mask, probability)
        return ((1 + self.np_random.random(self.masks.shape)) * self.masks).argmax(axis=1)


class BatchEnv(VectorEnv[Observation, _Array, _Array]):
    """Its games keep no history. One that ends starts anew in the next step, on any action."""

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "autoreset_mode": AutoresetMode.NEXT_STEP,
        "render_modes": [],
    }
    action_space: _AllowedActions

    def __init__(
        self,
        num_envs: Count = 1,
        opponents: Sequence[BotLike] | None = None,
        seat: Count | None = None,
        rules: RulesLike = None,
        map: MapLike = None,
        position: PositionLike | None = None,
        render_mode: None = None,
    ) -> None:
        if render_mode is not None:
            raise InputError("A batch cannot be rendered. Use gymnasium.make for one game.")
        if isinstance(opponents, list | tuple) and any(isinstance(b, Bot) for b in opponents):
            raise InputError("Give a bot's class, or a partial of it: each game makes its own.")
        self.num_envs = read_count(num_envs, "The number of games", MOST_GAMES, least=1)
        self._setting = setting.Opposition(opponents, seat, rules, map, position)
        self.layout = self._setting.layout
        self.single_observation_space = self.layout._space()
        self.single_action_space = spaces.Discrete(len(self.layout.actions))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = _AllowedActions([len(self.layout.actions)] * self.num_envs)
        self._games = [self._setting.bulk_game() for _ in range(self.num_envs)]
        self._episodes: list[Episode] = []

    def _begun(self, place: int, seed: int | None = None) -> Episode:
        seed = setting.next_seed(self.np_random) if seed is None else seed
        return self._setting.begun(seed, self._games[place])[1]

    def _observations(self, ended: list[int]) -> Observation:
        seen = self.layout._blank(self.num_envs)
        observe_all(self._episodes, seen["observation"].ravel(), seen["action_mask"].ravel())
        seen["action_mask"][ended, -1] = 1  # a policy must have something to pick
        self.action_space.masks = seen["action_mask"].copy()
        return seen

    def reset(
        self, *, seed: int | list[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if options:
            raise InputError(f"A batch takes no options, such as {next(iter(options))!r}.")
        seeds: list[int | None] = [None] * self.num_envs
        if isinstance(seed, list):
            if len(seed) != self.num_envs:
                raise InputError(f"Give one seed, or a list of {self.num_envs:,}.")
            seeds = [read_seed(own) for own in seed]
        elif seed is not None:
            first = read_seed(seed)
            seeds = [(first + place) % 2**64 for place in range(self.num_envs)]
        super().reset(seed=seeds[0])
        self._episodes = []  # so that a reset which fails leaves nothing to step
        self._episodes = [self._begun(place, own) for place, own in enumerate(seeds)]
        return self._observations([]), {"seat": np.array([own.seat for own in self._episodes])}

    def step(self, actions: Any) -> tuple[Observation, _Array, _Array, _Array, dict[str, Any]]:
        if not (episodes := self._episodes):
            raise ResetNeeded("Call reset() before step().")
        given = np.asarray(actions)
        if given.shape != (self.num_envs,) or given.dtype.kind not in "iu":
            raise InputError(
                f"The actions must be {self.num_envs:,} whole numbers, not {given.dtype} of the "
                f"shape {given.shape}."
            )
        given = np.ascontiguousarray(given, np.int64)
        if (place := first_refused(episodes, given)) >= 0:
            self.layout._allowed(episodes[place].choices, given[place], f" of game {place}")
        ended: list[int] = []
        for place in step_all(episodes, given, ended):
            episodes[place] = self._begun(place)
        rewards = np.zeros(self.num_envs)
        terminated, truncated = np.zeros(self.num_envs, bool), np.zeros(self.num_envs, bool)
        for place in ended:
            rewards[place], terminated[place], truncated[place] = episodes[place].result()
            setting.warn_of_forfeits(self._games[place])
        return self._observations(ended), rewards, terminated, truncated, {}
