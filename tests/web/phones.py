"""People in a room, each at a phone of their own, who only tap and read."""

import json
import re

from leaks import having
from lines import Line
from pages import JSON
from playwright.sync_api import expect

from warroom.maps.map import Map
from warroom.maps.missions import Mission

SCREEN = {"width": 390, "height": 664}
PATIENCE_MS = 30_000
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
ISLES = [
    *("Alder", "Birch", "Cedar", "Damson", "Elder"),
    *("Fennel", "Gorse", "Hazel", "Indigo", "Juniper"),
    *("Kelp", "Larch", "Myrtle", "Nettle", "Orchid"),
]
TO_WIN = 10


def atoll():
    """A ring of islands, where much is in fog and a game is short. No two missions read alike."""
    size = len(ISLES)
    ring = [(x, 0) for x in range(5)] + [(4, 1), (4, 2), (4, 3)]
    ring += [(x, 3) for x in (3, 2, 1, 0)] + [(0, 2), (1, 1.5), (0, 1)]
    return Map(
        "Atoll",
        ISLES,
        [(name, 1, range(5 * n, 5 * n + 5)) for n, name in enumerate(("North", "East", "West"))],
        [sorted({(t - 1) % size, (t + 1) % size}) for t in range(size)],
        [(100 * x, 100 * y) for x, y in ring],
        missions=[
            Mission(f"Hold {TO_WIN} isles for the {patron}.", territories=TO_WIN)
            for patron in ("Queen", "Abbot", "Guild", "Admiral", "Senate")
        ],
    )


def next_step(state, is_bold):
    """What to do, and where. One who is not bold takes one isle in a turn, and never wins."""
    owners, armies, me = state["owners"], state["armies"], state["player"]
    if state["must_trade"]:
        return "trade", None
    if state["places"]:
        ends = [
            t for t in state["places"] if {owners[t - 1], owners[(t + 1) % len(owners)]} != {me}
        ]
        return "place", max(ends, key=armies.__getitem__)
    if state["occupy"] or state["defend"]:
        return state["phase"], None
    best = max(state["attacks"], key=lambda attack: attack["win"], default={"win": 0})
    is_content = state["conquered"] or owners.count(me) >= TO_WIN - 2
    if best["win"] > 0.5 and (is_bold or not is_content):
        return "attack", best["target"]
    return "end", None


def ask_room(server, path, key=None, method="POST", **body):
    headers = JSON | ({"Authorization": f"Bearer {key}"} if key else {})
    sent = json.dumps(body) if method == "POST" else None
    status, answer = server.ask(f"/api/rooms{path}", method, sent, **headers)
    assert status == 200, answer
    return answer


class Phone:
    """A browser that shares nothing with the others, behind a line of its own."""

    def __init__(self, browser, server, name):
        self.name, self.line, self.faults = name, Line(server.port), []
        self.context = browser.new_context(viewport=SCREEN, has_touch=True, is_mobile=True)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.turn, self.bar = self.page.locator(".turn"), self.page.locator(".room-bar")

    def close(self):
        self.context.close()
        self.line.close()
        assert self.faults == []

    def open(self, link):
        self.page.goto(self.line.url + re.sub(r"^http://[^/]*", "", link))

    def join(self, colour):
        self.page.get_by_label("Your name").fill(self.name)
        self.page.get_by_role("radio").nth(colour).check()
        self.button("Join the game").tap()
        self.page.locator(".door").wait_for(state="hidden")

    @property
    def keys(self):
        stored = self.page.evaluate("({ ...localStorage })")
        return {key for name, key in stored.items() if name.startswith("warroom-key-")}

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}"))

    def isle(self, t):
        return self.page.locator(f'[data-territory="{ISLES[t]}"]')

    def shows(self, words, where=None):
        expect(where or self.bar).to_contain_text(words, timeout=PATIENCE_MS)

    @property
    def version(self):
        return int(self.turn.get_attribute("data-version"))

    @property
    def state(self):
        """The state on the screen, as the line carried it."""
        version = self.version
        for reply in reversed(self.line.replies):
            for state in reversed(having("attacks", reply.data())):
                if state["version"] == version:
                    return state
        raise AssertionError(f"{self.name} shows version {version}, which was never sent")

    def doing(self, act):
        version = str(self.version)
        act()
        expect(self.turn).not_to_have_attribute("data-version", version, timeout=PATIENCE_MS)

    def tap(self, t):
        """The map may be zoomed in on another part. It settles a frame after its size changes."""
        self.page.evaluate(TWO_FRAMES)
        if (whole_map := self.button("Show the whole map")).is_visible():
            whole_map.tap()
        self.isle(t).tap()

    def step(self, is_bold=False):
        what, t = next_step(self.state, is_bold)
        if what == "place":
            if self.page.locator('[data-key="a"][aria-pressed="false"]').count():
                self.button("All$").tap()
            return self.doing(lambda: self.tap(t))
        if what == "attack":
            self.tap(t)
        words = {"trade": "Trade for", "occupy": "Move in", "defend": "1 die", "end": "End turn"}
        return self.doing(self.button(words.get(what, "To the end")).tap)
