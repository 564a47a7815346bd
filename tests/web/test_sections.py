"""Moving among Odds, Real board and Play, and coming back to where you were."""

import json
from pathlib import Path

import pytest
from pages import JSON, PHONE, assert_accessible
from playwright.sync_api import expect
from test_editor import RING
from test_play_page import forgive
from test_setup_page import file, saved, started

import warroom

BOARD = Path(__file__).parents[1] / "plan" / "boards" / "near-24-territories.csv"


def link(page, name):
    return page.get_by_label("Sections").get_by_role("link", name=name, exact=True)


def go(page, name):
    with page.expect_navigation():
        link(page, name).click()


def is_in(page, name):
    expect(page.locator("#sections [aria-current=page]")).to_have_text(name)


def ordinary(server):
    return saved(
        server, warroom.Game(["Ann", "Bob", "Cy"], rules="missions", seed=1).run("greedy", 2)
    )


def followed(server):
    game = warroom.load_position(BOARD).game("Ann", dice="real")
    game.notes["you"] = 0
    return saved(server, game)


def test_the_bar_is_in_sight_on_every_page(visit, server):
    page = visit(server.url)
    game = f"/play?game={ordinary(server)}"
    for path, name, ready in [
        ("/", "Odds", "#needs b"),
        ("/play?edit", "Real board", "[data-territory]"),
        (game, "Play", ".turn"),
    ]:
        page.goto(server.url + path)
        page.wait_for_selector(ready)
        is_in(page, name)
        for width, height in [(320, 568), (568, 320), (844, 390), (1280, 800)]:
            page.set_viewport_size({"width": width, "height": height})
            for each in page.get_by_label("Sections").get_by_role("link").all():
                expect(each).to_be_in_viewport(ratio=1)
            assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert_accessible(page)


def test_each_section_comes_back_to_where_you_were(visit, server):
    playing, table = ordinary(server), followed(server)
    page = visit(f"{server.url}/?armies=12&vs=7", PHONE)
    page.get_by_text("Rolled? Tap the losses").click()
    page.get_by_role("button", name="You −2 They −0").click()
    page.get_by_role("tab", name="Win table").click()
    question = page.url
    go(page, "Real board")
    assert page.url.endswith("/play?edit")
    for id, name in ((table, "Real board"), (playing, "Play")):
        page.goto(f"{server.url}/play?game={id}")
        is_in(page, name)
    go(page, "Odds")
    assert page.url == question
    page.get_by_role("tab", name="Campaign").click()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("textbox", name="Your armies")).to_have_value("12")
    for id, name, way_out in ((table, "Real board", "New board"), (playing, "Play", "All games")):
        go(page, name)
        assert page.url.endswith(id)
        go(page, way_out)
        is_in(page, name)
    rows = [page.locator(f".saved li:has([href*='{id}'])") for id in (table, playing)]
    expect(rows[0]).to_contain_text("At a real table")
    expect(rows[1]).to_contain_text("Rules: missions")
    expect(rows[1]).not_to_contain_text("real table")


def test_a_new_board_is_empty_and_undo_brings_the_old_one_back(visit, server):
    id = followed(server)
    page = visit(f"{server.url}/play?edit&from={id}", PHONE)
    page.wait_for_url("**/play?edit")
    kept = "JSON.parse(localStorage.getItem('warroom-position')).position"
    before = page.evaluate(kept)
    assert any(before["armies"])
    page.goto(f"{server.url}/play?game={id}")
    go(page, "New board")
    enter = page.get_by_role("button", name="Enter a whole board")
    expect(enter).to_be_visible()
    assert not any(page.evaluate(kept)["armies"])
    page.reload()
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.get_by_role("button", name="Redo")).to_be_enabled()
    assert page.evaluate(kept) == before


@pytest.mark.parametrize(
    ("make", "name", "path"), [(ordinary, "Play", "/play"), (followed, "Real board", "/play?edit")]
)
def test_a_remembered_game_that_is_gone_gives_way_quietly(visit, server, make, name, path):
    id = make(server)
    page = visit(address := f"{server.url}/play?game={id}")
    page.wait_for_selector(".turn")
    go(page, "Odds")
    assert server.ask(f"/api/play/games/{id}", "DELETE", **JSON)[0] == 200
    go(page, name)
    expect(page).to_have_url(server.url + path)
    page.wait_for_selector(".seat, [data-territory]")
    page.goto(address)
    expect(page.get_by_role("alert")).to_contain_text("may have been deleted")
    forgive(page, "404")


def test_back_from_a_new_game_finds_the_form_as_it_was(visit, server):
    page = visit(f"{server.url}/play", PHONE)
    page.get_by_label("Load a map").set_input_files(
        file("ring.json", json.dumps(RING.to_dict()).encode())
    )
    expect(page.locator("#map")).to_have_value("upload:0")
    page.get_by_label("Remove seat 4").click()
    page.get_by_label("Seat 2", exact=True).select_option("")
    page.get_by_label("Name for seat 2").fill("Zoë")
    page.select_option("#rules", "classic")
    page.select_option("#dice", "dutch")
    page.get_by_role("button", name="Capitals", exact=True).click()
    page.get_by_text("Every option").click()
    page.fill("#option-set_values", "3, 9")
    page.fill("#seed", "7")
    first = started(page, server)
    page.go_back()
    expect(page.get_by_label("Name for seat 2")).to_have_value("Zoë")
    expect(page.locator("#option-set_values")).to_have_value("3, 9")
    expect(page.locator(".modes [aria-pressed=true]")).to_have_text("Capitals")
    expect(page.locator("#map option:checked")).to_have_text(RING.name)
    assert started(page, server) == first
    go(page, "All games")
    expect(page.locator("#seed")).to_have_value("")


def test_forward_returns_to_a_new_game(visit, server):
    page = visit(f"{server.url}/play", PHONE)
    page.click(".start")
    for _ in range(2):
        expect(page.locator(".turn")).to_be_visible()
        page.go_back()
        expect(page.locator(".start")).to_be_visible()
        page.go_forward()
    expect(page.locator(".turn")).to_be_visible()


def test_the_bar_stays_above_the_answer_as_the_calculator_scrolls(visit, server):
    page = visit(f"{server.url}/?armies=20&vs=3&vs=5&vs=2", PHONE)
    page.wait_for_selector("#needs b")
    page.evaluate("scrollTo(0, 600)")
    bar, answer = (page.locator(part).bounding_box() for part in ("#sections", "#answer"))
    assert (page.evaluate("scrollY"), bar["y"], answer["y"]) == (600, 0, bar["height"])
