"""Best turn, Plan and Guard in a followed game, on a phone."""

import json
from dataclasses import replace

import pytest
from pages import Page, assert_accessible
from playwright.sync_api import expect

import warroom
from warroom.maps.map import Card
from warroom.match import limits
from warroom.odds.build import COMPILED

PHONE = 390, 844
SET = tuple(map(Card, ("infantry", "cavalry", "artillery")))


def at_the_table(server, visit):
    played = warroom.Game(["Ann", "Bob", "Cy", "Di"], seed=3).run("greedy", 8)
    position = warroom.load_position(played, to_move=0)
    position = replace(position, hands=(SET, None, None, None), cards=(3, 2, 3, 1), discards=())
    game = position.game(dice="real")
    game.notes.update(bots=[None] * 4, you=0)
    saved = Page(server, {"record": game.record()}, "games/open")
    page = visit(f"{server.url}/play?game={saved['id']}", PHONE, has_touch=True)
    return page, saved, game


def button(page, name):
    return page.locator(".turn").get_by_role("button", name=name, exact=True)


def pick(page, territory):
    page.locator(f'[data-territory="{territory.name}"]').first.dispatch_event("click")


def tick_until(page, words):
    step = page.get_by_role("group", name="Next step")
    expect(step.get_by_role("button")).to_be_enabled()
    while words not in step.inner_text().split("\n", "✓" in step.inner_text())[-1]:
        version = int(page.locator(".turn").get_attribute("data-version"))
        expect(button(page, "Done")).to_be_in_viewport(ratio=1)
        button(page, "Done").tap()
        expect(page.locator(".turn")).to_have_attribute("data-version", str(version + 1))
        expect(step.get_by_role("button")).to_be_enabled()


def take_it(page):
    button(page, "Result").tap()
    page.get_by_role("group", name="You have").get_by_role("button").first.tap()


def advice_asked(page):
    asked = []
    page.on("request", lambda request: "/advice/" in request.url and asked.append(request))
    return asked


def test_a_plan_is_ticked_off_and_survives_a_reload(server, visit):
    page, saved, game = at_the_table(server, visit)
    view, asked = game.view(), advice_asked(page)
    target = max((t for front in view.fronts for t in front.enemies), key=lambda t: t.armies)
    for name in ("Best turn", "Plan", "Guard"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
    button(page, "Plan").tap()
    pick(page, target)
    found = warroom.plan_attack(view, take=target.name, effort=limits.PLANNING_SHARE)
    expect(page.locator(".editor-chance b")).to_have_text(found._chance(digits=1))
    page.reload()
    expect(page.locator(".editor-chance b")).to_have_text(found._chance(digits=1))
    expect(page.locator(".editor-chance b")).to_be_in_viewport()
    assert_accessible(page)
    asked.clear()
    tick_until(page, "Attack")
    assert asked == []
    assert saved.get()["players"][0]["reserve"] == 0
    take_it(page)
    expect(page.locator(".turn h2")).to_contain_text("Move into")
    page.locator("[data-key=occupy]").tap()
    expect(page.locator(".editor-answer")).to_contain_text("That goal is reached")


def test_a_guard_trades_once_and_ends_the_turn(server, visit):
    page, saved, game = at_the_table(server, visit)
    kept = max(game.view().fronts, key=lambda t: t.pressure)
    button(page, "Guard").tap()
    pick(page, kept)
    offer = page.locator(".advice").get_by_role("button", name="Trade")
    expect(offer).to_be_in_viewport(ratio=1)
    expect(page.locator(".editor-chance b")).to_be_in_viewport(ratio=1)
    offer.tap()
    game.play("trade")
    effort = limits.PLANNING_SHARE
    found = warroom.guard(game.view(), keep=kept.name, fortify=True, effort=effort)
    expect(page.locator(".editor-chance b")).to_have_text(found._chance(digits=1))
    expect(offer).to_have_count(0)
    tick_until(page, "the turn")
    button(page, "Done").tap()
    expect(page.locator(".advice")).to_have_count(0)
    assert saved.get()["mover"] == 1


@pytest.mark.skipif(not COMPILED, reason="the interpreted build does not look ahead")
def test_the_best_turn_goes_on_after_an_attack(server, visit):
    page, _, _ = at_the_table(server, visit)
    button(page, "Best turn").tap()
    expect(page.locator(".editor-turn").nth(1)).to_be_visible()
    steps = page.get_by_role("list", name="Steps").get_by_role("listitem")
    planned = steps.all_inner_texts()
    tick_until(page, "Attack")
    expect(page.locator(".editor-turn")).to_have_count(1)
    take_it(page)
    expect(page.get_by_role("group", name="Next step")).to_contain_text("Move in")
    expect(button(page, "Compare other turns")).to_be_visible()
    expect(steps.last).to_have_text(planned[-1])
    button(page, "Compare other turns").tap()
    expect(page.locator(".editor-turn").nth(1)).to_be_visible()
    button(page, "Best turn").tap()
    expect(page.locator(".turn h2")).to_contain_text("Move into")


def test_a_question_from_outside_is_checked(server, visit):
    page, saved, _ = at_the_table(server, visit)
    unsound = [
        {"mode": "plan", "take": [42]},
        {"mode": "constructor"},
        {"mode": "plan", "leave": {"3": "<b>"}},
        {"mode": "guard", "keep": "Siam"},
        {"mode": "plan", "eliminate": [4]},
        "plan",
    ]
    for question in [*unsound, {"mode": "guard"}]:
        kept = json.dumps([[saved["id"], question]])
        page.evaluate("kept => localStorage.setItem('warroom-questions', kept)", kept)
        page.reload()
        expect(page.locator(".turn h2")).to_contain_text(
            "Place" if question in unsound else "Guard"
        )
