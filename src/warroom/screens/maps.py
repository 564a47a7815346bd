"""A map as the page draws it."""

from typing import Any

from warroom.maps.classic import CLASSIC_MAP
from warroom.maps.map import Map


def map_data(map: Map) -> dict[str, Any]:
    """`classic` says whether the drawing of the world fits: any file could take that name.

    The borders are those of clear weather, so that blizzards and portals do not move the land.
    """
    clear = map.in_clear_weather  # in which a frozen territory still has its continent
    homes = {t: n for n, continent in enumerate(clear.continents) for t in continent.territories}
    classic = (clear.territories, clear.borders, clear.continents) == (
        CLASSIC_MAP.territories,
        CLASSIC_MAP.borders,
        CLASSIC_MAP.continents,
    )
    return {
        "name": map.name,
        "classic": classic,
        "blizzards": map.blizzards,
        "portals": map.portals,
        "territories": [
            {"name": name, "continent": homes[t], "x": x, "y": y, "borders": list(clear.borders[t])}
            for t, (name, (x, y)) in enumerate(zip(map.territories, map.points, strict=True))
        ],
        "continents": [
            {"name": name, "bonus": bonus, "territories": list(territories)}
            for name, bonus, territories in map.continents
        ],
    }
