"""The real board with cards and under modes: entered by tapping, kept, asked about and played."""

import json
import re

import pytest
from pages import DESKTOP, PHONE, assert_accessible
from playwright.sync_api import expect
from test_editor import add_goal, chance, holds, land, numbers, post, press, read
from test_editor_keeping import first_in, opened, position_of, upload

import warroom

SOUTH = "Brazil,me,6\nPeru,Bob,2\nArgentina,Cy,3\nNorth Africa,Cy,4\n"
SIAM = "Siam,me,11\nIndia,Bob,3\n"


def board(server, csv, rules="turborisk"):
    return read(server, csv.encode(), rules=rules)[1]


def started(server, position, player=0, **keys):
    status, answer = post(server, "editor/play", position=position, player=player, **keys)
    assert status == 200, answer
    return server.ask(f"/api/play/games/{answer['id']}")[1]


@pytest.mark.parametrize(("cards", "win"), [({}, 0.032592774579), ({1: 4}, 0.522939356554)])
def test_a_plan_counts_the_cards_or_says_that_it_had_none(server, cards, win):
    position = board(server, SOUTH) | {"cards": cards, "next_set": "8"}
    answer = post(server, "editor/plan", position=position, player=0, eliminate=[1, 2])[1]
    assert answer["value"] == pytest.approx(win, abs=1e-9)
    assert ("no cards for me and Cy" if cards else "nobody holds any") in answer["caution"]


def test_a_guard_counts_the_rivals_cards_or_says_that_it_had_none(server):
    asked = {"player": 0, "territories": numbers("Siam"), "reinforcements": 3}
    position = board(server, SIAM) | {"next_set": "15"}
    armed = post(server, "editor/guard", position=position | {"cards": {1: 4}}, **asked)[1]
    assert (armed["value"], armed["caution"]) == (pytest.approx(0.200433614262, abs=1e-9), "")
    unarmed = post(server, "editor/guard", position=position | {"cards": {0: ["wild"]}}, **asked)[1]
    assert "No cards are given for Bob" in unarmed["caution"]
    assert [rival["place"] for rival in armed["rivals"]] == ["3–18"]
    position |= {"cards": {0: ["cavalry"] * 3, 1: 4}}
    alive = post(server, "editor/guard", position=position, player=0, survive=True)[1]
    assert (alive["goal"], alive["value"]) == ("to survive", pytest.approx(armed["value"]))
    assert "your own set" in alive["caution"]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"cards": {7: 1}}, "no seat number 7"),
        ({"cards": {1: -1}}, "number of cards"),
        ({"cards": {1: 45}}, "the deck has only 44"),
        ({"cards": {0: ["wild"] * 3}}, "2 wild cards"),
        ({"cards": {0: [3]}}, "card"),
        ({"next_set": "lots"}, "next set"),
        ({"missions": {0: "Atlantis"}}, "Unknown continent"),
        ({"capitals": {99: 0}}, "capital"),
        ({"weather": {"blizzards": numbers("Siam")}}, "Siam|Indonesia|connected"),
        ({"weather": {"portals": [[1, "Atlantis"]]}}, "Atlantis"),
    ],
)
def test_what_cannot_be_gets_a_message(server, given, message):
    position = board(server, SOUTH, "missions,capitals") | given
    status, answer = post(server, "editor/incomes", **position)
    assert status == 400
    assert re.search(message, answer["detail"])
    saved = post(server, "editor/write", **position)[0] == 200
    assert saved == given.keys().isdisjoint({"capitals", "weather"})


def test_a_game_from_the_board_has_its_cards_and_its_turn(server):
    given = {"cards": {0: ["wild", "cavalry"], 1: ["infantry"], 2: 4}, "next_set": "25"}
    state = started(server, board(server, SOUTH) | given, others="greedy", place="7")
    assert [card["kind"] for card in state["hand"]] in (["wild", "cavalry"], ["cavalry", "wild"])
    seats = [(own["bot"], own["cards"], own["set_value"]) for own in state["players"]]
    assert seats == [(None, 2, 25), ("greedy", 1, 25), ("greedy", 4, 25)]
    assert state["players"][0]["reserve"] == 7
    game = first_in("occupy")
    again = started(server, position_of(server, game), game.player)
    assert (again["phase"], again["shared"]) == ("occupy", True)
    for position, keys, message in (
        (board(server, "Siam,me,3\n"), {}, "two players"),
        (board(server, SOUTH), {"others": "bot.py"}, "not on offer"),
        (board(server, SOUTH, "capitals") | {"capitals": {}}, {"player": 5}, "no seat 5"),
    ):
        refusal = post(server, "editor/play", **{"position": position, "player": 0} | keys)[1]
        assert message in refusal["detail"]


def test_cards_are_tapped_in_on_a_phone_and_kept(server, visit):
    page = visit(f"{server.url}/play?edit", PHONE, has_touch=True)
    land(page, "Peru").wait_for()
    upload(page, "south.csv", SOUTH)
    holds(page, "Brazil", "me")
    press(page, "Plan")
    land(page, "Peru").tap()
    expect(page.locator(".editor-caution")).to_contain_text("nobody holds any")
    page.get_by_label("Armies to place").fill("0")
    page.get_by_text("Cards: none").click()
    for name in ("Add infantry", "Add wild", "Add cavalry", "Add artillery", "Put back artillery"):
        press(page, name)
    page.get_by_role("button", name="One card more for Bob").click(click_count=3)
    page.get_by_label("The next set brings").fill("5")
    assert_accessible(page)
    page.reload()
    cards = {"hands": {"me": "infantry,cavalry,wild"}, "cards": {"Bob": 3}, "next_set": 5}
    rows = {row[0]: (row[1], row[2]) for row in (line.split(",") for line in SOUTH.splitlines())}
    position = warroom.load_position(rows, **cards)
    chance(page, warroom.plan_attack(position, "me", take="Peru", place=0).win)
    expect(page.locator(".editor-cards summary")).to_have_text("Cards: you 3, Bob 3; next set 5")
    expect(page.locator(".editor-caution")).to_have_text("This assumes no cards for Cy.")


def test_a_studied_games_cards_outlast_a_player_who_is_removed(server, visit):
    game = first_in("attack", players=("greedy", "Ann", "turtle"))
    page = visit(f"{server.url}/play?edit&from={opened(server, game)}", DESKTOP)
    expect(page.get_by_role("alert")).to_contain_text("Opened")
    page.get_by_text("Names of the players").click()
    press(page, "Remove player 1")
    kept = json.loads(page.evaluate("localStorage.getItem('warroom-position')"))["position"]
    hand = [card.kind for card in game.view(1).hand]
    assert kept["cards"] == {"0": hand, "1": game.position().cards[2]}


def test_a_mode_is_tapped_in_and_played(server, visit):
    page = visit(f"{server.url}/play?edit", DESKTOP)
    land(page, "Peru").wait_for()
    upload(page, "south.csv", SOUTH + "Egypt,Bob,2\n")
    holds(page, "Brazil", "me")
    page.get_by_text("Map, rules and modes").click()
    for mode in ("Secret missions", "Capital Conquest", "Blizzards", "Portals"):
        press(page, mode)
        expect(page.get_by_role("button", name=mode, pressed=True)).to_be_visible()
    press(page, "Capital")
    land(page, "Peru").click()
    land(page, "Egypt").click()
    holds(page, "Egypt", "Bob, 2 armies, capital of Bob")
    holds(page, "Peru", "Bob, 2 armies$")
    press(page, "Portal")
    land(page, "Brazil").click()
    land(page, "Egypt").click()
    holds(page, "Brazil", "me, 6 armies, portal to Egypt")
    press(page, "Blizzard")
    for name in ("Japan", "Peru", "Japan"):
        land(page, name).click()
    holds(page, "Peru", "frozen")
    holds(page, "Japan", "unclaimed")
    press(page, "Plan")
    page.get_by_label("Your mission").select_option(label="Destroy Cy.")
    page.get_by_role("button", name="Position").click()
    page.get_by_text("Names of the players").click()
    page.get_by_label("Name of player 3").fill("Cyd")
    press(page, "Plan")
    land(page, "Egypt").click()
    rows = {"Brazil": ("me", "6:portal"), "Egypt": ("Bob", "2:portal,capital of Bob")}
    rows |= {"Argentina": ("Cy", 3), "North Africa": ("Cy", 4)}
    position = warroom.load_position(rows, rules="capital-conquest")
    chance(page, warroom.plan_attack(position, "me", take="Egypt", place=5).win)
    page.get_by_text("Play from here").click()
    press(page, "Start the game")
    expect(page.get_by_label("What wins")).to_contain_text("Destroy Cyd")
    holds(page, "Peru", "frozen")
    holds(page, "Egypt", "Bob, 2 armies, capital of Bob, portal to Brazil")


def test_goals_add_up_in_a_game_and_its_plan_trades(server, visit):
    given = {"cards": {0: ["cavalry"] * 3}, "next_set": "40"}
    state = started(server, board(server, SOUTH + "Japan,Di,1\n") | given, others="greedy")
    page = visit(f"{server.url}/play?game={state['id']}", PHONE)
    page.get_by_role("button", name="Plan").click()
    for goal in ("Bob (0 cards)", "Cy (0 cards)", "Leave on Brazil"):
        add_goal(page, goal)
    page.get_by_label("Leave on Brazil: how many").select_option("7")
    expect(page.locator(".steps")).to_contain_text("for 40 armies")
    press(page, "Drop Eliminate Cy")
    assert_accessible(page)
    page.get_by_role("button", name="Play it out").click()
    expect(page.locator(".note")).to_contain_text("The plan worked: you traded 1 set")
    holds(page, "Peru", "me")
    holds(page, "Argentina", "Cy")
    assert server.ask(f"/api/play/games/{state['id']}")[1]["armies"][numbers("Brazil")[0]] >= 7
