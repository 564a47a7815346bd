"""The game page's routes, on real servers."""

import base64
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pages import JSON, Page, Server, post
from seating import with_bots
from trp import script

import warroom
from warroom import files
from warroom.errors import InputError, LimitError
from warroom.match import limits
from warroom.match.match import Match
from warroom.screens.game import automatic
from warroom.screens.game.state import game_screen
from warroom.web.data_folder import DataFolder
from warroom.web.own_files import offer_files
from warroom.web.server import MOST_BODY_BYTES

ISLES = Path(__file__).parents[1] / "maps" / "isles.map"


def form(*bots, rules="turborisk", seed="1", **more):
    seats = [{"name": f"P{seat}", "bot": bot} for seat, bot in enumerate(bots or (None, "greedy"))]
    return {"seats": seats, "rules": rules, "seed": seed, **more}


def listed(server):
    return [game["id"] for game in server.ask("/api/play/options")[1]["games"]]


@pytest.mark.parametrize("rules", ["classic", "turborisk,dutch", "risiko-tournament,dutch-thumb"])
def test_a_whole_game_is_played_from_the_state_and_tells_no_secret(server, tmp_path, rules):
    seed = "918273645546372819"
    options = {"round_limit": 12, "fixed_values": "dutch" in rules}
    page = Page(server, form(None, "greedy", "greedy", rules=rules, seed=seed, options=options))
    page.until(lambda page: page["over"])
    game = page.game(tmp_path)
    assert page["armies"] == [t.armies for t in game.view().territories]
    assert (page["winner"], page["waiting"], game.seed) == (game.winner, None, int(seed))
    assert seed not in json.dumps([page.heard, server.ask("/api/play/options")])
    assert any(state["battle"] for state in page.heard)
    for before, state in zip(page.heard, page.heard[1:], strict=False):
        assert len(state["hand"]) == state["players"][0]["cards"]
        assert state["waiting"] == "person" or not (state["may_trade"] or state["attacks"])
        if before["may_trade"]:
            gained = state["players"][0]["reserve"] - before["players"][0]["reserve"]
            assert gained == before["sets"][0]["value"] == max(s["value"] for s in before["sets"])
        if (battle := state["battle"]) and battle["rolls"] == 1:
            wins = [a > d for a, d in zip(battle["attack"], battle["defence"], strict=False)]
            assert (battle["killed"], battle["lost"]) == (wins.count(True), wins.count(False))


def test_odds_are_the_calculators_and_a_reload_shows_the_same_dice(server):
    page = Page(server, form()).until(lambda page: page["attacks"])
    for attack in page["attacks"]:
        sides = page["armies"][attack["source"]], page["armies"][attack["target"]]
        asked = server.ask("/api/odds?armies={}&vs={}".format(*sides))[1]
        assert attack["win"] == pytest.approx(asked["win"])
    page.move("attack", source=attack["source"], target=attack["target"], once=True)
    assert len(page["battle"]["attack"]) == attack["dice"]
    assert page.get() == page.state


def test_a_dutch_defender_answers_the_dice_that_were_shown(server):
    page = Page(server, form(None, "greedy", rules="turborisk,dutch"))
    page.until(lambda page: page["defend"])
    asked = page["defend"]
    assert min(asked["choices"], key=lambda choice: choice["win"])["dice"] == asked["advised"]
    assert (page["player"], page["mover"]) == (0, 1)
    assert page.ask("hint")["move"] == {"move": "defend", "dice": asked["advised"]}
    page.move("defend", dice=1)
    assert (page["battle"]["attack"], len(page["battle"]["defence"])) == (asked["roll"], 1)
    page.until(lambda page: page["defend"]).ask("auto", what="defend")
    assert page["waiting"] == "bot"


def test_bots_play_one_turn_or_all_and_leave_arrows(server):
    page = Page(server, form(None, "greedy", "greedy", "greedy")).set_up()
    page.move("place", territory=page["places"][0])
    owners = page.move("end-turn")["owners"]
    assert page.tried("move", move={"move": "end-turn"}) == (
        400,
        {"detail": "It is for P1 to move.", "field": None},
    )
    assert page.ask("bots", all=False)["turn"] == 3
    assert page.ask("bots", all=True)["turn"] == 5
    changed = {t for t, owner in enumerate(owners) if page["owners"][t] != owner}
    assert set() < changed <= {arrow["target"] for arrow in page["arrows"]}
    assert [entry["turn"] for entry in page["log"]] == [1, 2, 3, 4]


def test_undo_takes_back_moves_until_dice_are_rolled(server, tmp_path):
    page = Page(server, form()).set_up()
    start, spot = page.state, page["places"][0]
    page.move("place", territory=spot, armies=1)
    page.move("place", territory=spot)
    page.ask("undo")
    page.ask("undo")
    assert page.state | {"version": 0} == start | {"version": 0}
    assert page.tried("undo", version=start["version"])[0] == 409
    assert page.game(tmp_path).notes["undone"] == 2
    assert page.game(tmp_path).view().reserve == start["players"][0]["reserve"]
    page.until(lambda page: page["battle"])
    assert (page["can_undo"], page.tried("undo")[0]) == (False, 400)
    assert [t.armies for t in page.game(tmp_path).view().territories] == page["armies"]


def test_hints_are_legal_and_change_nothing(server):
    page = Page(server, form(None, "greedy", "greedy", rules="classic"))
    page.ask("move", move=page.ask("hint")["move"])
    page.set_up().until(lambda page: page["may_trade"])
    turn = page["turn"]
    for _ in range(6):
        if page["turn"] == turn and not page["over"]:
            hint = page.ask("hint")
            assert page.get() == page.state
            page.ask("move", move=hint["move"])


def test_a_plan_is_followed_as_shown(server):
    page = Page(server, form(None, "greedy", "greedy")).set_up()
    board, before = page.get("/map"), page.state
    home = max(page["places"], key=page["armies"].__getitem__)
    enemies = [t for t in board["territories"][home]["borders"] if page["owners"][t] != 0]
    goal = {"take": [min(enemies, key=page["armies"].__getitem__)], "eliminate": None}
    plan = page.ask("plan", **goal)
    assert plan["win"] > 0.9
    assert sum(map(int, plan["labels"].values())) == before["players"][0]["reserve"]
    assert page.ask("follow", **goal)["followed"].startswith("The plan worked")
    assert page["owners"][goal["take"][0]] == 0
    lines = [json.loads(line) for line in page.get("/download").splitlines()]
    placed = [line for line in lines[before["version"] + 1 :] if line["move"] == "place"]
    names = {board["territories"][int(t)]["name"]: int(n) for t, n in plan["labels"].items()}
    assert {line["territory"]: line["armies"] for line in placed} == names
    assert page.ask("plan", **goal)["chance"] == "100%"


def test_two_servers_apply_a_move_once_and_a_killed_one_loses_nothing(tmp_path):
    with Server(tmp_path) as first, Server(tmp_path) as second:
        page = Page(first, form(options={"least_reinforcements": 30})).set_up()
        path = f"games/{page['id']}/move"
        move = {"move": "place", "territory": page["places"][0], "armies": 1}
        with ThreadPoolExecutor(6) as pool:
            for version in range(page["version"], page["version"] + 10):
                body = {"version": version, "move": move}
                replies = list(pool.map(post, [first, second] * 3, [path] * 6, [body] * 6))
                assert sorted(status for status, _ in replies) == [200] + [409] * 5
                assert {r.get("state", r)["version"] for _, r in replies} == {version + 1}
        page.state = page.get()
        assert page["players"][0]["reserve"] == 20
        page.until(lambda page: page["battle"])
    with (tmp_path / "games" / f"{page['id']}.jsonl").open("a") as record:
        record.write('{"player":0,"mo')
    with Server(tmp_path) as page.server:
        assert page.get() == page.state
        page.step()
        assert page.game(tmp_path).to_dict()["moves"] == page["version"]


def test_damaged_files_are_listed_apart_and_left_alone(tmp_path):
    with Server(tmp_path) as server:
        older, newer = Page(server, form()), Page(server, form())
        junk = {"0" * 12: b"\xff\x00junk", "1" * 12: b"", "2" * 12: b"[" * 100_000, "notes": b"hi"}
        junk["3" * 12] = newer.get("/download").encode() + b'{"move":"end-turn"}\n'
        for name, data in junk.items():
            (tmp_path / "games" / f"{name}.jsonl").write_bytes(data)
        (tmp_path / "index" / f"{older['id']}.json").write_text("{")
        assert listed(server) == listed(server) == [newer["id"], older["id"]]
        damaged = server.ask("/api/play/options")[1]["damaged"]
        assert {file["id"] for file in damaged if file["damage"]} == junk.keys() - {"notes"}
        assert "damaged at line 2" in server.ask(f"/api/play/games/{'3' * 12}")[1]["detail"]
        assert server.ask(f"/api/play/games/{newer['id']}", "DELETE") == (200, {})
        assert listed(server) == [older["id"]]
        assert len(list((tmp_path / "games").iterdir())) == len(junk) + 1


def test_records_open_elsewhere_and_never_load_a_file(server, tmp_path, cli):
    bot = tmp_path / "mine.py"
    bot.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    page = Page(server, form(None, str(bot))).set_up()
    copy = Page(
        server, {"record": "\ufeff" + page.get("/download").replace("\n", "\r")}, "games/open"
    )
    assert copy.state == page.state | {"id": copy["id"]}
    assert (copy["players"][1]["bot"], "is not here" in copy["notices"][0]) == ("greedy", True)
    assert not (tmp_path / "ran").exists()
    cli.text("game greedy random greedy --rules turborisk --seed 1 --save", tmp_path / "g.jsonl")
    start = "\r\n".join((tmp_path / "g.jsonl").read_text().splitlines()[:120])
    saved = Page(server, {"record": start}, "games/open")
    assert [player["bot"] for player in saved["players"]] == ["greedy", "random", "greedy"]
    saved.ask("bots")
    assert (tmp_path / "g.jsonl").read_text().splitlines()[1 : saved["version"] + 1] == (
        saved.get("/download").splitlines()[1:]
    )


@pytest.mark.parametrize(
    ("body", "said"),
    [
        (form(None), "2 to 10 seats"),
        (form() | {"seats": [{"name": "x" * 41}, {}]}, "limit of 40"),
        (form() | {"seats": [{"name": 1}, {}]}, "name must be text"),
        (form(rules=str(ISLES)), "Unknown preset"),
        (form(map=str(ISLES)), "Unknown map"),
        (form(map={"name": "a.map", "text": "hello"}), "not a map file"),
        (form(map={"name": "a.map", "data": "aGVsbG8="}), "not a map file"),
        (form(map={"name": "a.map", "data": "?"}), "did not arrive whole"),
        (form(map={"name": "a.map", "data": 5}), "did not arrive whole"),
        (form(options={"cards": "some"}), "must be one of"),
        (form(options=[1]), "keys with values"),
        (form(seed="abc"), "The seed must be"),
        ([], "JSON object"),
    ],
)
def test_a_bad_form_gets_its_reason(server, body, said):
    status, answer = post(server, "games", body)
    assert (status, said in answer["detail"]) == (400, True), answer


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("path", [ISLES, ISLES.with_suffix(".luxb")], ids=["domination", "lux"])
def test_a_map_is_sent_as_bytes(server, encoding, path):
    data = base64.b64encode(path.read_text("utf-8").encode(encoding)).decode()
    board = Page(server, form(map={"name": "isles", "data": data})).get("/map")
    names = tuple(territory["name"] for territory in board["territories"])
    assert names == warroom.load_map(ISLES).territories


def test_a_bad_move_changes_nothing(server):
    page = Page(server, form()).set_up()
    spot = page["places"][0]
    moves = [None, {}, {"move": []}, {"move": "end-turn"}, {"move": "place"}]
    moves += [{"move": "place", "territory": t} for t in (-1, 42, True, "Siam", None)]
    moves += [{"move": "place", "territory": spot, "armies": n} for n in (0, 1.5, "1", 10**30)]
    moves += [{"move": "trade", "cards": cards} for cards in (None, [0, 1, 2], [[], [], []])]
    for move in moves:
        assert page.tried("move", move=move)[0] == 400, move
    for goal in (
        {},
        {"take": 3},
        {"take": [[]]},
        {"eliminate": 0},
        {"eliminate": [0]},
        {"eliminate": "P1"},
    ):
        assert page.tried("follow", **goal)[0] == 400, goal
    for what in ("set-up", "trade", "defend", []):
        assert page.tried("auto", what=what)[0] == 400, what
    assert page.tried("bots", version=None)[0] == 400
    assert page.get() == page.state
    assert page.move("forfeit", player=1)["winner"] == 1


@pytest.mark.parametrize("id", ["0" * 12, "..", "..%2Findex%2Fgames", "%00", "x" * 999])
def test_an_unknown_game_is_not_found(server, id):
    assert server.ask(f"/api/play/games/{id}/download")[0] == 404


def test_only_the_page_itself_is_answered(server):
    page, own = Page(server, form()), f"localhost:{server.port}"
    path, body = f"/api/play/games/{page['id']}", json.dumps({"version": 0, "what": "set-up"})
    for headers in (
        {"Host": f"other.example:{server.port}"},
        {"Host": "127.0.0.1.other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ):
        assert server.ask(f"{path}/download", **headers)[0] == 403, headers
        assert server.ask(f"{path}/auto", "POST", body, **JSON, **headers)[0] == 403
        assert server.ask(path, "DELETE", **headers)[0] == 403
    assert server.ask(f"{path}/auto", "POST", body, **{"Content-Type": "text/plain"})[0] == 415
    assert server.ask(path, Host=own, Origin=f"http://{own}") == (200, page.state)
    assert server.ask(path, Host=f"192.168.1.5:{server.port}")[0] == 401  # it was passed on
    for address in ("/play", "/static/play/index.html", path):
        assert "frame-ancestors 'none'" in server.headers(address)["Content-Security-Policy"]


def test_limits_refuse_with_a_message(server, tmp_path, monkeypatch):
    huge = {"Content-Length": str(MOST_BODY_BYTES + 1)}
    assert server.ask("/api/play/games/open", "POST", **JSON, **huge)[0] == 413
    monkeypatch.setattr(limits, "MOST_GAMES", 12)
    store = DataFolder(tmp_path)
    ids = {store.add(warroom.Game(2)) for _ in range(12)}
    with pytest.raises(LimitError, match="Delete one"):
        store.add(warroom.Game(2))
    assert {game["id"] for game in store.games()} == ids


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("raise KeyError('oops')", "attack() raised: KeyError: 'oops'"),
        ("raise SystemExit", "attack() raised: SystemExit"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("return view.mine[0], view.mine[0]", "attack() was illegal"),
        ("raise ValueError([warroom.Card('wild')])", "attack() raised: ValueError: [Card("),
        ("while True: pass", "hang limit"),
        ("time.sleep(3600)", "hang limit"),
    ],
)
def test_a_bot_that_fails_forfeits_and_the_game_goes_on(tmp_path, capsys, body, reason):
    (tmp_path / "bad.py").write_text(
        f"import time, warroom\nclass Bad(warroom.Bot):\n  def attack(self, view):\n    {body}"
    )
    offer = offer_files([str(tmp_path / "bad.py")], hang_limit=0.2 if "hang" in reason else 60)
    store = DataFolder(tmp_path, offer)
    id = store.add(
        with_bots(warroom.Game(["bad.py", "greedy", "greedy"], rules="turborisk", seed=1))
    )
    with store.match(id) as match:
        while match.game.turns < 4:
            automatic.play_bots(match, all_turns=False)
    with DataFolder(tmp_path).match(id) as match:
        shown = game_screen(match)["players"][0]["forfeited"]
        assert "wild" not in str(game_screen(match))
        whole = game_screen(Match("id", match.game.at().run("greedy"), offer))["players"][0]
        assert reason in whole["forfeited"]
        assert shown == whole["forfeited"].partition(": ")[0]
    said = capsys.readouterr().err
    assert said.count("bad.py forfeited") == 1
    assert 'bad.py", line 4' in said or "illegal" in reason or "Keyboard" in reason


@pytest.mark.parametrize(
    "body",
    [
        "os._exit(3)",
        "sum(range(10**18))",
        "return type('Odd', (), {'__repr__': lambda _: 1 / 0})()",
    ],
)
def test_a_bot_that_dies_or_is_stuck_in_c_only_forfeits(tmp_path, body):
    (tmp_path / "bad.py").write_text(
        f"import os, warroom\nclass Bad(warroom.Bot):\n  def attack(self, view):\n    {body}"
    )
    with Server(tmp_path, tmp_path / "bad.py", command="play") as server:
        page = Page(server, form("bad.py", None, "greedy")).set_up()
        assert (page["turn"], page["waiting"]) == (2, "person")
        assert page["players"][0]["forfeited"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_saved_game_is_opened_from_its_bytes(server, encoding):
    game = warroom.Game(["Zoë", "Bob"], seed=1).run(warroom.Bot, 3)
    text = game.record().replace("\\u00eb", "ë").replace("\n", "\r\n")
    path, raw = "/api/play/games/open", {"Content-Type": "application/octet-stream"}
    status, state = server.ask(path, "POST", text.encode(encoding), **raw)
    assert (status, state["players"][0]["name"], state["turn"]) == (200, "Zoë", game.turns)
    assert "not a saved game" in server.ask(path, "POST", b"", **raw)[1]["detail"]


def test_a_game_stays_listed_and_opens_while_nothing_can_be_written(tmp_path, monkeypatch):
    def full(*_):
        raise InputError("No space left on device.")

    id = DataFolder(tmp_path).add(with_bots(warroom.Game(["greedy", "greedy"], seed=1)))
    with (tmp_path / "games" / f"{id}.jsonl").open("a") as file:
        file.write('{"player":0,"mo')
    store = DataFolder(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(files, "write_whole", full)
        with pytest.raises(InputError, match="No space"), store.match(id) as match:
            store.begin_change(match)
        with store.match(id) as match:
            assert game_screen(match)["version"] == 0
        (tmp_path / "index" / f"{id}.json").unlink()
        assert [game["id"] for game in store.games()] == [id]
    (tmp_path / "index" / f"{id}.json").unlink()
    with monkeypatch.context() as patch:
        patch.setattr("warroom.web.store.read_text", full)
        assert store.games() == []
    assert [game["id"] for game in store.games()] == [id]


def test_play_offers_the_files_that_it_is_given_and_keeps_its_bots(tmp_path):
    (tmp_path / "count.py").write_text(
        "import warroom\n"
        "class Count(warroom.Bot):\n"
        "  turns = 0\n"
        "  def attack(self, view):\n"
        "    self.turns += 1\n"
        "    assert self.turns < 3, 'third turn'\n"
    )
    (tmp_path / "house.toml").write_text('based_on = ["turborisk"]\n[game]\nfortify = "none"')
    files = tmp_path / "count.py", f"--map={ISLES}", f"--rules={tmp_path / 'house.toml'}"
    with Server(tmp_path / "no", *files, f"--data={tmp_path / 'yes'}", command="play") as server:
        offered = server.ask("/api/play/options")[1]
        assert (offered["bots"][0]["name"], offered["maps"]) == (
            "count.py",
            ["classic", "turborisk", "conquer-club", "The Isles"],
        )
        assert offered["presets"][0]["game"]["fortify"] == "none"
        page = Page(server, form(None, "count.py", rules="risiko,house.toml", map="The Isles"))
        assert page.get("/map")["name"] == "The Isles"
        while not page.set_up()["over"]:
            page.move("place", territory=page["places"][0], armies=1)
            page.ask("undo")
            page.move("place", territory=page["places"][0])
            page.move("end-turn")
        assert (page["turn"], "third turn" in page["players"][1]["forfeited"]) == (6, True)
    assert [path.stem for path in (tmp_path / "yes" / "games").iterdir()] == [page["id"]]
    assert not (tmp_path / "no").exists()


def test_a_script_plays_on_its_boards_and_is_refused_on_others(tmp_path):
    (file := tmp_path / "My Bot+.trp").write_text(script())
    with Server(tmp_path, file, f"--map={ISLES}", command="play") as server:
        page = Page(server, form(None, file.name, map="turborisk"))
        page.until(lambda page: page["turn"] > 4)
        assert not page["players"][1]["forfeited"] and not page["notices"]
        assert any(event.took for event in page.game(tmp_path).history if event.player == 1)
        status, answer = post(server, "games", form(None, file.name, map="The Isles"))
        assert status == 400 and "cannot play on the map" in str(answer)
        assert listed(server) == [page["id"]]
