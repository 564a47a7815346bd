"""The pages ask the browser not to delete what they keep, and say what to do if it may."""

import pytest
from pages import PHONE, static_host
from playwright.sync_api import expect
from test_editor_keeping import upload

SOUTH = "territory,owner,armies\nBrazil,me,9\nPeru,Bob,2\n"
ANSWER = """navigator.storage.persisted = async () => false;
navigator.storage.persist = async () => { window.asked = true; return %s; };"""


def opened(visit, url, agrees):
    page = visit("about:blank", PHONE)
    page.add_init_script(ANSWER % str(agrees).lower())
    page.goto(url)
    return page


@pytest.mark.parametrize("agrees", [True, False])
def test_the_real_board_asks_once_there_is_a_board(server, visit, agrees):
    page = opened(visit, f"{server.url}/play?edit", agrees)
    page.wait_for_selector("[data-territory]")
    assert not page.evaluate("window.asked")
    upload(page, "south.csv", SOUTH)
    page.wait_for_function("() => window.asked")
    expect(page.locator(".may-be-deleted", has_text="Save CSV")).to_be_visible(visible=not agrees)


@pytest.mark.parametrize("agrees", [True, False])
def test_the_site_asks_for_its_games(site, visit, agrees):
    with static_host(site) as url:
        page = opened(visit, f"{url}play/", agrees)
        page.wait_for_selector(".seat", timeout=120_000)
        page.wait_for_function("() => window.asked")
        notice = page.locator(".may-be-deleted", has_text="Home Screen")
        expect(notice).to_be_visible(visible=not agrees)
        page.close()
