"""Where the continents lie, and which of them are joined by land."""

from dataclasses import dataclass, field
from itertools import combinations
from math import isqrt

from warroom.maps.generating.chance import Chance
from warroom.maps.generating.ground import Point, distance, middle
from warroom.pace import PYTHON_STEP, spend

_LAND_PERCENT = 47
_TRIES = 12
_DRIFT = 14
_HEADINGS = ((3, 0), (2, 2), (0, 3), (-2, 2), (-3, 0), (-2, -2), (0, -3), (2, -2))


@dataclass
class Plot:
    """The place of a continent, or of an island."""

    territories: int
    centre: Point
    radius: int
    mass: int
    """The number of its land mass."""
    ridges: list[tuple[Point, int]] = field(default_factory=list)
    """The points that its land gathers around, each with how far it lags behind the centre."""


def frame(territories: int, span: int) -> Point:
    """The width and height of the world. A coast may reach a little beyond."""
    area = territories * span * span * 100 // _LAND_PERCENT
    return isqrt(area * 17 // 10), isqrt(area * 10 // 17)


def continent_sizes(territories: int, continents: int, chance: Chance) -> list[int]:
    """From small ones that are soon taken to large ones that are hard to hold, largest first."""
    weights = [
        55 + 100 * (100 * n + chance.between(0, 99)) ** 2 // (100 * continents) ** 2
        for n in range(continents)
    ]
    sizes = [territories * weight // sum(weights) for weight in weights]
    for n in range(territories - sum(sizes)):
        sizes[n] += 1
    return sorted(sizes, reverse=True)


def lay_out(sizes: list[int], span: int, corner: Point, size: Point, chance: Chance) -> list[Plot]:
    """Put each continent where there is most room for it, in a frame with this top left corner."""
    plots: list[Plot] = []
    for territories in sizes:
        spend(_TRIES * PYTHON_STEP * len(plots))
        radius = isqrt(territories * span * span * 10 // 31)
        spots = [_any_spot(corner, size, radius, chance) for _ in range(_TRIES)]
        centre = max(spots, key=lambda spot: _room(spot, plots))
        plots.append(Plot(territories, centre, radius, len(plots)))
    joins = _join(plots, span)
    for mass in sorted({plot.mass for plot in plots}):
        _draw_together([plot for plot in plots if plot.mass == mass], span, chance)
    for plot in plots:
        _raise_ridges(plot, chance)
    for one, other in joins:
        if _room(one.centre, [other]) - one.radius < span:
            _raise_isthmus(one, other)
    return plots


def _any_spot(corner: Point, size: Point, radius: int, chance: Chance) -> Point:
    x, y = (
        start + chance.between(min(radius, length // 2), max(length - radius, length // 2))
        for start, length in zip(corner, size, strict=True)
    )
    return x, y


def _room(spot: Point, plots: list[Plot]) -> int:
    return min((distance(spot, plot.centre) - plot.radius for plot in plots), default=0)


def _along(start: Point, end: Point, share: int, whole: int) -> Point:
    x, y = (a + (b - a) * share // whole for a, b in zip(start, end, strict=True))
    return x, y


def _raise_ridges(plot: Plot, chance: Chance) -> None:
    """Arms that taper, which make a continent long or forked, and not round."""
    x, y = plot.centre
    reach = plot.radius * 3 // 2
    plot.ridges.append((plot.centre, 0))
    for _ in range(chance.between(2, 3)):
        tip = x + chance.between(-reach, reach), y + chance.between(-reach, reach)
        for step in (1, 2, 3):
            plot.ridges.append((_along(plot.centre, tip, step, 3), plot.radius * step // 7))


def _join(plots: list[Plot], span: int) -> list[tuple[Plot, Plot]]:
    """Make near continents into land masses of a few each, and leave at least two masses."""
    gaps = [
        (gap, a, b)
        for (a, one), (b, other) in combinations(enumerate(plots), 2)
        if (gap := distance(one.centre, other.centre) - one.radius - other.radius) < 2 * span
    ]
    masses = {number: [plot] for number, plot in enumerate(plots)}
    fewest = max(2, min(len(plots) // 2, 3))
    most = min(1 + isqrt(len(plots)), 8)
    joins = []
    for _, a, b in sorted(gaps):
        one, other = plots[a], plots[b]
        together = masses[one.mass] + masses[other.mass]
        if one.mass == other.mass or len(together) > most or len(masses) <= fewest:
            continue
        del masses[other.mass]
        masses[one.mass] = together
        for plot in together:
            plot.mass = together[0].mass
        joins.append((one, other))
    return joins


def _draw_together(mass: list[Plot], span: int, chance: Chance) -> None:
    """Move continents to the middle of their land mass, which opens oceans between the masses.

    Some stop short of the rest, and hang on by an isthmus.
    """
    heart = middle(plot.centre for plot in mass)
    for plot in sorted(mass, key=lambda plot: distance(plot.centre, heart)):
        others = [other for other in mass if other is not plot]
        room = plot.radius + span * chance.between(-4, 3) // 10
        for _ in range(_DRIFT):
            x, y = plot.centre
            spots = [(x + span * east // 8, y + span * south // 8) for east, south in _HEADINGS]
            free = [spot for spot in spots if _room(spot, others) >= room]
            plot.centre = min([plot.centre, *free], key=lambda spot: distance(spot, heart))
            if plot.centre == (x, y):
                break


def _raise_isthmus(one: Plot, other: Plot) -> None:
    neck = middle([one.centre, other.centre])
    for plot in (one, other):
        for step in (1, 2, 3, 4):
            plot.ridges.append((_along(plot.centre, neck, step, 4), plot.radius * step // 16))
