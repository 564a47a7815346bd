"""The game page with two people at one screen: it shows the same whatever is covered."""

from pathlib import Path

import pytest
from pages import PHONE, Page, assert_accessible
from player import Player
from playwright.sync_api import expect

import warroom

BOARD = Path(__file__).parents[1] / "plan" / "boards" / "near-24-territories.csv"


@pytest.fixture
def seated(visit, server):
    def at_table(mission, hand, place):
        given = {"missions": {"Ann": mission}, "hands": {"Ann": hand}}
        game = warroom.load_position(BOARD, rules="missions", **given).game("Ann", place, 1)
        saved = Page(server, {"record": game.record()}, "games/open")
        me = Player(visit(f"{server.url}/play?game={saved['id']}", PHONE), server)
        me.turn.wait_for()
        return me

    return at_table


def plan_for(me, goal):
    me.button("Plan").click()
    me.page.get_by_label("Goal", exact=True).select_option(label=goal)


def screen(me):
    """All the words on the page, and the arrows of the map."""
    expect(me.page.locator(".live")).to_have_attribute("data-settled", "true", timeout=30_000)
    return me.page.locator(".table").text_content(), me.page.locator(".board-arrow").count()


def test_covering_takes_the_cards_and_the_mission_out_of_an_open_plan(seated):
    screens = []
    for secrets in (("24 territories", "3 cavalry"), ("Asia and Africa", "2 infantry, cavalry")):
        me = seated(*secrets, 12)
        me.button("Show the cards").click()
        expect(me.page.locator(".playing-card")).to_have_count(3)
        plan_for(me, "My mission")
        expect(me.turn.locator(".steps")).to_contain_text("Place" if screens else "Trade cavalry")
        me.page.get_by_label("Goal", exact=True).select_option(label="Bob (0 cards)")
        me.button("Cover the cards").click()
        expect(me.turn).to_contain_text("Show them first")
        expect(me.turn).not_to_contain_text("My mission")
        expect(me.turn.locator(".steps")).to_have_count(0)
        screens.append(screen(me))
    assert screens[0] == screens[1]


def test_the_win_is_offered_beside_a_plan_only_while_the_mission_is_shown(seated):
    screens = []
    for mission in ("Asia and Africa", "24 territories"):
        me = seated(mission, "cavalry", 22)
        plan_for(me, "Bob (0 cards)")
        expect(me.turn).to_contain_text("This leaves out your covered cards and mission.")
        screens.append(screen(me))
    assert screens[0] == screens[1]
    assert screens[0][1] > 0
    me.button("Show the mission").click()
    expect(me.turn).to_contain_text("You could win the game instead")
    assert_accessible(me.page)
    me.button("Cover the mission").click()
    expect(me.turn).to_contain_text("This leaves out")
    assert screen(me) == screens[0]
    me.button("Show the mission").click()
    me.button("Plan the win").click()
    expect(me.page.get_by_label("Drop My mission")).to_be_visible()
    expect(me.page.get_by_label("Drop Eliminate Bob")).to_have_count(0)


def test_the_real_board_offers_the_win_too(visit, server):
    position = warroom.load_position(BOARD, rules="classic,seventy-percent")
    game = position.game("Ann", 60, 1)
    saved = Page(server, {"record": game.record()}, "games/open")
    page = visit(f"{server.url}/play?edit&from={saved['id']}", PHONE)
    page.get_by_text("Plan", exact=True).click()
    page.get_by_label("Goal", exact=True).select_option(label="South America (+2)")
    answer = page.get_by_label("Answer")
    expect(answer.locator(".editor-chance")).to_contain_text("to take South America")
    page.get_by_role("button", name="Plan the win").click()
    expect(answer.locator(".editor-chance")).to_contain_text("to hold 30 territories")
