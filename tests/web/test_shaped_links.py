"""A map's outlines in links and in the board that the browser keeps."""

import json
import math
import random
from dataclasses import replace
from pathlib import Path

import pytest
from pages import DESKTOP
from playwright.sync_api import expect
from test_editor import holds, press
from test_editor_keeping import opened

import warroom
from warroom.game.game import replayed

TESTS = Path(__file__).parents[1]
KEPT = "localStorage.getItem('warroom-position')"
LOSS = "outlines are too large for a link"


def isles(corners):
    """Ragged coasts, which do not compress."""
    rough, map = random.Random(1), warroom.load_map(TESTS / "maps/isles.map")
    angles = [math.tau * step / corners for step in range(corners)]

    def coast(x, y):
        radii = [rough.uniform(15, 16) for _ in angles]
        return [
            (x + r * math.cos(a), y + r * math.sin(a)) for a, r in zip(angles, radii, strict=True)
        ]

    return replace(map, shapes=[[coast(*point)] for point in map.points])


def kept_map(page):
    return warroom.Map.from_dict(json.loads(page.evaluate(KEPT))["position"]["map"])


@pytest.mark.parametrize(("corners", "travel"), [(20, True), (1500, False)])
def test_a_link_holds_outlines_only_while_they_are_short(server, visit, corners, travel):
    map = isles(corners)
    page = visit(
        f"{server.url}/play?edit&from={opened(server, warroom.Game(2, map=map, seed=1))}", DESKTOP
    )
    expect(page.get_by_role("alert")).to_contain_text("Opened")
    press(page, "Share")
    expect(field := page.get_by_label("Link to this board")).to_be_visible()
    assert len(field.input_value()) < 5_000
    expect(told := page.get_by_role("alert")).to_contain_text("It holds the board")
    assert (LOSS in told.inner_text()) != travel
    other = visit(field.input_value(), DESKTOP)
    expect(other.get_by_role("alert")).to_contain_text("Opened the shared board")
    assert kept_map(page) == map
    assert kept_map(other) == (map if travel else replace(map, shapes=()))


def test_a_game_on_a_map_with_long_outlines_can_still_be_shared(server, visit):
    map = isles(6000)
    game = warroom.Game(2, map=map, seed=1).run("greedy", turns=1).position().game(dice="real")
    game.notes.update(bots=[None] * 2, you=0)
    page = visit(f"{server.url}/play?game={opened(server, game)}", DESKTOP)
    page.get_by_text("Share, review or play on").click()
    press(page, "Share a link")
    expect(field := page.get_by_label("Link to this game")).to_be_visible()
    expect(page.get_by_text(LOSS)).to_be_visible()
    page.goto(field.input_value())
    page.wait_for_url("**/play?game=*")
    record = server.ask(f"/api/play/games/{page.url.rpartition('=')[2]}/record")[1]["record"]
    copy = replayed(record)
    assert copy.position() == replace(game.position(), map=replace(map, shapes=()))


def test_the_steps_to_undo_keep_a_map_once_for_each_run(server, visit):
    """The first step is as a release kept it: the classic board in full, without outlines."""
    game = (TESTS / "game/saved/v1-classic.jsonl").read_text().splitlines()
    kept = json.loads((TESTS / "web/released-board.json").read_text("utf-8"))
    board = kept["position"] | {"map": json.loads(game[0])["map"]}
    own = board | {"map": isles(20).to_dict(), "modifiers": {}}
    count = len(own["map"]["territories"])
    steps = [own | {"owners": [0] * count, "armies": [n] * count} for n in (1, 2, 3)]
    kept |= {"position": steps[2], "past": [board, *steps[:2]], "future": []}
    page = visit(f"{server.url}/play", DESKTOP)
    page.evaluate("text => localStorage.setItem('warroom-position', text)", json.dumps(kept))
    page.goto(f"{server.url}/play?edit")
    name = own["map"]["territories"][0]["name"]
    for armies, runs in ("2 armies", 2), ("1 army", 1):
        press(page, "Undo")
        holds(page, name, f"Bob, {armies}")
        assert page.evaluate(KEPT).count('"shape"') == runs * count
        page.reload()
    press(page, "Undo")
    holds(page, "Indonesia", "Bob, 4 armies")
    assert kept_map(page) == warroom.load_map()
    page.reload()
    press(page, "Redo")
    holds(page, name, "Bob, 1 army")
    assert kept_map(page) == isles(20)
