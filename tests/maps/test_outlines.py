"""Outlines from masks, pictures and polygons, measured with shapely."""

import random
import re
from functools import reduce
from itertools import combinations

import pytest
import shapely
from drawn_maps import BOXES, CONQUEST, DOMINATION, mask, outlined, saved
from PIL import Image, ImageDraw

from warroom.maps.files import read_uploads
from warroom.maps.outlines.canvas import SEA, Canvas, mark
from warroom.maps.outlines.simplifying import simplified

TRUE = [shapely.box(*box) for box in BOXES]


def land(shape):
    rings = (shapely.make_valid(shapely.Polygon(ring)) for ring in shape)
    return reduce(shapely.symmetric_difference, rings, shapely.Polygon())


def read(text, image=None, kind="PNG"):
    name = "mask.gif" if "[countries]" in text else "land.bmp"
    files = {"land.map": text.encode()} | ({name: saved(image, kind)} if image else {})
    board = read_uploads(files)
    return [land(shape) for shape in board.shapes], list(board.shape_notes)


def assert_alike(found, true, within):
    for one, other in zip(found, true, strict=True):
        assert one.buffer(within, join_style="mitre").covers(other)
        assert other.buffer(within, join_style="mitre").covers(one)


def assert_clean(result, true=TRUE, within=1.5):
    """The shapes are right, and the three neighbours meet with no crack and no overlap."""
    found, notes = result
    assert notes == []
    assert_alike(found, true, within)
    mainland = shapely.union_all(found[:3])
    assert (mainland.geom_type, len(mainland.interiors)) == ("Polygon", 0)
    assert mainland.area == pytest.approx(sum(own.area for own in found[:3]))


def scaled(text, scale):
    def times(found):
        return f"{int(found[1]) * scale}{found[2]}{int(found[3]) * scale}"

    return re.sub(r"\b(50|110|175)([ ,])(40|60|80)\b", times, text)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "BMP"])
def test_a_mask_gives_each_id_its_pixels(kind):
    assert_clean(read(DOMINATION, mask(), kind), within=0.01)


def test_neighbours_meet_across_a_masks_white_lines():
    assert_clean(read(DOMINATION, mask(gap=2)), within=2.01)


def test_land_with_no_border_stays_apart():
    walled = DOMINATION.replace("7 3 9\n3 7 9 200\n9 7 3", "7 3\n3 7 9 200\n9 3")
    (west, north, south, _), _ = read(walled, mask(gap=1))
    assert west.touches(north) and north.touches(south)
    assert west.disjoint(south)


def test_a_narrow_strait_is_not_taken_for_a_line():
    image = mask(gap=2)
    image.paste((0, 0, 200), (146, 36, 170, 44))
    (_, north, _, isle), _ = read(DOMINATION, image)
    assert north.distance(isle) == 8


def test_pieces_lakes_and_enclaves_stay_but_specks_and_fringes_go():
    image = mask()
    island, lake, enclave = (2, 104, 14, 116), (30, 30, 45, 45), (40, 70, 60, 90)
    for blue, box in [(7, island), (255, lake), (200, enclave), (9, (5, 5, 7, 7))]:
        image.paste((0, 0, blue), box)
    image.paste((0, 0, 200), (80, 20, 81, 100))
    (west, north, south, isle), notes = read(DOMINATION, image)
    island, lake, enclave = (shapely.box(*box) for box in (island, lake, enclave))
    assert_alike([west], [(TRUE[0] | island) - lake - enclave], 1.01)
    assert_alike([north, south, isle], [*TRUE[1:3], TRUE[3] | enclave], 1.01)
    assert notes == []


def test_an_army_point_outside_its_shape_changes_nothing():
    outside = DOMINATION.replace("West 1 50 60", "West 1 120 80").replace("175 60", "155 60")
    assert_clean(read(outside, mask()), within=0.01)


def test_a_mask_places_territories_that_have_no_points():
    text = re.sub(r" 1 \d+ \d+\n", " 1\n", DOMINATION)
    board = read_uploads({"land.map": text.encode(), "mask.gif": saved(mask())})
    assert all(map(shapely.contains, TRUE, shapely.points(board.points)))


def test_a_territory_that_is_not_in_the_mask_is_named():
    found, notes = read(DOMINATION.replace("200", "255"), mask())
    assert [own.is_empty for own in found] == [False, False, False, True]
    assert notes == ["No outline was found for 'Isle'."]


@pytest.mark.parametrize("sea", ["skyblue", "white", "black"])
def test_conquest_fills_from_each_point(sea):
    assert_clean(read(CONQUEST, outlined(sea), "BMP"))


@pytest.mark.parametrize("sea", ["skyblue", "white"])
@pytest.mark.parametrize(
    "leaks",
    [
        [(80, 30, 81, 31)],
        [(80, 85, 81, 90), (125, 60, 131, 61)],
        [(20, 50, 21, 54)],
        [(170, 30, 173, 31), (100, 20, 102, 21), (80, 30, 81, 33)],
    ],
    ids=["a pixel", "three lands", "to the sea", "through the sea"],
)
def test_a_leak_is_stopped_where_the_line_was(leaks, sea):
    image = outlined(sea)
    for leak in leaks:
        image.paste("white", leak)
    assert_clean(read(CONQUEST, image), within=3)


def test_a_missing_line_is_drawn_midway():
    image = outlined()
    image.paste("white", (81, 60, 140, 61))
    found, notes = read(CONQUEST, image)
    assert_clean((found, []), within=3)
    assert notes == ["The picture has no line between 'North' and 'South', so one is made up."]


def test_a_picture_that_lacks_many_lines_is_not_this_maps():
    image = outlined()
    image.paste("white", (21, 21, 140, 100))
    found, [note] = read(CONQUEST, image)
    assert (found, "Each needs a white area of its own" in note) == ([], True)


@pytest.mark.parametrize("sea", ["skyblue", "white"])
@pytest.mark.parametrize("north", ["110,60", "80,40", "110,20", "80,60", "110,63", "110,17"])
def test_a_point_on_or_just_over_a_line_finds_its_area(north, sea):
    assert_clean(read(CONQUEST.replace("110,40", north), outlined(sea)))


def test_writing_is_no_hole_but_a_lake_is():
    image = outlined()
    pen = ImageDraw.Draw(image)
    pen.text((90, 34), "NORTH", "black")
    pen.ellipse((107, 77, 113, 83), "white", "black")
    pen.rectangle((35, 25, 65, 50), "skyblue", "black")
    found, _ = read(CONQUEST, image)
    assert_alike(found, [TRUE[0] - shapely.box(35, 25, 66, 51), *TRUE[1:]], 1.5)


@pytest.mark.parametrize(("text", "draw"), [(DOMINATION, mask), (CONQUEST, outlined)])
def test_a_large_picture_is_sampled_and_loses_no_thin_line(text, draw):
    true = [shapely.box(*(9 * side for side in box)) for box in BOXES]
    assert_clean(read(scaled(text, 9), draw(scale=9), "BMP"), true, within=4)


@pytest.mark.parametrize(("text", "draw"), [(DOMINATION, mask), (CONQUEST, outlined)])
@pytest.mark.parametrize("size", [(100, 60), (600, 360), (1, 1)])
def test_a_resized_picture_costs_the_shapes(text, draw, size):
    found, [note] = read(text, draw().resize(size, Image.Resampling.NEAREST))
    assert found == []
    assert f"At {size[0]} by {size[1]} pixels, it does not fit" in note


def lux(*polygons, height=200):
    countries = "".join(
        f"<country><id>{key}</id><adjoining>{1 - key}</adjoining><armylocation>{key},9"
        f"</armylocation>{''.join(f'<polygon>{ring}</polygon>' for ring in own)}</country>"
        for key, own in enumerate(polygons)
    )
    return (
        f"<luxboard><height>{height}</height><continent><bonus>1</bonus>{countries}"
        "</continent></luxboard>"
    )


def test_lux_runs_upwards_and_repeats_points():
    low = "0,0 0,0 50,0 100,0 100,40 100,40 0,40 0,0"
    found, notes = read(lux([low, low], ["0,40 100,40 50,190", "150,10 190,10 190,30 150,30"]))
    high = shapely.Polygon([(0, 160), (100, 160), (50, 10)]) | shapely.box(150, 170, 190, 190)
    assert_alike(found, [shapely.box(0, 160, 100, 200), high], 1)
    assert notes == []


def test_a_lux_country_inside_another_makes_a_hole():
    (inner, outer), _ = read(lux(["40,40 60,40 60,60 40,60"], ["0,0 99,0 99,99 0,99"], height=99))
    assert inner.equals(shapely.box(40, 39, 60, 59))
    assert outer.equals(shapely.box(0, 0, 99, 99) - inner)


def test_a_broken_polygon_costs_only_itself():
    found, notes = read(lux(["0,0 90,0 90,90", "1,2 x,4 5,6", "", "5,5"], ["1,2 3"]))
    assert [own.is_empty for own in found] == [False, True]
    assert [note.count("<polygon> is left out") for note in notes] == [1, 1, 0]


def test_an_outline_past_the_limits_costs_only_the_shapes():
    found, [note] = read(lux(["0,-1000000 90000,-1000000 90000,0 0,0"], [], height=9000))
    assert (found, "within 1,000,000 of 0" in note) == ([], True)


def test_endless_detail_is_refused():
    zigzag = " ".join(f"{x},{x % 2 * 1000}" for x in range(1000))
    noise = Image.frombytes("1", (1200, 1200), random.Random(1).randbytes(180_000))
    for found, [note] in (read(lux([zigzag], [])), read(CONQUEST, noise)):
        assert (found, "too much fine detail" in note) == ([], True)


@pytest.mark.parametrize("seed", range(8))
def test_traced_neighbours_share_their_borders(seed):
    chance = random.Random(seed)
    seeds = [(chance.randrange(90), chance.randrange(70)) for _ in range(9)]

    def nearest(x, y):
        return min(range(9), key=lambda own: (x - seeds[own][0]) ** 2 + (y - seeds[own][1]) ** 2)

    rows = ["".join(mark(nearest(x, y)) for x in range(90)) for y in range(70)]
    shapes = Canvas([SEA * 90, *rows]).shapes(9)
    found = [land(shape) for shape in shapes]
    assert all((one & other).area < 1e-9 for one, other in combinations(found, 2))
    assert not shapely.union_all(found).interiors
    assert sum(len(ring) for shape in shapes for ring in shape) < 80
    for y, row in enumerate(rows[::7]):
        for x, own in enumerate(row[::7]):
            assert found[ord(own) - 1].distance(shapely.Point(7 * x + 0.5, 7 * y + 1.5)) < 1.3


def test_a_hole_and_what_fills_it_are_simplified_alike():
    disc = tuple(shapely.Point(0, 0).buffer(30).exterior.coords[:-1])
    square = (-50, -50), (50, -50), (50, 50), (-50, 50)
    (_, hole), [filling] = simplified([(square, disc[20::-1] + disc[:20:-1]), (disc,)], 1)
    assert set(hole) == set(filling)
    assert 8 <= len(hole) <= 16


def test_a_long_even_zigzag_keeps_every_corner():
    saw = (*((3 * x, 9 * (x % 2)) for x in range(3000)), (9000, 50), (0, 50))
    assert simplified([(saw,)], 1) == [(saw,)]
