"""Territories' outlines: their checks, their stored forms, and those of the built-in boards."""

import copy
import json
import pickle
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

import warroom
from warroom import Game, InputError, LimitError, Map, load_map
from warroom.bots.protocol.messages import _table_json
from warroom.maps import shapes
from warroom.maps.shapes import as_path, from_path

BOARDS = ("classic", "turborisk", "conquer-club")
SQUARE = ((0, 0), (10, 0), (10, 10), (0, 10))
WEDGE = ((10, 0), (20.5, 5), (10, 10))
LAKE = ((2, 2), (4, 2), (3, -0.125))
RELEASED = Path(__file__).parents[1] / "game/saved"


def shore(**more):
    lands = {"Shore": (1, ["Cape", "Bay", "Reef"])}
    return Map.build("Shore", lands, [("Cape", "Bay"), ("Bay", "Reef"), ("Reef", "Cape")], **more)


SHORE = shore(shapes={"Cape": [SQUARE, LAKE], "bay": [WEDGE]}, points={"Reef": (30, 5)})


def with_path(path):
    data = SHORE.to_dict()
    data["territories"][0]["shape"] = path
    return data


def test_a_map_is_built_with_shapes_which_also_place_its_territories():
    assert SHORE.shapes == ((SQUARE, LAKE), (WEDGE,), ())
    assert SHORE.points == ((5, 5), (15.25, 5), (30, 5))
    assert shore().shapes == shore(shapes={"Cape": []}).shapes == ()
    with pytest.raises(InputError, match=r"lack 'Bay' and 'Reef'\. Give each a point or a shape"):
        shore(shapes={"Cape": [SQUARE]})


def test_repeated_corners_are_dropped_and_the_callers_lists_are_copied():
    ring = [[0, 0], [10, 0], [10.0001, 0], [10, 10], [0, 10], [0, 0]]
    map = replace(SHORE, shapes=[[ring], [], []])
    ring[1][0] = 99
    assert map.shapes == ((SQUARE,), (), ())


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("M0 0", "shapes must be a list"),
        ([[SQUARE]], "one entry for each of its 3 territories"),
        ([SQUARE, [], []], "'Cape' must be a list of rings"),
        ([[], None, []], "shape of 'Bay' must be a list"),
        ([[SQUARE[:2]], [], []], "'Cape' needs at least 3 different corners"),
        ([[[(0, 0), (1, 1), (2, 0, 0)]], [], []], "corner of 'Cape' must have x and y"),
        ([[[(0, 0), (1, 1), (2.0, float("nan"))]], [], []], "corner of 'Cape' must be numbers"),
        ([[[(0, 0), (1, 1), (2e6, 0.0)]], [], []], "within 1,000,000"),
    ],
)
def test_unsound_shapes_are_refused(given, message):
    with pytest.raises(InputError, match=message):
        replace(SHORE, shapes=given)


@pytest.mark.parametrize(
    "path",
    [
        "M0 0l10 0 0 10-10 0z",
        "M 0,0 L 10,0 L 10,10 L 0,10 L 0,0 Z",
        "\n m0,0 10,0 0,10 -10,0\n",
        "M0 0H10V10H0Z",
        "M0 0h1e1v+10.h-10z",
    ],
)
def test_paths_are_read_as_drawing_programs_write_them(path):
    assert from_path(path) == (SQUARE,)
    assert Map.from_dict(with_path(path)) == replace(SHORE, shapes=[[SQUARE], [WEDGE], []])


def test_a_path_goes_on_from_the_start_of_a_closed_ring():
    assert from_path("M10 0l10.5 5L10 10zm-10 0h10v10H0z") == (WEDGE, SQUARE)
    assert from_path("M10 0l10.5 5L10 10zv10H0")[1] == ((10, 0), (10, 10), (0, 10))
    assert from_path("M.5.5l1-.5-.5.25") == (((0.5, 0.5), (1.5, 0), (1, 0.25)),)


@pytest.mark.parametrize(
    ("path", "message"),
    [
        (7, "must be an SVG path"),
        ([SQUARE], "must be an SVG path"),
        ("0 0 1 1 2 0", "must begin with M"),
        ("L0 0 1 1 2 0", "must begin with M"),
        ("M0 0C1 1 2 2 3 0z", "has a curve"),
        ("M0 0L1 1 2", "lacks a number after L"),
        ("M0 0L1 1 2 0z4", "number after Z"),
        ('M0 0L1 1 2 0"/>', "where a number or a command belongs"),
        ("M0 0L1 1z", "at least 3"),
        ("M0 0L1 1 1e999 0", "must be numbers"),
    ],
)
def test_a_broken_path_is_refused_with_its_territory(path, message):
    with pytest.raises(InputError, match=f"shape of 'Cape'.*{message}"):
        Map.from_dict(with_path(path))


def test_corners_are_limited_across_the_whole_map(monkeypatch):
    monkeypatch.setattr(shapes, "MOST_CORNERS", 10)
    assert replace(SHORE, shapes=[[SQUARE, LAKE], [WEDGE], []]) == SHORE
    with pytest.raises(LimitError, match="10 corners"):
        replace(SHORE, shapes=[[SQUARE, LAKE], [SQUARE], []])
    for path in (as_path([SQUARE, SQUARE]), "M0 0" + "h1v1" * 50, "M0 0" + " 1" * 100):
        with pytest.raises(LimitError, match="10 corners"):
            Map.from_dict(with_path(path))


COORDINATES = st.integers(-(10**9), 10**9).map(lambda steps: steps / 1000) | st.integers(-3, 3)
RINGS = st.lists(st.tuples(COORDINATES, COORDINATES), min_size=3, max_size=8, unique=True)


@given(st.lists(RINGS.map(tuple), max_size=3).map(tuple))
def test_a_path_gives_back_its_very_corners(rings):
    assert from_path(as_path(rings)) == rings


@pytest.mark.parametrize("map", [SHORE, SHORE.with_weather(["Reef"]), *map(load_map, BOARDS)])
def test_shapes_come_through_every_copy_and_file(map, tmp_path):
    map.save(tmp_path / "map.json")
    game = Game(2, map=map, seed=1)
    game.save(tmp_path / "game.jsonl")
    game.position().save(tmp_path / "position.json")
    for other in (
        pickle.loads(pickle.dumps(map)),
        copy.deepcopy(map),
        load_map(tmp_path / "map.json"),
        Game.load(tmp_path / "game.jsonl").map,
        warroom.load_position(tmp_path / "position.json").map,
    ):
        assert (other, hash(other), other.shapes) == (map, hash(map), map.shapes)
        assert other.shapes[0]


def test_a_game_has_its_own_maps_shapes_and_not_those_of_one_played_before():
    bare = replace(SHORE, shapes=())
    assert bare != SHORE
    assert [Game(2, map=map).map.shapes for map in (bare, SHORE)] == [(), SHORE.shapes]


def test_shapes_follow_their_territories_into_a_changed_copy():
    cape, bay, _ = SHORE.shapes
    renamed = replace(SHORE, territories=["Point", "Bay", "Reef"], cards=None)
    assert renamed.shapes == (cape, bay, ())
    assert replace(SHORE, territories=["Reef", "Cape", "Bay"]).shapes == ((), cape, bay)
    smaller = {"continents": [("All", 1, [0, 1])], "borders": [[1], [0]], "cards": None}
    two = replace(SHORE, territories=["New", "Bay"], points=SHORE.points[:2], **smaller)
    assert two.shapes == ((), bay)


def test_a_bot_is_sent_no_paths_but_can_tell_a_built_in_board():
    def sent(map):
        return json.loads("{" + _table_json(warroom.load_rules(), map) + "}")["map"]

    assert Map.from_dict(sent(SHORE)) == replace(SHORE, shapes=())
    assert Map.from_dict(sent(load_map())) == load_map()
    assert not any("shape" in land for land in sent(load_map())["territories"])


@pytest.mark.parametrize("name", BOARDS)
def test_a_saved_game_only_names_built_in_outlines(name):
    rebuilt = replace(load_map(name), name="mine", shapes=list(load_map(name).shapes))
    header = Game(3, map=rebuilt, seed=1).record().splitlines()[0]
    assert json.loads(header)["map"]["shapes"] == name
    assert len(header) < 10_000


def test_a_territorys_own_shape_comes_before_the_named_boards():
    data = replace(load_map(), shapes=()).to_dict()
    assert Map.from_dict(data).shapes == ()
    data["territories"][1]["shape"] = as_path([SQUARE])
    first, _, *rest = load_map().shapes
    assert Map.from_dict(data | {"shapes": "classic"}).shapes == (first, (SQUARE,), *rest)
    for name in ("worlds.json", ["classic"]):
        with pytest.raises(InputError, match="must name a built-in board"):
            Map.from_dict(data | {"shapes": name})
    with pytest.raises(InputError, match="for 42 territories, and the map has 3"):
        Map.from_dict(SHORE.to_dict() | {"shapes": "classic"})


def test_play_never_reads_the_built_in_outlines():
    program = """
import pickle, warroom
from warroom.maps import packing
packing.WORLDS = None
for name in "classic", "turborisk", "conquer-club":
    game = warroom.Game(3, map=name, rules="blizzards", seed=1).run("greedy", turns=3)
    assert pickle.loads(pickle.dumps(game)).map == pickle.loads(pickle.dumps(game.map))
    assert game.map.in_clear_weather in {warroom.load_map(name)}
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def released_map(sample):
    return json.loads((RELEASED / f"{sample}.jsonl").read_text().splitlines()[0])["map"]


@pytest.mark.parametrize("sample", ["v1-classic", "v2-from-a-position"])
def test_the_classic_board_of_a_released_game_gets_its_outlines(sample):
    assert Game.load(RELEASED / f"{sample}.jsonl").map == load_map()


def test_released_maps_get_the_outlines_that_suit_their_borders(tmp_path):
    data = released_map("v1-classic")
    (path := tmp_path / "map.json").write_text(json.dumps({"format": "warroom-map"} | data))
    assert load_map(path) == load_map()
    assert Map.from_dict(data | {"blizzards": ["Peru"]}) == load_map().with_weather(["Peru"])

    data["continents"][0]["bonus"] = 9
    richer = Map.from_dict(data)
    assert (richer.continents[0].bonus, richer.shapes) == (9, load_map().shapes)

    data = released_map("v1-classic") | {"name": "turborisk"}
    for land, now in zip(
        data["territories"], load_map("turborisk").to_dict()["territories"], strict=True
    ):
        land["borders"] = now["borders"]
    assert Map.from_dict(data) == load_map("turborisk")

    data["territories"][0]["x"] += 1
    assert Map.from_dict(data).shapes == ()


@pytest.mark.parametrize(
    ("name", "by_sea"), [("classic", 25), ("turborisk", 25), ("conquer-club", 21)]
)
def test_built_in_outlines_touch_only_where_there_is_a_border(name, by_sea):
    board = load_map(name)
    lands = [
        shapely.make_valid(shapely.MultiPolygon([[ring] for ring in rings]))
        for rings in board.shapes
    ]
    crossings = 0
    for a, b in combinations(range(42), 2):
        if shapely.dwithin(lands[a], lands[b], 2.5):
            assert b in board.borders[a]
            assert (lands[a] & lands[b]).area < 0.01
            assert (lands[a].boundary & lands[b].boundary).length >= 8
        else:
            crossings += b in board.borders[a]
    assert crossings == by_sea
    assert shapely.contains(lands, shapely.points(board.points)).all()
