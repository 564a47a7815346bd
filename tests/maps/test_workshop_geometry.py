"""The workshop's plain-Python geometry, checked against shapely."""

import cmath
import math
import random
from functools import reduce
from itertools import combinations

import pytest
import shapely

from warroom.errors import InputError
from warroom.maps.drawing import drawing_of
from warroom.maps.drawing.plane import SPACING
from warroom.maps.workshop import edits, strokes
from warroom.maps.workshop.converting import map_of
from warroom.maps.workshop.faces import Faces, area_of
from warroom.maps.workshop.plane import Outline
from warroom.maps.workshop.sheet import Sheet

REACH = 60


def filled(outline):
    rings = [shapely.make_valid(shapely.Polygon(ring)).buffer(0) for ring in outline.rings]
    return reduce(shapely.symmetric_difference, rings)


def loop(chance, x, y, radius, corners=24):
    angles = [math.tau * step / corners for step in range(corners)]
    radii = [radius * chance.uniform(0.8, 1.1) for _ in angles]
    return [
        (round(x + r * math.cos(angle)), round(y + r * math.sin(angle)))
        for angle, r in zip(angles, radii, strict=True)
    ]


def slash(chance):
    (ax, ay), (bx, by) = ((chance.uniform(0, 6000), chance.uniform(0, 6000)) for _ in "ab")
    return [
        (round(ax + (bx - ax) * at / 9 + chance.gauss(0, 30)), round(ay + (by - ay) * at / 9))
        for at in range(10)
    ]


@pytest.mark.parametrize("span", [4, 12, 2000])
def test_faces_are_sound_however_the_lines_overlap(span):
    """On a tiny grid, nearly all lines run along each other or through each other's corners."""
    chance = random.Random(span)

    def scribble():
        return [(chance.randrange(span), chance.randrange(span)) for _ in range(7)]

    for _ in range(25):
        outlines = [Outline([scribble()]) for _ in range(3)]
        faces = Faces(outlines, scribble())
        sides = {tuple(sorted(side)) for face in faces.all for side in face.sides}
        assert shapely.MultiLineString(list(sides)).is_simple
        for face in faces.all:
            shape = filled(faces.outline([face]))
            assert shape.area == pytest.approx(face.area)
            if (core := shape.buffer(-1.5)).area:
                x, y = core.representative_point().coords[0]
                rings = [shapely.Polygon(outline.rings[0]) for outline in outlines]
                assert face.inside == {n for n in range(3) if shapely.contains_xy(rings[n], x, y)}
        assert area_of(faces.all) == pytest.approx(-faces.outside.area)


def total_land(sheet):
    return sum(filled(land.outline).area for land in sheet.lands)


@pytest.mark.parametrize("seed", range(3))
def test_any_strokes_leave_lands_that_never_overlap_and_border_just_where_they_touch(seed):
    chance, sheet = random.Random(seed), Sheet("Test", (0, 0, 600, 600))
    for _ in range(30):
        before, count, roll = total_land(sheet), len(sheet.lands), chance.random()
        try:
            if roll < 0.45:
                centre = chance.uniform(1000, 5000), chance.uniform(1000, 5000)
                strokes.draw(sheet, loop(chance, *centre, chance.uniform(400, 1300)), REACH)
                assert total_land(sheet) > before * 0.999
                continue
            if roll < 0.85 or not sheet.touching():
                strokes.split(sheet, slash(chance), REACH)
                assert len(sheet.lands) > count
            else:
                strokes.join(sheet, chance.choice(sheet.touching()))
        except InputError:
            assert len(sheet.lands) == count
        assert total_land(sheet) == pytest.approx(before, rel=1e-3)

    assert len(sheet.lands) >= 10
    shapes = {land: filled(land.outline) for land in sheet.lands}
    for land, shape in shapes.items():
        assert shapely.contains_xy(shape, *land.point)
    for a, b in combinations(sheet.lands, 2):
        assert shapes[a].buffer(-1).disjoint(shapes[b].buffer(-1))
        common = shapes[a].boundary.intersection(shapes[b].buffer(2)).length
        if common > 60:
            assert b in a.borders
            assert a in b.borders
        elif shapes[a].distance(shapes[b]) > 60:
            assert b not in a.borders

    edits.connect_all(sheet)
    # The board may mark that lands have no border where they meet at little more than a corner.
    for wall in drawing_of(map_of(sheet)).walls:
        assert shapely.LineString(wall).length < SPACING / 4


def square(left, top, side):
    corners = [(0, 0), (side, 0), (side, side), (0, side), (0, 0)]
    return [(left + x, top + y) for x, y in corners]


@pytest.fixture
def sheet():
    sheet = Sheet("Test", (0, 0, 600, 600))
    strokes.draw(sheet, square(1000, 1000, 1000), REACH)
    return sheet


def test_a_loop_that_just_misses_the_coast_still_meets_it(sheet):
    (near,) = strokes.draw(sheet, square(2030, 1200, 600), REACH)
    (far,) = strokes.draw(sheet, square(1200, 2100, 600), REACH)
    assert (near.borders, far.borders) == ({sheet.lands[0]}, set())
    assert filled(near.outline).area == pytest.approx(630 * 600, rel=0.01)
    assert near.continent is sheet.lands[0].continent is not far.continent


@pytest.mark.parametrize("drift", [-80, 80])
def test_a_loop_that_runs_on_past_its_start_leaves_no_whisker(sheet, drift):
    turns = [step / 40 for step in range(47)]
    spiral = [(4000 + 4000j) + cmath.rect(800 + drift * turn, math.tau * turn) for turn in turns]
    (new,) = strokes.draw(sheet, [(round(at.real), round(at.imag)) for at in spiral], REACH)
    shape = filled(new.outline)
    assert shape.length < 1.03 * shape.convex_hull.length


def test_a_short_bent_line_is_not_taken_for_a_loop(sheet):
    corner_cut = [(1200, 950), (1200, 1200), (950, 1200)]
    assert filled(strokes.split(sheet, corner_cut, REACH)[1].outline).area == 40_000


def test_a_tip_that_only_grazes_the_coast_makes_a_border(sheet):
    diamond = [(1995, 1500), (2300, 1200), (2600, 1500), (2300, 1800), (1995, 1500)]
    assert strokes.draw(sheet, diamond, REACH)[0].borders == {sheet.lands[0]}


def test_a_stroke_from_coast_to_coast_takes_the_bay_behind_it():
    sheet = Sheet("Test", (0, 0, 600, 600))
    horseshoe = [(0, 0), (15, 0), (15, 3), (3, 3), (3, 7), (15, 7), (15, 10), (0, 10), (0, 0)]
    strokes.draw(sheet, [(100 * x, 100 * y) for x, y in horseshoe], 10)
    (new,) = strokes.draw(sheet, [(1400, 200), (2400, 200), (2400, 800), (1400, 800)], 10)
    assert new.outline.has((1350, 500))


@pytest.mark.parametrize(
    ("stroke", "advice"),
    [
        ([(1500, 900), (1500, 1500)], "cuts nothing"),
        ([(1500, 1500), (1500, 900)], "cuts nothing"),
        ([(1200, 1500), (1500, 1200), (1800, 1500)], "cuts nothing"),
        ([(3000, 900), (3000, 1500)], "too little water"),
    ],
)
def test_the_pen_tells_a_short_cut_from_a_small_loop(sheet, stroke, advice):
    with pytest.raises(InputError, match=advice):
        strokes.draw(sheet, stroke, REACH)


def test_a_line_may_stop_just_short_but_not_half_way(sheet):
    with pytest.raises(InputError, match="cuts nothing"):
        strokes.split(sheet, [(1500, 900), (1500, 1500)], REACH)
    parts = strokes.split(sheet, [(1400, 1080), (1400, 1920)], REACH)
    assert [filled(part.outline).area for part in parts] == [600_000, 400_000]


def test_a_loop_inside_a_land_cuts_out_an_enclave_and_joining_fills_it(sheet):
    outer, inner = strokes.draw(sheet, square(1300, 1300, 400), REACH)
    assert (len(outer.outline.rings), outer.borders) == (2, {inner})
    assert filled(outer.outline).area == 840_000
    assert len(strokes.join(sheet, [outer, inner]).outline.rings) == 1


def test_lands_that_meet_at_a_corner_do_not_border(sheet):
    strokes.split(sheet, [(1500, 900), (1500, 2100)], REACH)
    strokes.split(sheet, [(900, 1500), (2100, 1500)], REACH)
    assert [len(land.borders) for land in sheet.lands] == [2] * 4
    assert drawing_of(map_of(sheet)).walls == ()


def test_parts_inherit_walls_one_way_borders_and_the_nearer_end_of_a_route(sheet):
    (whole,) = sheet.lands
    (walled,) = strokes.draw(sheet, square(1100, 300, 800), REACH)
    (below,) = strokes.draw(sheet, square(1100, 1900, 800), REACH)
    (isle,) = strokes.draw(sheet, square(2600, 1300, 400), REACH)
    edits.set_border(whole, walled, "none")
    edits.set_border(below, whole, "one")
    edits.set_border(whole, isle, "both")
    west, east = strokes.split(sheet, [(1600, 1020), (1600, 1980)], REACH)
    assert (west.borders, east.borders) == ({east}, {west, isle})
    assert (walled.borders, below.borders, isle.borders) == (set(), {west, east}, {east})


def test_joined_islands_can_be_parted_again(sheet):
    (isle,) = strokes.draw(sheet, square(2600, 1300, 400), REACH)
    strokes.join(sheet, [sheet.lands[0], isle])
    large, small = strokes.split(sheet, [(2300, 900), (2300, 2100)], REACH)
    assert (filled(small.outline).area, small.borders) == (160_000, {large})
