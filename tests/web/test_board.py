"""The board by itself, on an empty page of the real server."""

import math
import random
from dataclasses import replace
from functools import cache
from itertools import combinations
from statistics import median

import pytest
from pages import DESKTOP, assert_accessible
from playwright.sync_api import expect

from warroom import generate_map
from warroom.maps.classic import CLASSIC_MAP
from warroom.maps.map import Map
from warroom.screens.maps import map_data

PAGE = """<!doctype html><html lang="en"><title>Board</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="/static/icon.svg"><link rel="stylesheet" href="/static/base.css">
<link rel="stylesheet" href="/static/board/board.css">
<link rel="stylesheet" href="/static/board/ground.css">
<link rel="stylesheet" href="/static/board/pieces.css">
<link rel="stylesheet" href="/static/board/owners.css"><main style="height: 100vh"></main>"""

OPEN = """async (map) => {
  const { createBoard } = await import("/static/board/board.js");
  window.picks = [];
  const onPick = (t) => picks.push(t);
  window.board = createBoard(document.querySelector("main"), map, { onPick });
}"""

# The borders that a player would read from the picture: lands that meet, and the ends of routes.
SEEN = """({ drawing: chart }) => {
  const pen = document.createElement("canvas").getContext("2d");
  const lands = chart.lands.map(({ path }) => new Path2D(path));
  const numbers = (path) => path.match(/-?(\\d+\\.?\\d*|\\.\\d+)/g).map(Number);
  const corners = (path) => path.split("M").slice(1).flatMap((part) => {
    const values = numbers(part);
    for (let i = 2; part.includes("l") && i < values.length; i++) values[i] += values[i - 2];
    return values.flatMap((x, i) => (i % 2 ? [] : [[x, values[i + 1]]]));
  });
  const outlines = chart.lands.map(({ path }) => corners(path));
  const boxes = outlines.map((outline) => [0, 1].map((axis) => outline.map((spot) => spot[axis]))
    .map((values) => [Math.min(...values) - 1, Math.max(...values) + 1]));
  const at = (x, y, except) => [...lands.keys()].filter((t) => t !== except
    && [x, y].every((value, axis) => value > boxes[t][axis][0] && value < boxes[t][axis][1])
    && [[0.7, 0], [-0.7, 0], [0, 0.7], [0, -0.7]].some(([dx, dy]) =>
      pen.isPointInPath(lands[t], x + dx, y + dy)));
  const touching = outlines.flatMap((outline, t) => {
    const met = outline.flatMap(([x, y]) => at(x, y, t));
    const often = (other) => met.filter((each) => each === other).length > 1;
    return [...new Set(met)].filter(often).map((other) => [t, other]);
  });
  const routes = chart.routes.map(({ path, head }) => {
    const points = corners(path);
    return { ends: points.flatMap(([x, y], i) =>
      (i === 0 || i === points.length - 1 ? at(x, y) : [])), head };
  });
  return { touching, routes };
}"""

NAMES = CLASSIC_MAP.territories
POSITION = {"owners": [t % 4 for t in range(42)], "armies": [t + 1 for t in range(42)]}


@pytest.fixture
def show(visit, server):
    def show_map(map=CLASSIC_MAP, size=DESKTOP, **options):
        page = visit("about:blank", size, **options)
        page.route("**/board", lambda route: route.fulfill(body=PAGE, content_type="text/html"))
        page.goto(f"{server.url}/board")
        page.evaluate(OPEN, map_data(map))
        return page

    return show_map


def draw(page, **marks):
    page.evaluate("(position) => board.draw(position)", {**POSITION, **marks})


def counter(page, name):
    return page.locator(f'[data-territory="{name}"]')


def boxes(page, selector):
    script = "(nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON())"
    return page.locator(selector).evaluate_all(script)


def centres(page):
    found = boxes(page, "[data-territory]")
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in found]


@cache
def scattered(size, seed, one_way=()):
    """A map with no outlines, and points so far astray that some neighbours' cells cannot meet.

    Each territory in `one_way` loses a border out, but not the border in.
    """
    board, dice = generate_map(size, seed=seed), random.Random(seed)
    apart = median(
        math.dist(board.points[t], board.points[row[0]]) for t, row in enumerate(board.borders)
    )
    points = [[at + 1.2 * apart * dice.random() for at in point] for point in board.points]
    borders = [row[1:] if t in one_way else row for t, row in enumerate(board.borders)]
    return replace(board, borders=borders, points=points, shapes=())


@pytest.mark.parametrize(
    "map",
    [CLASSIC_MAP, *(scattered(30, seed, (1, 14)) for seed in range(3))],
    ids=["world", "a", "b", "c"],
)
def test_the_picture_shows_exactly_the_borders_of_the_game(show, map):
    seen = show(map).evaluate(SEEN, map_data(map))
    borders = {(a, b) for a, b in seen["touching"]} | {(b, a) for a, b in seen["touching"]}
    for route in seen["routes"]:
        source, target = dict.fromkeys(route["ends"])
        borders |= {(source, target)} if route["head"] else {(source, target), (target, source)}
    assert borders == {(t, other) for t, others in enumerate(map.borders) for other in others}


def test_counters_and_land_pick_and_the_sea_does_not(show):
    page = show()
    draw(page, labels=dict.fromkeys(range(42), "99.9%"), arrows=[{"source": 0, "target": 38}])
    points = centres(page)
    for point in points:
        page.mouse.click(*point)
    x, y = points[NAMES.index("Brazil")]
    page.mouse.click(x, y + 40)
    page.mouse.click(x + 80, y + 160)
    assert page.evaluate("picks") == [*range(42), NAMES.index("Brazil")]


def test_a_drag_pans_and_never_picks_and_the_wheel_zooms_on_the_pointer(show):
    page = show()
    whole = centres(page)
    x, y = (round(value) for value in whole[NAMES.index("Egypt")])
    page.mouse.move(x, y)
    page.mouse.wheel(0, -200)
    expect(page.get_by_role("button", name="Zoom out")).to_be_enabled()
    zoomed = centres(page)
    assert math.dist(*zoomed[:2]) > 1.3 * math.dist(*whole[:2])
    assert zoomed[NAMES.index("Egypt")] == pytest.approx((x, y), abs=2)
    page.mouse.down()
    page.mouse.move(x + 60, y + 30, steps=3)
    page.mouse.up()
    assert centres(page)[0] == pytest.approx((zoomed[0][0] + 60, zoomed[0][1] + 30), abs=1)
    counter(page, "India").click()
    assert page.evaluate("picks") == [NAMES.index("India")]
    page.get_by_role("button", name="Show the whole map").click()
    assert centres(page)[0] == pytest.approx(whole[0], abs=1)


def test_a_phone_starts_zoomed_for_fingers_and_pinches(show):
    page = show(size=(390, 420), has_touch=True, is_mobile=True)
    before = centres(page)
    assert min(math.dist(a, b) for a, b in combinations(before, 2)) >= 40
    counter(page, "Egypt").tap()
    device = page.context.new_cdp_session(page)
    for kind, spans in [("touchStart", [40]), ("touchMove", [60, 80]), ("touchEnd", [0])]:
        for span in spans:
            fingers = [{"id": side + 1, "x": 195 + side * span, "y": 200} for side in (-1, 1)]
            touch = {"type": kind, "touchPoints": fingers if span else []}
            device.send("Input.dispatchTouchEvent", touch)
    assert math.dist(*centres(page)[:2]) == pytest.approx(2 * math.dist(*before[:2]), rel=0.02)
    page.evaluate("board.reveal(0)")
    counter(page, "Alaska").tap()
    assert page.evaluate("picks") == [NAMES.index("Egypt"), 0]


@pytest.mark.parametrize("map", [CLASSIC_MAP, scattered(30, 0)], ids=["world", "cells"])
def test_the_arrow_keys_reach_every_territory_from_one_tab_stop(show, map):
    page = show(map)
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    assert page.evaluate("picks") == [0]
    reached = page.evaluate("""() => {
      const reached = new Set([0]);
      for (const t of reached) {
        for (const key of ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"]) {
          board.focus(t);
          const press = new KeyboardEvent("keydown", { key, bubbles: true });
          document.activeElement.dispatchEvent(press);
          reached.add(Number(document.activeElement.dataset.land));
        }
      }
      return reached.size;
    }""")
    assert reached == len(map.territories)
    expect(page.locator('[data-territory][tabindex="0"]')).to_have_count(1)


def test_a_move_touches_only_what_changed_and_marks_go_away(show):
    page = show()
    draw(page)
    plain = page.locator(".board-counters").inner_html()
    changed = page.evaluate(
        """(position) => {
          const watcher = new MutationObserver(() => {});
          watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
          position.armies[5] = 1234;
          board.draw(position);
          return watcher.takeRecords().map(({ target }) => target.closest("[data-land]"))
            .filter(Boolean).map((node) => node.dataset.territory);
        }""",
        POSITION,
    )
    assert set(changed) == {"Quebec"}
    expect(counter(page, "Quebec").locator("text")).to_have_text("1234")
    arrows = [{"source": 0, "target": 1, "kind": "attack", "label": "x"}]
    draw(page, selected=0, target=1, options=[1, 3], labels={1: "74%"}, arrows=arrows, names="AB")
    expect(counter(page, "Alaska")).to_have_accessible_name("Alaska: A, 1 army, selected")
    expect(page.locator(".board-tag")).to_have_text(["x", "74%"])
    draw(page)
    assert page.locator(".board-counters").inner_html() == plain
    expect(page.locator(".board-tag, .board-arrow, .dim, .board-outline.target")).to_have_count(0)


@pytest.mark.parametrize("ends", [("Alaska", "Kamchatka"), ("Kamchatka", "Alaska")])
def test_an_arrow_goes_round_the_back_of_the_world(show, ends):
    page = show()
    source, target = (NAMES.index(name) for name in ends)
    draw(page, arrows=[{"source": source, "target": target, "kind": "plan", "label": "61%"}])
    west, east = sorted(boxes(page, ".board-arrow"), key=lambda box: box["x"])
    assert west["right"] < 150 and east["left"] > DESKTOP[0] - 150
    expect(page.locator(".board-tag")).to_have_text(["61%"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_owners_differ_in_shape_and_pattern_as_well_as_colour(show, scheme):
    page = show(color_scheme=scheme)
    draw(page, owners=[*range(10), *[None] * 32], armies=[*[8888] * 11, *[0] * 31])
    looks = page.evaluate("""() => [...Array(11).keys()].map((t) => {
      const [land, counter] = document.querySelectorAll(`[data-land="${t}"]`);
      const pattern = document.querySelector(land.getAttribute("fill").slice(4, -1) + " path");
      const shape = counter.querySelector(".shape");
      return [shape.getAttribute("d"), pattern.getAttribute("d"), getComputedStyle(shape).fill];
    })""")
    assert [len(set(each)) for each in zip(*looks, strict=True)] == [11, 11, 11]
    expect(counter(page, NAMES[10])).to_have_accessible_name("Brazil: neutral, 8888 armies")
    expect(counter(page, NAMES[11])).to_have_accessible_name("Peru: unclaimed")
    assert_accessible(page)


@pytest.mark.parametrize("size", [(1080, 850), (700, 720)])
def test_the_names_of_the_world_all_show_and_do_not_collide(show, size):
    page = show(size=size)
    expect(page.locator(".board-name:visible")).to_have_count(42)
    for a, b in combinations(boxes(page, ".board-name, .board-continent"), 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 3  # A line's box is a little taller than its letters.


POINTS = {
    "equal": lambda x, y: (7, 7),
    "line": lambda x, y: (x + 12 * y, -3 * (x + 12 * y)),
    "heaps": lambda x, y: (x // 3, y // 3),
    "tiny": lambda x, y: (x * 1e-200, y * 1e-200),
    "stray": lambda x, y: (x, y) if x or y else (-1e6, 1e6),
}


@pytest.mark.parametrize("kind", POINTS)
def test_any_coordinates_give_counters_that_can_be_clicked(show, kind):
    places = [POINTS[kind](t % 12, t // 12) for t in range(96)]
    page = show(replace(scattered(96, 0), points=places))
    points = centres(page)
    assert min(math.dist(a, b) for a, b in combinations(points, 2)) > 28
    assert all(0 < x < DESKTOP[0] and 0 < y < DESKTOP[1] for x, y in points)


def test_a_thousand_territories(show):
    page = show(board := scattered(1000, 0))
    page.evaluate("board.focus(999)")
    counter(page, board.territories[999]).click()
    assert page.evaluate("picks") == [999]
    expect(counter(page, board.territories[0])).to_have_count(0)
    draw(page, owners=[0] * 1000, armies=[7] * 1000)
    page.evaluate("board.reveal(0)")
    expect(counter(page, board.territories[0])).to_be_in_viewport()
    expect(counter(page, board.territories[0]).locator("text")).to_have_text("7")
    expect(counter(page, board.territories[999])).to_be_focused()


def test_walls_and_one_way_borders_are_drawn_and_explained(show):
    expect(show().locator(".board-key")).to_have_count(0)
    ural, siberia, china = (NAMES.index(name) for name in ("Ural", "Siberia", "China"))
    cut = {(ural, siberia), (siberia, ural), (china, ural)}
    borders = [[b for b in row if (a, b) not in cut] for a, row in enumerate(CLASSIC_MAP.borders)]
    page = show(replace(CLASSIC_MAP, borders=borders))
    expect(page.locator(".board-key span")).to_have_text(["No border", "One way"])
    points = centres(page)
    (wall,) = boxes(page, ".board-frame .board-walls .rail")
    assert points[ural][0] < wall["x"] + wall["width"] / 2 < points[siberia][0]
    (head,) = boxes(page, ".board-frame .bridges .heads")
    under = "([x, y]) => document.elementFromPoint(x, y).dataset.land"
    middle = [head["x"] + head["width"] / 2, head["y"] + head["height"] / 2]
    assert page.evaluate(under, middle) == str(china)


def test_names_stay_text(show):
    names = ["<img src=x>", '"><b>&amp;']
    page = show(Map("<i>", names, [("<u>", 1, [0, 1])], [[1], [0]], [(0, 0), (0, 0)]))
    draw(page, names=names, labels={0: "<s>"}, modifiers={1: "<em>"})
    expect(page.locator("main").locator("img, b, i, u, s, em")).to_have_count(0)
    expect(page.locator(".board-continent")).to_have_text("<u>+1")
    expect(page.locator(".board-tag")).to_have_text(["<s>", "<em>"])
    page.get_by_role("button", name=names[1]).click()
    assert page.evaluate("picks") == [1]


def test_a_flash_keeps_still_for_those_who_ask_and_destroy_leaves_nothing(show):
    moving = "board.flash(3), document.getAnimations().length"
    assert show().evaluate(moving) == 1
    page = show(reduced_motion="reduce")
    assert page.evaluate(moving) == 0
    page.evaluate("board.destroy()")
    expect(page.locator("main *")).to_have_count(0)
