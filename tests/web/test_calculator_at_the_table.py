"""The calculator's words, Undo and layout, as a player with a phone meets them."""

import json

import pytest
from pages import PHONE, assert_accessible
from playwright.sync_api import expect

import warroom
from warroom.web.respond import respond
from warroom.web.routes import ROUTES
from warroom.web.site import writing


def answer(route, query):
    return json.loads(respond(f"page/{route}", query)[1])


def missile(battle, *dice):
    return answer("missile", battle + "".join(f"&dice={die}" for die in dice))["advice"]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def shows(page, *battle):
    expect(page.locator("#win")).to_have_text(f"{warroom.battle(*battle).win:.2%}")


@pytest.mark.parametrize(
    ("battle", "dice", "row"),
    [
        ("armies=2:missiles=1&vs=1", (2, 4), ["Attacker", "100%", "0%", "fire"]),
        ("armies=2&vs=1:missiles=1", (5, 4), ["Defender", "0%", "100%", "fire"]),
        # The last army that can attack takes the first territory, and none can go on.
        ("armies=2:missiles=1&vs=1&vs=1", (2, 4), ["Attacker", "0%", "0%"]),
        ("armies=2:missiles=1&vs=60", (2, 4), ["Attacker", "<0.01%", "0%", "fire"]),
        # This chance is too small for a float, and still is not none.
        ("armies=2:missiles=1&vs=900", (2, 4), ["Attacker", "<0.01%", "0%"]),
        ("armies=90:missiles=1&vs=1", (2, 4), ["Attacker", "100%", ">99.99%"]),
    ],
)
def test_only_a_certainty_reads_as_one_after_a_missile(battle, dice, row):
    assert missile(battle, *dice)["blocks"][0]["rows"][0][: len(row)] == row


@pytest.mark.parametrize(
    ("battle", "dice", "ending"),
    [
        ("armies=3:missiles=1&vs=2", (5, 1, 5, 4), "attacker fires, turning its 1 into a 6"),
        ("armies=3:missiles=1&vs=2", (1, 5, 5, 4), "attacker fires, turning its 1 into a 6"),
        ("armies=3&vs=2:missiles=1", (6, 5, 3, 2), "defender fires, turning its 2 into a 6"),
        ("armies=3:missiles=1&vs=2", (6, 6, 1, 1), "attacker holds"),
    ],
)
def test_the_missile_advice_names_the_die(battle, dice, ending):
    assert missile(battle, *dice)["headline"] == f"The {ending}"


def test_a_blitz_with_all_is_with_those_that_can_attack():
    assert "as with all 19 that can attack" in answer("blitz", "armies=20&vs=3")["blocks"][1]


@pytest.mark.parametrize(
    ("route", "query", "field"),
    [
        ("campaign", "armies=20&vs=3&vs=5&vs=2,000,000", "vs.2"),
        ("campaign", "armies=20&vs=&vs=0&vs=2000000:bunker&vs=4", "vs.2"),
        ("campaign", "armies=3000&vs=9000&rules=dutch", "vs.0"),
        ("campaign", "armies=9000&vs=3000&rules=dutch", "armies"),
        ("blitz", "armies=20&vs=2000000", "vs.0"),
        ("blitz", "armies=2000000&vs=20&vs=3000000", "armies"),
        ("defend", "armies=20&vs=2000000&dice=6&dice=4", "vs.0"),
    ],
)
def test_a_question_too_large_is_blamed_on_its_largest_number(route, query, field):
    complaint = answer(route, query)
    assert complaint["field"] == field
    assert "limit" in complaint["detail"]
    assert "command" not in complaint["detail"]


def test_an_answer_names_the_edition_in_the_menu(server, visit):
    page = visit(f"{server.url}/?armies=9&vs=4:bunker", PHONE)
    expect(page.locator("#assumed")).to_contain_text("; Legacy rules;")
    page.goto(f"{server.url}/?armies=9&vs=4")
    expect(page.locator("#assumed")).to_contain_text("; classic rules.")
    page.get_by_label("Edition").select_option("Legacy")
    page.get_by_role("tab", name="One roll").click()
    expect(page.locator("#roll")).to_contain_text("; Legacy rules;")


@pytest.mark.parametrize(
    ("roll", "words"), [("You −0 They −1", "You took every"), ("You −1 They −0", "No armies")]
)
def test_an_attack_that_is_over_is_no_error_for_a_blitz(server, visit, roll, words):
    page = visit(f"{server.url}/?armies=2&vs=1", PHONE)
    page.get_by_text("Rolled? Tap the losses").click()
    press(page, roll)
    expect(page.locator("#campaign")).to_have_attribute("data-state", "ended")
    page.get_by_role("tab", name="Roll or blitz?").click()
    expect(page.locator("#blitz")).to_contain_text(words)
    assert page.locator("#blitz [aria-invalid=true]").count() == 0
    page.get_by_role("textbox", name="Attacking stack").fill("11")
    page.get_by_role("textbox", name="Their defenders").fill("10")
    expect(page.locator("#blitz")).to_contain_text("11 against 10: roll by hand")


def test_undo_goes_back_through_corrections_by_hand(server, visit):
    page = visit(f"{server.url}/?armies=10:missiles=2&vs=10", PHONE)
    page.get_by_text("Rolled? Tap the losses").click()
    steps = [
        ("You −0 They −2", "10:missiles=2", 10),
        ("Lower: missiles", "10:missiles=2", 8),
        ("You −2 They −0", "10:missiles=1", 8),
        ("Fewer: Your armies", "8:missiles=1", 8),
    ]
    for button, *before in steps:
        shows(page, *before)
        press(page, button)
    shows(page, "7:missiles=1", 8)
    for _, *before in reversed(steps):
        press(page, "Undo")
        shows(page, *before)
    expect(page.locator("#undo")).to_be_disabled()


@pytest.mark.parametrize("size", [(568, 320), (667, 375), (844, 390), (932, 430)])
def test_held_sideways_the_bars_stand_beside_the_form(server, visit, size):
    page = visit(f"{server.url}/?armies=20&vs=3&vs=5:bunker&vs=2", size)
    expect(page.locator("#needs")).to_contain_text("80%")
    page.get_by_text("Rolled? Tap the losses").click()
    page.get_by_role("textbox", name="Territory 3").scroll_into_view_if_needed()
    form = page.locator("#question").bounding_box()
    for bar in ("#answer", "#recorder"):
        assert page.locator(bar).bounding_box()["x"] >= form["x"] + form["width"]
    expect(page.locator("#win")).to_be_in_viewport(ratio=1)
    expect(page.locator("#tabs")).not_to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    page.evaluate("scrollTo(0, 0)")
    answer, drawer = (page.locator(bar).bounding_box() for bar in ("#answer", "#recorder"))
    assert 0 <= answer["y"] <= drawer["y"] - answer["height"]


def test_the_advice_to_stop_follows_the_rolls_and_the_worth(server, visit):
    page = visit(f"{server.url}/?armies=5&vs=8&vs=2", PHONE)
    card = page.locator("#stop")
    card.get_by_text("Roll on or stop?").click()
    expect(card).to_contain_text("5 against 8, worth 0: roll")
    page.get_by_text("Rolled? Tap the losses").click()
    press(page, "You −2 They −0")
    expect(card).to_contain_text("3 against 8, worth 0: stop")
    card.get_by_role("textbox").fill("x")
    expect(card).to_contain_text("not 'x'")
    card.get_by_role("textbox").fill("1000")
    page.reload()
    expect(card).to_contain_text(f"you gain {warroom.advise(3, 8, 1000).gain:.2f} armies")
    assert_accessible(page)


def test_the_defenders_needed_to_hold(server, visit):
    page = visit(f"{server.url}/?tab=defend&threat=20&garrison=6&edition=legacy", PHONE)
    page.get_by_text("Defenders needed to hold").click()
    row = page.locator("#hold tbody tr").nth(1)
    expect(row).to_have_text(f"80%29{1 - warroom.battle(20, 29).win:.2%}")
    press(page, "bunker")
    needed = warroom.hold(20, 0.8, defender="bunker")
    expect(row).to_have_text(f"80%{needed.armies}{needed.hold:.2%}")
    assert_accessible(page)


def test_the_static_calculator_has_the_module_of_every_route():
    packed = writing._own(writing._FOR_THE_CALCULATOR)
    for name, route in ROUTES.items():
        if name.startswith("page/"):
            assert f"warroom/web/{route.function.partition(':')[0]}.py" in packed


def test_the_answer_names_a_field_at_fault_that_is_out_of_sight(visit, server):
    page = visit(f"{server.url}/?armies=20&vs=3&vs=5&vs=2000000", PHONE)
    expect(page.locator("#win-words")).to_have_text("check “Territory 3”")


def test_the_longest_chance_keeps_the_answer_to_one_row_held_sideways(visit, server):
    page = visit(f"{server.url}/?armies=20&vs=2", (664, 390))
    expect(page.locator("#win")).to_have_text(">99.99%")
    mean, sd = (page.locator(figure).bounding_box() for figure in ("#mean", "#sd"))
    assert mean["y"] == sd["y"]
