"""Entering a whole board on a phone, and following its game."""

import json
import re

import pytest
from pages import assert_accessible, post
from playwright.sync_api import expect
from test_editor import holds, land, press

import warroom

PHONE = (390, 664)  # what a browser's own bars leave of a screen of 390 by 844
SEATED = {"Green": 3, "Black": 9, "Red": 0, "Yellow": 2}
NAMES = [*SEATED]
UNCOVERED = """(node) => {
  const { x, y, width, height } = node.getBoundingClientRect();
  const spot = [x + width / 2, y + height / 2];
  return node.contains(document.elementFromPoint(...spot)) && width >= 32 && height >= 44 && spot;
}"""


class Finger:
    """It counts its taps. It cannot scroll or pan, so it fails on a button that is out of sight."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, name):
        spot = self.page.get_by_role("button", name=name, exact=True).evaluate(UNCOVERED)
        assert spot, f"{name} is out of sight or too small"
        self.page.touchscreen.tap(*spot)
        self.taps += 1

    def enter(self, owner, armies):
        if armies >= 8:
            self.tap(f"{owner} 8+")
        if armies < 40:
            return self.tap(f"{owner} {armies}")
        self.page.get_by_label(f"Armies of {owner}").fill(str(armies))
        self.taps += 1 + len(str(armies))
        return self.tap("Enter")


def table(bot, seed, turns):
    game = warroom.Game(NAMES, seed=seed)
    game.run(bot, until=lambda _: game.view().phase == "reinforce")
    return game.run(bot, turns=turns) if turns else game


def enter_and_follow(page, game):
    """Returns the taps from the empty page to the followed game."""
    finger, view = Finger(page), game.view()
    left = {t.name: (NAMES[t.owner], t.armies) for t in view.territories}
    for name in ("Enter a whole board", *NAMES, "Next"):
        finger.tap(name)
    last = None
    while left:
        called = page.locator(".editor-round [role=status]").inner_text()
        expect(land(page, called)).to_be_in_viewport()
        number = game.map.find(called)
        continent, _, lands = next(c for c in game.map.continents if number in c[2])
        rest = [name for t in lands if (name := game.map.territories[t]) in left]
        if all(left[name] == (last, 1) for name in rest):
            finger.tap(f"Rest of {continent}: {last}, 1 each")
            left = {name: held for name, held in left.items() if name not in rest}
        else:
            last, armies = left.pop(called)
            finger.enter(last, armies)
    expect(page.locator(".side .strong:visible")).to_have_text("Follow this game")
    you = NAMES[view.territories[0].owner]
    for name in ("Follow this game", you, NAMES[game.position().to_move]):
        finger.tap(name)
    page.wait_for_url(re.compile(r"\?game="))
    return finger.taps


@pytest.fixture
def page(server, visit):
    return visit(f"{server.url}/play?edit", PHONE, has_touch=True)


@pytest.mark.parametrize(("bot", "seed", "turns"), [("random", 4, 0), ("marshal", 2, 12)])
def test_a_board_of_four_is_followed_within_sixty_taps(server, page, bot, seed, turns):
    game = table(bot, seed, turns)
    assert enter_and_follow(page, game) <= 60
    address, lands = page.url, game.view().territories
    state = server.ask(f"/api/play/games/{address.split('=')[1]}")[1]
    assert state["owners"] == [t.owner for t in lands]
    assert state["armies"] == [t.armies for t in lands]
    assert [player["name"] for player in state["players"]] == NAMES
    assert (state["you"], state["mover"]) == (lands[0].owner, game.position().to_move)
    assert state["colours"] == [*SEATED.values()]
    page.goto(f"{server.url}/play?edit")
    Finger(page).tap(f"Back to your game: {', '.join(NAMES)}")
    expect(page).to_have_url(address)


def test_a_slip_in_the_round_is_put_right(page):
    called, finger = page.locator(".editor-round [role=status]"), Finger(page)
    for name in (
        "Enter a whole board",
        "Blue",
        "Pink",
        "1. Blue",
        "Red",
        "Next",
        "Pink 2",
        "Red 3",
    ):
        press(page, name)
    press(page, "Undo")
    expect(called).to_have_text("Northwest Territory")
    finger.enter("Neutral", 120)
    holds(page, "Northwest Territory", "neutral, 120 armies")
    land(page, "Alaska").dispatch_event("click")
    finger.enter("Red", 9)
    holds(page, "Alaska", "Red, 9 armies")
    expect(called).to_have_text("Greenland")
    land(page, "Indonesia").dispatch_event("click")
    press(page, "Pink 4")
    assert_accessible(page)
    press(page, "Rest of Australia: Pink, 1 each")
    holds(page, "Indonesia", "Pink, 4 armies")
    holds(page, "New Guinea", "Pink, 1 army")
    expect(called).to_have_text("Greenland")
    page.reload()
    press(page, "Follow this game")
    expect(page.locator(".editor-follow")).to_contain_text("Pink, Red. The land left out (36)")
    press(page, "Cancel")
    press(page, "Enter the other 36")
    expect(called).to_have_text("Greenland")


def drawn_in(page, name, colour):
    counter = f'[data-territory="{name}"]'
    drawn = page.locator(f"{counter}.board-owner-{colour}, {counter} .board-owner-{colour}")
    expect(drawn.first).to_be_attached()


def test_an_older_board_keeps_its_colours_until_others_are_chosen(server, page):
    position = {"map": "classic", "rules": "classic", "modifiers": {}, "capitals": {}}
    position |= {"players": ["Ann (black)", "Bob", "Red"], "armies": [1] * 42}
    position["owners"] = [0, 1, *[2] * 40]
    assert post(server, "editor/check", position)[0] == 200
    kept = {"position": position, "past": [], "ask": {"take": [], "keep": [], "player": 0}}
    page.evaluate("(kept) => localStorage.setItem('warroom-position', kept)", json.dumps(kept))
    page.reload()
    lands = "Alaska", "Northwest Territory", "Greenland"

    def coloured(*colours):
        for name, colour in zip(lands, colours, strict=True):
            drawn_in(page, name, colour)

    coloured(9, 1, 0)
    page.get_by_text("Names of the players").click()
    press(page, "Move player 2 earlier")
    expect(page.get_by_label("Name of player 1")).to_have_value("Bob")
    coloured(9, 1, 0)
    page.get_by_label("Colour of player 1").select_option(label="Red")
    coloured(9, 0, 1)
    holds(page, "Greenland", "Blue")
    page.reload()
    coloured(9, 0, 1)
