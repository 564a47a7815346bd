"""Making a map in a real browser."""

import io
import math

from pages import PHONE, assert_accessible
from playwright.sync_api import expect

import warroom

COAST = [
    (0.42 + (0.36 + 0.015 * math.sin(5 * turn)) * math.cos(turn), 0.45 + 0.4 * math.sin(turn))
    for turn in (math.tau * step / 24 for step in range(25))
]
ISLE = [(0.84, 0.1), (0.96, 0.1), (0.96, 0.3), (0.84, 0.3), (0.84, 0.1)]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pixels(page, points):
    """Each point is given as shares of the sheet's width and height."""
    box = page.locator(".sheet .paper").bounding_box()
    return [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in points]


def stroke(page, *points):
    first, *rest = pixels(page, points)
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point)
    page.mouse.up()


def touch(page, *fingers):
    session = page.context.new_cdp_session(page)
    for step, spots in enumerate(zip(*(pixels(page, way) for way in fingers), strict=True)):
        points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(spots)]
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def expect_lands(page, count):
    expect(page.locator(".sheet [data-land]")).to_have_count(count)


def saved(page, folder):
    with page.expect_download() as download:
        press(page, "Save")
    download.value.save_as(path := folder / download.value.suggested_filename)
    return path


def type_in(page, label, text):
    page.get_by_label(label).first.fill(text)
    page.keyboard.press("Enter")


def draw_twenty(page):
    press(page, "Start drawing")
    stroke(page, *COAST)
    for x in (0.26, 0.42, 0.58):
        stroke(page, (x, 0.01), (x + 0.01, 0.5), (x, 0.9))
    for y in (0.25, 0.38, 0.52, 0.65):
        stroke(page, (0.02, y), (0.4, y + 0.01), (0.82, y))
    expect_lands(page, 20)


def test_twenty_territories_are_drawn_saved_opened_again_and_played(server, visit, tmp_path):
    page = visit(f"{server.url}/play")
    page.get_by_role("link", name="Maps").click()
    page.get_by_role("button", name="Start drawing").wait_for()
    assert_accessible(page)
    draw_twenty(page)
    press(page, "Paint")
    stroke(page, (0.2, 0.2), (0.2, 0.7))
    press(page, "New continent")
    stroke(page, (0.64, 0.2), (0.64, 0.7))
    expect(page.locator(".verdict")).to_have_text("Ready to play. 20 territories, 3 continents.")
    type_in(page, "Bonus of", "11")
    type_in(page, "Name of the map", "<b>Oval</b>")
    press(page, "Select")
    stroke(page, (0.35, 0.45))
    type_in(page, "Name of the territory", "<i>Middle")
    expect(page.locator(".sheet .names")).to_contain_text("<i>Middle")
    page.get_by_text("Continent and borders").click()
    page.get_by_label("Border with").first.select_option("Wall")
    expect(page.locator(".status")).to_contain_text("A wall parts <i>Middle and")
    assert_accessible(page)

    map = warroom.load_map(path := saved(page, tmp_path))
    assert map.name == "<b>Oval</b>"
    assert [len(continent.territories) for continent in map.continents] == [10, 5, 5]
    assert map.continents[0].bonus == 11
    assert len(map.borders[map.find("<i>Middle")]) == 3
    assert sum(len(targets) for targets in map.borders) == 2 * (3 * 5 + 4 * 4 - 1)

    page.get_by_role("link", name="All maps").click()
    page.get_by_label("Open a map…").set_input_files(path)
    assert warroom.load_map(saved(page, tmp_path)) == map
    press(page, "Play")
    expect(page.locator("[data-territory]")).to_have_count(20)
    expect(page.locator('[data-territory][aria-label^="<i>Middle"]')).to_have_count(1)


def test_the_set_up_form_offers_the_workshops_maps(server, visit):
    page = visit(f"{server.url}/play?maps")
    press(page, "Start drawing")
    stroke(page, *COAST)
    page.wait_for_url("**?maps=*")
    page.get_by_role("link", name="All maps").click()
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    expect(page.get_by_role("heading", name="Your maps")).to_be_in_viewport()
    page.get_by_label("Territories").fill("12")
    press(page, "Generate")
    page.wait_for_url("**?maps=*")
    page.get_by_role("link", name="Play", exact=True).click()
    menu, start = page.locator("#map"), page.get_by_role("button", name="Start the game").first
    expect(drawn := menu.locator("optgroup option")).to_contain_text(["(12)", "(1)"])
    menu.select_option(drawn.last.get_attribute("value"))
    start.click()
    expect(page.locator("#refusal")).to_contain_text("cannot be played. A map needs at least 2")
    assert "400" in page.faults.pop()
    menu.select_option(drawn.first.get_attribute("value"))
    start.click()
    expect(page.locator("[data-territory]")).to_have_count(12)


def test_a_finger_draws_over_a_picture_and_two_fingers_only_zoom(server, visit, tmp_path):
    from PIL import Image

    page = visit(f"{server.url}/play?maps", PHONE, has_touch=True, color_scheme="dark")
    Image.new("RGB", (60, 60), "tan").save(picture := io.BytesIO(), "png")
    upload = {"name": "atlas.png", "mimeType": "image/png"}
    page.get_by_label("Trace a picture…").set_input_files(upload | {"buffer": b"no picture"})
    expect(page.get_by_role("alert")).to_contain_text("atlas.png cannot be read as a picture")
    page.get_by_label("Trace a picture…").set_input_files(upload | {"buffer": picture.getvalue()})
    touch(page, COAST)
    touch(page, ISLE)
    expect(page.locator(".problems")).to_contain_text("is cut off from the rest")
    assert_accessible(page)
    unfinished = saved(page, tmp_path)
    page.reload()
    expect(page.locator(".sheet canvas")).to_have_attribute("width", "60")

    page.get_by_role("link", name="All maps").click()
    page.get_by_label("Open a map…").set_input_files(unfinished)
    press(page, "Border")
    touch(page, [(0.5, 0.5), (0.7, 0.4), (0.88, 0.15)])
    expect(page.locator(".verdict")).to_contain_text("Ready to play")
    press(page, "Draw")
    touch(page, [(0.4, 0.4), (0.3, 0.3), (0.1, 0.1)], [(0.5, 0.5), (0.6, 0.6), (0.8, 0.8)])
    expect(page.get_by_label("Zoom out")).to_be_enabled()
    assert len(warroom.load_map(saved(page, tmp_path)).territories) == 2


def test_the_keyboard_draws_and_undoes(server, visit):
    page = visit(f"{server.url}/play?maps")
    press(page, "Start drawing")
    page.get_by_role("application").focus()
    square = "Enter Shift+ArrowRight Enter Shift+ArrowDown Enter Shift+ArrowLeft Enter Enter"
    for keys, lands in [(square, 1), ("Delete", 0), ("Control+z", 1), ("Control+y", 0)]:
        for key in keys.split():
            page.keyboard.press(key)
        expect_lands(page, lands)


def test_work_outlasts_a_reload_another_map_another_tab_and_a_full_store(server, visit):
    page = visit(f"{server.url}/play?maps")
    page.get_by_label("Territories").fill("6")
    press(page, "Generate")
    page.wait_for_url("**/play?maps=*")
    other = page.context.new_page()
    # This tab stands for one that has not been looked at since the first one changed the map.
    for kind in ("focus", "visibilitychange"):
        other.add_init_script(f"addEventListener('{kind}', (e) => e.stopImmediatePropagation())")
    other.goto(page.url)
    expect_lands(other, 6)
    type_in(page, "Name of the map", "First")
    expect(page).to_have_title("Warroom: First")
    type_in(other, "Name of the map", "Second")
    expect(other.locator(".side")).to_contain_text("now a separate map")

    page.reload()
    expect(page).to_have_title("Warroom: First")
    press(page, "Undo")
    expect(page).not_to_have_title("Warroom: First")
    page.evaluate("""() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    press(page, "Redo")
    expect(page.locator(".side")).to_contain_text("storage is full")
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")
    page.evaluate("() => { IDBObjectStore.prototype.put = window.put; }")
    press(page, "More water")
    expect(page.locator(".side")).not_to_contain_text("storage is full")

    page.get_by_role("link", name="All maps").click()
    press(page, "Copy")
    page.wait_for_url("**/play?maps=*")
    page.get_by_role("link", name="All maps").click()
    expect(page.locator(".kept b")).to_have_text(["My classic", "First", "Second"])
