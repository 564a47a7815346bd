"""What a followed game keeps in sight on a short phone, and where it leads when it is over."""

import pytest
from pages import Page
from playwright.sync_api import expect
from test_rivals_turns import board
from test_table_advice_page import button

from warroom.game.moves import Correct
from warroom.screens.real_board.playing import to_follow

PHONE = 390, 664


def opened(server, visit, game):
    saved = Page(server, {"record": game.record()}, "games/open")
    return visit(f"{server.url}/play?game={saved['id']}", PHONE, has_touch=True)


def test_a_plan_for_two_goals_shows_its_chance_and_its_guesses(server, visit):
    page = opened(server, visit, to_follow(board(), 3, None, 0, None))
    page.locator(".finish button").first.tap()
    button(page, "Plan").tap()
    expect(page.locator("svg text", has_text="?")).to_have_count(1)
    for goal in ("South America (+2)", "Di (0 cards)"):
        page.locator(".advice-goals select").select_option(label=goal)
    expect(page.locator(".editor-caution")).to_contain_text("rests on 1 guessed count")
    expect(page.locator(".editor-chance b")).to_be_in_viewport(ratio=1)
    expect(page.locator(".editor-caution")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("captured", [2, 6])
def test_captured_cards_are_named_without_a_scroll(server, visit, captured):
    game = to_follow(board(cards=(0, 0, 0, captured)), 0, None, 0, None)
    game.play(Correct([("Peru", 0, 9)], to_place=0))
    game.play("attack Argentina from Peru", lost=0, killed=2)
    page = opened(server, visit, game)
    page.locator("[data-key=occupy]").tap()
    expect(page.locator("[data-key=occupy]")).to_have_count(0)
    expect(page.locator("[data-key=name-cavalry]")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("screen", ["", "&review"])
def test_a_new_game_after_a_followed_one_is_an_empty_board(server, visit, screen):
    game = to_follow(board(), 0, None, 0, None)
    game.play(Correct([(name, 0, 1) for name in game.map.territories]))
    page = opened(server, visit, game)
    ended = page.url
    page.goto(ended.replace("?game=", "?edit&from="))
    enter = page.get_by_role("button", name="Enter a whole board")
    page.wait_for_url("**/play?edit")
    expect(enter).to_be_hidden()
    page.goto(ended + screen)
    page.get_by_role("link", name="New game").tap()
    expect(enter).to_be_visible()
    assert page.url.endswith("?edit")


def test_the_review_of_a_whole_followed_game_comes_to_an_end(server):
    game = to_follow(board(), 1, None, 0, None)
    game.play(Correct([("Siam", 1, 4)], to_move=0))
    game.play(Correct([("Peru", 0, 9)], to_place=0))
    game.play("attack Argentina from Peru", lost=0, killed=2)
    game.play(Correct([(name, 0, 1) for name in game.map.territories]))
    saved, task = Page(server, {"record": game.record()}, "games/open"), 0
    for _ in range(10):
        piece = saved.get(f"/verdicts/{len(game.history)}/{task}")
        if (task := piece["next"]) is None:
            break
    assert task is None and piece["wins"][-1] == [1, 0, 0, 0]
