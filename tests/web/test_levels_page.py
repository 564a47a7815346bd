"""Choosing the opponents' level, and seeing it in the game."""

from pages import PHONE, Page, assert_accessible
from playwright.sync_api import expect
from test_setup_page import started

import warroom


def test_one_tap_sets_the_level_and_a_seat_may_differ(visit, server):
    page = visit(server.url + "/play", PHONE)
    chosen = page.locator(".levels [aria-pressed=true]")
    expect(chosen).to_have_text("Medium")
    expect(page.locator(".levels")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Easy").click()
    assert_accessible(page)
    page.get_by_role("button", name="Add a seat").click()
    expect(chosen).to_have_text("Easy")
    page.get_by_label("Seat 3", exact=True).select_option(label="Beginner")
    page.get_by_label("Seat 4", exact=True).select_option(label="turtle")
    expect(chosen).to_have_count(0)
    header, easy = started(page, server), "cadet(skill=0.25)"
    assert header["players"] == ["You", "Easy 2", "Beginner", "turtle", "Easy 5"]
    assert header["notes"]["bots"] == [None, easy, "cadet", "turtle", easy]
    page.go_back()
    seats = page.locator(".seat option:checked")
    expect(seats).to_have_text(["Person", "Easy", "Beginner", "turtle", "Easy"])
    fresh = page.context.new_page()
    fresh.goto(server.url + "/play")
    expect(fresh.locator(".seat option:checked")).to_have_text(["Person", *["Easy"] * 3])


def test_a_slow_bot_is_shown_thinking_and_the_page_still_answers(visit, server):
    game = warroom.Game(["Bob", "Ann"], seed=1).run("greedy", turns=2)
    game.notes["bots"] = ["marshal", None]
    id = Page(server, {"record": game.record()}, "games/open")["id"]
    page, held = visit(server.url + "/play", PHONE), []
    page.route("**/bots", lambda route: held.append(route), times=1)
    page.goto(f"{server.url}/play?game={id}")
    title = page.locator(".turn h2")
    expect(title).to_have_text("Thinking…")
    expect(page.locator(".players .who")).to_have_text(["BobExpert", "Ann"])
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="Go on").click()
    held[0].continue_()
    expect(page.locator(".turn")).to_have_attribute("data-phase", "reinforce")
    expect(title).not_to_have_text("Thinking…")
