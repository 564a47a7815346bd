"""Two fingers on the map of a game on a phone, as touches that Chromium takes for real ones."""

import math

import pytest
from pages import Page

SEATS = [{"name": "Ann", "bot": None}, {"name": "Bob", "bot": "random"}]


class Hand:
    """Fingers on the page, placed by their distance to the right of the middle of the map."""

    def __init__(self, page):
        self.page, self.device = page, page.context.new_cdp_session(page)
        frame = page.locator(".board-frame")
        frame.scroll_into_view_if_needed()
        self.frame = frame.bounding_box()
        self.x = self.frame["x"] + self.frame["width"] / 2
        self.y = self.frame["y"] + self.frame["height"] / 2

    def touch(self, kind, *offsets):
        fingers = [{"id": n, "x": self.x + by, "y": self.y} for n, by in enumerate(offsets)]
        self.device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def pinch(self, start, end, ending="touchEnd"):
        self.touch("touchStart", -start, start)
        for span in ((start + end) / 2, end):
            self.touch("touchMove", -span, span)
        self.touch(ending)

    def counters(self):
        """Where each counter is from the middle of the map, once the page has drawn it."""
        self.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
        boxes = self.page.locator("[data-territory]").evaluate_all(
            "(nodes) => nodes.map((node) => node.getBoundingClientRect().toJSON())"
        )
        return [
            (box["x"] + box["width"] / 2 - self.x, box["y"] + box["height"] / 2 - self.y)
            for box in boxes
        ]

    def span(self):
        counters = self.counters()
        return math.dist(counters[0], counters[-1])


@pytest.fixture
def hand(visit, server):
    """Ann has armies to place, so a touch mistaken for a tap would make a move."""
    game = Page(server, {"seats": SEATS, "rules": "turborisk", "seed": "3"}).set_up()
    url = f"{server.url}/play?game={game['id']}"
    page = visit(url, (390, 780), has_touch=True, is_mobile=True)
    page.wait_for_selector('[data-territory][aria-label*="Ann"]')
    yield Hand(page)
    assert page.evaluate("visualViewport.scale") == 1
    assert game.get()["version"] == game["version"]


def test_a_pinch_zooms_the_map_about_the_point_between_the_fingers(hand):
    before = hand.counters()
    hand.pinch(40, 80)
    for (x, y), now in zip(before, hand.counters(), strict=True):
        assert now == pytest.approx((2 * x, 2 * y), abs=8)


def test_pinching_stops_at_the_whole_map_and_at_the_closest_view(hand):
    hand.pinch(150, 15)
    across = [x for x, _ in hand.counters()]
    assert 0.8 * hand.frame["width"] < max(across) - min(across) < hand.frame["width"]
    whole = hand.span()
    for _ in range(2):
        hand.pinch(15, 150)
    closest = hand.span()
    hand.pinch(15, 150)
    assert hand.span() == pytest.approx(closest, abs=1)
    assert closest > 4 * whole


@pytest.mark.parametrize("ending", ["touchEnd", "touchCancel"])
def test_one_finger_pans_without_zooming_after_a_pinch(hand, ending):
    hand.pinch(40, 80, ending)
    x, y = hand.counters()[0]
    hand.touch("touchStart", 0)
    for by in (25, 50):
        hand.touch("touchMove", by)
    hand.touch("touchEnd")
    assert hand.counters()[0] == pytest.approx((x + 50, y), abs=1)


def test_a_tap_right_after_a_flick_is_not_lost(hand):
    hand.page.evaluate(
        """() => {
            window.taps = 0;
            addEventListener("click", (event) => {
                window.taps += 1;
                event.stopPropagation();
            }, true);
        }"""
    )
    for way in (1, -1, 1):
        hand.touch("touchStart", -120 * way)
        for by in (-60, 0, 60, 120):
            hand.touch("touchMove", by * way)
        hand.touch("touchEnd")
        hand.page.wait_for_timeout(100)
        hand.page.touchscreen.tap(hand.x, hand.y)
    hand.page.wait_for_function("() => window.taps === 3", timeout=3000)
