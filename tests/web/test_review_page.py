import json
import re

import pytest
from boards import boards_in, boards_of
from pages import DESKTOP, PHONE, assert_accessible
from playwright.sync_api import expect

import warroom
from warroom.game import story
from warroom.screens.review.look_back import LookBack

NAMES = ["Ann", "<img src=x>", "Cy"]
SEED = 918273645546


def opened(server, game):
    body = json.dumps({"record": game.record()})
    status, state = server.ask(
        "/api/play/games/open", "POST", body, **{"Content-Type": "application/json"}
    )
    assert status == 200
    return state["id"]


@pytest.fixture(scope="module")
def finished():
    return warroom.Game(NAMES, rules="turborisk", seed=SEED).run(warroom.Bot)


def test_a_game_in_play_gives_away_no_card_and_no_seed(server):
    game = warroom.Game([*NAMES, "half \ud83d"], seed=SEED).run(warroom.Bot, 9)
    assert any(player.cards for player in game.view(0).players)
    path = f"/api/play/games/{opened(server, game)}/review"
    status, review = server.ask(path)
    assert (status, review["over"], review["last"]) == (200, False, 9)
    pages = [server.ask(f"{path}/{review['moves']}/{n}")[1] for n in range(len(review["pages"]))]
    assert dict(enumerate(boards_in(pages))) == boards_of(game)
    assert not re.search(
        f"{SEED}|seed|infantry|cavalry|artillery|wild", json.dumps([review, pages])
    )
    for wrong in (f"{review['moves']}/99", f"{review['moves'] + 1}/0", "x/0", "0/-1"):
        assert server.ask(f"{path}/{wrong}")[0] == 400
    assert server.ask("/api/play/games/0123456789ab/review")[0] == 404


def test_replaying_a_game_from_a_position(server, visit, finished):
    game = warroom.load_position(finished, turn=12).game(seed=1).run(warroom.Bot, 3)
    page = visit(f"{server.url}/play?game={opened(server, game)}&review", DESKTOP)
    line = page.locator(".review-line")
    expect(line).to_contain_text("Turn 14 ")
    page.get_by_role("slider").press("Home")
    expect(line).to_contain_text("The position that this game began from")
    page.get_by_role("slider").press("ArrowRight")
    expect(line).to_contain_text("Turn 12 ")


def test_replaying_a_game(server, visit, finished):
    id, boards = opened(server, finished), boards_of(finished)
    page = visit(f"{server.url}/play?game={id}&review", DESKTOP)
    slider, line = page.get_by_role("slider"), page.locator(".review-line")
    told = story.turns_in(finished.history)

    def shows(turn):
        expect(line).to_contain_text(told[turn - 1].told(finished.players) if turn else "Set-up")
        expect(slider).to_have_value(str(turn))
        owner, armies = boards[turn][finished.map.find("Siam")]
        label = re.compile(f"Siam: {re.escape(NAMES[owner])}, {armies} arm")
        expect(page.locator('[data-territory="Siam"]')).to_have_attribute("aria-label", label)
        total = sum(n for seat, n in boards[turn] if seat == owner)
        row = page.locator(".review-standings tbody tr").nth(owner)
        expect(row.locator("td").first).to_have_text(str(total))

    expect(page.get_by_role("heading", name=f"{NAMES[finished.winner]} won")).to_be_visible()
    shows(finished.turns)
    assert page.locator("main img").count() == 0
    for player in LookBack(finished).summary()["players"]:
        luck = page.locator(".luck", has_text=player["name"]).first
        expect(luck).to_contain_text(player["luck"]["all"]["sentence"], ignore_case=True)
        expect(luck).to_contain_text(f"{player['luck']['defending']['expected_lost']:.1f}")
    page.get_by_role("button", name="Armies", exact=True).click()
    shapes = "marks => new Set(marks.map((mark) => mark.getAttribute('d'))).size"
    assert page.locator(".chart g[data-seat] path").evaluate_all(shapes) == len(NAMES)
    assert_accessible(page)

    cursor = page.locator(".chart-cursor").first
    at_the_end = cursor.get_attribute("transform")
    page.keyboard.press("ArrowLeft")
    shows(finished.turns - 1)
    assert cursor.get_attribute("transform") != at_the_end
    slider.press("Home")
    shows(0)
    slider.press("ArrowRight")
    shows(1)
    page.get_by_label("Turns a second").select_option("1")
    slider.press("Space")
    page.get_by_role("button", name="Pause").click()
    assert 2 <= int(slider.input_value()) < finished.turns
    page.get_by_label("Turns a second").select_option("100")
    page.get_by_role("button", name="Play", exact=True).click()
    shows(finished.turns)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    page.locator(".chart-plot").first.click(position={"x": 2, "y": 20})
    shows(0)

    expect(page.locator(".review-outcome")).to_contain_text("holds the seed and all cards")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the game").click()
    assert warroom.Game.load(download.value.path()).winner == finished.winner


def test_a_game_still_in_set_up_on_a_dark_phone(server, visit):
    id = opened(server, warroom.Game(["A" * 300, "Bob", "Cy"], seed=1))
    page = visit(f"{server.url}/play?game={id}&review", PHONE, color_scheme="dark")
    expect(page.locator(".review-line")).to_contain_text("not over yet")
    expect(page.locator(".luck").first).to_contain_text("No dice rolled")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_disabled()
    assert page.evaluate("screen => screen.scrollWidth <= innerWidth", page.query_selector("main"))
    assert_accessible(page)
