import base64
import json
import re
from pathlib import Path

import pytest
from pages import DESKTOP, PHONE, assert_accessible
from playwright.sync_api import expect

import warroom

SOUTH = """territory,owner,armies,modifiers
Venezuela,Zoë,2,
Peru,Zoë,1,
Brazil,Zoë,9,
Argentina,Zoë,1,
Central America,<b>Bob</b>,5,
North Africa,Cy,3,leader
Egypt,neutral,2,bunker
"""
CLASSIC = warroom.load_map()
RING = warroom.Map(
    "ring",
    [*"ABCDEF"],
    [("West", 1, [0, 1, 2]), ("East", 2, [3, 4, 5])],
    [sorted([(t + 1) % 6, (t - 1) % 6]) for t in range(6)],
    [(t % 3, t // 3) for t in range(6)],
)


def post(server, path, **body):
    headers = {"Content-Type": "application/json"}
    return server.ask(f"/api/play/{path}", "POST", json.dumps(body), **headers)


def read(server, data, **setting):
    return post(server, "editor/read", data=base64.b64encode(data).decode(), **setting)


def numbers(*names):
    return [t for name in names for t in CLASSIC.region(name)]


@pytest.fixture(scope="module")
def south(server):
    return read(server, SOUTH.encode())[1]


@pytest.fixture
def south_file(tmp_path):
    (tmp_path / "south.csv").write_text(SOUTH, "utf-16")
    return tmp_path / "south.csv"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
def test_a_file_comes_back_as_it_went_in(server, encoding):
    status, position = read(server, SOUTH.replace("\n", "\r\n").encode(encoding))
    assert (status, position["players"]) == (200, ["Zoë", "<b>Bob</b>", "Cy"])
    written = post(server, "editor/write", **position)[1]["csv"]
    assert sorted(written.splitlines()) == sorted(SOUTH.splitlines())


def test_a_plan_is_the_librarys(server, south, south_file):
    take = ["North Africa", "Egypt"]
    position = south | {"rules": "risiko"}
    asked = {"position": position, "player": 0, "territories": numbers(*take), "place": " 4"}
    answer = post(server, "editor/plan", **asked)[1]
    plan = warroom.plan_attack(south_file, "Zoë", take=take, place=4, rules="risiko")
    assert answer["value"] == pytest.approx(plan.win)
    assert answer["placed"] == {str(CLASSIC.find("Brazil")): 4}
    assert answer["steps"] == ["Place 4 armies on Brazil.", *(step.text for step in plan.steps)]
    assert [(arrow["label"], arrow["target"]) for arrow in answer["arrows"]] == [
        *zip("23", numbers(*take), strict=True)
    ]


def test_a_guard_is_the_librarys(server, south, south_file):
    asked = {"position": south, "player": 0, "territories": numbers("South America"), "place": 6}
    answer = post(server, "editor/guard", **asked, reinforcements="5")[1]
    guard = warroom.guard(south_file, "Zoë", "South America", 6, reinforcements=5)
    assert (answer["value"], answer["goal"]) == (guard.hold, "to keep South America")
    assert answer["placed"] == {str(CLASSIC.find(t)): n for t, n in guard.placement.items()}
    assert [rival["name"] for rival in answer["rivals"]] == [rival.player for rival in guard.rivals]
    assert post(server, "editor/incomes", **south)[1] == [5, 3, 3]


def test_a_continent_is_named_only_for_what_was_asked(server, south):
    def goal(path, *names):
        owners = [
            1 if name == "Peru" else seat
            for name, seat in zip(CLASSIC.territories, south["owners"], strict=True)
        ]
        asked = {"position": south | {"owners": owners}, "territories": numbers(*names)}
        return post(server, f"editor/{path}", **asked, player=int(path == "plan"))[1]["goal"]

    rest = "Venezuela", "Brazil", "Argentina"
    assert goal("plan", *rest) == "to take South America"
    assert goal("plan", *rest[:2]) == "to take Venezuela and Brazil"
    assert goal("guard", *rest) == "to keep the 3 of 4 territories held in South America"


def test_a_games_own_map_and_rules_come_along_without_its_secrets(server, tmp_path):
    (tmp_path / "house.toml").write_text(
        'based_on = ["turborisk"]\n[modifiers]\ntrench = ["each=+1"]\n'
        '[territories]\nEast = ["trench"]'
    )
    game = warroom.Game(
        ["Ann", "Ann", "\ud83d"], rules=tmp_path / "house.toml", map=RING, seed=7654321
    )
    while game.view().phase == "set-up":
        game.play(warroom.Place(game.view().fronts[0]))
    id = post(server, "games/open", record=game.record())[1]["id"]
    position = server.ask(f"/api/play/games/{id}/position")[1]
    assert "7654321" not in json.dumps(position)
    assert read(server, game.record().encode())[1] == position
    assert (position["player"], position["place"]) == (0, game.view().reserve)
    answer = post(server, "editor/plan", position=position, player=0, eliminate=[1], place=9)[1]
    assert answer["value"] == pytest.approx(warroom.plan_attack(game, eliminate=1, place=9).win)
    assert [*post(server, "editor/setting", **position)[1]["grounds"]] == ["3", "4", "5"]


@pytest.mark.parametrize(
    ("position", "question", "message"),
    [
        ({}, {"territories": []}, "Tap the territories"),
        ({}, {"territories": [42]}, "no territory number 42"),
        ({}, {"territories": [-1]}, "no territory number -1"),
        ({}, {"territories": numbers("Peru")}, "hold all of that"),
        ({}, {"territories": numbers("Siam")}, "Siam is not in the position"),
        ({}, {"player": 7}, "no seat 7"),
        ({}, {"place": "lots"}, "'lots'"),
        ({}, {"place": 10**6}, "100,000"),
        ({}, {"effort": 600}, "effort"),
        ({}, {"effort": "nan"}, "effort"),
        ({"armies": [1] * 42}, {}, r"Add reinforcements\.$"),
        ({"armies": [1]}, {}, "42 territories"),
        ({"armies": [1] * 1001}, {}, "42 territories, not 1,001"),
        ({"players": ["a"] * 11}, {}, "limit of 10"),
        ({"modifiers": {"9": "bunkr"}}, {}, "On .*bunker"),
        ({"modifiers": {"99": "bunker"}}, {}, "no territory number 99"),
        ({"map": {"name": "x"}}, {}, "map"),
        ({"rules": {"dice": {"defender_dice": 99}}}, {}, "defender_dice"),
    ],
)
def test_a_bad_question_gets_a_message(server, south, position, question, message):
    asked = {"position": south | position, "player": 0, "territories": numbers("Egypt")}
    status, answer = post(server, "editor/plan", **asked | question)
    assert status == 400
    assert re.search(message, answer["detail"])


def test_conquer_clubs_names_open_on_its_map_and_point_to_it_on_ours(server):
    cities = b"Bangkok,me,12\nJakarta,Bob,2\n"
    assert "Choose the map conquer-club" in read(server, cities)[1]["detail"]
    assert read(server, cities, map="conquer-club")[0] == 200


def test_a_bad_file_gets_its_line_and_no_path_is_opened(server, south, tmp_path):
    wrong = read(server, SOUTH.replace("Peru", "Perru").encode())
    assert wrong[0] == 400
    assert re.match("line 3: .*Peru", wrong[1]["detail"])
    assert "Choose it again" in post(server, "editor/read", data="é")[1]["detail"]
    rules, map = tmp_path / "house.toml", tmp_path / "ring.json"
    rules.write_text("[dice]\ndefender_dice = 3")
    map.write_text(json.dumps(RING.to_dict()))
    assert "Unknown preset" in post(server, "editor/setting", rules=str(rules))[1]["detail"]
    assert "Unknown map" in post(server, "editor/setting", map=str(map))[1]["detail"]
    position = south | {"rules": {"based_on": [str(rules)]}}
    asked = {"position": position, "player": 0, "territories": numbers("Egypt")}
    assert "3 dice" not in post(server, "editor/plan", **asked)[1]["assumed"]


def land(page, name):
    return page.locator(f'[data-territory="{name}"]')


def holds(page, name, text):
    expect(land(page, name)).to_have_attribute("aria-label", re.compile(f"^{name}: {text}"))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def add_goal(page, text):
    page.get_by_role("combobox", name="Goal", exact=True).select_option(label=text)


def chance(page, value):
    expect(page.locator(".editor-chance b")).to_have_text(f"{value:.1%}", timeout=90_000)


def test_tapping_in_a_position_and_planning(server, visit):
    page = visit(f"{server.url}/play?edit", DESKTOP)
    land(page, "Siam").click(click_count=3)
    holds(page, "Siam", "Red, 3 armies")
    press(page, "+10 armies")
    press(page, "One army fewer")
    press(page, "Blue")
    land(page, "Indonesia").click()
    press(page, "Type 4")
    page.get_by_text("Modifiers", exact=True).click()
    press(page, "bunker")
    holds(page, "Indonesia", "Blue, 4 armies, bunker")
    press(page, "Neutral")
    land(page, "New Guinea").click()
    page.get_by_role("textbox", name="Armies", exact=True).fill("two")
    expect(page.get_by_role("alert")).to_contain_text("whole number")
    page.get_by_role("textbox", name="Armies", exact=True).fill("2")
    press(page, "Left out")
    land(page, "Siam").click()
    holds(page, "Siam", "unclaimed")
    assert_accessible(page)

    page.reload()
    press(page, "Undo")
    holds(page, "Siam", "Red, 12 armies")
    page.get_by_text("Names of the players").click()
    page.get_by_label("Name of player 2").fill("=Bob <i>")
    page.get_by_text("Map, rules and modes").click()
    page.get_by_role("combobox", name="Rules").select_option("risiko")
    expect(page.locator(".editor-table")).to_contain_text("up to 3 dice")
    with page.expect_download() as download:
        press(page, "Save CSV")
    expected = {"Siam": ("Red", 12), "Indonesia": ("=Bob <i>", "4:bunker"), "New Guinea": (None, 2)}
    assert Path(download.value.path()).read_text() == warroom.load_position(expected).to_csv()

    press(page, "Plan")
    land(page, "India").click()
    expect(page.get_by_role("alert")).to_contain_text("India is left out")
    land(page, "New Guinea").click()
    chance(page, warroom.plan_attack(expected, 0, take="New Guinea", place=3, rules="risiko").win)
    holds(page, "Siam", r"Red, 12 armies, \+3")
    expect(page.locator(".board-arrow.plan")).to_have_count(2)
    expect(page.locator(".editor-answer li")).to_have_count(3)
    page.get_by_role("button", name="Clear").click()
    add_goal(page, "=Bob <i>")
    press(page, "Place one fewer")
    chance(page, warroom.plan_attack(expected, 0, eliminate=1, place=2, rules="risiko").win)
    expect(page.locator(".editor-chance")).to_contain_text("to eliminate =Bob <i>")


def test_the_keyboard_does_it_all(server, visit):
    page = visit(f"{server.url}/play?edit", DESKTOP)
    land(page, "Peru").wait_for()
    page.get_by_role("combobox", name="Territory").select_option(label="Venezuela")
    page.keyboard.type("b12-o")
    holds(page, "Venezuela", "Red, 11 armies")
    page.keyboard.press("ArrowDown")
    name = page.evaluate("document.activeElement.dataset.territory")
    page.keyboard.press("Enter")
    page.keyboard.type("++")
    holds(page, name, "Blue, 3 armies")
    page.keyboard.press("Delete")
    holds(page, name, "unclaimed")
    page.keyboard.press("Control+z")
    holds(page, name, "Blue, 3 armies")
    page.keyboard.press("p")
    page.keyboard.press("Enter")
    position = {"Venezuela": ("Red", 11), name: ("Blue", 3)}
    chance(page, warroom.plan_attack(position, 0, take=name, place=3).win)


def test_guarding_a_files_position_on_a_dark_phone(server, visit, south_file, tmp_path):
    page = visit(f"{server.url}/play?edit", PHONE, color_scheme="dark", has_touch=True)
    land(page, "Egypt").tap()
    land(page, "Egypt").tap()
    holds(page, "Egypt", "Red, 2 armies")
    (tmp_path / "wrong.csv").write_text(SOUTH.replace(",5,", ",many,"), "latin-1")
    page.get_by_label("Open CSV").set_input_files(tmp_path / "wrong.csv")
    expect(page.get_by_role("alert")).to_contain_text("wrong.csv: line 6")
    holds(page, "Egypt", "Red, 2 armies")
    page.faults.remove(next(fault for fault in page.faults if "400" in fault))
    page.get_by_label("Open CSV").set_input_files(south_file)
    holds(page, "Brazil", "Zoë, 9 armies")
    press(page, "Guard")
    add_goal(page, "South America")
    guard = warroom.guard(south_file, "Zoë", "South America", 5)
    chance(page, guard.hold)
    expect(page.locator(".editor-chance b")).to_be_in_viewport()
    holds(page, "Venezuela", rf"Zoë, 2 armies, \+{guard.placement['Venezuela']}")
    expect(page.locator(".editor-answer tbody")).to_contain_text("<b>Bob</b>")
    assert_accessible(page)


def test_starting_from_a_game_loses_nothing(server, visit):
    page = visit(f"{server.url}/play?edit", DESKTOP)
    page.evaluate("""localStorage.setItem("warroom-position", '{"position": {"players": 3}}')""")
    page.reload()
    land(page, "Siam").click()
    game = warroom.Game(["Ann", "Bob"], rules="turborisk", map=RING, seed=1)
    id = post(server, "games/open", record=game.record())[1]["id"]
    page.goto(f"{server.url}/play?edit&from={id}")
    holds(page, "A", f"{game.players[game.view()['A'].owner]}, 1 army")
    press(page, "Neutral")
    land(page, "A").click()
    press(page, "Give to Neutral")
    server.ask(f"/api/play/games/{id}", "DELETE")
    page.reload()
    holds(page, "A", "neutral")
    press(page, "Undo")
    expect(page.get_by_role("button", name="Redo")).to_be_enabled()
    press(page, "Undo")
    holds(page, "Siam", "Red, 1 army")


def test_an_earlier_moment_of_a_game_can_be_studied(server, visit):
    game = warroom.Game(["Ann", "Bob"], map=RING, seed=1).run("greedy", turns=2)
    id = post(server, "games/open", record=game.record())[1]["id"]
    page = visit(f"{server.url}/play?edit", DESKTOP)
    for moment, then in (("moves=3", game.at(3)), ("turn=2", game.at(turn=2))):
        page.goto(f"{server.url}/play?edit&from={id}&{moment}")
        for t in then.view().territories:
            holds(page, t.name, f".*, {t.armies} arm")
    assert server.ask(f"/api/play/games/{id}/position/moves/9999")[0] == 400
