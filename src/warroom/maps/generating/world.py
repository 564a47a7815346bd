"""A whole map from a seed."""

from math import isqrt

from warroom.maps.generating import layout
from warroom.maps.generating.bonuses import usual_bonus
from warroom.maps.generating.chance import Chance
from warroom.maps.generating.coasts import Outlines
from warroom.maps.generating.division import Division
from warroom.maps.generating.ground import CELL, ROW, Ground
from warroom.maps.generating.land import RIM, Land
from warroom.maps.generating.naming import Namer
from warroom.maps.generating.sea_routes import Routes
from warroom.maps.map import Map
from warroom.maps.validation import MOST_TERRITORIES
from warroom.odds.sampling import read_seed
from warroom.reading import Count, read_count


def generate_map(territories: Count = 42, *, seed: Count | None = None) -> Map:
    """A new map of 2 to 5,000 territories, with outlines, continents, sea routes and names.

    The same size and seed give the same map on every machine. Without a seed it is new each time.
    """
    count = read_count(
        territories, "The number of territories", MOST_TERRITORIES, 2, argument="territories"
    )
    seed = read_seed(seed)
    chance = Chance(seed)
    continents = max(isqrt(count), count // 8)
    division = Division(_raise_land(count, continents, chance), count)
    outlines = Outlines(division, chance)
    routes = Routes(division, outlines, continents)
    return _named(routes, outlines, Namer(seed))


def _raise_land(territories: int, continents: int, chance: Chance) -> Land:
    # A small map is seen from close by, so it needs finer coasts.
    cells_each = min(16 + 1200 // territories, 110)
    span = isqrt(cells_each * CELL * ROW)
    width, height = layout.frame(territories, span)
    margin = 3 * span // 2 + RIM
    ground = Ground(width + 2 * margin, height + 2 * margin, span, chance)
    islands = min(territories // 6, territories // 25 + chance.between(1, 3))
    sizes = layout.continent_sizes(territories - islands, continents, chance)
    land = Land(ground, cells_each, chance)
    land.grow(layout.lay_out(sizes, span, (margin, margin), (width, height), chance))
    land.add_islands(islands)
    return land


def _named(routes: Routes, outlines: Outlines, namer: Namer) -> Map:
    """The territories are numbered by continent, and both from west to east."""
    points = [outlines.point_in(territory) for territory in range(len(routes.home))]
    homes: dict[int, list[int]] = {}
    for territory in sorted(range(len(points)), key=points.__getitem__):
        homes.setdefault(routes.home[territory], []).append(territory)
    order = [territory for members in homes.values() for territory in members]
    number = {territory: place for place, territory in enumerate(order)}
    return Map(
        namer.continent(),
        [namer.territory(n) for n, members in enumerate(homes.values()) for _ in members],
        [
            (namer.continent(), usual_bonus(members, routes.borders), [number[t] for t in members])
            for members in homes.values()
        ],
        [[number[other] for other in routes.borders[territory]] for territory in order],
        [points[territory] for territory in order],
        shapes=[outlines.rings[territory] for territory in order],
    )
