"""Rooms through a killed server, a damaged file and a full disk."""

import asyncio
import errno
import json
import os
import signal
import threading
import time
from contextlib import suppress
from http.client import HTTPException

import pytest
from guests import Guest, Room, answer, call, eventually, run_apart
from pages import Server

import warroom
from warroom import files
from warroom.errors import LimitError
from warroom.game.move_data import event_data
from warroom.maps.classic import CLASSIC_MAP
from warroom.match.offer import Offer
from warroom.match.room import Room as BareRoom
from warroom.match.room import Seat
from warroom.rules.values import CLASSIC
from warroom.web.refusal import RefusedError
from warroom.web.rooms import hall, loop, table


def steady(guest):
    """The state, without what the passing of time changes."""
    state = answer(guest.call("?since=0"))
    del state["room"]["seconds_left"]
    for seat in state["room"]["seats"]:
        del seat["away"]
    return state


def test_a_killed_server_comes_back_with_everything(tmp_path):
    with Server(tmp_path) as server:
        lobby, busy = Room(server), Room(server)
        timed = Room(server, [None] * 4, "doubles,fog", turn_seconds=3600)
        hurried = Room(server, [None, "greedy"], turn_seconds=1)
        damaged = {name: Room(server) for name in ("room.json", "game-1.jsonl")}
        for room in (busy, *damaged.values()):
            room.seat("A", "B")
        everyone = [lobby.join("A", colour=7), lobby.host, *timed.seat(*"ABCD"), timed.watch()]
        timed.set_up().move()
        answer(timed.guests[1].call("/chat", {"text": "psst", "to": "team"}))
        answer(timed.host.call("/seats/3", {"bot": None}))
        ousted, everyone[5] = everyone[5], timed.join("E")
        before = [*map(steady, everyone)]
        ends = time.time() + timed.mover().state()["room"]["seconds_left"]
        hurried.join("A")

        accepted = []

        def play_on():
            with suppress(OSError, HTTPException):
                while True:
                    accepted.append(busy.mover().move()["events"][-1])

        (player := threading.Thread(target=play_on)).start()
        eventually(lambda: len(accepted) > 15)
        server.process.kill()
        player.join()

    for name, room in damaged.items():
        (tmp_path / "rooms" / room.id / name).write_text('{"version": 1, "room": 7}\n')
    with open(tmp_path / "rooms" / busy.id / "game-1.jsonl", "a") as file:
        file.write('{"player":0,"mo')
    kept = "".join(path.read_text() for path in tmp_path.glob("rooms/*/*"))
    assert not any(guest.key in kept for guest in everyone)

    with Server(tmp_path, port=server.port) as server:
        # Nobody has asked for this room since the restart.
        record = tmp_path / "rooms" / hurried.id / "game-1.jsonl"
        eventually(lambda: warroom.Game.load(record).turns > 0)
        assert [*map(steady, everyone)] == before
        assert ousted.call()[0] == 401
        left = timed.mover().state()["room"]["seconds_left"]
        assert time.time() + left == pytest.approx(ends, abs=1)
        assert lobby.join("B").state()["to_move"] == 0

        events = answer(busy.host.call("?since=0"))["events"]
        assert len(events) - len(accepted) in (0, 1)  # the last reply may have died with it
        assert [e["move"] for e in events[: len(accepted)]] == [e["move"] for e in accepted]
        last = busy.mover().move()["events"][-1]
        game = warroom.Game.load(tmp_path / "rooms" / busy.id / "game-1.jsonl")
        assert json.loads(json.dumps(event_data(game.history[len(events)]))) == last

        assert len(answer(call(server, "rooms"))["damaged"]) == 1
        for name, room in damaged.items():
            status, refusal = room.guests[0].call()
            assert (status, name in refusal["detail"]) == (410, True)
            assert (tmp_path / "rooms" / room.id / name).read_text().endswith("7}\n")
            answer(Guest(room, None).call(method="DELETE"))
            assert not (tmp_path / "rooms" / room.id).exists()


@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
def test_ctrl_c_ends_the_streams_and_a_second_server_then_takes_over(tmp_path, capfd):
    with Server(tmp_path) as first:
        room = Room(first, [None, "greedy"], turn_seconds=60)
        guest = room.join("A")
        with Server(tmp_path) as second, guest.follow() as stream:
            assert call(second, f"rooms/{room.id}", guest.key)[0] == 423
            capfd.readouterr()
            first.process.send_signal(signal.SIGINT)
            # A stream that the server gave up waiting for would lack its last chunk, and raise.
            assert stream.response.read().count(b"data: ") == 1
            first.process.wait(30)
            assert "ERROR" not in capfd.readouterr().err
            assert answer(call(second, f"rooms/{room.id}", guest.key))["to_move"] == 0


def in_a_hall(tmp_path, test):
    async def run():
        rooms = hall.Hall(tmp_path, Offer())

        def add(*bots):
            seats = [Seat(number, number, bot) for number, bot in enumerate(bots)]
            return rooms.add(BareRoom(hall.new_id(), "", seats, "", ""), CLASSIC, CLASSIC_MAP)

        try:
            await asyncio.to_thread(test, add)
        finally:
            await rooms.stop()

    run_apart(run())


def test_a_full_disk_accepts_nothing_and_play_goes_on_afterwards(tmp_path, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    def test(add):
        room = add(None, "greedy")
        with monkeypatch.context() as patch:
            patch.setattr(files, "open", full, raising=False)
            with pytest.raises(RefusedError, match="space") as refusal, room.changing():
                room.room.join("A", None, None)
            assert str(tmp_path) not in str(refusal.value)
            assert (room.room.stage, room.room.open_seats) == ("lobby", [0])
        with room.changing():
            room.room.join("A", None, None)
        with monkeypatch.context() as patch:
            patch.setattr(files, "open", full, raising=False)
            with pytest.raises(RefusedError, match="space"), room.changing():
                room.match.game.play(f"place 1 on {room.match.game.view().mine[0].name}")
            with room.changing():
                assert not room.match.game.history
                room.room.seats[0].bot = "greedy"
                patch.setattr(room.folder, "save_room", lambda _: None)
            eventually(lambda: room.trouble)
        eventually(lambda: room.room.stage == "over" and not room.trouble)

    monkeypatch.setattr(loop, "RETRY_SECONDS", 0.05)
    in_a_hall(tmp_path, test)


def test_an_idle_room_leaves_memory_and_its_people_are_away(tmp_path, monkeypatch):
    def test(add):
        room = add(None, "greedy")
        with room.changing():
            room.room.join("A", None, None)
        with room.changing(room.room.guest(room.room.seats[0].digest)):
            assert not room.away()
        eventually(lambda: room.away() == {0} and not room.has_match_in_memory)
        with room.changing():
            room.room.hand_over(0, "greedy")
        eventually(lambda: room.room.stage == "over")
        with pytest.raises(LimitError):
            add(None, None)

    monkeypatch.setattr(loop, "IDLE_SECONDS", 0.2)
    monkeypatch.setattr(table, "AWAY_SECONDS", 0.5)
    monkeypatch.setattr(hall, "MOST_ROOMS", 1)
    in_a_hall(tmp_path, test)
