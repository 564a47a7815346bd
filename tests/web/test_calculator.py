import re

import pytest
from pages import DESKTOP, PHONE, assert_accessible, static_host
from playwright.sync_api import expect

import warroom

LINK = "?armies=20&vs=3&vs=5:bunker&vs=2"
NARROW = (320, 568)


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
    page.get_by_text("Rolled? Tap the losses").click()
    press(page, "You −0 They −2")
    press(page, "You −1 They −0")
    press(page, "You −0 They −1")
    shows(page, warroom.campaign(16, [3, "5:bunker"]))
    press(page, "Undo")
    shows(page, warroom.campaign(17, ["1:fortified", 3, "5:bunker"]))
    page.go_back()
    shows(page, warroom.campaign(16, [3, "5:bunker"]))

    page.locator("#campaign").get_by_text("More options").click()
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
    expect(page.locator(".verdict")).to_be_in_viewport()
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
    page = visit(f"{server.url}/?armies=11&vs=10")
    page.get_by_label("Edition").select_option("Balanced Blitz")
    shows(page, warroom.battle(11, 10, blitz=True))
    expect(page.locator("#notes")).to_have_text("With fair dice: 56.76%.")
    page.goto(f"{server.url}/?armies=2&vs=1")
    page.get_by_text("Rolled? Tap the losses").click()
    for roll, word in (("You −1 They −0", "Stopped"), ("You −0 They −1", "Taken")):
        press(page, roll)
        expect(page.locator("#win")).to_have_text(word)
        expect(page.locator("#results")).to_be_hidden()
        expect(page.locator("#assumed")).to_be_hidden()
        press(page, "Undo")
        shows(page, warroom.battle(2, 1))


def test_a_field_outlasts_its_error(visit, server):
    page = visit(f"{server.url}/?armies=1200&vs=1400", PHONE)
    odds, keep = warroom.battle(1200, 1400), box(page, "I need to keep")
    shows(page, odds)
    for wrong in ("x", "3:a", "1,"):
        keep.fill(wrong)
        expect(keep).to_have_accessible_description(re.compile(f"not '{wrong}'"))
        expect(keep).to_be_in_viewport()
        message = page.locator("#keep-field .error").bounding_box()
        assert message["y"] + message["height"] <= page.locator("#recorder").bounding_box()["y"]
        expect(page.locator("#kept")).to_be_hidden()
    page.keyboard.type("000")
    expect(page.locator("#kept")).to_contain_text("at least 1,000 armies")
    shows(page, odds)


def test_modifiers_are_stated_by_the_answer_and_outlast_an_edition(visit, server):
    page = visit(f"{server.url}/{LINK}", PHONE)
    page.get_by_label("Edition").select_option("Risiko")
    shows(page, warroom.campaign(20, [3, "5:bunker", 2], rules="risiko"))
    expect(page.locator("#assumed")).to_contain_text("in battle 2 the defender has bunker (+1")
    expect(page.locator("#assumed")).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-field='vs.1']")).to_contain_text("not from Risiko: bunker")
    press(page, "bunker")
    shows(page, warroom.campaign(20, [3, 5, 2], rules="risiko"))


def test_one_die_or_two_has_a_battle_of_its_own(visit, server):
    page = visit(f"{server.url}/?tab=defend&armies=5&vs=0&vs=2&vs=7&dice=6&dice=4")
    expect(page.locator("#defend")).to_contain_text("11.44%")
    expect(box(page, "Your defenders")).to_have_value("2")
    box(page, "Their armies").fill("30")
    box(page, "Your defenders").fill("0")
    expect(box(page, "Your defenders")).to_have_accessible_description(re.compile("no defender"))
    page.get_by_role("tab", name="Campaign").click()
    shows(page, warroom.campaign(5, [2, 7]))
    page.get_by_role("tab", name="One die").click()
    page.reload()
    expect(box(page, "Their armies")).to_have_value("30")


@pytest.mark.parametrize("size", [NARROW, DESKTOP], ids=["phone", "desktop"])
def test_rolls_are_recorded_on_buttons_that_stay_put(visit, server, size):
    page = visit(f"{server.url}/?armies=9&vs=3:bunker&vs=4:capital&vs=1&stop_at=5", size)
    page.get_by_text("Rolled? Tap the losses").click()
    taps = [
        ("You −0 They −1", "You 9 They 2", "they lost 1"),
        ("You −0 They −2", "You 8 They 4", "Territory taken! 8 can move in."),
        ("You −2 They −0", "You 6 They 4", "You lost 2"),
        ("You −1 They −0", "You 5 They 4", "no further roll"),
    ]
    buttons = [page.get_by_role("button", name=name) for name, _, _ in taps]
    places = [button.bounding_box() for button in buttons]
    for name, standing, news in taps:
        press(page, name)
        expect(page.locator("#news")).to_contain_text(news)
        expect(page.locator("#standing-armies")).to_contain_text(standing)
        expect(page.locator("#standing-armies")).to_be_in_viewport(ratio=1)
        assert [button.bounding_box() for button in buttons] == places
    expect(page.locator("#win")).to_have_text("Stopped")
    page.reload()
    for _ in taps:
        press(page, "Undo")
    shows(page, warroom.campaign(9, ["3:bunker", "4:capital", 1], stop_at=5))
    expect(page.locator("#undo")).to_be_disabled()


def test_every_error_stands_by_a_field(visit, server):
    page = visit(server.url, PHONE)
    for link, label, words in [
        ("armies=", "Your armies", "Type a number here"),
        ("rules=dutch&blitz", "Edition", "no roll to see"),
        ("rules=dutch&armies=9000&vs=3000", "Your armies", "limit"),
        ("simulate=1e9", "Simulations", "limit"),
        ("simulate=9&seed=x", "Seed", "whole number"),
        ("tab=roll&defence=2:moat", "Defence dice", "Unknown modifier"),
        ("tab=table&rows=5:wall", "Most attackers", "defender only"),
        ("tab=table&leave=x", "Armies to leave", "whole number"),
        ("armies=1", "Your armies", "Nobody can attack"),
    ]:
        page.goto(f"{server.url}/?{link}")
        marked = page.locator("[aria-invalid=true]")
        expect(marked).to_be_visible()
        expect(marked).to_have_accessible_name(re.compile(label))
        expect(marked).to_have_accessible_description(re.compile(words))
    press(page, "See “Count only the armies that attack”")
    page.keyboard.press("Space")
    shows(page, warroom.battle(1, 6, fighting=True))


@pytest.mark.parametrize(("tab", "answer"), [("campaign", "Probability"), ("roll", "1445/3888")])
def test_a_dropped_connection_can_be_tried_again(visit, server, tab, answer):
    page = visit(f"{server.url}/?tab=table")
    page.route(f"**/api/page/{tab}?*", lambda route: route.abort(), times=1)
    page.locator(f"#{tab}-tab").click()
    expect(page.locator(f"#{tab}")).to_contain_text("does not answer")
    press(page, "Try again")
    expect(page.locator(f"#{tab} table").last).to_contain_text(answer)
    page.faults[:] = [fault for fault in page.faults if "ERR_FAILED" not in str(fault)]


def test_a_simulation_reads_as_an_estimate(visit, server):
    page = visit(f"{server.url}/?armies=90&vs=3&simulate=100&seed=1")
    expect(page.locator("#answer")).to_contain_text("Simulated≈100.0%")
    expect(page.locator("#notes")).to_contain_text("Won 100 of 100 simulations. Exact: >99.99%.")
    assert not re.search(r"\b(all|none)\b", page.locator("#results").inner_text())
    for words in ("armies left", "give or take", "how many defenders remain", "Estimates from"):
        expect(page.locator("#campaign").get_by_text(words).first).to_be_visible()


MISFITS = """() => [...document.querySelectorAll("body *")].flatMap((node) => {
  const box = (one) => one.getBoundingClientRect(), { left, right } = box(node);
  if (!node.checkVisibility() || node.closest("svg, .scroll *, .chart *, option")) return [];
  const frame = box(node.parentElement.closest(".card, #answer, #recorder, html"));
  const { width, height } = box(node.matches("[type=checkbox]") ? node.parentElement : node);
  const faults = {
    overflows: right > left && (left < frame.left - 1 || right > frame.right + 1),
    scrolls: node.matches("#roll .scroll:nth-of-type(1)") && node.scrollWidth > node.clientWidth,
    clipped: node.matches("button, input, label, dd") && node.scrollWidth > node.clientWidth + 1,
    small: node.matches("button, input, select, summary, a") && Math.min(width, height) < 44,
  };
  return Object.keys(faults).filter((key) => faults[key])
    .map((key) => `${key}: ${node.outerHTML.slice(0, 120)}`);
})"""


@pytest.mark.parametrize("width", [320, 390, 832])
def test_everything_fits_and_is_large_enough_to_tap(visit, server, width):
    page = visit(server.url, (width, 640))
    for link in (
        f"{LINK[1:]}&vs=4:ammo-shortage,fortified&simulate=1000&keep=3",
        "armies=1,000,000&vs=850,000",
        "armies=1&rules=dutch",
        "tab=roll&explain&defence=2:space-station",
        "tab=table&leave=2",
        "tab=defend&dice=6&dice=4&threat=9:commander",
    ):
        page.goto(f"{server.url}/?{link}")
        expect(page.locator("[aria-busy=false]").first).to_be_attached()
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        page.evaluate("document.getElementById('recorder').open = true")
        assert page.evaluate(MISFITS) == [], link
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator("header").bounding_box()["height"] < 90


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
    (tmp_path / "warroom.zip").write_text("mine too")
    assert "is there already" in cli.refusal("site", tmp_path, "--pyodide", runtime)
    assert (tmp_path / "index.html").read_text() == "mine"
