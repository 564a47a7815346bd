"""Each page's main job, in Firefox and in WebKit. The other tests go into detail in Chromium."""

import pytest
from other_browsers import firefox, webkit
from pages import DESKTOP, PHONE, Page
from selenium.webdriver import Keys

import warroom

SEATS = [{"name": "Ann", "bot": None}, {"name": "Bob", "bot": "random"}]
NAMES = warroom.Game(["Ann", "Bob"]).map.territories


@pytest.fixture(scope="module", params=[firefox, webkit])
def running(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as window:
        yield window


@pytest.fixture
def window(running):
    """Fails the test if a script raises an error, or the last page is too wide for a screen."""
    earlier = len(running.errors())
    running.resize(*DESKTOP)
    yield running
    assert running.errors()[earlier:] == []
    assert running.overflow() == 0
    running.resize(*PHONE)
    running.until(lambda: running.driver.execute_script("return innerWidth") == PHONE[0], "a phone")
    running.until(lambda: running.overflow() == 0, "the page fit a phone")


@pytest.fixture
def attacking(server):
    """A saved game in which Ann may attack."""
    game = Page(server, {"seats": SEATS, "rules": "turborisk", "seed": "3"})
    return game.until(lambda game: game["phase"] == "attack" and game["attacks"])


def counter(territory):
    return f'[data-territory="{NAMES[territory]}"]'


def best_attack(game):
    return max(game["attacks"], key=lambda attack: attack["win"])


def test_the_calculator_answers(window, server):
    window.driver.get(f"{server.url}/?armies=12&vs=3&vs=5:bunker&vs=2")
    window.see("#win", f"{warroom.campaign(12, [3, '5:bunker', 2]).win:.2%}")
    window.see("input[name=armies]").send_keys(Keys.END, Keys.BACKSPACE, "8")
    window.see("#win", f"{warroom.campaign(18, [3, '5:bunker', 2]).win:.2%}")


def test_a_game_starts(window, server):
    window.driver.get(f"{server.url}/play")
    window.click("button.start")
    window.see(counter(0))
    assert "game=" in window.driver.current_url


def test_an_attack_is_made(window, server, attacking):
    attack = best_attack(attacking)
    window.driver.get(f"{server.url}/play?game={attacking['id']}")
    window.see("button", "End turn")
    window.pick(counter(attack["source"]))
    window.pick(counter(attack["target"]))
    window.click("button", "Roll once")
    window.see(".die")
    lost = [
        was - now for was, now in zip(attacking["armies"], attacking.get()["armies"], strict=True)
    ]
    assert lost[attack["source"]] + lost[attack["target"]] == sum(lost) > 0


def test_the_real_board_plans(window, server, attacking, tmp_path):
    target = best_attack(attacking)["target"]
    plan = warroom.plan_attack(attacking.game(tmp_path), take=[NAMES[target]])
    window.driver.get(f"{server.url}/play?edit&from={attacking['id']}")
    window.see(f'{counter(target)}[aria-label*="Bob"]')
    window.click("button", "Plan")
    window.pick(counter(target))
    window.see("[aria-label=Answer]", plan.steps[0].text)


def test_the_review_opens(window, server, attacking):
    attacking.until(lambda game: game["round"] == 3)
    window.driver.get(f"{server.url}/play?game={attacking['id']}&review")
    window.see(".chart polyline")
    window.see(f'{counter(0)}[aria-label*="arm"]')


def test_an_error_in_a_script_is_noticed(running, server):
    """The server's content policy allows no inline script, so a real one is made to fail."""
    earlier = len(running.errors())
    running.driver.get(f"{server.url}/play")
    running.see("button.start")
    running.driver.execute_script(
        """const stray = { type: "module", src: "/static/calculator/address.js" };
        document.head.append(Object.assign(document.createElement("script"), stray));"""
    )
    running.until(lambda: running.errors()[earlier:], "the error")
