"""Trench on the game page, by clicks."""

from player import Player
from playwright.sync_api import expect


def test_a_conquest_is_plainly_no_source(visit, server):
    me = Player(visit(server.url + "/play", (1280, 800)), server)
    page = me.start(["", "greedy", "greedy"], "classic", modes=["Trench"]).instant().page
    me.press("Finish set-up")
    me.until("attack")
    while me.phase == "attack":
        page.keyboard.press("n")
        me.key(" ")
    expect(me.turn).to_contain_text("cannot attack again this turn")
    me.press("Move in")
    conquest = me.state["taken"][-1]
    expect(page.locator(".board").get_by_text("taken", exact=True).first).to_be_visible()
    me.territory(conquest).click()
    expect(page.get_by_text("was taken in this turn, so cannot attack yet").first).to_be_visible()
