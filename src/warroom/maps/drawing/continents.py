"""What tells continents apart: a hue for each, and a place for its name."""

from cmath import rect
from collections.abc import Iterable, Sequence
from math import inf, tau

from warroom.maps.drawing.plane import SEA, SPACING, Line
from warroom.maps.drawing.survey import COUNTER, Survey
from warroom.maps.map import MapContinent

_HUES = (75, 25, 330, 255, 150, 300, 200, 115, 0, 50, 175, 225)
_DISTINCT = 45  # Degrees between the hues of neighbours.
_LONGEST = 22  # A longer name is cut short.
_SPOTS = 6000  # Tried for all the labels together.
_AROUND = [rect(1, step * tau / 12) for step in range(12)]
_RINGS = [
    complex(1.25 * way.real, way.imag) * far * SPACING
    for far in (0.7, 1.25, 0.5, 0.95, 1.6, 2.1)
    for way in _AROUND
]
_BODY = [complex(x / 4, y) for x in (0, -4, 4, -2, 2, -3, 3, -1, 1) for y in (0, -1, 1)]


def hues(count: int, meeting: Iterable[tuple[int, int]]) -> tuple[int, ...]:
    """A hue for each continent, unlike those of the continents that it is paired with."""
    earlier: list[set[int]] = [set() for _ in range(count)]
    for a, b in meeting:
        if a != b:
            earlier[max(a, b)].add(min(a, b))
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


def _stretched(steps: Line, half: complex) -> Line:
    return [complex(step.real * half.real, step.imag * half.imag) for step in steps]


def _best_spot(
    spots: Line, middle: complex, half: complex, own: set[int], survey: Survey
) -> complex:
    """People take a label to name the land nearest to it, so covering its own land is better
    than lying by another continent."""
    body = _stretched(_BODY, half)
    surroundings = [_stretched(_AROUND, half + complex(far, far)) for far in (8, 24, 45)]
    best, least = spots[0], inf
    for spot in spots:
        cost = abs(spot - middle) / 40
        for step in body:
            square = survey.square(spot + step)
            land = survey.lands[square]
            cover = 0 if land == SEA else 25 if land in own else 150
            hidden = survey.taken[square]
            cost += (cover + 3 * hidden) / len(body) + 15 * bool(hidden)
            if cost >= least:
                break
        else:
            for ring, steps in enumerate(surroundings):
                beside = [land for step in steps if (land := survey.land_at(spot + step)) != SEA]
                ours = sum(land in own for land in beside)
                theirs = len(beside) - ours
                cost += 3 * theirs + 25 * (theirs > ours)
                # It looks best with water all round it, but within sight of its own coast.
                cost += (2 * ours, 0.7 * ours + 4 * (not ours), 15 * (not ours))[ring]
            if cost < least:
                best, least = spot, cost
    return best


def labels(continents: Sequence[MapContinent], points: Line, survey: Survey, unit: float) -> Line:
    """The middle of each continent's label: in the water by its coast, or else between counters.

    `unit` is the size of a counter's unit when the whole map shows.
    """
    tries = max(_SPOTS // len(continents), 6)
    placed = []
    for name, _, territories in continents:
        half = complex(3.4 * min(len(name), _LONGEST) + 20, 11) * unit
        last = survey.size - half - (1 + 1j)
        counters = [points[t] for t in territories]
        some = counters[:: len(counters) * len(_RINGS) // (2 * tries) + 1]
        spots = [point + step for step in _RINGS for point in some][:tries]
        spots = [
            complex(
                min(max(spot.real, half.real), last.real), min(max(spot.imag, half.imag), last.imag)
            )
            for spot in spots
        ]
        middle = sum(counters) / len(counters)
        placed.append(_best_spot(spots, middle, half, set(territories), survey))
        survey.take(placed[-1], half + 4 + 4j, COUNTER)
    return placed
