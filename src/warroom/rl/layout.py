"""The names and shapes of the actions and the observations."""

from operator import index
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from warroom.errors import IllegalMoveError, InputError
from warroom.maps.map import Map
from warroom.reading import quote
from warroom.rl.choices import STAGES, WORDS, Choices
from warroom.rl.feature_columns import OF_THE_EVALUATOR
from warroom.rl.observer import OF_A_PLAYER, OF_A_TERRITORY, OF_THE_TABLE, UNDER_FOG, Observer

Observation = dict[str, NDArray[Any]]


class Layout:
    """What the numbers mean for a `map` and so many `players`. Each environment has one."""

    def __init__(
        self, map: Map, players: int, has_fog: bool = False, evaluator_features: bool = False
    ) -> None:
        if evaluator_features not in (True, False):
            raise InputError(
                f"The evaluator's features are on or off, so give True or False, not "
                f"{quote(evaluator_features)}.",
                argument="evaluator_features",
            )
        self.evaluator_features = bool(evaluator_features)
        """Whether the `territories` end with the columns that `marshal` judges by."""
        self.actions = (*map.territories, *WORDS)
        """Each action's name."""
        self.territory_fields = (*(f"owner_{n}" for n in range(players)), *OF_A_TERRITORY)
        """The columns of the `territories`."""
        self.territory_fields += UNDER_FOG * has_fog + OF_THE_EVALUATOR * self.evaluator_features
        self.player_fields = OF_A_PLAYER
        """The columns of the `players`."""
        self.table_fields = OF_THE_TABLE
        """The entries of the `table`."""
        borders = map.in_clear_weather.borders
        pairs = [(source, target) for source, row in enumerate(borders) for target in row]
        self.edges = np.array(pairs, np.int64).reshape(-1, 2).T.copy()
        """The borders in clear weather, as a row of sources above a row of targets."""
        self._rows = len(map.territories), players
        land = len(map.territories) * len(self.territory_fields)
        self._cuts = land, land + players * len(OF_A_PLAYER)
        self._width = self._cuts[1] + len(OF_THE_TABLE)

    def split(self, observation: Any) -> dict[str, Any]:
        """One `observation` or a batch, array or tensor, as `territories`, `players`, `table`."""
        (land, players), batch = self._cuts, observation.shape[:-1]
        return {
            "territories": observation[..., :land].reshape(*batch, self._rows[0], -1),
            "players": observation[..., land:players].reshape(*batch, self._rows[1], -1),
            "table": observation[..., players:],
        }

    def _space(self) -> spaces.Space[Any]:
        observation = spaces.Box(0, 1, (self._width,), np.float32)
        mask = spaces.Box(0, 1, (len(self.actions),), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})

    def _blank(self, *batch: int) -> Observation:
        return {
            "observation": np.zeros((*batch, self._width), np.float32),
            "action_mask": np.zeros((*batch, len(self.actions)), np.int8),
        }

    def _seen(self, observer: Observer, seat: int) -> Observation:
        seen = self._blank()
        observer.observe(seat, seen["observation"], 0)
        observer.mask(seat, seen["action_mask"], 0)
        return seen

    def _allowed(self, choices: Choices, action: Any, where: str = "") -> int:
        """The action as a number, or an error that says what may be done instead."""
        if choices.stage < 0:
            raise IllegalMoveError("The episode has ended. Call reset().")
        try:
            number = index(action)
        except TypeError:
            raise InputError(f"An action is a whole number, not {quote(action)}.") from None
        known = 0 <= number < len(self.actions)
        if known and choices.allows(number):
            return number
        allowed = ", ".join(str(n) for n in range(len(self.actions)) if choices.allows(n))
        name = f" ({self.actions[number]})" if known else ""
        raise IllegalMoveError(
            f"The action {number}{name} is outside the mask{where}. At the stage "
            f"{STAGES[choices.stage]!r} it allows {allowed}."
        )


class AllowedActions(spaces.Discrete):
    """Its samples keep to the present `mask`, since other tools sample and step without one."""

    def __init__(self, layout: Layout) -> None:
        self.mask: NDArray[np.int8] | None = None
        super().__init__(len(layout.actions))

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        given = mask is not None or probability is not None
        return super().sample(mask if given else self.mask, probability)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy follows no game."""
        return spaces.Discrete, (int(self.n),)
