"""The static site: loaded once, and then used with no server."""

import base64
import json
import re
import shutil
import zlib
from pathlib import Path

import pytest
from drawn_maps import CONQUEST, domination_files, outlined, saved, zipped
from pages import PHONE, Page, assert_accessible, static_host
from PIL import Image
from player import Player
from playwright.sync_api import expect
from test_editor import RING, chance, holds, land, press
from test_editor_keeping import upload
from test_keeping import COLOURS, followed_record
from test_workshop_page import draw_twenty
from trp import script

import warroom
from warroom.arena.balance.design import Design
from warroom.arena.balance.playing import play_table
from warroom.maps.files import read_uploads
from warroom.odds.build import COMPILED
from warroom.show.words import percent
from warroom.web.site import compiling, downloads

compiled_only = pytest.mark.skipif(not COMPILED, reason="the same scripts, and far slower")
SOUTH = "territory,owner,armies\nBrazil,me,9\nPeru,Bob,2\nArgentina,Bob,3\n"
ASK = """async ([method, path, body]) => {
  const api = await import("../static/play/api.js");
  return api[method](path, body ?? undefined);
}"""
REFUSE = """IDBObjectStore.prototype.put = new Proxy(IDBObjectStore.prototype.put, {
  apply(put, table, given) {
    if (window.full) throw new DOMException("", "QuotaExceededError");
    return put.apply(table, given);
  }
})"""


@pytest.fixture(scope="module")
def host(site):
    with static_host(site) as url:
        yield url


@pytest.fixture(scope="module")
def phone(browser):
    """One profile for most tests, since its first visit takes far longer than the others."""
    context = browser.new_context(viewport={"width": PHONE[0], "height": PHONE[1]})
    context.set_default_timeout(120_000)
    yield context
    context.close()


@pytest.fixture
def page(phone, host):
    """The first screen of the game page, with nothing kept."""
    page, faults = phone.new_page(), []
    page.on("pageerror", faults.append)
    page.goto(f"{host}play/")
    page.wait_for_selector(".seat")
    yield page
    page.evaluate("localStorage.clear(); void indexedDB.deleteDatabase('warroom')")
    for tab in phone.pages:
        tab.close()
    assert faults == []


def pick_file(page, label, name, text, encoding="utf-8"):
    page.get_by_label(label).set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": text.encode(encoding)}
    )


def downloaded(page, click):
    with page.expect_download() as download:
        click()
    return Path(download.value.path())


def saved_game(page):
    page.get_by_text("This game").click()
    return downloaded(page, page.get_by_role("link", name="Download").click)


def begun(page, **more):
    """A person against a bot, at the start of the first turn."""
    me = Player(page, None).start(["", "random"], **more).instant()
    while not me.turn.get_by_text("round 1").count():
        me.press("Finish set-up")
    me.wait()
    return me


def follow_hint(me):
    me.button("Hint").click()
    me.press("Do it")


def test_offline_on_a_phone_a_plan_and_a_game_to_its_end(visit, site):
    with static_host(site) as url:
        page = visit(url, PHONE, has_touch=True)
        expect(page.locator("#standing")).to_contain_text("offline")
    page.context.set_offline(True)
    page.goto(f"{url}index.html")
    page.set_default_timeout(120_000)
    page.get_by_role("link", name="Real board").click()
    land(page, "Peru").wait_for()
    pick_file(page, "Open CSV", "latin.csv", SOUTH.replace("Bob", "Zoé"), "cp1252")
    holds(page, "Peru", "Zoé")
    upload(page, "south.csv", SOUTH)
    holds(page, "Peru", "Bob")
    press(page, "Plan")
    land(page, "Peru").tap()
    land(page, "Argentina").tap()
    board = {"Brazil": ("me", 9), "Peru": ("Bob", 2), "Argentina": ("Bob", 3)}
    chance(page, warroom.plan_attack(board, "me", eliminate="Bob", place=3).win)
    assert_accessible(page)

    page.get_by_role("link", name="Play", exact=True).click()
    pick_file(page, "Load a map…", "ring.json", json.dumps(RING.to_dict()))
    expect(page.locator("#map")).to_have_value("upload:0")
    me = begun(page, rules="turborisk")
    while me.phase != "over":
        follow_hint(me)
    assert_accessible(page)
    game = warroom.Game.load(saved_game(page))
    assert (game.over, game.map.territories) == (True, RING.territories)
    page.get_by_role("link", name="Review the game", exact=True).click()
    expect(page.locator(".chart-plot svg").first).to_be_visible()


@compiled_only
@pytest.mark.parametrize("modes", [("Fog", "Doubles"), ("Trench", "Assassin", "Conquer Club")])
def test_a_turn_of_the_online_variants(page, modes):
    me = Player(page, None).start(["", *["greedy"] * 3], modes=modes).instant()
    while not me.turn.get_by_text("round 1").count():
        me.press("Finish set-up")
    me.wait()
    while not me.button("End turn").count():  # a hint may place only some of the armies
        follow_hint(me)
    me.press("End turn")
    expect(me.turn).to_contain_text("round 2")
    assert bool(page.locator(".board-lands .fogged").count()) == ("Fog" in modes)
    assert bool(page.get_by_text("Team B").count()) == ("Doubles" in modes)
    assert bool(page.get_by_text("and nobody else").count()) == ("Assassin" in modes)


@compiled_only
@pytest.mark.parametrize("rules", ["classic", "global-domination,blitz,portals", "missions,dutch"])
def test_a_seed_gives_the_same_record_as_on_a_server(page, server, rules):
    bots = ["marshal", "greedy", "card-hunter", "marshal"]
    asked = {"seats": [{"bot": bot} for bot in bots], "rules": rules, "seed": str(2**40 + 1)}
    served = Page(server, asked)
    offered = page.evaluate(ASK, ["get", "options", None])["bots"]
    assert offered == server.ask("/api/play/options")[1]["bots"]
    state = page.evaluate(ASK, ["post", "games", asked])
    while not state["over"]:
        body = {"version": state["version"], "all": True}
        state = page.evaluate(ASK, ["post", f"games/{state['id']}/bots", body])
    while not served["over"]:
        served.ask("bots", all=True)
    page.reload()
    link = page.get_by_role("link", name="Download the game of")
    assert downloaded(page, link.click).read_text() == served.get("/download")


@compiled_only
def test_a_game_outlasts_its_tab_its_worker_and_an_update(visit, site, tmp_path):
    shutil.copytree(site / "odds", tmp_path / "odds")
    with static_host(tmp_path) as url:
        page = visit(f"{url}play/")
        page.context.set_default_timeout(120_000)
        me = begun(page)
        page.workers[0].evaluate("close()")
        follow_hint(me)
        version, address, context = me.turn.get_attribute("data-version"), page.url, page.context
        page.evaluate("navigator.serviceWorker.ready")
        worker = tmp_path / "odds" / "service-worker.js"
        worker.write_text(re.sub(r"\}[0-9a-f]{16}`", "}newer`", worker.read_text()))
        page.evaluate("navigator.serviceWorker.ready.then((kept) => kept.update()).then(() => 1)")
        until(page, "(await navigator.serviceWorker.ready).waiting")
        page.close()
        page = context.new_page()
        page.goto(f"{url}../")
        until(page, "(await caches.keys()).every((name) => name.endsWith('newer'))")
    page.goto(address)
    expect(page.locator(".turn")).to_have_attribute("data-version", version)


def until(page, condition):
    page.evaluate(
        f"""async () => {{
          for (let tries = 0; tries < 600; tries++) {{
            if ({condition}) return;
            await new Promise((wake) => setTimeout(wake, 100));
          }}
          throw new Error("It never happened.");
        }}"""
    )


@compiled_only
def test_two_tabs_and_files_from_a_server(page, server):
    served = Page(server, {"seats": [{"name": "Zoë"}, {"bot": "greedy"}], "seed": 3}).set_up()
    first = page
    pick_file(first, "Open a saved game…", "game.jsonl", served.get("/download"))
    expect(first.locator(".turn")).to_contain_text("Zoë")
    second = first.context.new_page()
    second.goto(first.url)
    second.locator(".turn").wait_for()
    race = """([id, version, territory]) => {
      window.moved = import("../static/play/api.js").then(({ post }) =>
        post(`games/${id}/move`, { version, move: { move: "place", territory, armies: 1 } }))
        .then(() => 200, (refusal) => refusal.status);
    }"""
    id = Player(first, None).id
    for tab, territory in zip((first, second), served["places"], strict=False):
        tab.evaluate(race, [id, served["version"], territory])
    assert sorted(tab.evaluate("moved") for tab in (first, second)) == [200, 409]
    back = Page(server, {"record": saved_game(second).read_text()}, "games/open")
    assert back["version"] == served["version"] + 1


@compiled_only
def test_a_full_store_is_explained_and_loses_no_move(page):
    page.evaluate(f"() => {{ {REFUSE}; window.full = true; }}")
    me = begun(page)
    warning = page.locator(".unsaved")
    expect(warning).to_contain_text("storage is full")
    assert_accessible(page)
    page.workers[0].evaluate("close()")
    follow_hint(me)
    game = warroom.Game.load(downloaded(page, warning.get_by_role("button").click))
    assert str(len(game.history)) == me.turn.get_attribute("data-version")
    page.evaluate("window.full = false")
    follow_hint(me)
    expect(warning).to_have_count(0)
    version = me.turn.get_attribute("data-version")
    page.reload()
    expect(me.turn).to_have_attribute("data-version", version)


@compiled_only
def test_scripts_play_and_one_that_hangs_forfeits(page):
    pick_file(page, "Add a TurboRisk bot…", "bad.trp", "import os")
    expect(page.get_by_role("alert").filter(has_text="bad.trp")).to_contain_text("line 1")
    pick_file(page, "Add a TurboRisk bot…", "bot.py", "import os")
    expect(page.get_by_role("alert").filter(has_text="Only")).to_contain_text(".trp")
    stuck = script(attack="while true do try G := 1 except G := 2 end;")
    for name, text in (("mine.trp", script()), ("stuck.trp", stuck)):
        pick_file(page, "Add a TurboRisk bot…", name, text)
        page.get_by_label(f"Remove {name}").wait_for()
    expect(page.locator("#map")).to_have_value("classic")
    assert_accessible(page)
    page.reload()
    page.get_by_label("Remove mine.trp").wait_for()
    seats = [{"bot": "stuck.trp"}, {"bot": "mine.trp"}, {"bot": "random"}]
    asked = {"seats": seats, "rules": "turborisk", "map": "turborisk", "seed": 1}
    state = page.evaluate(ASK, ["post", "games", asked])
    while state["turn"] < 6:
        body = {"version": state["version"], "all": not state["turn"]}
        state = page.evaluate(ASK, ["post", f"games/{state['id']}/bots", body])
    reasons = [player["forfeited"] for player in state["players"]]
    assert [bool(reason) for reason in reasons] == [True, False, False]


@compiled_only
def test_a_game_that_lacks_its_script_and_is_then_deleted_in_another_tab(page, host):
    game = warroom.Game(["Ann", "Bob"], seed=1)
    game.notes["bots"] = [None, "mine.trp"]
    pick_file(page, "Open a saved game…", "game.jsonl", game.record())
    notice = page.locator(".notices")
    expect(notice).to_be_in_viewport(ratio=1)
    expect(notice).to_contain_text("add its file under “All games”")
    page.get_by_role("link", name="Odds").click()
    expect(page).to_have_url(host)
    page.get_by_role("link", name="Play", exact=True).click()
    notice.wait_for()
    page.get_by_role("link", name="All games").click()
    link = page.get_by_role("link", name="Download the game of")
    link.wait_for()

    other = page.context.new_page()
    other.on("dialog", lambda dialog: dialog.accept())
    other.goto(page.url)
    other.get_by_role("button", name="Delete the game of").click()
    expect(other.locator(".saved li")).to_have_count(0)
    files = []
    page.on("download", lambda download: files.append(download))
    page.on("dialog", lambda dialog: dialog.accept())
    with page.expect_event("dialog") as told:
        link.click()
    assert "has been deleted" in told.value.message
    page.reload()
    assert files == []


@compiled_only
def test_the_bar_settles_in_a_worker_of_its_own_as_on_a_computer(page):
    me = begun(page)
    expect(page.locator(".live")).to_have_attribute("data-settled", "true")
    wins = warroom.win_chances(warroom.Game.load(saved_game(page)).view(0))
    shown = [percent(win, digits=0) for win in wins]
    expect(page.locator(".live b")).to_have_text(shown)
    workers = list(page.workers)
    assert len(workers) == 2
    follow_hint(me)
    version = me.turn.get_attribute("data-version")
    expect(page.locator(f'.live[data-version="{version}"][data-settled="true"]')).to_be_visible()
    assert page.workers == workers


@compiled_only
def test_long_work_stops_and_a_file_that_kills_python_is_refused(page):
    page.get_by_role("link", name="Real board").click()
    land(page, "Peru").wait_for()
    rows = [f"{name},{'ABC'[t % 3]},900" for t, name in enumerate(warroom.load_map().territories)]
    upload(page, "all.csv", "\n".join(["territory,owner,armies", *rows]))
    holds(page, "Alaska", "A")
    press(page, "Best turn")
    page.wait_for_timeout(500)
    with page.expect_worker():
        press(page, "Stop")
    expect(page.locator(".editor-answer")).to_contain_text("Stopped")
    press(page, "Position")
    upload(page, "deep.json", '{"warroom": "position", "a": ' + "[" * 200_000)
    expect(page.get_by_role("alert")).to_contain_text("deep.json")
    upload(page, "south.csv", SOUTH)
    holds(page, "Brazil", "me")


def link_with(data, start="?edit#board="):
    packed = base64.urlsafe_b64encode(zlib.compress(data.encode())).decode().rstrip("=")
    return start + packed


@compiled_only
def test_a_followed_game_comes_by_link_once_and_lasts_and_plays_on(page, host):
    shared = {"version": 1, "id": "0" * 12, "record": followed_record(), "question": None}
    for _ in range(2):
        page.goto(f"{host}play/{link_with(json.dumps(shared), '?shared#game=')}")
        page.get_by_text("Share, review or play on").click()
    followed = page.url
    page.get_by_role("button", name="Play on against bots").click()
    expect(page).not_to_have_url(followed)
    page.reload()
    games = page.evaluate(ASK, ["get", "options", None])["games"]
    assert [game["followed"] for game in games] == [False, True]
    assert [game["colours"] for game in games] == [COLOURS, COLOURS]


@compiled_only
def test_a_board_is_entered_and_followed_with_advice_through_a_reload(page):
    page.get_by_role("link", name="Real board").click()
    for name in ("Enter a whole board", "Red", "Blue", "Next"):
        press(page, name)
    for first in ("Red 6", "Blue 2") * 3:
        press(page, first)
        page.get_by_role("button", name="Rest of").click()
    for name in ("Follow this game", "Red", "Blue"):
        press(page, name)
    me = Player(page, None)
    expect(me.turn).to_contain_text("Blue’s turn")
    me.doing(lambda: land(page, "Central America").press("Enter"))
    me.press("Done")
    holds(page, "Central America", "Blue")
    press(page, "All")
    me.doing(lambda: land(page, "Greenland").press("Enter"))
    for name in ("Greenland", "Iceland"):
        land(page, name).press("Enter")
    me.doing(page.get_by_role("group", name="You have").get_by_role("button").first.click)
    press(page, "Best turn")
    step = page.get_by_role("group", name="Next step")
    expect(step).to_contain_text("Move in")
    advised = step.inner_text()
    page.reload()
    expect(step).to_have_text(advised, use_inner_text=True)
    holds(page, "Iceland", "Red")


def test_the_browser_decodes_a_maps_picture_as_pillow_does(page):
    conquest = {"land.map": CONQUEST.encode()}
    for files in (
        {"land.zip": zipped(domination_files())},
        conquest | {"LAND.BMP": saved(outlined(), "BMP")},
        conquest | {"a.png": b"damaged", "b.png": saved(outlined())},
        conquest | {"land.bmp": saved(Image.new("1", (10_001, 1)))},
        conquest | {"land.bmp": saved(outlined(), "BMP")[:40]},
    ):
        sent = [{"name": name, "data": base64.b64encode(files[name]).decode()} for name in files]
        board = read_uploads(files)
        answer = page.evaluate(ASK, ["post", "maps/read", {"files": sent}])
        assert answer == {"map": board.to_dict(), "notes": list(board.shape_notes)}


def test_a_seed_generates_the_same_map_in_the_browser(page):
    answer = page.evaluate(ASK, ["post", "maps/generate", {"territories": 20, "seed": 2**40}])
    assert answer == warroom.generate_map(20, seed=2**40).to_dict()


def test_a_board_on_ones_own_map_is_shared_as_a_link(visit, server):
    page = visit(f"{server.url}/play?edit", PHONE)
    page.get_by_text("Map, rules and modes").click()
    pick_file(page, "Load a map…", "ring.json", json.dumps(RING.to_dict()))
    land(page, "A").wait_for()
    upload(page, "ring.csv", "territory,owner,armies\nA,<b>Zoë</b>,7\nB,Bob,2\n")
    holds(page, "A", "<b>Zoë</b>, 7")
    press(page, "Share")
    field = page.get_by_label("Link to this board")
    expect(field).to_be_visible()
    assert_accessible(page)
    other = visit(link := field.input_value(), PHONE)
    holds(other, "A", "<b>Zoë</b>, 7")
    assert other.url.endswith("?edit")
    bomb = json.dumps({"version": 1, "position": " " * 5_000_000})
    for bad in (link[:-30], *(f"{server.url}/play{link_with(text)}" for text in ("{}", bomb))):
        other.get_by_role("alert").click()
        other.goto(bad)
        expect(other.get_by_role("alert")).to_contain_text("damaged or cut short")
        holds(other, "A", "<b>Zoë</b>, 7")


def test_the_calculator_fetches_nothing_of_the_game(visit, host, site):
    page = visit("about:blank", service_workers="block")
    page.faults.clear()
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(host)
    expect(page.locator("#win")).to_contain_text(f"{warroom.battle(10, 6).win:.1%}"[:2])
    assert f"{host}warroom.zip" in asked
    assert not [url for url in asked if re.search(r"game\.zip|/(play|board|editor|game)/", url)]
    assert sum(path.stat().st_size for path in site.rglob("*.*")) < 20e6


def test_the_command_names_the_build_and_what_it_costs(cli, site, tmp_path, monkeypatch):
    monkeypatch.setattr(compiling, "can_compile", lambda: COMPILED)
    assert cli.json("site", tmp_path)["build"] == ("compiled" if COMPILED else "interpreted")
    assert (tmp_path / "game.zip").read_bytes() == (site / "odds" / "game.zip").read_bytes()
    monkeypatch.setattr(compiling, "can_compile", lambda: False)
    assert "times slower" in cli.text("site", tmp_path)


def test_a_download_with_another_checksum_is_refused(cli, site, tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "PACKAGE_SHA256", "0" * 64)
    assert "wrong checksum" in cli.refusal("site", tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_a_map_is_drawn_and_played(page):
    page.get_by_role("link", name="Maps").click()
    draw_twenty(page)
    page.get_by_role("button", name="Play").click()
    expect(page.locator("[data-territory]")).to_have_count(20)


def test_a_maps_balance_is_tried_as_on_a_server(page):
    asked = {"map": RING.to_dict(), "players": 2, "games": 4, "seed": 4}
    played = page.evaluate(ASK, ["post", "maps/balance/games", asked | {"first": 1}])
    assert played["tally"] == play_table(Design(RING, players=2, games=4, seed=4), 1)
