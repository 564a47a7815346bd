"""A followed game as a saved game: its colours, its link, playing on, and its review."""

import re

from pages import Page, Server, assert_accessible, post
from playwright.sync_api import expect

import warroom
from warroom.game.moves import Attack, Correct, EndTurn, Occupy, Place

PHONE = (390, 844)
COLOURS = [5, 0, 3]


def followed_record():
    """Ann follows the table. She attacks once, and the next turn is entered as corrections."""
    game = warroom.Game(["Bo", "Ann", "Cy"], seed=1).run("greedy", turns=1)
    game = game.public_view().position().game(dice="real", seed=1)
    game.notes.update(bots=[None] * 3, you=1, colours=COLOURS)
    game.play(Correct(to_move=1))
    game.play(Correct(land=[("Siam", 1, 9), ("India", 0, 2)]))
    game.play(Place("Siam"))
    game.play(Attack("Siam", "India"), lost=1, killed=2)
    game.play(Occupy(5))
    game.play(EndTurn())
    game.play(Correct(land=[("India", 2, 4)], to_place=0, card_earned=True))
    game.play(EndTurn())
    game.play(Correct(to_move=1))
    return game.record()


def opened(server):
    return Page(server, {"record": followed_record()}, "games/open")


def saved(server):
    return {game["id"] for game in server.ask("/api/play/options")[1]["games"]}


def shared(server, id, record):
    return post(server, f"games/{id}/shared", {"record": record})


def test_a_followed_game_outlasts_its_server_and_its_file_opens_again(tmp_path):
    with Server(tmp_path) as server:
        first = opened(server)
    with Server(tmp_path) as server:
        first.server = server
        assert first.get() == first.state
        again = Page(server, {"record": first.get("/download")}, "games/open")
        assert (again["you"], again["colours"]) == (1, COLOURS)
        assert again.get("/position")["colours"] == COLOURS


def test_a_link_makes_at_most_one_game(server):
    game = opened(server)
    record, before = game.get("/record")["record"], saved(server)
    assert shared(server, game["id"], record) == (200, {"id": game["id"]})
    game.move("place", territory=game["places"][0], armies=1)
    copy = shared(server, game["id"], record)[1]["id"]
    assert server.ask(f"/api/play/games/{copy}/record")[1]["record"] == record
    assert shared(server, "0" * 12, record)[1]["id"] == copy
    assert shared(server, game["id"], "no game")[0] == 400
    assert saved(server) == before | {copy}


def test_playing_on_leaves_the_followed_game_alone(server):
    game = opened(server)
    record = game.get("/download")
    onward = server.ask(f"/api/play/games/{game.ask('play-on')['id']}")[1]
    assert [player["bot"] for player in onward["players"]] == ["marshal", None, "marshal"]
    assert onward["you"] is None
    for key in ("colours", "owners", "armies", "turn", "mover"):
        assert onward[key] == game[key]
    assert game.get("/download") == record
    assert post(server, f"games/{onward['id']}/play-on", {})[0] == 400


def expect_ann_in_her_colour(page):
    siam = page.locator('.board-counter[data-territory="Siam"]')
    expect(siam).to_have_class(re.compile(rf"board-owner-{COLOURS[1]}\b"))
    drawn = page.locator("main :is(.board-swatch, .board-counter, .chart polyline)")
    for colour in {0, 1, 2} - set(COLOURS):
        expect(drawn.and_(page.locator(f".board-owner-{colour}"))).to_have_count(0)


def test_a_link_opens_elsewhere_with_its_question_and_plays_on(visit, server, tmp_path):
    page = visit(f"{server.url}/play?game={opened(server)['id']}", PHONE)
    expect_ann_in_her_colour(page)
    page.get_by_role("button", name="Guard").click()
    page.get_by_text("Share, review or play on").click()
    page.get_by_role("button", name="Share a link").click()
    expect(page.locator(".keeping")).to_contain_text(re.compile("your cards.*only on this machine"))
    assert_accessible(page)
    link = page.get_by_label("Link to this game").input_value()
    with Server(tmp_path) as other:
        link = link.replace(server.url, other.url)
        there = visit(link[:-40], PHONE)
        expect(there.get_by_role("alert")).to_contain_text("damaged or cut short")
        for _ in range(2):
            there.goto(link)
            expect(there).to_have_url(re.compile(r"\?game=\w+$"))
            expect(there.get_by_role("heading", name="Guard")).to_be_visible()
        [copy] = saved(other)
        there.get_by_text("Share, review or play on").click()
        there.get_by_role("button", name="Play on against bots").click()
        expect(there).not_to_have_url(re.compile(copy))
        expect_ann_in_her_colour(there)
        there.close()


def test_a_followed_games_review_says_what_it_leaves_out(visit, server):
    page = visit(f"{server.url}/play?game={opened(server)['id']}&review", PHONE)
    expect(page.locator(".verdicts")).to_contain_text("Not judged: 2 turns")
    expect(page.locator(".review-luck")).to_contain_text("In 2 turns the board was corrected")
    expect(page.locator(".luck").nth(1)).to_contain_text("Lost 1 against")
    expect(page.locator(".luck").nth(2)).to_contain_text("No dice were given")
    expect_ann_in_her_colour(page)
    page.get_by_role("link", name="Study this position").click()
    expect(page.locator(".editor")).to_be_visible()
    expect_ann_in_her_colour(page)
    page.get_by_text("Play from here").click()
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".game")).to_be_visible()
    expect_ann_in_her_colour(page)
