"""The set-up form and the list of saved games."""

import json

import pytest
from pages import PHONE, Page, Server, assert_accessible, post
from playwright.sync_api import expect

import warroom

NARROW = (320, 640)
TWO_LANDS = b"[Continents]\nAll=1\n[Territories]\nOne,1,1,All,Two\nTwo,9,9,All,One\n"


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as running:
        yield running


def saved(server, game):
    return Page(server, {"record": game.record()}, "games/open")["id"]


def file(name, data):
    return {"name": name, "mimeType": "text/plain", "buffer": data}


def started(page, server):
    page.click(".start")
    page.wait_for_url("**/play?game=*")
    record = server.ask(f"/api/play/games/{page.url.rpartition('=')[2]}/download")[1]
    return json.loads(record.partition("\n")[0])


def assert_refused_at(page, field, words):
    page.click(".start")
    note = page.locator("#refusal")
    expect(note).to_contain_text(words)
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_be_focused()
    expect(note).to_be_in_viewport()
    box = field.bounding_box()
    assert 0 <= note.bounding_box()["y"] - box["y"] - box["height"] < 50
    page.faults[:] = [fault for fault in page.faults if "400" not in str(fault)]


def test_set_up_makes_no_two_names_alike_and_accepts_none(visit, server):
    page = visit(server.url + "/play", NARROW)
    page.get_by_label("Seat 3", exact=True).select_option("")
    page.get_by_label("Remove seat 2").click()
    page.get_by_role("button", name="Add a seat").click()
    page.get_by_label("Seat 3", exact=True).select_option("")
    page.get_by_label("Name for seat 2").fill(" you")
    assert_refused_at(page, page.get_by_label("Name for seat 2"), "Seat 1 has the name")
    page.get_by_label("Name for seat 2").fill("")
    expect(page.locator("#refusal")).to_have_count(0)
    page.get_by_label("Name for seat 1").fill("medium")
    names = ["medium", "Player 2", "Player 3", "Medium 4"]
    assert started(page, server)["players"] == names


def test_each_refusal_stands_by_its_field(visit, server):
    page = visit(server.url + "/play", NARROW)
    page.get_by_text("Every option").click()
    for label, wrong, right, words in [
        ("Cards that force a trade", "2", "5", "“Cards that force a trade” must be at least 5"),
        ("Most rounds", "many", "1,000", "not 'many'"),
        ("Values of the first sets", "", "4 6", "“Values of the first sets” takes from 1"),
        ("Seed", "x", "1", "The seed must be a whole number"),
    ]:
        field = page.get_by_label(label)
        field.fill(wrong)
        assert_refused_at(page, field, words)
        field.fill(right)
    count = page.locator("#map option").count()
    page.get_by_label("Load a map").set_input_files(file("mine.map", b"no map"))
    expect(page.locator("#refusal")).to_contain_text("This is not a map file")
    page.get_by_label("Load a map").set_input_files(file("mine.map", TWO_LANDS))
    expect(page.locator("#map option")).to_have_count(count + 1)
    assert_refused_at(page, page.locator("#map"), "too few for 4 players")
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    assert_accessible(page)
    page.select_option("#map", index=0)
    rules = started(page, server)["rules"]["game"]
    assert (rules["round_limit"], rules["set_values"]) == (1000, [4, 6])


def test_no_option_is_refused_by_its_key(server):
    options = server.ask("/api/play/options")[1]["options"]
    numeric = [option for option in options if "least" in option and not option["blank"]]
    assert len(numeric) == 20
    for option in numeric:
        for wrong in ("", "x", "1.5", option["least"] - 1, option["most"] + 1, [], True):
            body = {"seats": [{}, {}], "options": {option["key"]: wrong}}
            status, refusal = post(server, "games", body)
            assert (status, refusal["field"]) == (400, option["key"])
            assert option["label"] in refusal["detail"]
            assert "_" not in refusal["detail"]


def test_options_that_were_set_outlast_a_change_of_rules(visit, server):
    page = visit(server.url + "/play")
    page.get_by_text("Every option").click()
    page.fill("#option-set_step", "9")
    page.get_by_role("button", name="Reset to turborisk").click()
    expect(page.locator("#option-set_step")).not_to_have_value("9")
    page.fill("#option-round_limit", "50")
    page.select_option("#option-fortify", "connected")
    page.check("#option-fixed_values")
    page.select_option("#rules", "classic")
    expect(page.locator("summary")).to_have_text("Every option (3 changed by you)")
    expect(page.locator("#option-round_limit")).to_have_value("50")
    expect(page.locator("#option-territories")).to_have_value("claimed")
    rules = started(page, server)["rules"]["game"]
    kept = [rules[key] for key in ("round_limit", "fortify", "fixed_values", "territories")]
    assert kept == [50, "connected", True, "claimed"]


def test_a_saved_game_is_in_view_on_a_phone_to_download_or_study(visit, own_server):
    game = warroom.Game(["Ann", "Bob"], seed=1).run("greedy", 3)
    for _ in range(5):
        id = saved(own_server, game)
    page = visit(own_server.url + "/play", NARROW)
    newest = page.locator(".saved li").first
    expect(newest).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Show 2 more").click()
    expect(page.locator(".saved li")).to_have_count(5)
    page.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    assert_accessible(page)
    with page.expect_download() as download:
        newest.get_by_role("link", name="Download").click()
    assert warroom.Game.load(download.value.path()).history == game.history
    with page.expect_response(f"**/games/{id}/position") as studied:
        newest.get_by_role("link", name="Study").click()
    assert studied.value.ok


def test_the_list_names_a_damaged_file_and_a_round_limit(visit, own_server, tmp_path):
    seats = [{"bot": "turtle"}] * 3
    limited = Page(own_server, {"seats": seats, "options": {"round_limit": 1}})
    limited.until(lambda state: state["over"])
    broken, data = tmp_path / "games" / f"{'a' * 12}.jsonl", limited.get("/download") + "[]\n"
    broken.write_text(data)
    page = visit(own_server.url + "/play")
    expect(page.locator(".saved:not(.rooms)")).to_contain_text("Ended by the round limit")
    row = page.locator(".saved li", has_text="Damaged")
    expect(row).to_contain_text(f"damaged at line {len(data.splitlines())}")
    with page.expect_download() as download:
        row.get_by_role("link", name="Download").click()
    assert download.value.path().read_text() == data
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    row.get_by_role("button", name="Delete").click()
    expect(page.locator(".saved li")).to_have_count(1)
    assert asked[0].startswith("Delete the game of ") and asked[0].endswith("Damaged")
    assert not broken.exists()


def test_a_cut_off_upload_says_so_before_it_opens(visit, server):
    game = warroom.Game(["Ann", "Bob"], seed=1).run("greedy", 6)
    whole, kept = game.record(), game.at(turn=3).record()
    for text in (whole, whole.rstrip(), whole + "\n \n"):
        assert "warning" not in post(server, "games/open", {"record": text})[1]
    assert "cut off" in post(server, "games/open", {"record": kept + "\0" * 9})[1]["warning"]
    page = visit(server.url + "/play", NARROW)
    cut = file("cut.jsonl", whole[: len(kept) + 9].encode())
    page.get_by_label("Open a saved game").set_input_files(cut)
    expect(page.locator(".saved:not(.rooms) .error")).to_contain_text(
        "What is left stops in turn 3"
    )
    page.get_by_role("link", name="Open what is left").click()
    expect(page.locator("[data-territory]")).to_have_count(42)


def test_a_replayed_turn_can_be_studied(visit, server):
    game = warroom.Game(["Ann", "Bob"], seed=1).run("greedy", 6)
    page = visit(f"{server.url}/play?game={saved(server, game)}&review", NARROW)
    page.locator("[data-territory]").first.wait_for()
    page.get_by_role("slider").fill("2")
    expect(page.locator(".review-line")).to_contain_text("Turn 2")
    page.get_by_role("link", name="Study this position").click()
    page.wait_for_url("**/play?edit*")
    counts = [str(armies) for armies in game.at(turn=3).position().armies]
    expect(page.locator("[data-territory] > text")).to_have_text(counts)
