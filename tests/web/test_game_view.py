"""What the game page keeps in view on a phone, and what it keeps still."""

import pytest
from pages import Page
from player import Player
from playwright.sync_api import expect
from test_setup_page import saved

import warroom

PHONE = (390, 664)


def opened(visit, server, id):
    me = Player(visit(f"{server.url}/play?game={id}", PHONE, has_touch=True), server)
    me.turn.wait_for()
    return me


def cornered(home, **given):
    """Ann has one territory, and Bob all the others."""
    board = dict.fromkeys(warroom.load_map().territories, ("Bob", 1)) | {home: ("Ann", 9)}
    return warroom.load_position(board, **given)


@pytest.mark.parametrize(("home", "other"), [("Alaska", "Japan"), ("Eastern Australia", "Alaska")])
def test_a_turn_opens_with_some_of_your_land_in_view(visit, server, home, other):
    board = {home: ("Ann", 9), other: ("Cy", 9)}
    board |= {name: ("Bob", 1) for name in warroom.load_map().territories if name not in board}
    game = warroom.load_position(board).game("Ann", 0, 1)
    me = opened(visit, server, saved(server, game))
    expect(me.page.locator(f'[data-territory="{home}"] > text')).to_be_in_viewport(timeout=5000)
    me.press("End turn")
    expect(me.page.locator(f'[data-territory="{other}"] > text')).to_be_in_viewport(timeout=5000)


def test_the_chance_strip_has_its_room_from_the_set_up_on(visit, server):
    seats = [{"name": "Ann"}, {"bot": "random"}]
    me = opened(visit, server, Page(server, {"seats": seats, "seed": 1})["id"]).instant()
    top = me.page.locator(".field").bounding_box()["y"]
    while not me.state["turn"]:
        me.press("Finish set-up")
    expect(me.page.locator(".live b")).to_have_count(2)
    assert me.page.locator(".field").bounding_box()["y"] == top


def test_each_person_at_a_screen_chooses_how_many_a_pick_places(visit, server):
    me = opened(visit, server, saved(server, cornered("Peru").game("Ann", 9, 1)))
    chosen = me.page.get_by_label("Armies for each pick").locator("[aria-pressed=true]")
    for name, size in (("Ann", "5"), ("Bob", "5"), ("Ann", "All")):
        expect(me.turn.locator("header")).to_contain_text(name)
        assert chosen.text_content().startswith(size)
        me.page.keyboard.press("a")
        me.doing(lambda: me.territory(me.state["places"][0]).press("Enter"))
        me.press("End turn")


def test_covering_the_cards_brings_the_turn_back_into_view(visit, server):
    game = cornered("Peru", hands={"Ann": "infantry, cavalry"}).game("Ann", 0, 1)
    me = opened(visit, server, saved(server, game))
    me.button("Show the cards").click()
    me.button("Cover the cards").scroll_into_view_if_needed()
    expect(me.turn.locator("header")).not_to_be_in_viewport()
    me.button("Cover the cards").click()
    expect(me.turn.locator("header")).to_be_in_viewport(ratio=1, timeout=5000)


def test_a_missing_bot_is_told_of_above_the_map_until_that_is_read(visit, server):
    game = cornered("Peru").game("Ann", 3, 1)
    game.notes["bots"] = [None if name == "Ann" else "mine.py" for name in game.players]
    me = opened(visit, server, saved(server, game))
    notice = me.page.locator(".notices")
    expect(notice).to_contain_text("'mine.py' is not here")
    expect(notice).to_be_in_viewport(ratio=1)
    me.button("OK").click()
    me.page.reload()
    me.turn.wait_for()
    expect(notice).to_have_count(0)


def test_a_hint_marks_the_capital_that_it_names(visit, server):
    page = visit(f"{server.url}/play", (390, 664))
    me = Player(page, server).start(seed="5", modes=["Capitals"]).instant()
    me.press("Finish set-up")
    me.button("Hint").click()
    words = page.locator(".hint p").inner_text()
    named = words.removeprefix("Make ").removesuffix(" your capital.")
    expect(page.locator(f"[data-territory='{named}']")).to_be_in_viewport()
    expect(page.locator("svg").get_by_text("capital", exact=True)).to_be_in_viewport()
