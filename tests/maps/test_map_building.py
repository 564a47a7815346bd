"""Maps built from names, and saved."""

import json
from dataclasses import replace
from itertools import pairwise

import pytest

import warroom
from warroom import Map, Mission, check_map, load_map
from warroom.errors import InputError, LimitError
from warroom.maps.loading import parse_map
from warroom.screens.maps import map_data

CONTINENTS = {"Hills": (3, ["Peak", "Côte"]), "Marsh": (-2, ["Bog", "Mire"])}
PAIRS = [("Peak", "Côte"), ("bog", "cote"), ("Mire", "Bog")]
MARSH = Map.build(
    "Marsh",
    CONTINENTS,
    PAIRS,
    one_way={"Peak": ["Mire"]},
    points={"Mire": (0.1, 4), "Bog": (2, 3), "Côte": (1, 1), "Peak": (0, 0)},
    cards=[("artillery", "Bog"), ("wild", None), ("infantry", None)],
    missions=[Mission("Up", continents=("Hills",), continents_in_all=2), Mission("Out", 1, 3, 2)],
)
CLASSIC = load_map()


def test_names_become_numbers():
    assert MARSH.territories == ("Peak", "Côte", "Bog", "Mire")
    assert MARSH.continents == (("Hills", 3, (0, 1)), ("Marsh", -2, (2, 3)))
    assert MARSH.borders == ((1, 3), (0, 2), (1, 3), (2,))
    assert MARSH.points == ((0, 0), (1, 1), (2, 3), (0.1, 4))


@pytest.mark.parametrize("form", [list, set, iter, lambda pairs: {a: {b} for a, b in pairs}])
def test_borders_in_any_form(form):
    board = Map.build("Marsh", CONTINENTS, form(PAIRS))
    assert board.borders == ((1,), (0, 2), (1, 3), (2,))
    assert len(set(board.points)) == 4


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"continents": ["Hills"]}, "must be a dict"),
        ({"continents": {"Hills": ["Peak", "Bog", "Mire"]}}, "a bonus and a list"),
        ({"continents": {"Hills": (3, "Peak")}}, "must be a list"),
        ({"continents": {"A": (1, ["Peak"]), "B": (1, ["Peak"])}}, "Two territories are named"),
        ({"borders": [("Peak", "Mirre")]}, "Did you mean 'Mire'"),
        ({"borders": {"Peak": "Bog"}}, "neighbours of 'Peak' must be a list"),
        ({"borders": [("Peak", "Bog", "Mire")]}, "one territory and another"),
        ({"one_way": [(0, 1)]}, "must be text"),
        ({"points": {"Peak": (0, 0)}}, "lack 'Côte', 'Bog' and 'Mire'"),
    ],
)
def test_a_bad_part_is_named(change, said):
    with pytest.raises(InputError, match=said) as caught:
        Map.build("Marsh", **{"continents": CONTINENTS, "borders": PAIRS} | change)
    assert [caught.value.argument] == list(change)


@pytest.mark.parametrize(
    "board",
    [MARSH, CLASSIC, CLASSIC.with_weather(["Japan"], [["Peru", "Siam"]])],
    ids=["own", "classic", "weather"],
)
def test_a_saved_map_reads_back_equal(board, tmp_path):
    replace(MARSH, name="Older").save(path := tmp_path / "own.json")
    board.save(path)
    assert load_map(path) == parse_map(path.read_text(), "own") == board
    assert parse_map(json.dumps(board.to_dict()), "own") == board
    assert check_map(path).format == "Warroom"
    assert len(map_data(board)["territories"]) == len(board.territories)


def test_saving_replaces_no_other_file(tmp_path):
    warroom.Game(3, map=MARSH).position().save(path := tmp_path / "now.json")
    before = path.read_text()
    with pytest.raises(InputError, match="not a saved map"):
        MARSH.save(path)
    assert path.read_text() == before
    with pytest.raises(InputError, match="a saved position, not a map"):
        load_map(path)


def test_a_map_too_large_to_read_back_is_not_saved(tmp_path):
    names = ["é" * 90 + str(number) for number in range(3000)]
    board = Map.build("Long", {"All": (1, names)}, pairwise(names))
    with pytest.raises(LimitError, match="5,000,000 bytes"):
        board.save(tmp_path / "long.json")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"a":\n,}', "broken on line 2"),
        ('{"a":' + "[" * 100_000, "nested"),
        ('{"territories": [], "edges": []}', r"not a map in Warroom's form.*Map\.build"),
        ('[{"name": "Crag"}]', r"not a map in Warroom's form.*Map\.build"),
        ('{"format": "warroom-map"}', "no 'version'"),
    ],
    ids=["broken", "deep", "other", "list", "ours"],
)
def test_other_json_is_refused(text, said):
    with pytest.raises(InputError, match=said):
        parse_map(text, "own.json")
