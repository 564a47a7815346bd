import pytest
from pages import DESKTOP, PHONE, assert_accessible, static_host
from playwright.sync_api import expect

import warroom

LINK = "?armies=20&vs=3&vs=5:bunker&vs=2"


def shows(page, odds):
    expect(page.locator("#win")).to_have_text(f"{odds.win:.2%}", timeout=90_000)
    expect(page.locator("#mean")).to_have_text(f"{odds.mean:.2f}")
    expect(page.locator("#sd")).to_have_text(f"{odds.sd:.2f}")


def box(page, label):
    return page.get_by_role("textbox", name=label)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.fixture(params=["served", "offline"])
def calculator(request, visit):
    def open_page(link, size):
        if request.param == "served":
            return visit(f"{request.getfixturevalue('server').url}/{link}", size)
        with static_host(request.getfixturevalue("site")) as url:
            page = visit(url, size)
            expect(page.locator("#standing")).to_contain_text("offline", timeout=60_000)
            shows(page, warroom.battle(10, 6))
        page.context.set_offline(True)
        page.goto(url + link)
        return page

    return open_page


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_turn_at_the_table(calculator, size):
    page = calculator(LINK, size)
    box(page, "Your armies").fill("18")  # in the static form, while Python still loads
    odds = warroom.campaign(18, [3, "5:bunker", 2])
    shows(page, odds)
    row = page.locator("#survivors tbody tr").nth(5)
    expect(row).to_have_text(f"5{odds.survivors[5]:.2%}{odds.survivors.at_least(5):.2%}")
    expect(page.locator("#route")).to_contain_text(f"{odds.territories[1].taken:.2%}")
    box(page, "I need to keep").fill("4")
    expect(page.locator("#kept")).to_contain_text(f"{odds.survivors.at_least(4):.2%}")
    need = warroom.need([3, "5:bunker", 2], 0.8, keep=4).armies
    expect(page.locator("#needs")).to_contain_text(f"{need} for 80%")
    expect(page.locator("#win")).to_be_in_viewport()
    assert_accessible(page)

    press(page, "Territory 3: attack earlier")
    page.get_by_role("group", name="Modifiers: Territory 1").get_by_text("fortified").click()
    press(page, "More: Territory 2")
    shows(page, warroom.campaign(18, ["3:fortified", 3, "5:bunker"]))
    press(page, "You −0 They −2")
    press(page, "You −1 They −0")
    press(page, "You −0 They −1")
    shows(page, warroom.campaign(16, [3, "5:bunker"]))
    press(page, "Undo")
    shows(page, warroom.campaign(17, ["1:fortified", 3, "5:bunker"]))
    page.go_back()
    shows(page, warroom.campaign(16, [3, "5:bunker"]))

    page.get_by_text("More options").click()
    box(page, "Armies to leave").fill("2")
    box(page, "Simulations").fill("2,000")
    exact = warroom.campaign(16, [3, "5:bunker"], leave=2)
    expect(page.locator("#notes")).to_contain_text(f"Exact: {exact.win:.2%}. 95% interval")

    page.get_by_role("tab", name="One roll").click()
    expect(page.locator("#roll")).to_contain_text("1445/3888")
    page.keyboard.press("ArrowRight")
    cell = page.locator(".heat tbody tr").nth(7).locator("td").nth(6)
    expect(cell).to_have_text(f"{warroom.battle(10, 7, leave=2).win * 100:.0f}")
    page.keyboard.press("ArrowRight")
    box(page, "Their armies").fill("5")
    box(page, "Your defenders").fill("2")
    for die, face in (("highest", "6"), ("second", "4")):
        page.get_by_role("group", name=f"Their {die} die").get_by_role("button", name=face).click()
    expect(page.locator(".verdict")).to_have_text("Roll two dice")
    expect(page.locator("#defend")).to_contain_text("11.44%")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_tab_is_accessible(visit, server, scheme):
    page = visit(server.url, PHONE, color_scheme=scheme)
    for link in ("leave=2", "tab=roll&explain", "tab=table", "tab=defend&dice=6&dice=4", "keep=x"):
        page.goto(f"{server.url}/{LINK}&{link}")
        expect(page.locator("[aria-busy=false]").first).to_be_attached()
        assert_accessible(page)


def test_a_late_reply_never_replaces_a_newer_one(visit, server):
    page = visit(f"{server.url}/?armies=9&vs=6")
    held = []
    page.route("**/campaign?armies=5&*", lambda route: held.append(route))
    box(page, "Your armies").fill("5")
    box(page, "Your armies").fill("12")
    shows(page, warroom.battle(12, 6))
    with page.expect_response("**/campaign?armies=5&*") as late:
        held[0].continue_()
    late.value.finished()
    page.wait_for_timeout(100)
    assert page.locator("#win").text_content() == f"{warroom.battle(12, 6).win:.2%}"


def test_errors_stand_beside_their_field_and_stay_text(visit, server):
    page = visit(f"{server.url}/?armies=9&vs=0&vs=3:<img src=x>")
    expect(page.locator("[data-field='vs.1'] .error")).to_contain_text("Unknown modifier '<img")
    assert page.locator("main img").count() == 0
    press(page, "<img src=x>")
    shows(page, warroom.battle(9, 3))
    box(page, "Your armies").fill("2.5")
    expect(box(page, "Your armies")).to_have_accessible_description(
        "The attacker's armies must be a whole number, not the fraction '2.5'."
    )


def test_editions_and_the_end_of_an_attack(visit, server):
    page = visit(f"{server.url}/?armies=11&vs=10:bunker")
    page.get_by_label("Edition").select_option("Balanced Blitz")
    shows(page, warroom.battle(11, 10, blitz=True))
    expect(page.locator("#notes")).to_have_text("With fair dice: 56.76%.")
    page.goto(f"{server.url}/?armies=2&vs=1")
    for roll, word in (("You −1 They −0", "Stopped"), ("You −0 They −1", "Taken")):
        press(page, roll)
        expect(page.locator("#win")).to_have_text(word)
        press(page, "Undo")
        shows(page, warroom.battle(2, 1))


def test_the_site_installs_as_an_app_and_spares_other_files(visit, site, cli, tmp_path):
    with static_host(site) as url:
        page = visit(url)
        shows(page, warroom.battle(10, 6))
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")
    runtime = tmp_path / "pyodide"
    runtime.mkdir()
    for path in (site / "odds" / "pyodide").iterdir():
        name = path.stem + ".mjs" if path.suffix == ".js" else path.name
        (runtime / name).write_bytes(path.read_bytes())
    (tmp_path / "index.html").write_text("mine")
    assert "is there already" in cli.refusal("site", tmp_path, "--pyodide", runtime)
    assert (tmp_path / "index.html").read_text() == "mine"
