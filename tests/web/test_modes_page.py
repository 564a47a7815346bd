"""The modes on the game page, by clicks on a phone."""

import json

from pages import PHONE, assert_accessible
from player import Player
from playwright.sync_api import expect
from seating import with_bots

import warroom


def test_a_capital_a_blitz_and_two_moves_to_fortify_in_weather(visit, server):
    me = Player(visit(server.url + "/play", (1280, 800)), server)
    modes = ["Capital Conquest", "Blizzards", "Portals", "Balanced Blitz"]
    me.start(["", "greedy", "greedy"], "global-domination", modes=modes, fortify_moves="2")
    page = me.instant().page
    me.button("Finish set-up").click()
    expect(me.turn).to_have_attribute("data-phase", "capital")
    capital = me.state["places"][0]
    me.territory(capital).click()
    me.press("Make .* the capital")
    for badge, count in (("capital", 3), ("blizzard", 3), ("portal", 4)):
        expect(page.locator(f".board-{badge}")).to_have_count(count)
    expect(page.locator(".board.invented")).to_have_count(0)
    expect(page.locator(".goal")).to_have_text("Hold every capital. 1 of 3")
    me.until("attack")
    page.keyboard.press("n")
    page.get_by_label("Armies in the blitz").fill("3")
    state = me.state
    way = max(state["attacks"], key=lambda way: (state["armies"][way["source"]], way["win"]))
    fair = warroom.battle(4, state["armies"][way["target"]]).win
    expect(page.locator(".odds")).to_contain_text(f"{fair:.1%} if rolled")
    assert_accessible(page)
    me.press("Blitz with 3")
    expect(page.locator(".latest")).to_contain_text("in a balanced blitz")
    last = json.loads(server.ask(f"/api/play/games/{me.id}/download")[1].splitlines()[-1])
    assert last["stop_at"] == state["armies"][way["source"]] - 3
    me.until("attack").button("Fortify").click()
    if not me.state["fortify_advice"]:
        source, (target, *_) = next(iter(me.state["fortify"].items()))
        me.territory(int(source)).click()
        me.territory(target).click()
    me.press(r"Move \d+ \(2 moves left")
    expect(me.turn).to_contain_text("Fortify again")
    me.press("End turn")
    assert me.state["turn"] > state["turn"]  # the bots may have ended the game since


def test_a_mission_is_covered_at_a_shared_screen(visit, server):
    me = Player(visit(server.url + "/play", PHONE), server)
    page = me.start(["", "", "greedy"], "classic", modes=["Secret missions"]).page
    game = with_bots(warroom.Game(["You", "Player 2", "greedy"], rules="missions", seed=1))
    first, second = (game.view(seat).mission.text for seat in (0, 1))
    expect(page.locator(".goal")).to_contain_text("is covered")
    assert first not in page.content() + json.dumps(me.state)
    me.button("Show the mission").click()
    expect(page.locator(".goal")).to_contain_text(first)
    me.press("Finish set-up")
    expect(page.locator(".goal")).to_have_text("The mission of Player 2 is covered.ShowC")
    me.button("Show the mission").click()
    expect(page.locator(".goal")).to_contain_text(second)
    me.button("Cover the mission").click()
    assert second not in page.content()


def test_the_form_shows_only_options_that_matter_and_edits_the_sets(visit, server):
    page = visit(server.url + "/play", PHONE)
    page.get_by_text("Every option").click()
    for label in ("Three cavalry", "Capitals that win"):
        expect(page.get_by_label(label)).to_be_hidden()
    page.select_option("#rules", "global-domination")
    page.get_by_role("button", name="Capitals", exact=True).click()
    page.get_by_label("Capitals that win").select_option("shorter")
    expect(page.get_by_label("Added for each later set")).to_be_hidden()
    page.get_by_label("Three cavalry").fill("7")
    page.get_by_role("button", name="unlimited").click()
    assert_accessible(page)
    page.click(".start")
    page.wait_for_url("**/play?game=*")
    record = server.ask(f"/api/play/games/{page.url.rpartition('=')[2]}/download")[1]
    rules = json.loads(record.partition("\n")[0])["rules"]["game"]
    assert rules["fixed_values"] == {"infantry": 4, "cavalry": 7, "artillery": 8, "mixed": 10}
    assert (rules["fortify_moves"], rules["capitals_needed"]) == ("unlimited", "shorter")


def test_a_loaded_map_takes_its_cards_file(visit, server):
    countries = "".join(f"{n} L{n} 1 {n}0 {n % 3}0\n" for n in range(1, 9))
    borders = "".join(f"{n} {n % 8 + 1} {(n - 2) % 8 + 1}\n" for n in range(1, 9))
    ring = f"[continents]\nAll 1 red\n[countries]\n{countries}[borders]\n{borders}"
    cards = "[cards]\nInfantry 1\nCavalry 2\nCannon 3\n[missions]\n" + "0 7 1 0 0 0 Seven.\n" * 4
    me = Player(visit(server.url + "/play", PHONE), server)
    for label, name, text in (("Load a map", "r.map", ring), ("Add its cards", "r.cards", cards)):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        me.page.get_by_label(label).set_input_files(file)
        expect(me.page.locator("#new-game")).to_contain_text(name)
    me.start(modes=["Secret missions"])
    expect(me.page.locator(".goal")).to_have_text("Seven. 2 of 7 territories")
