"""The workshop's check on a map's balance."""

import json
from collections import Counter

from pages import PHONE, assert_accessible, post
from playwright.sync_api import expect
from test_workshop_page import press, saved

import warroom

LANDS = {f"<b>{c}": (bonus, [f"{c}{t}" for t in "ab"]) for c, bonus in enumerate((1, 1, 1, 9))}
NAMES = [name for _, names in LANDS.values() for name in names]
RING = warroom.Map.build("Ring", LANDS, [(NAMES[t - 1], NAMES[t]) for t in range(len(NAMES))])
ASKED = {"map": RING.to_dict(), "players": 2, "games": 30, "seed": 4}


def test_batches_add_up_to_the_librarys_answer(server):
    tally = Counter()
    for lane in range(2):
        played = {"next": lane, "done": False}
        while not played["done"]:
            tables = {"first": played["next"], "step": 2}
            _, played = post(server, "maps/balance/games", ASKED | tables)
            tally.update(played["tally"])
    _, found = post(server, "maps/balance/findings", ASKED | {"tally": tally})
    whole = warroom.balance(RING, players=2, games=30, seed=4, jobs=1)
    assert tally == whole._tally and found["length"] in " ".join(str(whole).split())


def test_bad_requests_are_refused(server):
    for route, wrong in (
        ("games", {"players": 9}),
        ("games", {"step": 0}),
        ("games", {"map": {}}),
        ("findings", {"tally": {"games": "many"}}),
    ):
        assert post(server, f"maps/balance/{route}", ASKED | wrong)[0] == 400


def test_the_panel_plays_stops_and_applies(server, visit, tmp_path):
    page = visit(f"{server.url}/play?maps", PHONE)
    upload = {"name": "ring.json", "mimeType": "application/json"}
    page.get_by_label("Open a map…").set_input_files(
        upload | {"buffer": json.dumps(RING.to_dict()).encode()}
    )
    press(page, "Check the balance")
    panel = page.locator(".balance")
    expect(panel).to_contain_text("9 → 3")
    press(page, "Stop")
    expect(panel.get_by_role("status")).to_contain_text("<b>3 pays too much")
    expect(panel.get_by_role("button", name="Go on")).to_be_visible()
    assert_accessible(page)
    press(page, "Apply these bonuses")
    expect(panel.get_by_role("button", name="Check the balance")).to_be_focused()
    assert [c.bonus for c in warroom.load_map(saved(page, tmp_path)).continents] == [3] * 4
