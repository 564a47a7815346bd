"""How maps are drawn, checked against shapely's geometry."""

import json
import math
import random
import subprocess
import sys
from dataclasses import replace
from itertools import combinations

import pytest
import shapely
from shapely import Point, Polygon

import warroom
from warroom import Map
from warroom.maps.drawing import drawing_of
from warroom.maps.loading import parse_map
from warroom.screens.maps import map_data

CLASSIC = warroom.load_map("classic")


def square(x, y, side=10):
    return [(x, y), (x + side, y), (x + side, y + side), (x, y + side)]


def chain(shapes, points=None):
    """Territories that each border the next."""
    count = len(shapes)
    borders = [[other for other in (t - 1, t + 1) if 0 <= other < count] for t in range(count)]
    names = [f"T{t}" for t in range(count)]
    points = points or [(0, 0)] * count
    return Map("chain", names, [("All", 1, range(count))], borders, points, shapes=shapes)


def with_borders_cut(map):
    """Some borders within a ring of three are taken away, and some made one-way."""
    borders = [set(targets) for targets in map.borders]
    for t in range(0, len(borders), 3):
        for other in sorted(borders[t]):
            if any(t in borders[third] for third in borders[t] & borders[other]):
                borders[t].remove(other)
                borders[other] -= {t} if t % 2 else set()
                break
    return replace(map, borders=[sorted(targets) for targets in borders])


def with_shapes_lost(map, seed):
    chance = random.Random(seed)
    return replace(map, shapes=[shape if chance.random() < 0.7 else () for shape in map.shapes])


def drawn_apart(map):
    """As if each outline were drawn by itself, so that no two share a corner."""
    chance = random.Random(0)
    slip = 0.004 * math.sqrt(min(Polygon(shape[0]).area for shape in map.shapes))
    shapes = [
        [[(x + chance.uniform(-slip, slip), y + slip) for x, y in ring] for ring in shape]
        for shape in map.shapes
    ]
    return replace(map, shapes=shapes)


MAPS = {
    "classic": lambda: CLASSIC,
    "club": lambda: warroom.load_map("conquer-club"),
    "cut": lambda: with_borders_cut(CLASSIC),
    "small": lambda: warroom.generate_map(6, seed=1),
    "large": lambda: with_borders_cut(warroom.generate_map(120, seed=2)),
    "apart": lambda: drawn_apart(with_borders_cut(warroom.generate_map(30, seed=3))),
    "cells": lambda: replace(with_borders_cut(warroom.generate_map(60, seed=4)), shapes=()),
    "some": lambda: with_shapes_lost(CLASSIC, 5),
    "some more": lambda: with_shapes_lost(warroom.generate_map(40, seed=6), 6),
}


def filled(rings):
    land = Polygon()
    for ring in rings:
        land ^= Polygon(ring).buffer(0)
    return land


@pytest.fixture(scope="module", params=MAPS)
def drawn(request):
    map = MAPS[request.param]()
    drawing = drawing_of(map)
    return map, drawing, [filled(rings) for rings in drawing.shapes]


def test_a_player_reads_exactly_the_borders_of_the_game(drawn):
    map, drawing, lands = drawn
    walls = shapely.MultiLineString(drawing.walls).buffer(2.5)
    read = set()
    for a, b in shapely.STRtree(lands).query(lands, "dwithin", 1).T.tolist():
        if a < b and ((lands[a].boundary & lands[b].buffer(1)) - walls).length > 7:
            read |= {(a, b), (b, a)}
    for link in drawing.links:
        ends = Point(link.lines[0][0]), Point(link.lines[-1][-1])
        a, b = (int(shapely.distance(lands, end).argmin()) for end in ends)
        read |= {(a, b), (b, a)}
        if link.one_way:
            read.remove((b, a))
    assert read == {(t, other) for t, others in enumerate(map.borders) for other in others}


def test_counters_stand_on_their_own_land_and_apart(drawn):
    _, drawing, lands = drawn
    for land, anchor in zip(lands, drawing.anchors, strict=True):
        assert land.contains(Point(anchor[:2]))
        shores = [ring for ring in shapely.get_parts(land.boundary) if Polygon(ring).area > 150]
        assert anchor.room == pytest.approx(shapely.distance(shores, Point(anchor[:2])).min())
        assert anchor.room > 5
    assert min(math.dist(a[:2], b[:2]) for a, b in combinations(drawing.anchors, 2)) > 35


def test_lands_lie_on_the_sheet_and_not_on_each_other(drawn):
    _, drawing, lands = drawn
    whole = shapely.union_all(lands)
    assert shapely.box(0, 0, drawing.width, drawing.height).contains(whole)
    assert whole.area == pytest.approx(shapely.area(lands).sum(), rel=0.002)


def test_frontiers_run_where_continents_meet_and_neighbours_differ_in_hue(drawn):
    map, drawing, lands = drawn
    homes = [shapely.union_all([lands[t] for t in home.territories]) for home in map.continents]
    for a, b in combinations(range(len(homes)), 2):
        meeting = homes[a].boundary & homes[b].buffer(0.5)
        if meeting.length > 10:
            assert abs((drawing.hues[a] - drawing.hues[b] + 180) % 360 - 180) >= 25
            for own in a, b:
                marked = shapely.MultiLineString(drawing.frontiers[own]).buffer(3)
                assert (meeting - marked).length < 1
    for own, lines in enumerate(drawing.frontiers):
        others = shapely.union_all(homes[:own] + homes[own + 1 :])
        assert all(others.distance(Point(point)) < 5 for line in lines for point in line)


def test_the_worlds_routes_keep_to_the_water_and_one_wraps():
    drawing = drawing_of(CLASSIC)
    lands = [filled(rings) for rings in drawing.shapes]
    for link in drawing.links:
        course = shapely.MultiLineString(link.lines)
        crossed = {t for t, land in enumerate(lands) if (course & land).length > 2}
        assert crossed <= {link.source, link.target}
    (wrap,) = (link for link in drawing.links if link.wraps)
    assert (wrap.source, wrap.target) == (CLASSIC.find("Alaska"), CLASSIC.find("Kamchatka"))
    (_, out), (back, _) = wrap.lines
    assert (out[0], back[0], out[1]) == (0, drawing.width, back[1])


def test_a_border_between_the_top_and_the_bottom_wraps_too():
    tall = chain([[square(0, 10 * t)] for t in range(12)])
    drawing = drawing_of(replace(tall, borders=[*tall.borders[:-1], [0, 10]]))
    (link,) = drawing.links
    (_, out), (back, _) = link.lines
    assert (link.source, link.target, link.one_way) == (11, 0, True)
    assert (out[1], back[1], out[0]) == pytest.approx((drawing.height, 0, back[0]))


def test_a_territory_without_a_shape_gets_a_hole_in_the_land_that_it_stands_on():
    shapes = [[square(0, 0, 40)], [], [square(40, 0)], [square(50, 0)], [square(60, 0)]]
    points = [(8, 8), (28, 28), (45, 5), (55, 5), (65, 5)]
    host, enclave, *_ = map(filled, drawing_of(chain(shapes, points)).shapes)
    assert enclave.area > 1000
    assert (host & enclave).area == 0
    assert len(host.interiors) == 1


def test_a_counter_leaves_an_islet_for_the_mainland():
    shapes = [[square(0, 0), square(-8, 4, 1)], [square(10, 0)], [square(20, 0)]]
    drawing = drawing_of(chain(shapes, [(-7.5, 4.5), (15, 5), (25, 5)]))
    assert Polygon(drawing.shapes[0][0]).contains(Point(drawing.anchors[0][:2]))


def test_weather_does_not_move_the_land():
    assert drawing_of(CLASSIC.with_weather(["Ural"], [["Peru", "Siam"]])) is drawing_of(CLASSIC)


def test_maps_that_differ_only_in_their_shapes_are_drawn_differently():
    assert drawing_of(replace(CLASSIC, shapes=())).shapes != drawing_of(CLASSIC).shapes


ODD_SHAPES = {
    "flat": lambda t: [[(0, t), (1, t), (2, t)]],
    "bow tie": lambda t: [[(0, t), (1, t + 1), (1, t), (0, t + 1)]],
    "twice over": lambda t: [square(10 * t, 0)] * 2,
    "stacked": lambda t: [square(0, 0)],
    "nested": lambda t: [square(-t, -t, 2 * t + 1)],
    "specks": lambda t: [square(1e5 * t, 1e5 * (t % 2), 0.002)],
    "only one": lambda t: [] if t else [square(0, 0, 1e5)],
}


@pytest.mark.parametrize("kind", ODD_SHAPES)
def test_any_shapes_give_a_drawing(kind):
    map = chain([ODD_SHAPES[kind](t) for t in range(6)])
    drawing = json.loads(json.dumps(map_data(map), allow_nan=False))["drawing"]
    for land in drawing["lands"]:
        assert land["path"].startswith("M")
        assert 0 < land["x"] < drawing["width"] and 0 < land["y"] < drawing["height"]


def test_drawing_needs_no_library_that_the_static_site_lacks():
    script = """
import sys
sys.modules.update(numpy=None, shapely=None, PIL=None)
import warroom
from warroom.screens.maps import map_data
print(len(map_data(warroom.load_map("classic"))["drawing"]["lands"]))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "42"


def patchwork(seed):
    """Nine continents of four territories, three by three, so that one has no coast."""
    chance = random.Random(seed)
    lines = ["[Continents]", *(f"Continent {n}=2" for n in range(9)), "[Territories]"]
    spots = [(x, y) for x in range(6) for y in range(6)]
    for x, y in spots:
        point = [60 + 60 * along + chance.randint(-25, 25) for along in (x, y)]
        borders = [f"T{a}{b}" for a, b in spots if abs(a - x) + abs(b - y) == 1]
        continent = f"Continent {x // 2 + y // 2 * 3}"
        lines.append(",".join(map(str, [f"T{x}{y}", *point, continent, *borders])))
    return parse_map("\n".join(lines), "patchwork")


@pytest.mark.parametrize("seed", range(8))
def test_a_continents_label_is_nearest_to_its_own_land(seed):
    map = patchwork(seed)
    drawing = drawing_of(map)
    for continent, label in zip(map.continents, drawing.labels, strict=True):
        away = [math.dist(anchor[:2], label) for anchor in drawing.anchors]
        assert away.index(min(away)) in continent.territories
        assert min(away) > 24
