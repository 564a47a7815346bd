"""The bar, the hint and Best turn, as a player meets them."""

import re

import pytest
from pages import assert_accessible
from playwright.sync_api import expect
from test_editor import add_goal, chance, press
from test_judging_pages import BOARD, SMALL, opened

import warroom
from warroom.odds.build import COMPILED

pytestmark = pytest.mark.skipif(not COMPILED, reason="the interpreted build does not look ahead")


def under_way(players):
    game = warroom.Game(players, seed=3).run("greedy", 2 * players)
    return warroom.load_position(game, to_move=0).game(seed=1)


@pytest.mark.parametrize("players", [4, 6])
def test_the_bar_marks_a_first_guess_and_holds_up_no_move(server, visit, players):
    game, page, held = under_way(players), visit("about:blank", SMALL), []
    page.route("**/chances/settled", lambda route: held.append(route))
    with page.expect_request("**/chances/settled"):
        page.goto(f"{server.url}/play?game={opened(server, game)}")
    strip, board = page.locator(".live"), page.locator(".holder")
    expect(strip).to_contain_text("First guess")
    guesses = warroom.win_chances(game.view(0), effort=0)
    expect(strip.locator("b")).to_have_text([f"{win:.0%}" for win in guesses])
    assert_accessible(page)
    top = board.bounding_box()["y"]
    page.unroute_all()
    page.keyboard.press("h")
    page.get_by_role("button", name="Do it").click()
    expect(page.locator('.live[data-version="1"]')).to_contain_text("Chance to win")
    assert board.bounding_box()["y"] == top
    for figure in strip.locator("b").all():
        expect(figure).to_be_in_viewport(ratio=0.9)


def test_a_move_withdraws_the_look_ahead(server, visit):
    game, page = under_way(3), visit("about:blank")
    page.route("**/chances/settled", lambda _: None)
    with page.expect_request("**/chances/settled"):
        page.goto(f"{server.url}/play?game={opened(server, game)}")
    with page.expect_event("requestfailed", lambda asked: asked.url.endswith("/settled")):
        page.locator(f'[data-territory="{game.view().mine[0].name}"]').first.click()
    expect(page.locator(".turn")).to_have_attribute("data-version", "1")


def test_the_next_hint_goes_on_from_the_last_and_keeps_its_reasons(server, visit):
    page = visit(f"{server.url}/play?game={opened(server, game := under_way(3))}", SMALL)
    reason = warroom.analyse(game.view()).turns[0].reasons[0]
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".hint")).to_contain_text(re.compile(r"\d% ± \d+\."))
    expect(page.locator(".hint")).to_contain_text(reason)
    page.get_by_role("button", name="Do it").click()
    expect(page.locator(".turn")).to_have_attribute("data-version", "1")
    with page.expect_response("**/hint") as second:
        page.get_by_role("button", name="Hint").click()
    assert second.value.json()["why"] is None
    expect(page.locator(".hint")).to_contain_text(reason)


def test_a_players_own_turn_is_priced_and_a_slip_loses_nothing(server, visit):
    id = opened(server, warroom.load_position(BOARD).game(seed=1))
    page = visit(f"{server.url}/play?edit&from={id}", SMALL)
    page.wait_for_url("**/play?edit")
    press(page, "Best turn")
    press(page, "Change this turn")
    field = page.get_by_label("Your own turn")
    expect(field).to_have_value(re.compile("\nattack Indonesia from Siam"))
    field.fill("attack <i>Mars")
    press(page, "Price my turn")
    expect(page.locator(".editor-own .error")).to_contain_text("<i>Mars")
    expect(field).to_have_value("attack <i>Mars")
    expect(page.locator(".editor-turn").first).to_contain_text("win the game")
    assert all("400" in fault for fault in page.faults)
    page.faults.clear()
    field.fill("place all on Siam")
    press(page, "Price my turn")
    own = page.locator(".editor-turn", has_text="Your turn:")
    expect(own).to_contain_text("attack nothing")
    expect(own.locator("b")).to_have_text(re.compile(r"\d% ± \d+$"))
    expect(own.locator("b")).to_be_in_viewport()
    assert_accessible(page)


def test_a_guard_may_also_fortify(server, visit):
    board = {"Peru": ("Ann", 20), "Brazil": ("Ann", 1), "North Africa": ("Bob", 12)}
    board |= {"Venezuela": ("Ann", 1), "Argentina": ("Ann", 1)}
    id = opened(server, game := warroom.load_position(board).game(0, 3, 1))
    page = visit(f"{server.url}/play?edit&from={id}", (390, 760))
    page.wait_for_url("**/play?edit")
    press(page, "Guard")
    add_goal(page, "South America")
    page.get_by_label("Also fortify").check()
    chance(page, warroom.guard(game.position(), "Ann", "South America", 3, fortify=True).hold)
    expect(page.locator(".editor-advice")).to_contain_text("fortify Brazil from Peru")


def test_a_slow_hint_says_that_it_is_thinking_until_it_comes(server, visit):
    page, held = visit(f"{server.url}/play?game={opened(server, under_way(3))}", SMALL), []
    page.route("**/hint", lambda route: held.append(route))
    page.clock.install()
    with page.expect_request("**/hint"):
        page.get_by_role("button", name="Hint").click()
    page.clock.run_for(20_000)
    expect(page.locator(".note")).to_have_text("Thinking…")
    held[0].continue_()
    expect(page.locator(".hint")).to_be_visible()
    expect(page.locator(".note")).to_be_empty()


def test_a_slow_hint_never_lands_under_the_title_plan(server, visit):
    page, held = visit(f"{server.url}/play?game={opened(server, under_way(3))}", SMALL), []
    page.route("**/hint", lambda route: held.append(route))
    with page.expect_request("**/hint"):
        page.get_by_role("button", name="Hint").click()
    with page.expect_event("requestfailed", lambda asked: asked.url.endswith("/hint")):
        page.get_by_role("button", name="Plan").click()
    expect(page.locator(".turn h2")).to_have_text("Plan")
    expect(page.locator(".hint")).to_have_count(0)
    expect(page.locator(".note")).to_be_empty()
