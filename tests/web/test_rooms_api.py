"""The rooms' routes, on a real server, as a program uses them."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from guests import Guest, Room, answer, call, choose, eventually
from pages import Server

import warroom
from warroom.game.game import replayed
from warroom.game.move_data import event_data
from warroom.web.routes import IN_ROOMS, ROUTES


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("rooms")) as running:
        yield running


def finish(room):
    """Bots take every seat, and the record is returned."""
    for seat in room.guests:
        answer(room.host.call(f"/seats/{seat}", {"bot": "greedy"}))
    eventually(lambda: room.host.state()["outcome"])
    return replayed(answer(room.host.page("/download")))


def test_the_public_routes(server):
    room = Room(server, [None, "greedy", None])
    first = room.join("A")
    assert (first.seat, first.state()["to_move"]) == (0, None)
    assert first.call("/moves", {"version": 0, "move": "end turn"})[0] == 403
    second = room.join("B")
    state = first.state()
    assert (second.seat, state["to_move"], state["outcome"]) == (2, 0, None)
    assert state["position"]["players"] == ["A", "greedy", "B"]
    assert second.state()["legal"] == []

    body = {"version": state["version"], "move": state["legal"][0]}
    for key in (None, "wrong", room.invite, Room(server).host.key):
        for tail, sent in (("", None), ("/events", None), ("/moves", body), ("/map", None)):
            stranger = Guest(room, key)
            assert (stranger.page if tail == "/map" else stranger.call)(tail, sent)[0] == 401
    assert server.ask(f"/api/rooms/{room.id}?key={first.key}")[0] == 401
    for other in (second, room.host, room.watch()):
        assert other.call("/moves", body)[0] == 403
    for move in ("end turn", {"move": "forfeit", "player": 2}, {"move": "place"}, None, 7, {}):
        assert first.call("/moves", body | {"move": move})[0] == 400
    assert first.state()["version"] == state["version"]

    moved = first.move(f"claim {state['legal'][0]['territory']}")
    assert moved.keys() == state.keys()
    assert moved["events"][0] == state["legal"][0] | {"player": 0}
    assert first.call("/moves", body)[0] == 409
    assert room.knock("join", name="C")[0] == 409


def test_of_many_who_ask_at_once_only_one_gets_a_seat_or_a_move(server):
    room = Room(server, [None, "greedy"])
    with ThreadPoolExecutor(6) as pool:
        joins = sorted(pool.map(lambda name: room.knock("join", name=name), "ABCDEF"), key=str)
        guest = Guest(room, joins[0][1]["key"])
        state = guest.state()
        body = {"version": state["version"], "move": choose(state)}
        moves = pool.map(lambda _: guest.call("/moves", body)[0], range(6))
        assert [status for status, _ in joins] == sorted(moves) == [200] + [409] * 5


def test_the_manuals_program_plays_a_whole_game(server, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/rooms-api.md").read_text("utf-8")
    (tmp_path / "seat.py").write_text(re.search(r'(?s)title="seat.py"\n(.*?)```', manual)[1])
    room = Room(server, [None, "greedy"], "five-rounds")
    link = f"{server.url}/play?room={room.id}#invite={room.invite}"
    said = subprocess.check_output([sys.executable, tmp_path / "seat.py", link, "R"], timeout=120)
    won = 0 in room.host.state()["outcome"]["winners"]
    assert said.decode().strip() == ("I won." if won else "I lost.")


@pytest.mark.parametrize("rules", ["missions", "fog,missions,dutch"])
def test_a_stream_gives_each_version_and_just_what_that_viewer_saw(server, rules):
    room = Room(server, [None] * 3, rules)
    viewer, *_ = room.seat("A", "B", "C")
    with viewer.follow() as seated, room.host.follow() as watching:
        versions = {seated: [0], watching: [0]}
        for _ in range(45):
            room.mover().move()
            for stream, guest in ((seated, viewer), (watching, room.host)):
                if (version := guest.state()["version"]) != versions[stream][-1]:
                    versions[stream].append(version)
        answer(viewer.call("/chat", {"text": "enough"}))
        heard = {s: s.until(lambda news: news["room"]["chat"])[:-1] for s in versions}
    game = finish(room).at(45)
    for stream, view in ((seated, game.view(0)), (watching, game.public_view())):
        assert [news["version"] for news in heard[stream]] == versions[stream]
        events = [event for news in heard[stream] for event in news["events"]]
        assert events == json.loads(json.dumps([*map(event_data, view.history)]))
        for news in heard[stream]:
            assert not any(news["position"].get("missions", [])[view.me is not None :])
        assert str(game.seed) not in json.dumps(heard[stream])
    assert (len(heard[watching]) < 46) == ("fog" in rules)


def test_a_stream_takes_up_from_a_version(server):
    room = Room(server)
    guest, _ = room.seat("A", "B")
    made = [room.mover().move()["events"][-1] for _ in range(6)]
    with guest.follow("?since=2") as stream:
        assert stream.response.getheader("content-type").startswith("text/event-stream")
        assert next(stream)["events"] == made[2:] == answer(guest.call("?since=2"))["events"]
    assert guest.call("/events?since=x")[0] == guest.call("?since=-1")[0] == 400


def test_a_bot_finishes_a_late_turn_and_the_seat_stays(server):
    room = Room(server, [None, "greedy"], turn_seconds=1)
    guest = room.join("A")
    with room.host.follow() as stream:
        news = stream.until(lambda news: news["position"]["turn"] >= 2)[-1]
    assert news["room"]["seats"][0] | {"away": True, "bot": None} == news["room"]["seats"][0]
    assert guest.chat() == ["A ran out of time, so a bot stood in."]
    back = answer(guest.call("/chat", {"text": "back"}))["room"]
    assert (back["you"], back["seats"][0]["away"]) == (0, False)
    answer(room.host.call(method="DELETE"))


def test_a_seat_changes_hands_in_everyones_sight(server):
    room = Room(server, rules="missions")
    first, second = room.seat("A", "B")
    mission = first.state()["position"]["missions"][0]
    assert second.call("/seats/0", {"bot": None})[0] == 403
    with first.follow() as stream:
        answer(room.host.call("/seats/0", {"bot": None}))
        assert len(list(stream)) == 1
    assert first.call()[0] == first.page()[0] == 401
    assert room.knock("join", invite=room.watch_invite, name="W")[0] == 403
    newcomer = room.join("C")
    position = newcomer.move()["position"]
    assert (position["players"], position["missions"][0]) == (["C", "B"], mission)
    answer(second.call("/leave", {}))
    eventually(lambda: newcomer.state()["legal"])
    assert newcomer.chat() == [
        "The host has opened the seat of A for a newcomer.",
        "C has taken the seat of A.",
        "B has left, and a bot plays on.",
    ]


def test_a_slow_bot_plays_too(server):
    room = Room(server, ["field-marshal", None])
    room.join("A")
    assert room.set_up().state()["position"]["turn"] == 2


def test_a_teams_chat_reaches_only_the_team(server):
    room = Room(server, [None] * 4, "doubles")
    guests, watcher = room.seat(*"ABCD"), room.watch(name="W")
    teams = [seat["team"] for seat in watcher.state()["room"]["seats"]]
    rival = next(guest for guest in guests if teams[guest.seat] != teams[0])
    with rival.follow() as stream:
        before = next(stream)["room"]
        answer(guests[0].call("/chat", {"text": "psst", "to": "team"}))
        answer(watcher.call("/chat", {"text": "<b>\n\ndata: hi"}))
        after = next(stream)["room"]
    assert (after["revision"] - before["revision"], after["chat"][0]["number"]) == (1, 1)
    for guest in [*guests, watcher, room.host]:
        is_mate = guest.seat is not None and teams[guest.seat] == teams[0]
        assert guest.chat() == ["psst"] * is_mate + ["<b> data: hi"]
    assert watcher.call("/chat", {"text": "x", "to": "team"})[0] == 400
    assert "invite" not in watcher.state()["room"]
    assert answer(room.knock("door"))["room"]["chat"] == []


def test_a_rematch_keeps_the_link_and_the_keys(server):
    room = Room(server, [None, None, None], "five-rounds")
    guest = room.join("A")
    assert room.host.call("/rematch", {})[0] == 409
    seal = answer(room.host.call("/start", {"bot": "greedy"}))["room"]["seal"]
    room.set_up().move({"move": "forfeit"})
    eventually(lambda: guest.state()["outcome"])
    assert replayed(answer(guest.page("/download"))).notes["seal"]["hash"] == seal
    with guest.follow() as stream:
        assert next(stream)["room"]["stage"] == "over"
        assert guest.call("/rematch", {})[0] == 403
        answer(room.host.call("/rematch", method="POST"))
        news = next(stream)
    assert (news["room"]["game"], news["outcome"], news["to_move"]) == (2, None, 0)
    assert news["room"]["seal"] != seal
    assert guest.page("/download")[0] == 403


def test_a_newcomer_does_not_take_the_credit_for_a_finished_game(server):
    room = Room(server, [None, "greedy"])
    room.join("A")
    finish(room)
    answer(room.host.call("/seats/0", {"bot": None}))
    assert room.join("B").state()["position"]["players"] == ["A", "greedy"]


def test_the_game_pages_routes_are_refused_unless_marked(server):
    room = Room(server)
    guest, _ = room.seat("A", "B")
    allowed = set()
    for name in ROUTES:
        method, _, path = name.rpartition(" ")
        if "{id}" in path:
            tail = re.sub(r"{\w+}", "0", path.partition("{id}")[2])
            body = {"version": 0} if method == "POST" else None
            assert Guest(room, None).page(tail, body, method or "GET")[0] == 401
            if guest.page(tail, body, method or "GET")[0] != 403:
                allowed.add(tail)
    assert allowed == {"", "/map", "/move", "/auto", "/look", "/blitz"}
    assert {name for name in IN_ROOMS if "play/" in name} < ROUTES.keys()
    assert room.id not in json.dumps(answer(call(server, "play/options")))


def test_advice_is_the_rooms_setting(server):
    room = Room(server, advice=True)
    guest, other = room.seat("A", "B")
    assert other.state()["room"]["advice"]
    assert guest.page("/chances")[0] == 200
    assert guest.page("/download")[0] == guest.page("/record")[0] == 403


@pytest.mark.parametrize(
    "change",
    [
        {"seats": [None]},
        {"seats": [None] * 11},
        {"seats": [None, 3]},
        {"seats": [None, "exec:true"]},
        {"seats": [None, "examples/bot.py"]},
        {"seats": [None, "marshal(effort=99)"]},
        {"seats": [None] * 3, "rules": "doubles"},
        {"rules": "pyproject.toml"},
        {"map": "pyproject.toml"},
        {"map": {"territories": 7}},
        {"turn_seconds": 0},
        {"turn_seconds": float("nan")},
        {"turn_seconds": 15 * 86_400},
        {"turn_seconds": True},
        {"advice": "no"},
    ],
    ids=str,
)
def test_a_room_that_cannot_be_played_is_not_opened(server, change):
    before = len(answer(call(server, "rooms"))["rooms"])
    status, refusal = call(server, "rooms", None, {"seats": [None, None]} | change)
    assert (status, refusal["field"].partition(".")[0]) == (400, next(iter(change)))
    assert len(answer(call(server, "rooms"))["rooms"]) == before


def test_a_room_takes_a_maps_own_json_or_its_file(server, tmp_path):
    map = warroom.generate_map(8, seed=1)
    map.save(path := tmp_path / "isles.json")
    text = path.read_text("utf-8")
    for given in (map.to_dict(), json.loads(text), {"name": path.name, "text": text}):
        room = Room(server, [None, "greedy"], map=given)
        room.join("A").move({"move": "forfeit"})
        assert replayed(answer(room.host.page("/download"))).map == map
    status, refusal = call(server, "rooms", None, {"seats": [None, None], "map": {"name": "x"}})
    assert (status, refusal["field"]) == (400, "map")
    assert "a map's own JSON" in refusal["detail"]


def test_no_odd_value_breaks_a_route(server):
    room = Room(server)
    guest = room.join("A")
    asked = [
        (room.knock, route, {"name": "A", "seat": 0, "colour": 0, "invite": room.invite})
        for route in ("join", "watch")
    ]
    for value in (None, [], [[]], {}, -1, 1e99, 10**30, True, "\ud800", "exec:true" * 60):
        for ask, route, body in asked:
            for key in body:
                assert ask(route, **body | {key: value})[0] in (200, 400, 401, 409)
        for tail, key in (("/moves", "since"), ("/code", "link"), ("/chat", "to")):
            assert guest.call(tail, {key: value, "text": "x"})[0] in (400, 403)
        assert room.host.call("/seats/9", {"bot": value})[0] == 400
    assert room.host.call("/start", {"bot": "exec:true"})[0] == 400
    assert guest.state()["room"]["stage"] == "lobby"


def test_limits_on_chat_bodies_and_streams(server):
    room = Room(server)
    guest = room.join("A")
    assert guest.call("/chat", {"text": "x" * 301})[0] == 400
    assert guest.call("/chat", {"text": "x" * 20_001})[0] == 413
    statuses = [guest.call("/chat", {"text": "x"})[0] for _ in range(40)]
    assert (statuses[:28], statuses[-3:].count(429) > 1) == ([200] * 28, True)
    streams = [guest.follow() for _ in range(5)]
    assert len(list(streams[0])) == 1
    answer(room.host.call(method="DELETE"))
    for stream in streams[1:]:
        with stream:
            assert len(list(stream)) == 1
    assert guest.call()[0] == 404


def test_the_code_is_a_picture(server):
    svg = answer(Room(server).host.call("/code", {"link": "http://a/<script>"}))["svg"]
    assert svg.startswith("<svg") and "script" not in svg
