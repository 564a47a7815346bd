"""What tells continents apart: a hue for each, and a place for its name."""

from collections.abc import Sequence

import numpy as np

from warroom.maps.drawing.contacts import SEA
from warroom.maps.drawing.links import COUNTER
from warroom.maps.drawing.plane import SPACING, Floats, Numbers, length
from warroom.maps.drawing.survey import Survey
from warroom.maps.map import Map

_HUES = (75, 25, 330, 255, 150, 300, 200, 115, 0, 50, 175, 225)
_DISTINCT = 45  # Degrees between the hues of neighbours.
_LONGEST = 22  # A longer name is cut short.
_ANGLES = np.arange(12) * np.pi / 6
_AROUND = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_SPOTS = 40_000  # Tried for all the labels together.


def hues(count: int, meeting: Numbers) -> tuple[int, ...]:
    """A hue for each continent, unlike those of the continents that it is paired with."""
    earlier: list[set[int]] = [set() for _ in range(count)]
    for a, b in np.sort(meeting, axis=1).tolist():
        if a != b:
            earlier[b].add(a)
    chosen: list[int] = []
    uses = dict.fromkeys(_HUES, 0)
    for others in earlier:
        near = {chosen[other] for other in others}
        apart = {
            hue: min([_DISTINCT, *(abs((hue - other + 180) % 360 - 180) for other in near)])
            for hue in _HUES
        }
        chosen.append(min(_HUES, key=lambda hue: (-apart[hue], uses[hue])))
        uses[chosen[-1]] += 1
    return tuple(chosen)


def labels(
    map: Map, homes: Sequence[int], points: Floats, survey: Survey, size: Floats, unit: float
) -> tuple[tuple[float, float], ...]:
    """The middle of each continent's label: in the water by its coast, or else between counters.

    People take a label to name the land nearest to it, so covering its own land is better than
    lying by another continent. `unit` is the size of a counter's unit when the whole map shows.
    """
    home_at = np.array([*homes, SEA])
    radii = np.array([0.5, 0.7, 0.95, 1.25, 1.6, 2.1]) * SPACING
    rings = (radii[:, None, None] * _AROUND * (1.25, 1)).reshape(-1, 2)
    each = int(np.clip(_SPOTS / len(rings) / len(map.continents), 1, 24))
    placed = []
    for continent, (name, _, territories) in enumerate(map.continents):
        half = np.array([3.4 * min(len(name), _LONGEST) + 20, 11]) * unit
        counters = points[list(territories)]
        spots = (counters[:: -(-len(counters) // each), None] + rings).reshape(-1, 2)
        spots = np.clip(spots, np.minimum(half, size / 2), np.maximum(size - half, size / 2))
        body = (np.indices((9, 3)).reshape(2, -1).T / (4, 1) - 1) * half
        squares = survey.squares(spots[:, None] + body)
        under = home_at[survey.lands[squares]]
        foreign = (under != continent) & (under != SEA)
        costs = (25 * (under == continent) + 150 * foreign + survey.taken[squares]).mean(axis=1)
        costs += 0.1 * survey.taken[squares].max(axis=1)
        for reach, weight in ((10, 1), (26, 0.7)):
            beside = home_at[survey.land_at(spots[:, None] + _AROUND * (half + reach))]
            own = (beside == continent).mean(axis=1)
            other = ((beside != continent) & (beside != SEA)).mean(axis=1)
            costs += weight * (40 * other + 30 * (other > own) + 12 * (own == 0))
        costs += length(spots - counters.mean(axis=0)) / 60
        x, y = best = spots[costs.argmin()]
        survey.take(best + survey.box(half[0] + 4, -half[1] - 4, half[1] + 4), COUNTER)
        placed.append((float(x), float(y)))
    return tuple(placed)
