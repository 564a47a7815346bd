"""The game page, played by clicks and keys."""

import json

import pytest
from pages import DESKTOP, PHONE, TABLET, Server, assert_accessible
from player import Player
from playwright.sync_api import expect

import warroom

ISLANDS = """\
[Continents]
<b>Isles</b>=2
[Territories]
<img src=x>,10,10,<b>Isles</b>,Two,Four
Two,90,10,<b>Isles</b>,<img src=x>,Three
Three,90,90,<b>Isles</b>,Two,Four
Four,10,90,<b>Isles</b>,Three,<img src=x>
"""


@pytest.fixture
def sit(visit, server):
    def at_table(size=DESKTOP, at=server, **options):
        return Player(visit(at.url + "/play", size, **options), at)

    return at_table


def forgive(page, *words):
    """The browser logs each refused or failed request as an error."""
    page.faults[:] = [fault for fault in page.faults if not any(w in str(fault) for w in words)]


def test_a_seeded_game_from_set_up_to_its_end_by_clicks(sit, tmp_path):
    me = sit().start(["", "random"], seed="4").instant()
    while me.phase != "over":
        me.step()
    expect(me.turn).to_contain_text("Victory")
    assert_accessible(me.page)
    me.page.get_by_text("This game").click()
    with me.page.expect_download() as download:
        me.page.get_by_role("link", name="Download").click()
    game = warroom.Game.load(download.value.path())
    assert (game.seed, game.winner, game.turns) == (4, 0, me.state["turn"])

    me.page.get_by_role("link", name="New game").click()
    me.page.get_by_label("Open a saved game").set_input_files(download.value.path())
    expect(me.turn).to_contain_text("Victory")
    me.turn.get_by_role("link", name="Review the game").click()
    expect(me.page.get_by_role("slider")).to_be_visible()


def test_the_settings_wait_for_a_board_that_is_slow_to_load(sit):
    me, held = sit().start(), []
    me.page.route("**/map", lambda route: held.append(route))
    with me.page.expect_request("**/map"):
        me.page.reload()
    trade = me.page.get_by_label("Trade sets automatically")
    expect(trade).to_have_count(0)
    held[0].continue_()
    trade.check()
    expect(me.page.locator("[data-territory]")).to_have_count(42)


def test_a_killed_server_resumes_in_mid_turn(sit, tmp_path):
    with Server(tmp_path, command="play") as first:
        me = sit(at=first).start(seed="3").instant().until("occupy")
        before = me.state
    me.button("Move in").click()
    expect(me.page.locator(".note")).to_contain_text("every move is saved")
    with Server(tmp_path, command="play", port=first.port):
        expect(me.page.locator(".note")).to_be_empty()
        after = me.state
        for key in ("owners", "armies", "occupy", "battle", "log", "hand"):
            assert after[key] == before[key]
        me.press("Move in")
        me.page.reload()
        me.until("attack").press("End turn")
        assert me.state["round"] == before["round"] + 1
    forgive(me.page, "ERR_CONNECTION", "ERR_EMPTY")


def test_a_plan_that_was_asked_of_a_dead_server_is_asked_again(sit, tmp_path):
    with Server(tmp_path, command="play") as first:
        me = sit(at=first).start(seed="3").instant().until("attack")
    me.button("Plan").click()
    me.page.get_by_label("Goal").select_option(label="North America (+5)")
    expect(me.page.locator(".note")).to_contain_text("every move is saved")
    with Server(tmp_path, command="play", port=first.port):
        with me.page.expect_response(lambda sent: sent.url.endswith("/plan") and sent.ok):
            pass
        expect(me.page.locator(".note")).to_be_empty()
    forgive(me.page, "ERR_CONNECTION", "ERR_EMPTY")


def test_placing_and_undoing(sit):
    me = sit().start(seed="3").instant()
    me.press("Finish set-up")
    state = me.state
    t, reserve = state["places"][0], state["players"][0]["reserve"]
    me.button("1").click()
    me.pick(t)
    me.button("All").click()
    me.pick(t)
    assert (me.phase, me.state["armies"][t]) == ("attack", state["armies"][t] + reserve)
    me.press("Undo")
    me.press("Undo")
    assert (me.phase, me.state["armies"]) == ("reinforce", state["armies"])
    me.territory(state["owners"].index(1)).click()
    expect(me.page.locator(".note")).to_contain_text("territory of yours")


def test_a_turn_by_keyboard_shows_the_exact_odds_and_the_dice(sit):
    me = sit().start(seed="3").instant().until("attack")
    me.page.keyboard.press("n")
    state = me.state
    source = max({a["source"] for a in state["attacks"]}, key=state["armies"].__getitem__)
    ways = [attack for attack in state["attacks"] if attack["source"] == source]
    for way in ways:
        exact = warroom.battle(state["armies"][source], state["armies"][way["target"]]).win
        assert way["win"] == pytest.approx(exact)
        expect(me.page.locator(".field")).to_contain_text(way["chance"])
    me.key("r")
    battle = me.state["battle"]
    expect(me.page.locator(".roll .die")).to_have_count(len(battle["attack"] + battle["defence"]))
    expect(me.button("Undo")).to_be_disabled()
    assert battle["rolls"] == 1
    while me.phase == "attack":
        me.key("r")
    me.page.keyboard.press("[")
    me.key(" ")
    assert me.state["armies"][battle["target"]] == 3
    me.page.keyboard.press("f")
    assert me.phase == "fortify"
    me.page.keyboard.press("Escape")
    me.key("e")
    assert me.state["round"] == 2


def test_a_plan_is_shown_and_played_out(sit):
    me = sit().start(seed="3").instant().until("reinforce")
    me.button("Plan").click()
    state = me.state
    goals = [t for t, owner in enumerate(state["owners"]) if owner and state["armies"][t] == 1][:2]
    for t in goals:
        me.territory(t).click()
    expect(me.page.locator(".steps")).to_contain_text(me.names[goals[0]])
    expect(me.page.locator(".steps")).to_contain_text(me.names[goals[1]])
    assert_accessible(me.page)
    me.press("Play it out")
    assert [me.state["owners"][t] for t in goals] == [0, 0]


def test_a_hint_can_be_followed(sit):
    me = sit().start(["", "random"], seed="3").instant().until("reinforce")
    reserve = me.state["players"][0]["reserve"]
    me.button("Hint").click()
    expect(me.page.locator(".hint")).to_be_visible()
    me.press("Do it")
    assert me.state["players"][0]["reserve"] < reserve


def test_a_dutch_defender_is_advised(sit):
    me = sit().start(["", "greedy"], dice="dutch", seed="3").instant()
    me.press("Finish set-up")
    while me.phase != "defend":
        me.press("End turn") if me.phase == "attack" else me.step()
    state = me.state
    defend = state["defend"]
    sides = state["armies"][defend["source"]], state["armies"][defend["target"]]
    assert defend["advised"] == warroom.defence_policy(*sides).pick(defend["roll"]).dice
    expect(me.button(f"{defend['advised']} di")).to_contain_text("advised")
    me.press("1 die")


def test_neither_a_double_click_nor_a_second_tab_moves_twice(sit, visit):
    me = sit().start(["", ""], seed="3").until("attack")
    other = visit(me.page.url)
    other.get_by_role("button", name="End turn").wait_for()
    me.doing(me.button("End turn").dblclick)
    state = me.state
    other.get_by_role("button", name="End turn").click()
    expect(other.locator(".note")).to_contain_text("moved on")
    assert (state["turn"], me.state) == (2, state)
    expect(other.locator(".note")).to_be_empty(timeout=20_000)
    forgive(me.page, "409")


def test_bots_can_be_watched_paused_and_stepped(sit):
    me = sit().start(["greedy", "greedy", "random"], seed="1")
    me.page.get_by_label("Bots’ turns").select_option(label="Slow")
    me.button("Pause").click()
    me.page.wait_for_function("() => document.querySelector('.turn').innerText.includes('round')")
    turn = me.state["turn"]
    me.button("One turn").click()
    expect(me.page.locator(".log li")).to_have_count(turn)
    me.button("Go on").click()
    me.instant()
    bots = map(warroom.load_bot, ["greedy", "greedy", "random"])
    same = warroom.Game(3, rules="turborisk", seed=1).run([*bots])
    assert (me.phase, me.state["winner"], me.state["turn"]) == ("over", same.winner, same.turns)


def test_an_uploaded_map_and_names_stay_text(sit, tmp_path):
    (tmp_path / "isles.map").write_bytes(ISLANDS.encode("utf-16"))
    me = sit()
    me.page.get_by_label("Load a map").set_input_files(tmp_path / "isles.map")
    me.page.get_by_label("Name for seat 1").fill("<i>Ann</i>")
    me.start(rules="classic").instant()
    expect(me.page.locator(".players")).to_contain_text("<i>Ann</i>")
    me.pick(0)
    assert me.state["owners"][0] == 0
    assert me.page.locator("main i, main img").count() == 0


def test_the_form_sets_options_and_explains_a_bad_one(sit, server):
    me = sit()
    me.page.get_by_text("Every option").click()
    me.page.fill("#option-forced_trade", "2")
    me.page.click(".start")
    expect(me.page.locator("form .error")).to_contain_text("at least 5")
    me.page.fill("#option-forced_trade", "7")
    me.page.select_option("#option-fortify", "connected")
    assert_accessible(me.page)
    me.start()
    record = server.ask(f"/api/play/games/{me.id}/download")[1]
    rules = json.loads(record.partition("\n")[0])["rules"]["game"]
    assert (rules["forced_trade"], rules["fortify"], rules["cards"]) == (7, "connected", "endless")
    forgive(me.page, "400")


def test_a_failing_bot_forfeits_and_the_game_goes_on(sit, tmp_path):
    bot = tmp_path / "shaky.py"
    bot.write_text(
        "from warroom import Bot\nclass Shaky(Bot):\n    def attack(self, view):\n        1 / 0\n"
    )
    with Server(tmp_path, bot, command="play") as own:
        name = own.ask("/api/play/options")[1]["bots"]
        [name] = [entry["name"] for entry in name if "shaky" in entry["name"].lower()]
        me = sit(at=own).start(["", name, "turtle"]).instant().until("attack")
        me.press("End turn")
        # The bot's own message could tell its secrets, so it waits for the end of the game.
        expect(me.page.locator(".players .error")).to_have_text(
            f"{name} forfeited: attack() raised"
        )
        assert me.phase == "reinforce"


@pytest.mark.parametrize(("size", "scheme"), [(TABLET, "light"), (PHONE, "dark")])
def test_by_touch(sit, size, scheme):
    me = sit(size, has_touch=True, color_scheme=scheme)
    me.page.wait_for_selector(".seat")
    assert_accessible(me.page)
    me.start(seed="3").instant()
    state = me.state
    inside = me.page.locator(".field").bounding_box()
    t = next(
        t
        for t in state["places"]
        if 60 < me.territory(t).bounding_box()["x"] < inside["width"] - 60
        and 60 < me.territory(t).bounding_box()["y"] < inside["height"] - 20
    )
    me.doing(me.territory(t).tap)
    assert me.state["armies"][t] == 6
    assert_accessible(me.page)


def test_set_up_can_be_undone_past_the_bots_and_finished_for_several_people(sit):
    me = sit().start(seed="3").instant()
    before = me.state
    me.button("All").click()
    me.pick(before["places"][0])
    me.press("Undo")
    assert (me.phase, me.state["armies"]) == ("set-up", before["armies"])

    two = sit().start(["", ""], seed="3")
    two.press("Finish set-up")
    two.button("Finish set-up").click()
    expect(two.turn).to_have_attribute("data-phase", "reinforce")


def test_end_turn_stays_put_and_an_attack_stops_where_it_is_told(sit):
    me = sit().start(["", "greedy"], seed="3").instant().until("attack")
    place = me.button("End turn").bounding_box()
    me.page.keyboard.press("n")
    assert me.button("End turn").bounding_box() == place
    state = me.state
    source = max(state["attacks"], key=lambda way: state["armies"][way["source"]])["source"]
    for _ in range(3):
        me.page.keyboard.press("+")
    with me.page.expect_request("**/move") as asked:
        me.press("Stop with 6 or more")
    target = asked.value.post_data_json["move"]["target"]
    assert me.state["armies"][source] >= 6
    assert asked.value.post_data_json["move"] | {"target": 0} == {
        "move": "attack",
        "source": source,
        "target": 0,
        "stop_at": 5 + min(state["armies"][target], 2),  # a roll can cost two
    }


def test_fortifying_by_picks_ignores_the_offer(sit):
    me = sit().start(["", ""], seed="3").until("attack")
    state = me.state
    [(source, [target, *_]), *_] = state["fortify"].items()
    me.button("Fortify").click()
    me.territory(int(source)).click()
    me.territory(target).click()
    assert me.state == state
    me.pick(target)
    assert me.state["armies"][target] == state["armies"][target] + state["armies"][int(source)] - 1


def test_a_beaten_player_is_told_and_can_skip_to_the_end(sit):
    me = sit().start(["", "greedy", "turtle", "turtle"], seed="3")
    me.page.get_by_label("Bots’ turns").select_option(label="Slow")
    body = {"version": me.state["version"], "move": {"move": "forfeit"}}
    headers = {"Content-Type": "application/json"}
    me.server.ask(f"/api/play/games/{me.id}/move", "POST", json.dumps(body), **headers)
    me.page.reload()
    expect(me.turn).to_contain_text("You are out")
    me.page.keyboard.press("e")
    me.wait()
    expect(me.turn).to_contain_text("Game over")


def test_a_refused_pick_takes_the_hint_away(sit):
    me = sit().start(["", "random"], seed="3").instant()
    me.button("Hint").click()
    expect(me.page.locator(".hint")).to_be_visible()
    me.territory(me.state["owners"].index(1)).click()
    expect(me.page.locator(".hint")).to_have_count(0)
