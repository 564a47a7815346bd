"""The calculator's limit on rolls, and its advice on a blitz."""

import pytest
from pages import DESKTOP, PHONE, assert_accessible
from playwright.sync_api import expect

import warroom


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_losses_after_so_many_rolls(server, visit, size):
    page = visit(f"{server.url}/?armies=60&vs=60&rolls=25", size)
    losses = page.get_by_role("region", name="Losses")
    expect(losses).to_contain_text("loses 23.02")
    expect(losses.get_by_role("row", name="20 7.52%")).to_contain_text("26.88%")
    assert_accessible(page)
    page.get_by_role("textbox", name="Most rolls").fill("")
    expect(losses).to_be_hidden()
    expect(page.locator("#win")).to_have_text(f"{warroom.battle(60, 60).win:.2%}")


def test_the_advice_to_blitz_follows_the_rolls_recorded(server, visit):
    page = visit(f"{server.url}/?armies=11&vs=10&rules=blitz", PHONE)
    expect(page.locator("#win")).to_have_text("60.94%")
    page.get_by_role("tab", name="Roll or blitz?").click()
    expect(page.locator("#blitz")).to_contain_text("11 against 10: roll by hand")
    assert_accessible(page)
    page.get_by_role("tab", name="Campaign").click()
    page.get_by_text("Rolled? Tap the losses").click()
    page.get_by_role("button", name="You −0 They −2", exact=True).click()
    expect(page.locator("#standing-armies")).to_contain_text("They 8")
    page.get_by_role("tab", name="Roll or blitz?").click()
    expect(page.locator("#blitz")).to_contain_text("11 against 8: blitz")


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("campaign?armies=9&vs=5&rolls=x", "rolls"),
        ("campaign?armies=9&vs=5&rolls=3&blitz=1", "rolls"),
        ("campaign?armies=9&vs=5&rolls=3&simulate=10", "rolls"),
        ("blitz?armies=9&vs=5&rules=dutch", "rules"),
        ("blitz?armies=9:missiles=1&vs=5", "armies"),
        ("blitz?armies=9&vs=5:fortification", "vs.0"),
    ],
)
def test_a_complaint_names_its_field(server, path, field):
    assert server.ask(f"/api/page/{path}")[1]["field"] == field
