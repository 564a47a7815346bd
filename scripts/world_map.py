"""Make the game page's world map from Natural Earth's public-domain country shapes.

    python scripts/world_map.py [countries-50m.json]

The shapes are those in the npm package world-atlas 2.0.2, which `npm pack` fetches if no file is
named. This needs Warroom and `pip install "shapely>=2.1" scipy`. The choices are in
world_map.toml. Nothing is written unless the picture agrees with the game's borders.
"""

import json
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.interpolate import CubicSpline, RBFInterpolator
from shapely import LineString, MultiPolygon, Point, Polygon, box, union_all
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry as Shape
from shapely.ops import nearest_points, polylabel

from warroom.maps.classic import CLASSIC_MAP

Lands = dict[str, Shape]
Plan = dict[str, Any]
Points = NDArray[np.float64]

PLAN = Path(__file__).with_suffix(".toml")
CHART = Path(__file__).parents[1] / "src/warroom/web/static/board/world.json"
NAMES = CLASSIC_MAP.territories
BORDERS = {
    frozenset((NAMES[source], NAMES[target]))
    for source, targets in enumerate(CLASSIC_MAP.borders)
    for target in targets
}

# In the chart's units.
GRID = 0.1
SPECK = 22  # The area of the smallest island or lake worth drawing.
SEEN = 8  # The shortest land border or sea route that a player will notice.
APART = 3  # The narrowest gap that does not look like a border.
STRAIT = 6


def read_atlas(path: str | None) -> Any:
    if path:
        return json.loads(Path(path).read_bytes())
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", "world-atlas@2.0.2"], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).glob("*.tgz"))) as package:
            member = package.extractfile("package/countries-50m.json")
            assert member
            return json.load(member)


def polygons(shape: Shape | NDArray[np.object_]) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(shape))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def countries(atlas: Any) -> Lands:
    """Each country of a TopoJSON file, in degrees."""
    scale, shift = atlas["transform"]["scale"], atlas["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in atlas["arcs"]]

    def ring(numbers: list[int], name: str) -> Points:
        points = np.concatenate([arcs[n] if n >= 0 else arcs[~n][::-1] for n in numbers])
        if name == "Russia":
            points[:, 0] %= 360
        return points

    found = {}
    for country in atlas["objects"]["countries"]["geometries"]:
        name = country["properties"]["name"]
        parts = [country["arcs"]] if country["type"] == "Polygon" else country["arcs"]
        # Holes are other countries, too small to matter or in the same territory.
        outlines = [Polygon(ring(part[0], name)) for part in parts]
        found[name] = union_all([shapely.make_valid(outline).buffer(0) for outline in outlines])
    return found


def roughened(outline: Shape, degrees: float) -> Shape:
    def wander(points: Points) -> Points:
        across = points[:, ::-1]
        waves = np.sin(0.9 * across + 2 * np.sin(0.4 * points)) + 0.5 * np.sin(
            2.3 * across + points
        )
        return np.asarray(points + degrees * waves)

    return shapely.transform(outline.segmentize(0.3), wander).buffer(0)


def territories(world: Lands, plan: Plan) -> Lands:
    """Countries merged and cut into territories, in degrees."""
    lands = {
        name: union_all([world[each.strip()] for each in members.split(",") if each])
        for name, members in plan["countries"].items()
    }
    for cut in plan["cuts"]:
        outline = roughened(Polygon(cut["inside"]), cut.get("rough", 0))
        for name in cut["from"]:
            if "to" in cut:
                taken = polygons(lands[name] & outline)
                lands[cut["to"]] = union_all([lands[cut["to"]], *taken])
            lands[name] -= outline
    return lands


def gall(points: Points) -> Points:
    """Gall's projection, as the sheet before it is stretched."""
    north = 1.707 * np.degrees(np.tan(np.radians(points[:, 1]) / 2))
    return np.column_stack([0.707 * points[:, 0], -north])


def projected(lands: Lands, plan: Plan) -> Lands:
    """The territories on the chart."""

    def flat(name: str, piece: Plan) -> Shape:
        cropped = MultiPolygon(polygons(lands[name] & box(*piece["earth"])))
        return shapely.transform(cropped.segmentize(0.5), gall)

    def pinned(shape: Shape, pins: Points, places: Points) -> Shape:
        sheet = RBFInterpolator(pins, places)
        # Rounded, so that a ring's two ends land on the very same point.
        return shapely.transform(shape, lambda points: sheet(points).round(4)).buffer(0)

    def corners(bounds: Any) -> Points:
        return shapely.get_coordinates(box(*bounds))[:4]

    chart = {}
    for piece in plan["islands"]:
        shapes = {name: flat(name, piece) for name in piece["territories"]}
        pins = corners(shapely.total_bounds(list(shapes.values())))
        for name, shape in shapes.items():
            chart[name] = pinned(shape, pins, corners(piece["chart"])).buffer(piece.get("grow", 0))
    for piece in plan["mainlands"]:
        pins = np.array(piece["pins"], float)
        for continent in piece["continents"]:
            for name in {NAMES[t] for t in CLASSIC_MAP.region(continent)} - chart.keys():
                chart[name] = pinned(flat(name, piece), gall(pins[:, :2]), pins[:, 2:])
    return {name: chart[name] for name in NAMES}


def without_specks(shape: Shape, least: float = SPECK) -> Shape:
    return MultiPolygon(
        [
            Polygon(part.exterior, [lake for lake in part.interiors if Polygon(lake).area > least])
            for part in polygons(shape)
            if part.area > least
        ]
    )


def generalised(lands: Lands, plan: Plan) -> Lands:
    """Smooth coasts and open straits, with neighbours sharing their borders point for point."""
    lands = {name: without_specks(shape, SPECK / 3) for name, shape in lands.items()}
    # Growing more than it shrinks fills the fjords and thickens the isthmuses.
    dry = union_all(list(lands.values()))
    for step in (1.1, -1.2, 0.6):
        dry = dry.simplify(0.05).buffer(step, quad_segs=3)
    for ends in plan["routes"]:
        a, b = (lands[name].simplify(0.3).buffer(STRAIT) for name in ends.split(", "))
        dry -= (a & b).buffer(-0.5).buffer(0.5)
    dry = without_specks(dry.buffer(-0.5).buffer(0.5).simplify(0.05))

    # Each territory keeps its own land, and then takes the new shore beside it.
    shares = {name: polygons(shape & dry) for name, shape in lands.items()}
    shore = np.array(polygons(dry - union_all(list(lands.values()))))
    for reach in (0.8, 2.5):
        for name, shape in lands.items():
            grown = shape.simplify(0.1).buffer(reach, quad_segs=2)
            beside = shapely.intersects(grown, shore)
            shares[name] += polygons(shapely.intersection(shore[beside], grown))
            shore = np.array([*shore[~beside], *polygons(shapely.difference(shore[beside], grown))])
    rough = [union_all(share).buffer(0.01, quad_segs=1) for share in shares.values()]
    edges = union_all([shape.boundary for shape in rough], grid_size=GRID)
    faces = polygons(shapely.polygonize(shapely.get_parts(edges)))
    inner = shapely.point_on_surface(faces)
    whole = without_specks(union_all(rough))
    cores = [without_specks(shape, SPECK / 2) for shape in rough]
    owners = np.argmin([shapely.distance(core, inner) for core in cores], axis=0)
    shapely.prepare(whole)
    owners[~shapely.contains(whole, inner)] = -1
    merged = [shapely.coverage_union_all(np.array(faces)[owners == t]) for t in range(len(lands))]
    simple = shapely.coverage_simplify(merged, 0.75)
    return {name: without_specks(shape, 2) for name, shape in zip(lands, simple, strict=True)}


def sea_routes(lands: Lands, plan: Plan) -> dict[tuple[str, str], list[LineString]]:
    """The stretches of each route: one, or two for the route round the back of the world."""
    routes = {}
    for ends, route in plan["routes"].items():
        a, b = ends.split(", ")
        if near := route.get("near"):
            shores = [
                nearest_points(lands[name].boundary, Point(place))[0]
                for name, place in ((a, near[:2]), (b, near[2:]))
            ]
        else:
            shores = list(nearest_points(lands[a], lands[b]))
        start, end = shapely.get_coordinates(shores)
        bowed = (start + end) / 2 + 0.08 * (end - start)[::-1] * (1, -1)
        stops = np.array([start, *route.get("via", [bowed]), end])
        curve = CubicSpline(np.linspace(0, 1, len(stops)), stops)
        routes[a, b] = [LineString(curve(np.linspace(0, 1, 6 * len(stops))))]
    west, east, y = (plan["wrap"][key] for key in ("west", "east", "y"))
    routes[west, east] = [
        LineString([nearest_points(lands[name], Point(x, y))[0], (x, y)])
        for name, x in ((west, 0), (east, plan["width"]))
    ]
    return routes


def faults(
    lands: Lands, routes: dict[tuple[str, str], list[LineString]], counters: dict[str, Point]
) -> Iterator[str]:
    """Every way in which the picture would mislead a player about the borders."""
    by_sea = {frozenset(ends) for ends in routes}
    for a, b in combinations(lands, 2):
        pair = frozenset((a, b))
        if pair in by_sea and pair not in BORDERS:
            yield f"{a} and {b} have a sea route, but no border in the game."
        if pair in BORDERS - by_sea:
            if (lands[a].boundary & lands[b].boundary).length < SEEN:
                yield f"{a} and {b} need a clear land border or a sea route."
        elif lands[a].distance(lands[b]) < APART:
            yield f"{a} and {b} seem to touch, but have no land border."
    for (a, b), stretches in routes.items():
        line = union_all(stretches)
        if (line - lands[a] - lands[b]).length < SEEN:
            yield f"The route from {a} to {b} is too short to see."
        for name in sorted(lands.keys() - {a, b}):
            if line.distance(lands[name]) < 1:
                yield f"The route from {a} to {b} runs into {name}."
    for name, counter in counters.items():
        if not lands[name].contains(counter):
            yield f"The counter of {name} is off its land."


def path(shape: Shape) -> str:
    """SVG path data, in relative steps because they are shorter."""
    if isinstance(shape, Polygon | MultiPolygon):
        shape = shape.boundary
    text = ""
    for line in shapely.get_parts(shape):
        points = np.round(shapely.get_coordinates(line) / GRID)
        steps = np.diff(points[:-1] if line.is_closed else points, axis=0, prepend=[[0, 0]])
        first, *rest = (f"{x * GRID:g} {y * GRID:g}" for x, y in steps)
        text += f"M{first}l{' '.join(rest)}{'z' * line.is_closed}"
    return text.replace(" -", "-").replace(" 0.", " .").replace("-0.", "-.")


def chart(
    lands: Lands,
    routes: dict[tuple[str, str], list[LineString]],
    counters: dict[str, Point],
    plan: Plan,
) -> dict[str, Any]:
    """What board.js draws. Territories and continents are in the classic map's order."""
    continents = {
        home.name: union_all([lands[NAMES[t]] for t in home.territories])
        for home in CLASSIC_MAP.continents
    }
    frontiers = union_all(
        [a.boundary & b.boundary for a, b in combinations(continents.values(), 2)]
    )
    wrap = plan["wrap"]
    return {
        "credit": "Made with Natural Earth",
        "width": plan["width"],
        "height": plan["height"],
        "spacing": round(min(a.distance(b) for a, b in combinations(counters.values(), 2))),
        "lands": [
            {
                "name": name,
                "x": round(counters[name].x),
                "y": round(counters[name].y),
                "side": plan["names"].get(name, "below"),
                "path": path(lands[name]),
            }
            for name in NAMES
        ],
        "continents": [
            {"x": plan["labels"][name][0], "y": plan["labels"][name][1], "path": path(shape)}
            for name, shape in continents.items()
        ],
        "frontiers": path(shapely.line_merge(frontiers)),
        "routes": [
            {
                "ends": [NAMES.index(name) for name in ends],
                "path": "".join(map(path, stretches)),
                "ports": "".join(
                    f"M{x:.1f} {y:.1f}h.1"
                    for x, y in shapely.get_coordinates(shapely.boundary(stretches))
                    if 0 < x < plan["width"]
                ),
            }
            for ends, stretches in routes.items()
        ],
        "wraps": [{**wrap, **{side: NAMES.index(wrap[side]) for side in ("west", "east")}}],
    }


def main(atlas: str | None = None) -> None:
    plan = tomllib.loads(PLAN.read_text("utf-8"))
    lands = generalised(projected(territories(countries(read_atlas(atlas)), plan), plan), plan)
    routes = sea_routes(lands, plan)
    counters = {
        name: Point(plan["counters"][name])
        if name in plan["counters"]
        # A little high, to leave room for the name below.
        else translate(polylabel(max(polygons(shape), key=lambda part: part.area), 0.2), 0, -5)
        for name, shape in lands.items()
    }
    if found := list(faults(lands, routes, counters)):
        sys.exit("\n".join(found))
    text = json.dumps(chart(lands, routes, counters, plan), separators=(",", ":"))
    CHART.write_text(text.replace("},{", "},\n{") + "\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:2])
