"""The real board keeps all of a game's position, and all that was entered."""

import json
import threading
import time
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path

import pytest
from pages import DESKTOP, JSON, PHONE
from playwright.sync_api import expect
from seating import with_bots
from test_editor import RING, SOUTH, add_goal, chance, holds, land, numbers, post, press, read

import warroom
from warroom.game.positions import stored
from warroom.match.offer import Offer
from warroom.pace import AbandonedError, allowing, until
from warroom.web import editor, respond, routes
from warroom.web.request import Request

SMALL = (320, 568)


def first_in(phase, rules="dutch", players=("Ann", "Bob", "Cy")):
    """A game as it first waits in the phase, once cards are held if they can be by then."""
    game = with_bots(warroom.Game(players, rules=rules, seed=5))

    def there(_=None):
        now = game.position()
        return now.phase == phase and (not now.turn or min(now.cards) > 0 or game.over)

    return game if there() else game.run("greedy", until=there)


def opened(server, game):
    return post(server, "games/open", record=game.record())[1]["id"]


def position_of(server, game, when=""):
    return server.ask(f"/api/play/games/{opened(server, game)}/position{when}")[1]


def beside(position):
    """A territory that the mover can attack."""
    owners, mover = position.owners, position.to_move or 0
    own = [t for t, owner in enumerate(owners) if owner == mover]
    own.sort(key=lambda t: -position.armies[t])
    return next((n for t in own for n in position.map.borders[t] if owners[n] != mover), 0)


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_label("Open CSV").set_input_files(file)


@pytest.mark.parametrize("phase", ["set-up", "reinforce", "attack", "defend", "occupy", "over"])
def test_the_page_and_the_command_agree_in_every_phase(server, tmp_path, phase):
    game = first_in(phase)
    assert game.view().phase == phase
    game.save(path := tmp_path / "game.jsonl")
    whole, position = game.position(), position_of(server, game)
    seat, names = whole.to_move or 0, whole.map.territories
    place = post(server, "editor/incomes", **position)[1][seat]
    asked = {"position": position, "player": seat, "place": place, "effort": 0.05}
    status, answer = post(server, "editor/plan", **asked, territories=[beside(whole)])
    if phase in ("set-up", "over"):
        with pytest.raises(warroom.InputError) as refused:
            warroom.plan_attack(path, seat, take=names[beside(whole)])
        assert status == 400
        assert phase == "over" or answer["detail"] == str(refused.value)
        return
    shared = replace(whole, hands=())  # these people share a screen, so the page has no hand
    plan = warroom.plan_attack(shared, take=names[beside(whole)], effort=0.05)
    assert (answer["value"], answer["assumed"]) == (plan.win, plan.assumed)
    kept = max((t for t, o in enumerate(whole.owners) if o == seat), key=whole.armies.__getitem__)
    answer = post(server, "editor/guard", **asked, territories=[kept])[1]
    guard = warroom.guard(shared, seat, names[kept], place, effort=0.05)
    assert (answer["value"], answer["assumed"]) == (guard.hold, guard.assumed)


@pytest.mark.parametrize(
    ("players", "known"),
    [(("greedy", "Ann", "turtle"), [False, True, False]), (("Ann", "Bob", "greedy"), [False] * 3)],
)
def test_no_other_players_hand_is_sent(server, players, known):
    game = first_in("attack", players=players)
    for position in (
        position_of(server, game),
        position_of(server, game, f"/moves/{len(game.history) - 1}"),
        read(server, game.record().encode())[1],
    ):
        held = list(position["cards"].values())
        assert [isinstance(hand, list) for hand in held] == known
        counts = [len(hand) if isinstance(hand, list) else hand for hand in held]
        assert counts == list(game.position().cards)


def test_edits_keep_what_they_can_of_the_game(server):
    game = first_in("occupy")
    whole, position = game.position(), position_of(server, game)
    asked = {"player": whole.to_move, "territories": [beside(whole)], "place": 1, "effort": 0.05}
    joined = position | {"players": [*position["players"], "Di"], "rules": "classic"}
    assert "move-in" in post(server, "editor/plan", position=joined, **asked)[1]["detail"]
    joined["owners"][whole.conquest[1]] = 3
    assert post(server, "editor/plan", position=joined, **asked)[0] == 200
    damage = [{"reserves": [1] * 4}, {"rules": 3}, {"stacks": [3]}, {"arrived": ["x"]}, {"x": 1}]
    for wrong in ({}, *(position["turn"] | part for part in damage)):
        assert post(server, "editor/incomes", **position | {"turn": wrong})[0] == 400


def test_a_pending_move_in_is_part_of_the_plan(server, visit):
    start = {"Siam": ("Ann", 20), "Indonesia": ("Bob", 1), "New Guinea": ("Bob", 8)}
    game = warroom.load_position(start).game("Ann", seed=1)
    game.play(warroom.Attack(game.view()["Siam"], game.view()["Indonesia"]))
    assert game.view().phase == "occupy"
    page = visit(f"{server.url}/play?edit&from={opened(server, game)}", DESKTOP)
    expect(page.get_by_role("alert")).to_contain_text("Opened")
    press(page, "Plan")
    land(page, "New Guinea").click()
    page.reload()
    win = warroom.plan_attack(game, take="New Guinea").win
    assert win > 0.9
    chance(page, win)
    expect(page.locator(".editor-origin")).to_contain_text("move-in from Siam to Indonesia")
    press(page, "Use the board alone")
    expect(page.get_by_label("Armies to place")).to_have_value("3")


def test_a_second_tab_and_a_studied_game_lose_nothing(server, visit):
    first = visit(f"{server.url}/play?edit", DESKTOP)
    second = first.context.new_page()
    second.goto(first.url)
    land(second, "Peru").wait_for()
    land(first, "Siam").click()
    holds(second, "Siam", "Red, 1 army")
    land(second, "Peru").click()
    holds(first, "Peru", "Red, 1 army")
    game = warroom.Game(["Ann", "Bob"], map=RING, seed=1)
    second.goto(f"{server.url}/play?edit&from={opened(server, game)}")
    expect(second.get_by_role("alert")).to_contain_text("brings back the board")
    expect(first.get_by_role("alert")).to_contain_text("another tab")
    second.close()
    first.get_by_role("combobox", name="Territory").select_option(label="A")
    first.keyboard.type("b" + "+" * 25)
    first.reload()
    for _ in range(21):
        first.get_by_role("button", name="Undo").dispatch_event("click")
    holds(first, "Siam", "Red, 1 army")
    holds(first, "Peru", "Red, 1 army")


def test_a_tab_that_slept_keeps_the_others_board(server, visit):
    page = visit(f"{server.url}/play?edit", DESKTOP)
    land(page, "Siam").click()
    page.evaluate("text => localStorage.setItem('warroom-position', text)", released_board())
    land(page, "Peru").dispatch_event("click")
    expect(page.get_by_role("alert")).to_contain_text("Another tab")
    press(page, "Undo")
    holds(page, "Siam", "Zoë, 12 armies")


def released_board():
    return (Path(__file__).parent / "released-board.json").read_text("utf-8")


def test_the_released_board_opens_whole_and_in_view_on_a_phone(server, visit):
    page = visit(f"{server.url}/play", SMALL, has_touch=True)
    page.evaluate("text => localStorage.setItem('warroom-position', text)", released_board())
    page.goto(f"{server.url}/play?edit")
    board = {"Indonesia": ("Bob", "4:bunker"), "Siam": ("Zoë", 12), "New Guinea": (None, 2)}
    chance(page, warroom.plan_attack(board, "Zoë", take="New Guinea", place=7, rules="risiko").win)
    for name in board:
        expect(land(page, name)).to_be_in_viewport()
    press(page, "Undo")
    expect(page.locator(".editor-origin")).to_contain_text("Rules: classic")


@pytest.mark.parametrize("door", ["kept", "link"])
def test_a_game_on_the_second_releases_board_opens_whole(server, visit, door):
    """The release itself made the file: a game with cards and missions, and one card tapped in."""
    released = json.loads((Path(__file__).parent / "released-board-2.json").read_text("utf-8"))
    page = visit(f"{server.url}/play", DESKTOP)
    if door == "kept":
        text = json.dumps(released["kept"])
        page.evaluate("text => localStorage.setItem('warroom-position', text)", text)
    page.goto(f"{server.url}/play?edit{released['link'] * (door == 'link')}")
    holds(page, "Alaska", "(greedy|Ann|turtle), ")
    with page.expect_request("**/editor/incomes") as asked:
        press(page, "Plan")
    sent = asked.value.post_data_json
    assert "game" not in sent
    position = editor._position(Request(sent), Offer().maps)
    then = stored.fields_in(released["read_as"], position.map, position.rules)
    assert position == warroom.Position(**then)
    assert (position.phase, min(position.cards) > 1) == ("occupy", True)
    page.reload()
    expect(page.locator(".editor-origin")).to_contain_text("before the move-in")
    if door == "kept":
        press(page, "Undo")
        press(page, "Undo")
        holds(page, "India", "Bob, 4 armies, bunker, leader")
        holds(page, "Siam", "Zoe, 12 armies, fort")
        press(page, "Position")
        page.get_by_role("combobox", name="Territory").select_option(label="Siam")
        page.locator("summary", has_text="Modifiers").click()
        page.get_by_role("button", name="fortification", pressed=True).click()
        holds(page, "Siam", "Zoe, 12 armies, selected$")


def test_a_link_holds_a_game_with_its_cards(server, visit):
    game = first_in("occupy", players=("greedy", "Ann", "turtle"))
    page = visit(f"{server.url}/play?edit&from={opened(server, game)}", DESKTOP)
    expect(page.get_by_role("alert")).to_contain_text("Opened")
    press(page, "Share")
    expect(field := page.get_by_label("Link to this board")).to_be_visible()
    other = visit(field.input_value(), DESKTOP)
    expect(other.get_by_role("alert")).to_contain_text("Opened the shared board")
    with other.expect_request("**/editor/incomes") as asked:
        press(other, "Plan")
    position = editor._position(Request(asked.value.post_data_json), Offer().maps)
    assert position == game.view(1).position()


def test_a_games_rules_leave_with_it_and_goals_are_named(server, visit):
    game = warroom.Game(["Ann", "Bob"], rules="risiko", seed=1)
    page = visit(f"{server.url}/play?edit&from={opened(server, game)}", DESKTOP)
    expect(page.get_by_role("alert")).to_contain_text("under the rules risiko")
    rows = [f"{game.map.territories[t]},Bob,1" for t in numbers("South America", "Africa")]
    rows = [row for row in rows if not row.startswith(("Brazil", "Egypt"))]
    upload(page, "next.csv", "\n".join(["Brazil,Ann,30", "Egypt,Ann,1", *rows]))
    expect(page.get_by_role("alert")).to_contain_text("next.csv under the rules classic")
    press(page, "Plan")
    add_goal(page, "South America (+2)")
    add_goal(page, "Africa (+3)")
    expect(page.locator(".editor-chance")).to_contain_text("to take South America and Africa")
    press(page, "Drop South America")
    expect(page.locator(".editor-chance")).to_contain_text("to take Africa")


def test_a_new_question_withdraws_the_old(server, visit):
    page = visit(f"{server.url}/play?edit", DESKTOP)
    land(page, "Egypt").wait_for()
    upload(page, "south.csv", SOUTH)
    holds(page, "Brazil", "Zoë")
    page.route("**/editor/plan", lambda _: None, times=1)  # the first is never answered
    press(page, "Plan")
    with page.expect_request("**/editor/plan"):
        land(page, "Egypt").click()
    with page.expect_event("requestfailed"):
        press(page, "Place one more")
    expect(page.locator(".editor-chance")).to_contain_text("to take Egypt")


def test_the_server_stops_work_when_the_asker_hangs_up(monkeypatch, tmp_path):
    import uvicorn

    from warroom.web.data_folder import DataFolder
    from warroom.web.server import create_app

    started, stopped = threading.Event(), threading.Event()

    def endless(_):
        started.set()
        try:
            for _ in range(6000):
                time.sleep(0.01)
                respond.spend(0)
        except AbandonedError:
            stopped.set()
            raise

    monkeypatch.setitem(vars(routes.ROUTES["POST play/editor/read"]), "answer", endless)
    monkeypatch.setenv("WARROOM_DATA", str(tmp_path))
    config = uvicorn.Config(create_app(DataFolder()), log_level="error", port=0, ws="none")
    host, socket = uvicorn.Server(config), config.bind_socket()
    socket.listen()
    thread = threading.Thread(target=host.run, args=[[socket]])
    thread.start()
    try:
        connection = HTTPConnection(*socket.getsockname())
        connection.request("POST", "/api/play/editor/read", json.dumps({}), JSON)
        assert started.wait(60)
        assert not stopped.wait(0.1)
        connection.close()
        assert stopped.wait(30)
    finally:
        host.should_exit = True
        thread.join()


@pytest.mark.parametrize("ask", ["plan", "guard"])
def test_both_searches_heed_an_asker_who_has_gone(ask):
    game = first_in("reinforce")
    with pytest.raises(AbandonedError), until(lambda: True), allowing(float("inf"), ""):
        if ask == "plan":
            warroom.plan_attack(game, take="Asia", place=60)
        else:
            warroom.guard(game, keep=game.view().fronts, place=20)


def test_undoing_a_removal_leaves_you_who_you_were(server, visit):
    page = visit(f"{server.url}/play?edit", DESKTOP)
    press(page, "Plan")
    page.get_by_label("Playing as").select_option(label="Yellow")
    press(page, "Position")
    page.get_by_text("Names of the players").click()
    press(page, "Remove player 1")
    page.reload()
    press(page, "Plan")
    for button, seat in (("Undo", "2"), ("Redo", "1")):
        press(page, button)
        expect(page.get_by_label("Playing as")).to_have_value(seat)


def test_every_misspelling_is_told_at_once(server, visit, tmp_path):
    wrong = {"Peru": "Perru", "Egypt": "Egipt", "bunker": "bunkr", "leader": '"leeder,walll"'}
    text = SOUTH
    for right, typed in wrong.items():
        text = text.replace(right, typed)
    (tmp_path / "wrong.csv").write_text(text + ",,23\n", "utf-8")
    with pytest.raises(warroom.InputError, match="There are 3 things") as refused:
        warroom.load_position(tmp_path / "wrong.csv")
    page = visit(f"{server.url}/play?edit", SMALL)
    land(page, "Egypt").wait_for(state="attached")
    upload(page, "wrong.csv", text)
    for word in ("Perru", "Egipt", "bunkr", "leeder", "walll"):
        assert word in str(refused.value)
        expect(page.get_by_role("alert")).to_contain_text(word)
    page.faults.remove(next(fault for fault in page.faults if "400" in fault))
    many = read(server, "".join(f"Perru{n},Ann,3\n" for n in range(900)).encode() + b"Siam,Ann,1")
    assert many[1]["detail"].endswith("More may follow.")


def test_a_file_that_opens_with_caveats_shows_them(server, visit):
    page = visit(f"{server.url}/play?edit", PHONE)
    rows = "territory,owner,armies,capital\nBrazil,Zoë,9,yes\nPeru,Zoe,2,\nSiam,Bob,3,"
    upload(page, "typed.csv", rows)
    expect(page.get_by_role("alert")).to_contain_text("the same player?")
    expect(page.get_by_role("alert")).to_contain_text("capitals do not count")
