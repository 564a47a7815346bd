"""The server's worker processes. What they answer is compared with the same work done here."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import psutil
import pytest
from guests import run_apart
from pages import JSON, Page, Server, post

import warroom
from warroom.bots.base import Greedy
from warroom.match.match import Match
from warroom.match.offer import Offer, OwnBot
from warroom.odds.build import COMPILED
from warroom.web import workers
from warroom.web.data_folder import DataFolder
from warroom.web.request import Request
from warroom.web.respond import respond

pytestmark = pytest.mark.skipif(not COMPILED, reason="only the compiled build thinks at length")
FOREVER = float("inf")


def match_of(bots, rules="conquer-club", offer=None):
    game = warroom.Game(len(bots), rules=rules, seed=5).run("greedy", turns=len(bots))
    game.notes["bots"] = bots
    return Match("a" * 12, game, offer or Offer())


def in_a_thread(function, *arguments, **named):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(function, *arguments, **named).result()


@pytest.mark.parametrize("rules", ["conquer-club", "conquer-club,fog,dutch"])
def test_field_marshal_plays_in_a_worker_as_it_does_here(tmp_path, rules):
    """A user's bot that defends interrupts the turn, and the plan must outlast that."""
    records = []
    for is_sent in (False, True):
        offer = Offer()
        offer.own_bots["mine.py"] = OwnBot("", lambda *_: Greedy())
        if is_sent:
            DataFolder(tmp_path, offer)
        match = match_of(["field-marshal", "mine.py", "greedy", None], rules, offer)
        while match.game.turns < 8:
            match.run_bots(lambda: False, FOREVER)
            if match.game.turns < 8:
                match.play(warroom.Defend(1))
        records.append(match.game.record())
    assert records[0] == records[1]
    assert workers._idle


def test_a_rooms_loop_gets_one_turn_and_the_match_is_left_alone():
    match = match_of(["field-marshal", "greedy", None])
    before, turn = match.game.record(), match.game.turns
    assert match.needs_thought
    moves = run_apart(workers.bot_moves(match))
    assert match.game.record() == before
    for move in moves:
        match.game.play(move)
    assert (match.game.turns, match.game.history[-1].player) == (turn + 1, 0)
    assert not match.needs_thought


@pytest.mark.parametrize("seat", [0, 1, None, "shared"])
def test_a_worker_answers_for_the_same_viewer_as_the_game_goes_on_and_back(tmp_path, seat):
    match = match_of([None, None, None], "conquer-club,fog,missions")
    seen = match if seat == "shared" else match.at_seat(seat)
    store = workers.thinking._OneGame(seen, {})

    def expect_the_same():
        for route in ("chances", "review"):
            asked = [Request({"id": match.id}) for _ in range(2)]
            asked[0].store = asked[1].store = store
            name = f"play/games/{{id}}/{route}"
            here = respond(name, request=asked[0])
            assert in_a_thread(workers.respond, name, request=asked[1]) == here

    expect_the_same()
    match.game.run("greedy", turns=2)
    expect_the_same()
    if seat == "shared":
        match.game.play(match.game.at().run("greedy", until=bool).history[-1].move)
        expect_the_same()
        match.undo(lambda: None)
        expect_the_same()


def wait_until(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def test_a_worker_gives_way_stops_for_a_hang_up_is_replaced_and_dies_with_the_server(tmp_path):
    with Server(tmp_path) as server:
        seats = [{"name": name} for name in "ABC"]
        page = Page(server, {"seats": seats, "rules": "conquer-club", "seed": "1"})
        children = psutil.Process(server.process.pid).children
        assert children() == []
        chances = page.get("/chances/settled")
        [worker] = children()
        assert chances["settled"]
        assert worker.nice() > psutil.Process().nice() or psutil.Process().nice() >= 5
        # Linux weighs priorities only among the processes of one session.
        assert os.getsid(worker.pid) == os.getsid(server.process.pid)

        position = page.get("/position")
        question = {"position": position, "player": page["player"], "place": 30, "effort": 2}
        connection = HTTPConnection("127.0.0.1", server.port)
        started = cpu_seconds(worker)
        connection.request("POST", "/api/play/editor/best", json.dumps(question), JSON)
        wait_until(lambda: cpu_seconds(worker) > started + 0.2)
        connection.close()
        wait_until(
            lambda: worker.status() == psutil.STATUS_SLEEPING and not worker.cpu_percent(0.2)
        )
        cut_short = cpu_seconds(worker) - started

        with ThreadPoolExecutor(1) as thread:
            started = cpu_seconds(worker)
            answer = thread.submit(post, server, "editor/best", question)
            wait_until(lambda: cpu_seconds(worker) > started + 0.1)
            worker.kill()
            assert answer.result()[0] == 200
        [second] = children()
        assert cut_short < cpu_seconds(second) / 2
        assert page.get("/chances/settled") == chances
    wait_until(lambda: has_ended(second))
