"""The live chance, the best turn and the mistakes, on a small phone."""

import re

import pytest
from pages import Page, assert_accessible
from playwright.sync_api import expect
from test_editor import press

import warroom
from warroom.odds.build import COMPILED

SMALL = 320, 568
BOARD = {"Siam": ("Ann", 9), "Indonesia": ("<b>Bob", 2), "New Guinea": ("<b>Bob", 1)}


def opened(server, game):
    game.notes["bots"] = [None, *["greedy"] * (len(game.players) - 1)]
    return Page(server, {"record": game.record()}, "games/open")["id"]


def arrow_labels(page):
    return page.locator(".board-tag").filter(has_text=re.compile(r"^\d+$"))


def test_the_live_chance_follows_the_game_and_stays_off(server, visit):
    game = warroom.Game(["Ann", "Bob", "Cy"], seed=1).run(warroom.Bot, 3)
    game = warroom.load_position(game, to_move="Ann").game(seed=1)
    page = visit(f"{server.url}/play?game={opened(server, game)}", SMALL, color_scheme="dark")
    figures = page.locator(".live b")
    wins = warroom.win_chances(game.view(0), effort=int(COMPILED))
    expect(figures).to_have_text([f"{win:.0%}" for win in wins])
    assert_accessible(page)
    page.keyboard.press("h")
    page.get_by_role("button", name="Do it").click()
    expect(page.locator(".live")).to_have_attribute("data-version", "1")

    page.get_by_label("Show the chance to win").uncheck()
    expect(page.locator(".live")).to_be_hidden()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.reload()
    expect(page.get_by_label("Show the chance to win")).not_to_be_checked()
    expect(page.locator(".live")).to_be_hidden()
    assert not any(url.endswith(("/chances", "/settled")) for url in asked)
    page.get_by_label("Show the chance to win").check()
    expect(figures).to_have_count(3)


def test_the_best_turns_are_drawn_on_the_real_board(server, visit):
    id = opened(server, warroom.load_position(BOARD).game(seed=1))
    page = visit(f"{server.url}/play?edit&from={id}", SMALL)
    page.wait_for_url("**/play?edit")
    with page.expect_response("**/editor/best", timeout=300_000) as response:
        press(page, "Best turn")
    turns, buttons = response.value.json()["turns"], page.locator(".editor-turn > button")
    expect(buttons.first).to_be_in_viewport()
    expect(page.locator(".editor-winning li")).to_contain_text(["Ann", "<b>Bob"])
    assert len(turns) > 1
    for number, turn in enumerate(turns):
        buttons.nth(number).click()
        expect(page.locator(".editor-turn ol li")).to_have_text(turn["steps"])
        expect(arrow_labels(page)).to_have_text([way["label"] for way in turn["arrows"]])
    assert_accessible(page)


@pytest.fixture
def win_passed_up(server):
    game = warroom.load_position(BOARD, next_set=20, hands={1: ["cavalry"] * 3}).game(seed=1)
    for _ in range(2):
        game.play(warroom.Place(game.view().mine[0]))
        game.play(warroom.EndTurn())
    return f"{server.url}/play?game={opened(server, game)}&review"


def test_a_mistake_jumps_to_its_position_from_the_list_and_the_chart(visit, win_passed_up):
    page = visit(win_passed_up, SMALL)
    slider, line = page.get_by_role("slider"), page.locator(".review-line")
    expect(page.locator(".verdicts-working")).to_be_hidden()
    expect(page.locator(".verdicts")).to_contain_text("only your turns are judged")
    for way_in in (".mistake > button", ".chart-flag"):
        slider.press("End")
        expect(line).to_contain_text("Turn 2")
        page.locator(way_in).click()
        expect(line).to_contain_text(re.compile("Turn 1 .*Better for Ann.*New Guinea"))
        expect(slider).to_have_value("0")
        expect(arrow_labels(page)).to_have_count(2)
        expect(page.locator('[data-territory="Siam"]')).to_be_in_viewport()
    assert_accessible(page)
    press(page, "Armies")
    expect(page.locator(".chart-plot > svg")).to_have_attribute("aria-label", re.compile("^Armies"))
    expect(page.locator(".chart-flag")).to_have_count(0)


def test_the_page_is_usable_while_judging_which_stops_and_goes_on(visit, win_passed_up):
    page, held = visit("about:blank", SMALL), []
    page.route(re.compile(r"verdicts/\d+/1$"), lambda route: held.append(route))
    page.goto(win_passed_up)
    expect(page.locator(".verdicts-working")).to_contain_text("Judged 0 of 1")
    expect(page.locator(".chart polyline")).to_have_count(2)
    expect(page.locator(".chart polyline.chart-guess")).to_have_count(2)
    expect(page.locator(".chart")).to_contain_text("First guess")
    expect(page.locator(".review-standings")).not_to_contain_text("%")
    page.get_by_role("slider").press("Home")
    expect(page.locator(".review-standings caption")).to_have_text("At the start")
    with page.expect_event("requestfailed"):
        press(page, "Stop")
    page.unroute_all()
    press(page, "Go on")
    expect(page.locator(".mistake")).to_have_count(1)
    expect(page.locator(".mistake .mistake-cost")).to_have_text(re.compile(r"−[\d.]+ ± [\d.]+"))
    expect(page.locator(".verdicts-working")).to_be_hidden()
    expect(page.locator(".chart polyline:not(.chart-guess)")).to_have_count(2)
    expect(page.locator(".chart-guess")).to_have_count(0 if COMPILED else 2)


@pytest.mark.parametrize("size", [SMALL, (1280, 800)])
def test_an_inaccuracy_leads_to_its_position_and_no_advice_is_cut_off(visit, win_passed_up, size):
    page = visit(win_passed_up, size)
    line = page.locator(".review-line")
    page.locator(".inaccuracy > button").click()
    expect(line).to_contain_text(re.compile("Turn 1 .*An inaccuracy by Ann.*free card"))
    study = page.get_by_role("link", name="Study this position")
    expect(study).to_have_attribute("href", re.compile("&moves=1$"))
    page.locator(".mistake > button").click()
    expect(line).to_contain_text("Better for Ann")
    line.evaluate("node => node.append(' and so on'.repeat(60))")
    assert line.evaluate("node => node.scrollHeight <= node.clientHeight")


def test_the_review_speaks_to_a_player_named_you(visit, server):
    board = BOARD | {"Siam": ("You", 9)}
    game = warroom.load_position(board, next_set=20, hands={1: ["cavalry"] * 3}).game(seed=1)
    for _ in range(2):
        game.play(warroom.Place(game.view().mine[0]))
        game.play(warroom.EndTurn())
    page = visit(f"{server.url}/play?game={opened(server, game)}&review", SMALL)
    for finding, words in ((".inaccuracy", "An inaccuracy by you."), (".mistake", "for you:")):
        page.locator(f"{finding} > button").click()
        expect(page.locator(".review-line")).to_contain_text(words)


def test_the_review_keeps_its_mistake_on_back_and_on_reload(visit, win_passed_up):
    page = visit(win_passed_up, SMALL)
    page.locator(".mistake > button").click()
    expect(page.locator(".review-line")).to_contain_text("Better for Ann")
    page.get_by_role("link", name="Study this position").click()
    expect(page.locator(".editor")).to_be_visible()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator(".review-line")).to_be_in_viewport(ratio=0.9)
        expect(page.locator(".review-line")).to_contain_text("Better for Ann")
        expect(page.locator(".mistake > button")).to_have_attribute("aria-current", "true")
