"""The real board over several turns: what is typed lapses, and a set counts once."""

import json

import pytest
from pages import PHONE, assert_accessible
from playwright.sync_api import expect
from test_editor import chance, holds, land, numbers, post, press
from test_editor_cards import board, started
from test_editor_keeping import upload
from test_site import link_with

import warroom

ROWS = {"Siam": ("me", 2), "India": ("Bob", 14), "China": ("Cy", 9), "Ural": ("Di", 2)}
CSV = "".join(f"{name},{owner},{count}\n" for name, (owner, count) in ROWS.items())
HELD = {"cards": {0: ["cavalry"] * 3 + ["infantry"], 1: 3}, "next_set": "15"}


@pytest.fixture
def page(server, visit):
    page = visit(f"{server.url}/play?edit", PHONE, has_touch=True)
    land(page, "Siam").wait_for(state="attached")
    upload(page, "asia.csv", CSV)
    holds(page, "Siam", "me")
    return page


def tap(page, name):
    land(page, name).dispatch_event("click")


def add_a_set(page):
    page.get_by_text("Cards: none").click()
    for _ in range(3):
        press(page, "Add cavalry")


def to_take_india(place, **changes):
    return warroom.plan_attack(ROWS | changes, "me", take="India", place=place).win


def test_typed_numbers_last_for_one_board_and_one_mover(page):
    place, theirs = page.get_by_label("Armies to place"), page.get_by_label("Each rival places")
    press(page, "Guard")
    theirs.fill("9")
    press(page, "Plan")
    tap(page, "India")
    place.fill("17")
    page.reload()
    chance(page, to_take_india(17))
    press(page, "Position")
    tap(page, "Siam")
    press(page, "Type 9")
    press(page, "Plan")
    chance(page, to_take_india(3, Siam=("me", 9)))
    expect(theirs).to_have_value("")
    place.fill("17")
    press(page, "Undo")
    expect(place).to_have_value("3")
    place.fill("17")
    page.get_by_label("Playing as").select_option(label="Bob")
    expect(place).to_have_value("3")


@pytest.mark.parametrize("place", [3, 18])
def test_a_typed_number_is_the_armies_before_any_trade(server, place):
    position = board(server, CSV, "classic") | HELD
    asked = {"position": position, "player": 0, "place": str(place)}
    plan = post(server, "editor/plan", **asked, territories=numbers("India"))[1]
    assert plan["value"] == pytest.approx(to_take_india(place + 15))
    guard = post(server, "editor/guard", **asked, territories=numbers("Siam"))[1]
    assert sum(guard["placed"].values()) == place
    assert (guard["trade"]["place"], guard["trade"]["next_set"]) == (str(place + 15), "20")
    assert "ask again" not in json.dumps(guard)
    state = started(server, position, place=str(place), others="greedy")
    assert [state["players"][0][key] for key in ("reserve", "cards", "set_value")] == [place, 4, 15]


def test_best_turn_says_its_order_of_play(server):
    asked = {"position": board(server, CSV, "classic"), "player": 0, "place": 3, "effort": 0.05}
    assert "me, then Bob, then Cy, then Di" in post(server, "editor/best", **asked)[1]["assumed"]


def test_guard_trades_by_a_button_and_csv_tells_of_the_cards(page):
    press(page, "Guard")
    add_a_set(page)
    page.get_by_label("The next set brings").fill("15")
    press(page, "Position")
    press(page, "Save CSV")
    expect(page.get_by_role("alert")).to_contain_text("leaves out the cards and the value")
    press(page, "Guard")
    tap(page, "Siam")
    press(page, "Trade for 15 armies")
    chance(page, warroom.guard(ROWS, "me", "Siam", 18).hold)
    expect(page.get_by_label("The next set brings")).to_have_value("20")
    expect(page.locator(".editor-cards summary")).to_have_text("Cards: none")
    press(page, "Plan")
    tap(page, "India")
    chance(page, to_take_india(18))
    press(page, "Undo")
    expect(page.get_by_label("Armies to place")).to_have_value("3")
    expect(page.locator(".editor-cards summary")).to_contain_text("you 3")
    press(page, "Redo")
    expect(page.get_by_label("Armies to place")).to_have_value("18")
    expect(page.locator(".editor-cards summary")).to_have_text("Cards: none")
    chance(page, to_take_india(18))


def test_a_rivals_count_is_corrected_without_repainting(page):
    tap(page, "India")
    for digit, count in (("1", "1 army"), ("2", "12 armies"), ("0", "120 armies")):
        press(page, f"Type {digit}")
        holds(page, "India", f"Bob, {count}")
    press(page, "Undo")
    tap(page, "India")
    holds(page, "India", "Bob, 15 armies")
    assert_accessible(page)
    press(page, "Give to me")
    holds(page, "India", "me, 15 armies")


def test_the_order_of_play_is_shown_and_put_right(page):
    press(page, "Plan")
    page.get_by_label("Playing as").select_option(label="Cy")
    add_a_set(page)
    page.get_by_text("Order of play: Cy, Di, me, Bob").click()
    press(page, "Put me before Di")
    expect(page.locator(".editor-order summary")).to_have_text("Order of play: Cy, me, Di, Bob")
    expect(page.locator(".editor-cards summary")).to_contain_text("you 3")
    for name, (owner, count) in ROWS.items():
        holds(page, name, f"{owner}, {count} armies")
    press(page, "Undo")
    expect(page.locator(".editor-order summary")).to_have_text("Order of play: Cy, Di, me, Bob")


def test_a_link_opens_on_its_question(server, visit, page):
    press(page, "Plan")
    tap(page, "India")
    page.get_by_label("Armies to place").fill("12")
    press(page, "Position")
    press(page, "Share")
    expect(field := page.get_by_label("Link to this board")).to_be_visible()
    other = visit(field.input_value(), PHONE)
    chance(other, to_take_india(12))
    kept = json.loads(page.evaluate("localStorage.getItem('warroom-position')"))
    kept["ask"]["take"] = [42]
    other.goto(f"{server.url}/play{link_with(json.dumps(kept))}")
    expect(other.get_by_role("alert")).to_contain_text("damaged")
