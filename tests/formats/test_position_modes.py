"""Capitals, weather and missions, as a player at a real table describes them."""

import json
from dataclasses import replace

import pytest

from warroom import Game, InputError, guard, load_map, load_position, load_rules, plan_attack
from warroom.cli.main import run
from warroom.cli.position import read_position
from warroom.formats.loading import parse_position
from warroom.maps.missions import Mission

CLASSIC = load_map()
HEADER = "territory,owner,armies,modifiers\n"
TABLE = HEADER + "Siam,me,9\nIndia,me,2\nChina,Bob,2\nUral,Bob,5\nPeru,Cy,3\n"
LAND = {"Siam": ("me", 9), "China": ("Bob", 2), "Peru": ("Cy", 3)}


def read(rows, rules="capital-conquest"):
    return parse_position(TABLE + rows, rules=rules)


def names(numbers):
    return [None if t is None else CLASSIC.territories[t] for t in numbers]


@pytest.mark.parametrize(
    "cell",
    [
        "4,capital of Bob",
        "4,Capital of BOB.",
        "4,Bob's capital",
        "4,Bob’s capital",
        "4,capital=bob",
        "4,capital\xa0of  Bob",
        "4:capital-of-Bob",
        '4,"none, capital of seat 1"',
    ],
)
def test_a_capital_is_read_however_it_is_written(cell):
    position, japan = read(f"Japan,me,{cell}\n"), CLASSIC.find("Japan")
    assert position.capitals == (None, japan, None)
    assert (position.modifiers[japan], position.defence(japan)) == ((), ("capital",))
    assert position.income("me") == 3 + 2 + 2


def test_the_modifier_capital_is_still_a_third_die_and_is_the_best_guess():
    japan = CLASSIC.find("Japan")
    plain = read("Japan,me,1,capital\n", "classic")
    assert (plain.capitals, plain.defence(japan)) == ((), ("capital",))
    position = read("Japan,me,1,capital\n")
    assert names(position.game().position().capitals) == ["Japan", "Ural", "Peru"]
    assert "taken to be Japan for me, Ural for Bob and Peru for Cy" in " ".join(
        str(position).split()
    )


@pytest.mark.parametrize("row", ["Japan,blizzard", "Japan,Frozen,0", "Japan,,,blizzard"])
def test_a_blizzard_is_an_owner_or_a_modifier(row):
    position = read(f"{row}\n")
    assert names(position.map.blizzards) == ["Japan"]
    assert position.players == ("me", "Bob", "Cy")


def test_advice_knows_a_blizzard_and_a_choice_of_capitals():
    position = read("Japan,blizzard\n")
    with pytest.raises(InputError, match="Japan has a blizzard"):
        plan_attack(position, "me", take="Japan")
    with pytest.raises(InputError, match="Japan has a blizzard"):
        guard(position, "me", "Japan", 3)
    assert "taken to be Siam for me" in plan_attack(position, "me", take="China").assumed
    with pytest.raises(InputError, match="capitals are still being chosen"):
        plan_attack(replace(position, phase="capital"), "me", take="China")


def test_words_that_the_release_read_otherwise_keep_their_meaning():
    assert read("Japan,Blizzard,3\n").players[-1] == "Blizzard"
    position = read("Japan,me,3,portal\n", load_rules({"modifiers": {"portal": ["bunker"]}}))
    assert (position.map.portals, position.modifiers[CLASSIC.find("Japan")]) == ((), ("portal",))


def test_portals_with_the_same_word_are_linked():
    position = read(
        "Japan,me,3,bunker,portal A\nEgypt,Bob,1:Portal a\nCongo,Cy,1,portal2\nAlaska,,,portal=2\n"
    )
    groups = {frozenset(names(group)) for group in position.map.portals}
    assert groups == {frozenset({"Japan", "Egypt"}), frozenset({"Congo", "Alaska"})}
    assert position.modifiers[CLASSIC.find("Japan")] == ("bunker",)
    assert parse_position(position.to_csv(), rules=position.rules, map=CLASSIC) == position


def test_a_mapping_takes_the_same_words():
    land = {"Japan": ("blizzard", 0), "Egypt": ("me", 1, ("portal",)), "Congo": (None, "2:portal")}
    position = load_position(LAND | land, rules="capitals", capitals={"Bob": "siam"})
    assert names(position.map.blizzards) == ["Japan"]
    assert sorted(names(position.map.portals[0])) == ["Congo", "Egypt"]
    assert names(position.capitals) == [None, "Siam", None]


@pytest.mark.parametrize(
    ("rows", "rules", "message"),
    [
        ("Japan,me,1,capital of me", "classic", "have no capitals"),
        ("Japan,me,1,capital of Bobb", "capitals", "on Japan: Unknown player 'Bobb'.*nobody"),
        ("Japan,me,1,capital of me\nEgypt,me,1,capital of me", "capitals", "has one on Japan"),
        ("Japan,me,1,capital of me,capital of Bob", "capitals", "capital of two players"),
        ("Japan,me,1,blizzard", "classic", "line 7: Japan has a blizzard"),
        ("Japan,me,1,portal", "classic", "portal on Japan leads nowhere"),
        ("Indonesia,blizzard", "classic", "cut .* off"),
    ],
)
def test_marks_that_cannot_be_are_refused(rows, rules, message):
    with pytest.raises(InputError, match=message):
        read(rows, rules)


def test_a_game_goes_to_a_csv_file_and_back_with_capitals_and_weather():
    rules = "capital-conquest,blizzards,portals"
    position = Game(["A, B", "Bob", "Cy"], rules=rules, seed=3).run("greedy", turns=2).position()
    back = parse_position(position.to_csv(), rules=rules)
    for field in ("map", "players", "owners", "armies", "modifiers", "capitals"):
        assert getattr(back, field) == getattr(position, field)
    owners = tuple(1 if owner == 0 else owner for owner in position.owners)
    back = parse_position(replace(position, owners=owners).to_csv(), rules=rules)
    assert back.capitals == (*position.capitals[1:], position.capitals[0])


def test_weather_is_never_drawn_for_a_position():
    position = read("", "blizzards,portals")
    game = position.game(seed=1)
    assert game.map == CLASSIC
    for result in (position, game):
        assert "no blizzards or portals, as the position names none" in " ".join(
            str(result).split()
        )


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("Asia and Africa", {"continents": ("Asia", "Africa")}),
        ("conquer africa + ASIA.", {"continents": ("Asia", "Africa")}),
        ("Europe", {"continents": ("Europe",)}),
        (
            "Europe, Australia and any third continent",
            {"continents": ("Europe", "Australia"), "continents_in_all": 3},
        ),
        ("any 3 continents", {"continents_in_all": 3}),
        ("Destroy bob", {"target": 1}),
        ("kill seat 2", {"target": 2}),
        ("24 territories", {"territories": 24}),
        (24, {"territories": 24}),
        ("18 territories with 2", {"territories": 18, "armies": 2}),
        ("occupy 18 countries with at least two armies in each", {"territories": 18, "armies": 2}),
    ],
)
def test_a_mission_is_read_from_a_players_words(words, rule):
    position = load_position(LAND, rules="missions", missions={"me": words})
    own = position.missions[0]
    assert position.missions == (Mission(own.text, **rule), None, None)
    assert load_position(position, missions={"me": own.text}) == position
    assert position.game(seed=1).view(0).mission == own
    assert own.text in str(position)


def test_a_target_has_the_fallback_of_the_rules():
    own = load_position(LAND, rules="risiko-game", missions={"me": "destroy Cy"}).missions[0]
    assert (own.target, own.territories) == (2, 24)


def test_a_maps_own_mission_goes_by_its_number():
    cards = [Mission("Beat PLAYER2", 1), Mission("Go south", continents=("Africa",))] * 2
    map = replace_missions(cards)
    position = load_position(LAND, rules="missions", map=map, missions={"me": 1, "Cy": "go south"})
    assert position.missions == (Mission("Beat Bob", 1), None, cards[1])
    with pytest.raises(InputError, match="4"):
        load_position(position, missions={"me": "5"})


def replace_missions(cards):
    parts = CLASSIC.territories, CLASSIC.continents, CLASSIC.borders, CLASSIC.points
    return type(CLASSIC)("own", *parts, missions=cards)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("Asia and Afrika", "Did you mean 'Africa'"),
        ("destroy Dee", "Unknown player 'Dee'"),
        ("destroy me", "own target"),
        ("43 territories", "42"),
        ("and", "from 1 to 6 continents"),
        ("", "not a mission"),
        (None, "not a mission"),
    ],
)
def test_a_mission_that_cannot_be_read_is_refused(words, message):
    with pytest.raises(InputError, match=message) as caught:
        load_position(LAND, rules="missions", missions={"me": words})
    assert caught.value.argument == "missions"


@pytest.mark.parametrize(
    ("rules", "given", "reason"),
    [
        ("missions", {"missions": {"Bob": "2 territories"}}, "mission"),
        ("capitals", {"capitals": {"me": "Ural", "Bob": "China", "Cy": "Japan"}}, "capitals"),
        ({"game": {"win_percent": 7}}, {}, "percent"),
    ],
)
def test_a_goal_that_is_met_already_ends_the_game(rules, given, reason, tmp_path):
    land = LAND | {"Ural": ("Bob", 1), "Japan": ("Bob", 1)}
    position = load_position(land, rules=rules, **given)
    game = position.game(seed=1)
    assert game.outcome == (1, reason)
    assert "Bob has won by" in str(position)
    game.save(tmp_path / "game.jsonl")
    assert Game.load(tmp_path / "game.jsonl").outcome == (1, reason)


def test_the_flags_reach_a_game(tmp_path, capsys):
    (tmp_path / "table.csv").write_text(TABLE)
    words = ["game", "greedy", "--from", str(tmp_path / "table.csv"), "--seed", "1", "--json"]
    words += ["--rules", "missions,capitals", "--player", "me", "--capital", "Bob=China"]
    assert run([*words, "--mission", "Asia", "and", "Africa"]) == 0
    data = json.loads(capsys.readouterr().out)
    assert data["missions"][0] == "Hold Asia and Africa."
    assert data["capitals"] == ["Siam", "China", "Peru"]
    assert run([*words, "--mission", "Atlantis"]) == 2
    assert "--mission: Unknown continent" in capsys.readouterr().err


def test_advice_gets_only_the_askers_secrets(tmp_path):
    game = Game(3, rules="missions", seed=2).run("greedy", turns=5)
    game.save(tmp_path / "game.jsonl")
    flags = dict.fromkeys(("rules", "map", "hand", "cards", "next_set", "turn"))
    seen = read_position(str(tmp_path / "game.jsonl"), player="1", **flags)
    assert seen.missions == (None, game.view(1).mission, None)
    assert seen.hands[0] is None
