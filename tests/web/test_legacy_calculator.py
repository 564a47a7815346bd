"""The calculator's fortification that wears, and its advice on a missile."""

import pytest
from pages import DESKTOP, PHONE, assert_accessible
from playwright.sync_api import expect

import warroom


def test_a_recorded_roll_wears_the_fortification(server, visit):
    page = visit(f"{server.url}/?armies=30&vs=20&edition=legacy", PHONE)
    page.get_by_role("button", name="fortification", exact=True).click()
    expect(page.locator("#win")).to_have_text("71.52%")
    page.get_by_text("Rolled? Tap the losses").click()
    page.get_by_role("button", name="You −2 They −0", exact=True).click()
    expect(page.locator("#win")).to_have_text(f"{warroom.battle(28, '20:fortification=9').win:.2%}")


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_advice_on_a_missile(server, visit, size):
    page = visit(f"{server.url}/?armies=10:missiles=2&vs=10:missiles=1", size)
    mine = page.get_by_role("group", name="Modifiers: Your armies")
    mine.get_by_role("button", name="Lower: missiles").click()
    expect(page.locator("#win")).to_have_text("38.43%")
    card = page.get_by_role("region", name="Fire a missile?")
    for slot, die in enumerate((5, 1, 5, 4)):
        card.locator(f'[data-key="{slot}-{die}"]').click()
    shot = warroom.missile_advice("10:missiles=1", "10:missiles=1", "5-1-1", "5-4").attacker
    expect(card.get_by_role("row", name="Attacker")).to_contain_text(f"{shot.win_if_fire:.2%}")
    expect(card.get_by_text("With the best play")).to_be_in_viewport()
    assert_accessible(page)
