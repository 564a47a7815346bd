import json
import re

import pytest
from pages import DESKTOP, PHONE, assert_accessible
from playwright.sync_api import expect

import warroom
from warroom.game import story
from warroom.game.game import replayed
from warroom.web.play import review_history
from warroom.web.play.review_history import History

NAMES = ["Ann", "<img src=x>", "Cy"]
SEED = 918273645546


def opened(server, game):
    body = json.dumps({"record": game.record()})
    status, state = server.ask(
        "/api/play/games/open", "POST", body, **{"Content-Type": "application/json"}
    )
    assert status == 200
    return state["id"]


def boards_of(game):
    """Each turn's last board, by the engine's own replay."""
    boards = {}

    def watch(now):
        turn = now.history[-1].turn if now.history else 0
        boards[turn] = [(t.owner, t.armies) for t in now.view(0).territories]

    replayed(game.record(), watch)
    return boards


def boards_in(pages):
    for page in pages:
        board = list(zip(page["owners"], page["armies"], strict=True))
        for turn in page["turns"]:
            for t, *holding in turn["changes"]:
                board[t] = tuple(holding)
            yield list(board)


@pytest.fixture(scope="module")
def finished():
    return warroom.Game(NAMES, rules="turborisk", seed=SEED).run(warroom.Bot)


@pytest.mark.parametrize(("players", "rules"), [(2, "classic"), (4, "turborisk,dutch")])
def test_every_turn_is_as_the_engine_played_it(monkeypatch, players, rules):
    monkeypatch.setattr(review_history, "_CHANGES_A_PAGE", 100)
    monkeypatch.setattr(review_history, "MOST_POINTS", 5)
    game = warroom.Game(players, rules=rules, seed=2).run(warroom.Bot, 30)
    history, boards = History(game, game.history), boards_of(game)
    assert len(history.pages) > 2
    assert dict(enumerate(boards_in(history.pages))) == boards
    turns = [turn for page in history.pages for turn in page["turns"]]
    told = [(turn.player, turn.told(game.players)) for turn in story.turns_in(game.history)]
    assert [(turn["player"], turn["text"]) for turn in turns[1:]] == told
    charted = history.summary["charted"]
    assert (charted[0], charted[-1]) == (0, max(boards))
    assert len(charted) <= 6
    for seat, player in enumerate(history.summary["players"]):
        held = [[n for owner, n in boards[turn] if owner == seat] for turn in charted]
        assert player["armies"] == list(map(sum, held))
        assert player["territories"] == list(map(len, held))


def test_losses_account_for_every_army_that_left_the_board():
    game = warroom.Game(4, rules="turborisk,dutch", seed=4).run(warroom.Bot)
    players = History(game, game.history).summary["players"]
    for seat, player in enumerate(players):
        own = [e.move for e in game.history if e.player == seat and e.turn]
        placed = sum(move.armies for move in own if isinstance(move, warroom.Place))
        assert player["armies"][0] + placed - player["luck"]["all"]["lost"] == player["armies"][-1]
        assert (player["left"] is None) == (seat == game.winner)


def test_a_game_with_no_turn_yet_and_a_forfeit():
    game = warroom.Game(NAMES, rules="turborisk", seed=1)
    assert History(game, []).summary["charted"] == [0]
    game.play(warroom.Forfeit(2, "too slow"))
    history = History(game, game.history)
    assert history.summary["players"][2]["left"] == {"turn": 0, "by": None}
    assert history.summary["players"][0]["luck"] == dict.fromkeys(["all", "attacking", "defending"])
    assert history.pages[0]["turns"][0]["text"] == "Cy forfeited (too slow)"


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


def test_a_long_game_is_small_on_the_wire():
    class Idle(warroom.Bot):
        def attack(self, view):
            return None

    game = warroom.Game(10, rules="turborisk", seed=1).run(Idle)
    history = History(game, game.history)
    assert (history.summary["last"], history.summary["winner"]) == (3000, None)
    assert max(len(json.dumps(part)) for part in (history.summary, *history.pages)) < 50_000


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
    for player in History(finished, finished.history).summary["players"]:
        luck = page.locator(".luck", has_text=player["name"]).first
        expect(luck).to_contain_text(player["luck"]["all"]["sentence"], ignore_case=True)
        expect(luck).to_contain_text(f"{player['luck']['defending']['expected_lost']:.1f}")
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
    page.get_by_role("button", name="Play").click()
    shows(finished.turns)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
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
    expect(page.get_by_role("button", name="Play")).to_be_disabled()
    assert page.evaluate("screen => screen.scrollWidth <= innerWidth", page.query_selector("main"))
    assert_accessible(page)
