"""A map as the page draws it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from warroom.maps.drawing import Drawing, Link, drawing_of
from warroom.maps.map import Map
from warroom.maps.shapes import Point


def _path(lines: Iterable[Iterable[Point]], closing: str = "") -> str:
    """SVG path data to a tenth of a unit, in steps because they take fewer digits."""
    parts = []
    for line in lines:
        numbers, last_x, last_y = [], 0, 0
        for x, y in line:
            new_x, new_y = round(x * 10), round(y * 10)
            numbers.append(f"{(new_x - last_x) / 10} {(new_y - last_y) / 10}")
            last_x, last_y = new_x, new_y
        parts.append(f"M{numbers[0]}l{' '.join(numbers[1:])}{closing}")
    return "".join(parts).replace(" -", "-")


def _point(x: float, y: float) -> dict[str, float]:
    return {"x": round(x, 1), "y": round(y, 1)}


def _route(link: Link) -> dict[str, Any]:
    first, last = link.lines[0], link.lines[-1]
    route: dict[str, Any] = {
        "ends": [link.source, link.target],
        "path": _path(link.lines),
        "ports": _path([[port, port] for port in link.ports]),
    }
    if link.one_way:
        route["head"] = _path([link.head], "z")
    if link.bridge:
        route["bridge"] = True
    if link.wraps:
        route["edges"] = [_point(*first[-1]), _point(*last[0])]
    return route


@lru_cache(maxsize=4)
def _drawing_data(drawing: Drawing) -> dict[str, Any]:
    return {
        "width": round(drawing.width, 1),
        "height": round(drawing.height, 1),
        "spacing": round(drawing.spacing, 1),
        "order": drawing.order,
        "lands": [
            _point(anchor.x, anchor.y) | {"above": anchor.name_above, "path": _path(shape, "z")}
            for anchor, shape in zip(drawing.anchors, drawing.shapes, strict=True)
        ],
        "continents": [
            _point(*label) | {"hue": hue, "frontier": _path(lines)}
            for label, hue, lines in zip(
                drawing.labels, drawing.hues, drawing.frontiers, strict=True
            )
        ],
        "walls": _path(drawing.walls),
        "routes": [_route(link) for link in drawing.links],
    }


def map_data(map: Map) -> dict[str, Any]:
    """The borders are those of clear weather, since blizzards and portals have their own signs."""
    clear = map.in_clear_weather  # in which a frozen territory still has its continent
    homes = {t: n for n, continent in enumerate(clear.continents) for t in continent.territories}
    return {
        "name": map.name,
        "blizzards": map.blizzards,
        "portals": map.portals,
        "territories": [
            {"name": name, "continent": homes[t], "borders": list(clear.borders[t])}
            for t, name in enumerate(map.territories)
        ],
        "continents": [
            {"name": name, "bonus": bonus, "territories": list(territories)}
            for name, bonus, territories in map.continents
        ],
        "drawing": _drawing_data(drawing_of(map)),
    }
