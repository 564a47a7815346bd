"""Teams on a phone: the form, a game, its end and its review, and the real board."""

import pytest
from pages import Page, assert_accessible
from player import Player
from playwright.sync_api import expect
from test_editor import post, read
from test_rivals_turns import Table, board

import warroom

PHONE = 390, 844
WORLD = warroom.load_map("classic")
SIAM, INDIA, CHINA, INDONESIA = map(WORLD.find, ("Siam", "India", "China", "Indonesia"))


def last_stand(dice="seed"):
    """Ann has Siam, and her teammate Cy all else but Bob's India and Di's Japan."""
    held = {"Siam": (0, 9), "India": (1, 1), "Japan": (3, 1)}
    owners, armies = zip(*(held.get(name, (2, 12)) for name in WORLD.territories), strict=True)
    players = "Ann", "Bob", "Cy", "Di"
    position = warroom.Position(WORLD, warroom.load_rules("doubles"), players, owners, armies)
    position = warroom.load_position(position, hands={"Cy": "cavalry,wild", "Bob": "infantry"})
    game = position.game("Ann", reserve=3, dice=dice, seed=1)
    game.notes["bots"] = [None, "greedy", "greedy", "greedy"]
    return game


def opened(server, game):
    return Page(server, {"record": game.record()}, "games/open")


def test_the_form_shows_the_teams_and_refuses_a_bad_table(visit, server):
    page = visit(server.url + "/play", PHONE)
    page.get_by_role("button", name="Doubles").click()
    expect(page.locator(".teams")).to_contain_text("Team B: seat 2 and seat 4")
    page.get_by_role("button", name="Triples").click()
    expect(page.get_by_role("button", name="Doubles")).to_have_attribute("aria-pressed", "false")
    page.click(".start")
    expect(page.locator(".seats #refusal")).to_contain_text("Teams of 3 need 6 players")
    assert "400" in page.faults.pop()
    for _ in range(2):
        page.get_by_role("button", name="Add a seat").click()
    page.get_by_role("button", name="Conquer Club").click()
    expect(page.locator("#rules")).to_have_value("classic")
    assert_accessible(page)
    me = Player(page, server).start()
    assert me.state["teams"] == [[0, 2, 4], [1, 3, 5]]
    expect(page.locator(".chance-list li")).to_have_count(2)


def test_a_person_helps_a_teammate_and_wins_although_out(visit, server):
    address = f"{server.url}/play?game={opened(server, last_stand())['id']}"
    me = Player(page := visit(address, PHONE), server)
    expect(page.locator(".players .team")).to_have_text(["Team A · Cy: cavalry, wild", "Team B"])
    me.instant().pick(CHINA)
    assert me.state["armies"][CHINA] == 15
    me.button("Fortify").click()
    for territory in (SIAM, INDONESIA):
        me.territory(territory).click()
    me.button("Move 8").click()
    expect(me.turn).to_contain_text("You are out, but your team plays on")
    me.button("Skip to the end").click()
    expect(me.turn).to_contain_text("Victory")
    expect(me.turn).to_contain_text("Ann and Cy won after")
    page.get_by_role("link", name="Review the game").click()
    expect(page.locator(".review-outcome h2")).to_have_text("Ann and Cy won")
    page.get_by_role("button", name="Armies", exact=True).click()
    expect(page.locator(".chart polyline")).to_have_count(2)
    page.goto(server.url + "/play")
    expect(page.get_by_text("Won by Ann and Cy")).to_be_visible()


@pytest.mark.parametrize("screen", ["game", "edit&from"])
def test_the_plan_menu_offers_nothing_that_a_teammate_holds(visit, server, screen):
    held = {"Siam": 0, "India": 2, "Peru": 2, "Egypt": 3}
    owners = tuple(held.get(name, 1) for name in WORLD.territories)
    rules, players = warroom.load_rules("doubles"), ("Ann", "Bob", "Cy", "Di")
    game = warroom.Position(WORLD, rules, players, owners, (2,) * 42).game("Ann", reserve=3, seed=1)
    game.notes["bots"] = [None, "greedy", "greedy", "greedy"]
    page = visit(f"{server.url}/play?{screen}={opened(server, game)['id']}", PHONE)
    if screen != "game":
        page.wait_for_url("**/play?edit")
    page.get_by_role("button", name="Plan").click()
    to_take = page.locator(".goal-menu [label=Take] option")
    expect(to_take).to_contain_text(["North America", "Africa", "Europe", "Australia"])
    expect(to_take).to_have_count(4)
    page.locator(".goal-menu").select_option("A number of territories")
    expect(page.get_by_label("Hold territories: how many").locator("option").last).to_have_text(
        "40"
    )


def test_teammates_of_one_name_are_told_apart(visit, server):
    game = warroom.Game(["greedy"] * 4, rules="doubles", seed=1).run("greedy")
    team = " and ".join(f"greedy (seat {seat})" for seat in game.outcome.winners)
    page = visit(f"{server.url}/play?game={opened(server, game)['id']}", PHONE)
    expect(page.locator(".turn header")).to_contain_text(team)
    expect(page.locator(".turn")).to_contain_text(f"{team} won after")
    page.get_by_role("link", name="Review the game").click()
    expect(page.locator(".review-outcome h2")).to_have_text(f"{team} won")
    words = page.locator(".review-outcome h2").get_by_text(team)
    assert words.evaluate("node => node.scrollWidth <= node.clientWidth")
    page.goto(server.url + "/play")
    expect(page.get_by_text(f"Won by {team}")).to_be_visible()


def test_a_followed_game_goes_by_team(tmp_path):
    table = Table(tmp_path, board(rules="doubles"))
    with pytest.raises(warroom.IllegalMoveError, match="Bob cannot attack Argentina"):
        table.tell("took", "Argentina")
    table.tell("count", "Argentina", armies=6)
    table.tell("took", "Siam")
    assert (table["Argentina"], table["Siam"][0]) == ((3, 6), 1)
    for _ in range(3):
        table.tell("done")
    assert INDIA in table.state["places"]


def test_the_real_board_shows_teams_and_their_chances(server, visit):
    position = read(server, last_stand().position().to_csv().encode(), rules="doubles")[1]
    question = {"position": position, "player": 0, "territories": [], "place": 3, "effort": 0}
    status, answer = post(server, "editor/best", **question)
    assert status == 200, answer
    assert [row["name"] for row in answer["players"]] == ["Ann and Cy", "Bob and Di"]
    assert sum(row["win"] for row in answer["players"]) == pytest.approx(1)
    page = visit(server.url + "/play?edit", PHONE)
    page.get_by_text("Map, rules and modes").click()
    page.get_by_role("button", name="Doubles").click()
    expect(page.get_by_text("Team B:")).to_be_visible()
