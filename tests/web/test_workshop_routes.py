"""The workshop's routes, asked as the page asks them."""

import dataclasses
import json
import random
from itertools import pairwise
from types import SimpleNamespace

import pytest

import warroom
from warroom.maps.generating.bonuses import usual_bonus
from warroom.maps.missions import Mission
from warroom.match.offer import Offer
from warroom.web.request import Request
from warroom.web.respond import respond


def ask(route, **body):
    request = Request({})
    request.store = SimpleNamespace(offer=Offer())
    name = f"POST play/workshop/{route}"
    status, text = respond(name, body=json.dumps(body).encode(), request=request)
    return status, json.loads(text)


class Maker:
    def __init__(self, map=None):
        given = {"map": map.to_dict()} if map else {"bounds": [0, 0, 1000, 700], "seed": 1}
        status, self.screen = ask("start", **given)
        assert status == 200, self.screen

    def tries(self, kind, **change):
        status, answer = ask("edit", sheet=self.screen["sheet"], change={"kind": kind, **change})
        assert status == 200, answer
        self.screen = answer if "sheet" in answer else self.screen
        return answer.get("detail")

    def does(self, kind, **change):
        assert self.tries(kind, **change) is None

    def draws(self, x, y, side=100):
        corners = [(x, y), (x + side, y), (x + side, y + side), (x, y + side), (x, y)]
        self.does("draw", points=corners, reach=6)
        return self.screen["land"]

    @property
    def problems(self):
        return [(problem["text"], problem["lands"]) for problem in self.screen["problems"]]

    def saved(self, folder):
        status, answer = ask("finish", sheet=self.screen["sheet"])
        assert status == 200, answer
        (folder / "made.json").write_text(answer["text"])
        return warroom.load_map(folder / "made.json")


def isles():
    return warroom.Map.build(
        "Isles",
        {"North": (3, ["Peak", "Vale"]), "South": (-1, ["Cove", "Reef"])},
        [("Peak", "Vale"), ("Vale", "Cove"), ("Cove", "Reef")],
        one_way=[("Reef", "Peak")],
        cards=[("cavalry", "Peak"), ("cavalry", "Vale"), ("artillery", "Reef"), ("wild", None)],
        missions=[Mission("Hold South.", continents=("South",))],
    )


@pytest.mark.parametrize(
    "load", [isles, warroom.load_map, lambda: warroom.generate_map(30, seed=4)]
)
def test_a_map_keeps_its_rules_and_its_saved_file_opens_again_whole(load, tmp_path):
    map = load()
    saved = Maker(map).saved(tmp_path)
    for part in ("territories", "continents", "borders", "cards", "missions"):
        assert getattr(saved, part) == getattr(map, part)
    assert all(saved.shapes)
    assert saved.shapes == map.shapes or not map.shapes
    assert Maker(saved).saved(tmp_path) == saved


def test_cards_and_missions_follow_the_changes(tmp_path):
    maker = Maker(isles())
    maker.does("name", land=0, name="  High   Peak ")
    maker.does("name", continent=1, name="Tropics")
    maker.does("join", lands=[2, 3])
    maker.does("sea")
    maker.draws(*maker.screen["sheet"]["bounds"][:2], side=40)
    maker.does("connect")
    map = maker.saved(tmp_path)
    pictured = [("cavalry", "High Peak"), ("cavalry", "Vale"), ("wild", None)]
    assert list(map.cards) == [*pictured, ("infantry", map.territories[3])]
    assert map.missions == (Mission("Hold Tropics.", continents=("Tropics",)),)
    assert map.borders[2][:2] == (0, 1)
    assert 2 not in map.borders[0], "the border from Reef went one way"

    maker.does("paint", lands=[2], continent=0)
    assert ("Mission 1 is left out, as no continent is named Tropics.", []) in maker.problems
    assert maker.saved(tmp_path).missions == ()


def test_the_checks_name_the_place(tmp_path):
    maker = Maker()
    lands = [maker.draws(100, 100), maker.draws(190, 100), maker.draws(500, 100)]
    for land, name in zip(lands, ["Ash", "Birch", "Cedar"], strict=True):
        maker.does("name", land=land, name=name)
    maker.does("name", continent=0, name="Wood")
    cut_off = "Cedar is cut off from the rest. Add a sea route."
    assert (maker.problems, maker.screen["played"]) == ([(cut_off, [2])], None)
    assert ask("finish", sheet=maker.screen["sheet"])[1]["detail"] == cut_off
    (tmp_path / "unfinished.json").write_text(json.dumps(maker.screen["sheet"]))
    with pytest.raises(warroom.InputError, match="Open it in the workshop"):
        warroom.load_map(tmp_path / "unfinished.json")

    maker.does("border", source=1, target=2, ways="one")
    assert maker.problems == [("No border leads out of Cedar, so a game may never end.", [2])]
    maker.does("border", source=1, target=2, ways="none")
    maker.does("connect")
    assert (maker.problems, maker.saved(tmp_path).borders) == ([], ((1,), (0, 2), (1,)))
    maker.does("paint", lands=[1], continent=None)
    maker.does("paint", lands=[2], continent=0)
    scattered = "The continent Wood is in pieces: no border joins Cedar to the rest of it."
    assert maker.problems == [(scattered, [2])]


def test_a_bonus_follows_its_continent_until_it_is_typed():
    map = warroom.load_map()
    maker, asia = Maker(map), map.find_continent("Asia")
    usual = usual_bonus(map.continents[asia].territories, map.borders)
    for typed, bonus, is_set in [(" −2 ", -2, True), ("+9", 9, True), ("", usual, False)]:
        maker.does("bonuses", bonuses={asia: typed})
        continent = maker.screen["continents"][asia]
        assert (continent["bonus"], continent["is_set"], continent["doors"]) == (bonus, is_set, 5)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"kind": "name", "land": 0, "name": "VALE"}, "Another territory is named 'VALE'"),
        ({"kind": "name", "continent": 0, "name": " "}, "is blank"),
        ({"kind": "name", "name": "x" * 101}, "limit of 100 characters"),
        ({"kind": "bonuses", "bonuses": {"0": "lots"}}, "must be a whole number"),
        ({"kind": "bonuses", "bonuses": {"0": 1001}}, "1,000"),
        ({"kind": "erase", "lands": [9]}, "no longer on the map"),
        ({"kind": "join", "lands": [1, 1]}, "Pick two"),
        ({"kind": "border", "source": 1, "target": 1, "ways": "both"}, "two different"),
        ({"kind": "draw", "points": [[1, 1]] * 5001, "reach": 6}, "limit of 5,000"),
        ({"kind": "draw", "points": [[1, 1], [1, 1]], "reach": 6}, "too little water"),
        ({"kind": "split", "points": [[1, 1], [2, float("nan")]], "reach": 6}, "must be numbers"),
    ],
)
def test_a_change_that_cannot_be_made_is_explained(change, words):
    assert words in Maker(isles()).tries(**change)


def test_a_damaged_sheet_is_refused_and_never_crashes():
    chance, sheet = random.Random(1), json.dumps(Maker(isles()).screen["sheet"])
    junk = [None, -1, 7, 1e300, "", "M0 0", "M0 0L.01 0 0 .01Z", [], {}, [[]], True]
    statuses = set()
    for _ in range(300):
        damaged = holder = json.loads(sheet)
        while True:
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key]) or chance.random() < 0.2:
                break
            holder = holder[key]
        holder[key] = chance.choice(junk)
        statuses.add(ask("edit", sheet=damaged, change={"kind": "join", "lands": [0, 1]})[0])
    assert statuses == {200, 400}


def test_a_map_past_the_limit_is_refused():
    names = [f"Land {number}" for number in range(1001)]
    chain = warroom.Map.build("Chain", {"All": (1, names)}, pairwise(names))
    assert "limit of 1,000 territories" in ask("start", map=chain.to_dict())[1]["detail"]


def test_a_map_in_tiny_units_is_brought_to_the_sheets_scale(tmp_path):
    map = warroom.generate_map(8, seed=1)
    tiny = dataclasses.replace(
        map,
        points=[(x / 500, y / 500) for x, y in map.points],
        shapes=[[[(x / 500, y / 500) for x, y in ring] for ring in rings] for rings in map.shapes],
    )
    assert Maker(tiny).screen["touching"] == Maker(map).screen["touching"]
