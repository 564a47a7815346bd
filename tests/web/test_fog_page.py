"""Games in fog on the page."""

import re

from pages import DESKTOP, PHONE, Page, assert_accessible
from player import Player
from playwright.sync_api import expect
from test_editor import holds, land, press
from test_editor_keeping import upload

import warroom


def test_a_short_game_in_fog_and_its_review(visit, server):
    page = visit(f"{server.url}/play", DESKTOP)
    me = Player(page, server).start(
        ["", "greedy", "greedy", "greedy"], modes=["Fog", "Five rounds"]
    )
    page.get_by_label("Show the chance to win").uncheck()
    me.instant().press("Finish set-up for me")
    expect(me.turn).to_have_attribute("data-phase", "reinforce")
    state = me.state
    hidden = int(next(iter(state["fog"])))
    expect(page.locator(".board-lands .fogged")).to_have_count(len(state["fog"]))
    me.territory(hidden).press("Enter")
    expect(page.locator(".note")).to_contain_text(re.compile("in fog, (never|last) seen"))
    expect(page.locator(".players tbody tr").nth(1).locator("td").first).to_have_text("?")
    expect(page.get_by_text("Download", exact=True)).to_have_count(0)
    assert_accessible(page)
    while not (state := me.state)["over"]:
        if state["waiting"] == "bot":  # the person is out
            me.press("Skip to the end")
        elif state["phase"] == "attack":
            me.key("e")
        else:
            me.step()
    expect(page.locator(".board-lands .fogged")).to_have_count(0)
    page.get_by_role("link", name="Review the game", exact=True).click()
    page.get_by_role("slider").press("Home")
    expect(page.locator(".review-line")).to_contain_text("Set-up")
    expect(page.locator(".board-lands .fogged")).to_have_count(0)
    page.get_by_label("Seen by").select_option("0")
    expect(me.territory(hidden)).to_have_attribute("aria-label", re.compile("in fog"))
    assert_accessible(page)


def test_the_board_is_covered_between_rivals_turns(visit, server):
    game = warroom.Game(["Ann", "Bob", "Cy"], rules="fog", seed=2).run("greedy", 3)
    saved = Page(server, {"record": game.record()}, "games/open")
    me = Player(visit(f"{server.url}/play?game={saved['id']}", PHONE), server)
    fogged = me.page.locator(".board-lands .fogged")
    for name in ("Ann", "Bob"):
        expect(fogged).to_have_count(42)
        me.button(f"Show the board of {name}").click()
        expect(fogged).to_have_count(len(game.view(name).position().hidden_armies))
        me.button("All").click()
        front = game.view().mine[0]
        me.doing(lambda front=front: me.territory(front.number).press("Enter"))
        me.press("End turn")
        game.play(f"place all on {front}")
        game.play("end turn")


def test_fog_is_tapped_onto_the_real_board(visit, server):
    page = visit(f"{server.url}/play?edit", DESKTOP)
    land(page, "Peru").wait_for()
    upload(page, "seen.csv", "territory,owner,armies\nArgentina,me,9\nPeru,Bob,1\nBrazil,Bob,2\n")
    holds(page, "Peru", "Bob")
    page.get_by_text("Map, rules and modes").click()
    page.get_by_label("Modes", exact=True).get_by_role("button", name="Fog", exact=True).click()
    page.get_by_label("Mark to put on the map").get_by_role("button", name="Fog").click()
    press(page, "Put the other 39 in fog")
    holds(page, "Venezuela", "in fog, never seen")
    page.reload()
    holds(page, "Venezuela", "in fog, never seen")
    press(page, "Plan")
    land(page, "Venezuela").click()
    expect(page.get_by_label("Answer")).to_contain_text("to take Venezuela")
    expect(page.get_by_label("Answer")).to_contain_text("fog")
