import copy
import dataclasses
import json
import pickle
from collections import Counter

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st

from warroom.errors import InputError, LimitError
from warroom.maps.graph import zones
from warroom.maps.loading import load_map
from warroom.maps.map import Card, Map, MapContinent

CLASSIC = load_map()
PARTS = {
    "name": "Strait",
    "territories": ["Iceland", "North-Cape", "Zveçan"],
    "continents": [("Iceland", 2, [1, 0]), ("South", 0, [2])],
    "borders": [[1], [2, 0, 0], [1]],
    "points": [(0, 0), (1.5, 2), (-3, 4)],
    "cards": [("infantry", "Iceland"), ("cavalry", None), ("wild", None)],
}
STORED = {
    "version": 1,
    "name": "Strait",
    "continents": [{"name": "Iceland", "bonus": 2}, {"name": "South", "bonus": 0}],
    "territories": [
        {"name": "Iceland", "continent": "Iceland", "x": 0, "y": 0, "borders": ["North-Cape"]},
        {
            "name": "North-Cape",
            "continent": "Iceland",
            "x": 1.5,
            "y": 2,
            "borders": ["Iceland", "Zveçan"],
        },
        {"name": "Zveçan", "continent": "South", "x": -3, "y": 4, "borders": ["North-Cape"]},
    ],
    "cards": [
        {"kind": "infantry", "territory": "Iceland"},
        {"kind": "cavalry", "territory": None},
        {"kind": "wild", "territory": None},
    ],
}
STRAIT = Map(**PARTS)


def test_classic_board():
    pairs = {(a, b) for a, targets in enumerate(CLASSIC.borders) for b in targets}
    assert len(pairs) == 2 * 83
    assert pairs == {(b, a) for a, b in pairs}
    # Territories, bonus and the territories that must be defended, as every player knows them.
    assert {
        name: (len(own), bonus, len({a for a, b in pairs if a in own and b not in own}))
        for name, bonus, own in CLASSIC.continents
    } == {
        "North America": (9, 5, 3),
        "South America": (4, 2, 2),
        "Africa": (6, 3, 3),
        "Europe": (7, 5, 4),
        "Asia": (12, 7, 5),
        "Australia": (4, 2, 1),
    }
    kinds = Counter(card.kind for card in CLASSIC.cards)
    assert kinds == {"infantry": 14, "cavalry": 14, "artillery": 14, "wild": 2}
    assert {card.territory for card in CLASSIC.cards} == {*CLASSIC.territories, None}
    assert load_map(" Classic ") is load_map(CLASSIC) is CLASSIC
    assert repr(CLASSIC) == "<Map 'classic': 42 territories, 6 continents>"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Peru", "Peru"),
        ("  nORTH   africa\n", "North Africa"),
        ("middle_east", "Middle East"),
        ("new-guinea", "New Guinea"),
        ("Québec", "Quebec"),
        ("Central Africa", "Congo"),
        ("south-east asia", "Siam"),
        ("Western U.S.", "Western United States"),
    ],
)
def test_names_as_typed(typed, meant):
    assert CLASSIC.territories[CLASSIC.find(typed)] == meant
    assert CLASSIC.region(typed) == (CLASSIC.territories.index(meant),)


@pytest.mark.parametrize(
    ("method", "typed", "said"),
    [
        (Map.find, "Kamchatca", "Did you mean 'Kamchatka'"),
        (Map.find, "asia", "is a continent"),
        (Map.find, 3, "must be text"),
        (Map.find, ["Peru"], "must be text"),
        (Map.find, "", "Unknown territory"),
        (Map.find_continent, "Eurpe", "Did you mean 'Europe'"),
        (Map.region, "Austrlia", "Did you mean 'Australia'"),
        (Map.region, "continent:Peru", "Unknown continent"),
    ],
)
def test_unknown_names(method, typed, said):
    with pytest.raises(InputError, match=said):
        method(CLASSIC, typed)


def test_other_editions_names_are_for_the_classic_board_only():
    assert CLASSIC.find_continent("oceania") == CLASSIC.find_continent("Australia")
    with pytest.raises(InputError, match="Unknown territory"):
        dataclasses.replace(CLASSIC, name="Europe 1914").find("Russia")


def test_accents_and_hyphens_count_only_where_they_tell_names_apart():
    assert (STRAIT.find("north cape"), STRAIT.find("zvecan")) == (1, 2)
    twins = dataclasses.replace(STRAIT, territories=["Iceland", "Côte", "Coté"])
    assert (twins.find("CÔTE"), twins.find("coté")) == (1, 2)
    with pytest.raises(InputError, match="could be 'Côte' or 'Coté'"):
        twins.find("cote")


def test_a_territory_named_like_a_continent():
    assert STRAIT.region("iceland") == STRAIT.region("Continent: Iceland") == (0, 1)
    assert STRAIT.region("territory:iceland") == (0,)
    assert STRAIT.find("iceland") == 0


def test_a_map_keeps_its_own_plain_copy():
    borders = [[numpy.int64(1)], [2, 0, 0], [1]]
    board = Map(**PARTS | {"borders": borders})
    borders[0].append(99)
    assert board.borders == ((1,), (0, 2), (1,))
    assert type(board.borders[0][0]) is int
    assert board.continents[0] == MapContinent("Iceland", 2, (0, 1))
    assert board.cards[1] == Card("cavalry")


def test_a_map_cannot_be_changed():
    with pytest.raises(dataclasses.FrozenInstanceError):
        STRAIT.borders = ()
    with pytest.raises(TypeError, match="cannot be changed"):
        STRAIT.__init__(**PARTS)
    with pytest.raises(TypeError, match="subclassed"):
        type("Lax", (Map,), {})


def test_copies_are_equal_and_checked():
    for twin in (pickle.loads(pickle.dumps(STRAIT)), copy.deepcopy(STRAIT), Map(**PARTS)):
        assert {STRAIT: "found"}[twin] == "found"
    assert dataclasses.replace(STRAIT, borders=[[1], [2], [0]]) != STRAIT
    with pytest.raises(InputError, match="Two territories"):
        pickle.loads(pickle.dumps(STRAIT).replace(b"North-Cape", b"iceland   "))


@pytest.mark.parametrize(
    ("part", "value", "said"),
    [
        ("name", None, "must be text"),
        ("name", "x" * 101, "limit of 100"),
        ("territories", "abc", "must be a list"),
        ("territories", ["Iceland"], "at least 2"),
        ("territories", ["Iceland", "a b", "A_B"], "Two territories"),
        ("territories", ["Iceland", " _", "c"], "blank"),
        ("territories", ["Iceland", "\x1b[2J", "c"], "control character"),
        ("territories", ["Iceland", "\ud800", "c"], "control character"),
        ("territories", [str(n) for n in range(5001)], "limit of 5,000"),
        ("continents", [("A", 1, [0, 1])], "'Zveçan' must be in a continent"),
        ("continents", [("A", 1, [0, 1, 2]), ("B", 1, [2])], "only one continent"),
        ("continents", [("A", 1, [0, 1, 2]), ("B", 1, [])], "no territories"),
        ("continents", [("A", 1, [0, 1]), ("a", 1, [2])], "Two continents"),
        ("continents", [("A", 1, [0, 1, -1])], "from 0 to 2"),
        ("continents", [("A", -1001, [0, 1, 2])], "from -1,000 to 1,000"),
        ("continents", [("A", 1001, [0, 1, 2])], "from -1,000 to 1,000"),
        ("continents", [("A", [0, 1, 2])], "a bonus"),
        ("borders", [[1], [0]], "one entry for each"),
        ("borders", [[1], [3], [1]], "from 0 to 2"),
        ("borders", [[1], [-1], [1]], "from 0 to 2"),
        ("borders", [[True], [2], [1]], "from 0 to 2"),
        ("borders", [[1.0], [2], [1]], "from 0 to 2"),
        ("borders", [[1], [1, 2], [1]], "itself"),
        ("borders", [[1], [0], []], "separate pieces"),
        ("borders", [[1] * 60_000, [2] * 60_000, [1]], "limit of 100,000"),
        ("points", [(0, 0), (0, 0), (0, float("nan"))], "must be numbers"),
        ("points", [(0, 0), (0, 0), (0, 10**400)], "must be numbers"),
        ("points", [(0, 0), (0, 0), (0,)], "x and y"),
        ("cards", [], "at least 3"),
        ("cards", [("tank", None)] * 3, "must be infantry"),
        ("cards", [("wild", "Iceland")] * 3, "pictures no territory"),
        ("cards", [("infantry", "Peru")] * 3, "not on the map"),
        ("cards", [("wild", None)] * 10_001, "limit of 10,000"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_unsound_maps_are_refused(part, value, said):
    with pytest.raises(LimitError if "limit" in said else InputError, match=said):
        dataclasses.replace(STRAIT, **{part: value})


def test_the_stored_format_stays_as_it_is():
    assert json.dumps(STRAIT.to_dict()) == json.dumps(STORED)
    assert Map.from_dict(STORED) == STRAIT
    again = Map.from_dict(json.loads(json.dumps(CLASSIC.to_dict())))
    assert again == CLASSIC
    assert again.find("Russia") == CLASSIC.find("Ukraine")
    with pytest.raises(InputError, match="Upgrade Warroom"):
        Map.from_dict(STORED | {"version": 2})


def damaged(data, junk):
    """Copies of `data` with one value, at any depth, replaced by `junk` or left out."""
    yield junk
    if isinstance(data, dict):
        for key, value in data.items():
            yield {other: kept for other, kept in data.items() if other != key}
            yield from (data | {key: new} for new in damaged(value, junk))
    elif isinstance(data, list):
        for at, value in enumerate(data):
            yield data[:at] + data[at + 1 :]
            yield from ([*data[:at], new, *data[at + 1 :]] for new in damaged(value, junk))


@pytest.mark.parametrize(
    "junk", [None, True, -1, 7, 10**5000, float("inf"), "", "Iceland", [], [[]], {}], ids=type
)
def test_damaged_stored_maps_are_refused_or_sound(junk):
    refused = 0
    for data in damaged(STORED, junk):
        try:
            board = Map.from_dict(data)
        except InputError:
            refused += 1
            continue
        numbers = range(len(board.territories))
        assert sorted(n for home in board.continents for n in home.territories) == list(numbers)
        assert all(set(board.borders[n]) <= set(numbers) - {n} for n in numbers)
        assert Map.from_dict(json.loads(json.dumps(board.to_dict(), allow_nan=False))) == board
    assert refused > 50


@given(st.lists(st.sets(st.integers(0, 6), max_size=3), min_size=7, max_size=7))
def test_zones_match_matrix_powers(borders):
    step = numpy.array([[b in borders[a] or a == b for b in range(7)] for a in range(7)])
    reach = numpy.linalg.matrix_power(step.astype(int), 7) > 0
    mutual = {tuple(numpy.flatnonzero(row)) for row in reach & reach.T}
    assert sorted(map(tuple, zones(borders))) == sorted(mutual)
