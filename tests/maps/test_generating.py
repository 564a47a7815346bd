"""Generated maps, with their shapes measured by shapely, which the generator does not use."""

import hashlib
import json
import math
import os
import re
import subprocess
import sys
from functools import cache, reduce
from itertools import product

import pytest
import shapely

import warroom
from warroom import InputError, LimitError, generate_map
from warroom.maps.generating import naming
from warroom.maps.generating.bonuses import usual_bonus
from warroom.maps.validation import MOST_TERRITORIES
from warroom.web.respond import respond

SEEDS = int(os.environ.get("WARROOM_MAPS", 1))
SIZES = (2, 3, 4, 6, 9, 13, 20, 31, 42, 77, 150, 400)
CASES = [(size, size + 1000 * n) for size in SIZES for n in range(SEEDS)]
CASES += [(8, 251)]  # a territory lies nearest to an island at its inland border
CASES += [(20, 244)]  # handing cells over leaves a border of one side
every_map = pytest.mark.parametrize(("size", "seed"), CASES)


@cache
def made(size, seed):
    """A map, its territories' shapes, and the side of a square of their mean area."""
    board = generate_map(size, seed=seed)
    lands = [
        reduce(shapely.symmetric_difference, map(shapely.Polygon, rings)) for rings in board.shapes
    ]
    return board, lands, math.sqrt(shapely.area(lands).mean())


def touching(lands):
    return {(a, b) for a, b in shapely.STRtree(lands).query(lands, "intersects").T if a != b}


@every_map
def test_it_is_sound(size, seed):
    check = warroom.check_map(made(size, seed)[0])
    # There would be a warning of a one-way border, or of a continent in pieces.
    assert (check.territories, check.warnings) == (size, ())


@every_map
def test_borders_are_the_shapes_that_touch_and_routes_over_open_sea(size, seed):
    board, lands, side = made(size, seed)
    borders = {(a, b) for a, others in enumerate(board.borders) for b in others}
    by_land = touching(lands)
    assert by_land <= borders
    assert all(lands[a].intersection(lands[b]).length > side / 6 for a, b in by_land)

    routes = [shapely.shortest_line(lands[a], lands[b]) for a, b in borders - by_land if a < b]
    all_land = shapely.union_all(lands)
    assert all(route.length > side / 20 for route in routes)
    assert all(route.intersection(all_land).length < 1e-6 for route in routes)
    assert not any(one.crosses(other) for one, other in product(routes, routes))
    if size >= 6:
        assert routes and shapely.get_num_geometries(all_land) > 1


@every_map
def test_territories_are_whole_alike_in_size_and_no_slivers(size, seed):
    board, lands, side = made(size, seed)
    assert all(shapely.LinearRing(ring).is_simple for rings in board.shapes for ring in rings)
    assert shapely.union_all(lands).area == pytest.approx(size * side**2)
    for land, point in zip(lands, board.points, strict=True):
        assert land.geom_type == "Polygon"
        assert 0.5 < land.area / side**2 < 1.7
        assert land.contains(shapely.Point(point).buffer(side / 10))


@pytest.mark.parametrize(("size", "seed"), [case for case in CASES if case[0] > 30])
def test_it_is_laid_out_like_the_classic_board(size, seed):
    board = made(size, seed)[0]
    assert 3.1 < sum(map(len, board.borders)) / size < 4.7
    assert all(3 <= len(home.territories) <= 20 for home in board.continents)
    assert all(home.bonus >= 1 for home in board.continents)
    assert 0.4 < sum(home.bonus for home in board.continents) / size < 0.8


def test_the_rule_for_bonuses_is_near_the_classic_board():
    classic = warroom.load_map()
    for home in classic.continents:
        assert abs(usual_bonus(home.territories, classic.borders) - home.bonus) <= 1


def test_a_seed_gives_the_same_map_everywhere():
    """This changes only with the generator, and then every seed that users have noted does too."""
    text = json.dumps(
        [
            [board.borders, board.continents, board.territories, board.shapes]
            for board in (made(42, 42)[0], made(400, 400)[0])
        ]
    )
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "3dabcb69d58ce65d"
    assert generate_map(4, seed=5).shapes != made(4, 4)[0].shapes
    assert generate_map(2) != generate_map(2)


def test_it_needs_no_library():
    code = "import sys, warroom; warroom.generate_map(2); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "shapely", "PIL"} & set(loaded)


def test_every_possible_name_can_be_said_and_is_polite():
    endings = [ending for tongue in (*naming.TONGUES, naming.WIDE_ENDINGS) for ending in tongue]
    rude = "anal|anus|arse|cum|dung|fag|fornic|huren|mari[ck]|merd"
    rude += "|nazi|neg|nig|perv|polac|rape|salop|sex"
    for name in map("".join, product(naming.STEMS, endings)):
        assert re.fullmatch("[A-Z][a-z]{3,11}", name)
        assert not re.search(rf"{rude}|[^aeiouy]{{5}}|[aeiou]{{4}}|(.)\1\1", name.lower()), name


def test_names_are_distinct_and_last_for_the_largest_map():
    board = made(77, 77)[0]
    names = [*board.territories, *(home.name for home in board.continents)]
    assert len({name[:5] for name in names}) > 0.95 * len(names)

    namer = naming.Namer(1, taken=[name.upper() for name in names])
    more = [namer.territory(0) for _ in range(20)] + [namer.continent() for _ in range(700)]
    more += [namer.territory(n // 8) for n in range(MOST_TERRITORIES)]
    assert len({*names, *more}) == len(names) + len(more)


@pytest.mark.parametrize(
    ("asked", "error", "words"),
    [
        ({"territories": 1}, InputError, "at least 2"),
        ({"territories": 5001}, LimitError, "5,000"),
        ({"territories": 4.5}, InputError, "whole number"),
        ({"seed": "pear"}, InputError, "whole number"),
        ({"seed": -1}, InputError, "negative"),
    ],
)
def test_bad_input(asked, error, words):
    with pytest.raises(error, match=words) as refusal:
        generate_map(**asked)
    assert {refusal.value.argument} == asked.keys()


def test_the_command(cli, tmp_path):
    file = tmp_path / "new.json"
    assert "from seed 6" in cli.text("map generate --territories 6 --seed 6 --out", file)
    assert warroom.load_map(file) == made(6, 6)[0]
    assert warroom.Game(2, map=file, seed=1).run("greedy").over

    cli.text("map generate --territories 6 --seed 6 --out", file)
    assert "--replace" in cli.refusal("map generate --territories 2 --out", file)
    assert warroom.load_map(file) == made(6, 6)[0]
    seed = cli.json("map generate --territories 2 --replace --out", file)["seed"]
    assert warroom.load_map(file) == generate_map(2, seed=seed)
    assert "--territories: " in cli.refusal("map generate --territories 0 --out", file)
    assert "--out" in cli.refusal("map generate")

    file.write_text("my notes")
    cli.refusal("map generate --territories 2 --replace --out", file)
    assert file.read_text() == "my notes"


def test_the_route():
    def post(**asked):
        return respond("POST play/maps/generate", body=json.dumps(asked).encode())

    status, data = post(territories="6", seed=6)
    assert (status, warroom.Map.from_dict(json.loads(data))) == (200, made(6, 6)[0])
    status, refusal = post(territories=[6])
    assert (status, json.loads(refusal)["field"]) == (400, "territories")
