"""Dominating12's balanced dice on the calculator and on the game page."""

from pages import Page
from player import Player
from playwright.sync_api import expect
from seating import with_bots

import warroom

SITE = "dominating12-balanced"
PHONE = 390, 844


def test_the_calculator_has_them_in_its_menu_recorder_and_roll_tab(visit, server):
    page = visit(f"{server.url}/?armies=10&vs=10", PHONE)
    page.locator("#edition").select_option(label="Dominating12 balanced")
    expect(page.locator("#win")).to_have_text("49.38%")
    page.locator("#recorder summary").click()
    page.locator('[data-key="1-1"]').click()
    expect(page.locator("#win")).to_have_text(f"{warroom.battle(9, 9, rules=SITE).win:.2%}")
    page.get_by_text("One roll", exact=True).click()
    expect(page.get_by_text("67.42%")).to_be_visible()


def test_the_game_page_shows_their_faces(visit, server):
    board = dict.fromkeys(warroom.load_map().territories, ("Ann", 1))
    board |= {"China": ("Ann", 29), "Siam": ("greedy", 30)}
    game = warroom.load_position(board, rules=SITE).game(0, 1, 1)
    game.play("place 1 on China")
    game.play(warroom.Attack("China", "Siam", once=True))
    saved = Page(server, {"record": with_bots(game).record()}, "games/open")
    me = Player(visit(f"{server.url}/play?game={saved['id']}", PHONE), server)
    expect(me.page.locator(".roll .die")).to_have_count(5)
    faces = [int(die.get_attribute("aria-label")) for die in me.page.locator(".die svg").all()]
    attack, defence = faces[:3], faces[3:]
    assert 99 < attack[0] <= 130 and attack[1] <= 6 and 6 < defence[0] <= 28
    [roll] = game.history[-1].rolls
    assert sum(a <= d for a, d in zip(attack, defence, strict=False)) == roll.attacker_loses
