"""Make the built-in boards' outlines from Natural Earth's public-domain country shapes.

    python scripts/world_map.py [countries-50m.json]

The shapes are those in the npm package world-atlas 2.0.2, which `npm pack` fetches if no file is
named. This needs Warroom and `pip install "shapely>=2.1" scipy`. The choices are in
world_map.toml. Nothing is written unless each picture agrees with its board's borders.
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
from scipy.interpolate import RBFInterpolator
from shapely import MultiPolygon, Point, Polygon, box, union_all
from shapely.geometry.base import BaseGeometry as Shape

from warroom.maps.classic import BUILT_IN_MAPS, CLASSIC_MAP
from warroom.maps.map import Map
from warroom.maps.packing import WORLDS
from warroom.maps.shapes import as_path

Lands = dict[str, Shape]
Plan = dict[str, Any]
Points = NDArray[np.float64]

PLAN = Path(__file__).with_suffix(".toml")
NAMES = CLASSIC_MAP.territories

# In the chart's units.
GRID = 0.1
DEGREE = 3
SPECK = 22  # The area of the smallest island or lake worth drawing.
SEEN = 8  # The shortest land border that a player will notice.
APART = 3  # The narrowest gap that does not look like a border.
STRAIT = 6
ASHORE = 2  # How far inside its outline a territory's point must be.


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


def recut(lands: Lands, cuts: list[Plan], scale: float = 1) -> Lands:
    """`scale` is the units of the lands to a degree, which sizes the bends of a rough line."""
    lands = dict(lands)
    for cut in cuts:
        rough = roughened(Polygon(np.divide(cut["inside"], scale)), cut.get("rough", 0))
        outline = shapely.transform(rough, lambda points: points * scale)
        for name in cut["from"]:
            if "to" in cut:
                taken = polygons(lands[name] & outline)
                lands[cut["to"]] = union_all([lands[cut["to"]], *taken])
            lands[name] -= outline
    return lands


def territories(world: Lands, plan: Plan) -> Lands:
    """Countries merged and cut into territories, in degrees."""
    lands = {
        name: union_all([world[each.strip()] for each in members.split(",") if each])
        for name, members in plan["countries"].items()
    }
    return recut(lands, plan["cuts"])


def gall(points: Points) -> Points:
    """Gall's projection, as the sheet before it is stretched."""
    north = 1.707 * np.degrees(np.tan(np.radians(points[:, 1]) / 2))
    return np.column_stack([0.707 * points[:, 0], -north])


def flat(land: Shape, piece: Plan) -> Shape:
    cropped = MultiPolygon(polygons(land & box(*piece["earth"])))
    return shapely.transform(cropped.segmentize(0.5), gall)


def pinned(shape: Shape, pins: Points, places: Points) -> Shape:
    sheet = RBFInterpolator(pins, places)
    # Rounded, so that a ring's two ends land on the very same point.
    return shapely.transform(shape, lambda points: sheet(points).round(4)).buffer(0)


def islands(lands: list[Shape], piece: Plan) -> list[Shape]:
    """These lands, stretched together to fill their box on the chart."""
    shapes = [flat(land, piece) for land in lands]
    pins, places = (
        shapely.get_coordinates(box(*bounds))[:4]
        for bounds in (shapely.total_bounds(shapes), piece["chart"])
    )
    return [pinned(shape, pins, places).buffer(piece.get("grow", 0)) for shape in shapes]


def projected(lands: Lands, plan: Plan) -> Lands:
    """The territories on the chart."""
    chart: Lands = {}
    for piece in plan["islands"]:
        names = piece["territories"]
        chart.update(zip(names, islands([lands[name] for name in names], piece), strict=True))
    for piece in plan["mainlands"]:
        pins = np.array(piece["pins"], float)
        for continent in piece["continents"]:
            for name in {NAMES[t] for t in CLASSIC_MAP.region(continent)} - chart.keys():
                chart[name] = pinned(flat(lands[name], piece), gall(pins[:, :2]), pins[:, 2:])
    return chart


def variant(chart: Lands, world: Lands, board: Map, changes: Plan) -> Lands:
    """The classic territories, renamed and cut to suit another board."""
    lands = {name: chart[changes.get("like", {}).get(name, name)] for name in board.territories}
    lands = recut(lands, changes.get("cuts", []), DEGREE)
    for piece in changes.get("islands", []):
        more = islands([world[piece["country"]]], piece)
        lands[piece["to"]] = union_all([lands[piece["to"]], *more])
    return lands


def without_specks(shape: Shape, least: float = SPECK) -> Shape:
    return MultiPolygon(
        [
            Polygon(part.exterior, [lake for lake in part.interiors if Polygon(lake).area > least])
            for part in polygons(shape)
            if part.area > least
        ]
    )


def generalised(lands: Lands, by_sea: list[str]) -> Lands:
    """Smooth coasts and open straits, with neighbours sharing their borders point for point."""
    lands = {name: without_specks(shape, SPECK / 3) for name, shape in lands.items()}
    # Growing more than it shrinks fills the fjords and thickens the isthmuses.
    dry = union_all(list(lands.values()))
    for step in (1.1, -1.2, 0.6):
        dry = dry.simplify(0.05).buffer(step, quad_segs=3)
    for ends in by_sea:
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


def faults(lands: Lands, board: Map, by_sea: list[str]) -> Iterator[str]:
    """Every way in which the picture would mislead a player about the borders."""
    routes = [set(ends.split(", ")) for ends in by_sea]
    for a, b in combinations(lands, 2):
        is_border = board.find(b) in board.borders[board.find(a)]
        if {a, b} in routes and not is_border:
            yield f"{a} and {b} have a sea route, but no border in the game."
        if is_border and {a, b} not in routes:
            if (lands[a].boundary & lands[b].boundary).length < SEEN:
                yield f"{a} and {b} need a clear land border or a sea route."
        elif lands[a].distance(lands[b]) < APART:
            yield f"{a} and {b} seem to touch, but have no land border."
    for name, point in zip(board.territories, board.points, strict=True):
        if not lands[name].contains(Point(point).buffer(ASHORE)):
            yield f"The point of {name} is off its land."


def path(shape: Shape) -> str:
    rings = shapely.get_rings(polygons(shape))
    corners = [shapely.get_coordinates(ring)[:-1] for ring in rings]
    return as_path([(np.round(ring / GRID) * GRID).tolist() for ring in corners])


def main(atlas: str | None = None) -> None:
    plan = tomllib.loads(PLAN.read_text("utf-8"))
    world = countries(read_atlas(atlas))
    chart = projected(territories(world, plan), plan)
    worlds = {}
    for name, board in BUILT_IN_MAPS.items():
        changes = plan.get(name, {})
        by_sea = changes.get("by_sea", plan["by_sea"])
        lands = generalised(variant(chart, world, board, changes), by_sea)
        if found := list(faults(lands, board, by_sea)):
            sys.exit("\n".join([f"The board {name} is not as it should be.", *found]))
        worlds[name] = [path(shape) for shape in lands.values()]
    Path(WORLDS).write_text(json.dumps(worlds, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:2])
