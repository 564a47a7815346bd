"""Programs in a room, as the manual describes them."""

import asyncio
import http.client
import json
import time
from concurrent.futures import ThreadPoolExecutor

from pages import JSON


def call(server, path, key=None, body=None, method=None):
    headers = JSON | ({"Authorization": f"Bearer {key}"} if key else {})
    method = method or ("GET" if body is None else "POST")
    return server.ask(f"/api/{path}", method, None if body is None else json.dumps(body), **headers)


def answer(reply):
    assert reply[0] == 200, reply
    return reply[1]


def run_apart(coroutine):
    """On a thread of its own, since Playwright leaves its event loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def eventually(found, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := found()):
        assert time.monotonic() < deadline
        time.sleep(0.03)
    return value


class Guest:
    def __init__(self, room, key, seat=None):
        self.room, self.key, self.seat = room, key, seat

    def call(self, tail="", body=None, method=None):
        return call(self.room.server, f"rooms/{self.room.id}{tail}", self.key, body, method)

    def page(self, tail="", body=None, method=None):
        return call(self.room.server, f"play/games/{self.room.id}{tail}", self.key, body, method)

    def state(self):
        return answer(self.call())

    def chat(self):
        return [line["text"] for line in self.state()["room"]["chat"]]

    def move(self, move=None, state=None):
        state = state or self.state()
        body = {"version": state["version"], "move": move or choose(state)}
        return answer(self.call("/moves", body))

    def follow(self, query=""):
        return Stream(self, query)


def choose(state):
    """Attacks whenever it can, so that games end."""
    attacks = [move for move in state["legal"] if move["move"] == "attack"]
    return (attacks or state["legal"])[0]


class Stream:
    def __init__(self, guest, query):
        room = guest.room
        self.connection = http.client.HTTPConnection("127.0.0.1", room.server.port, timeout=60)
        headers = {"Authorization": f"Bearer {guest.key}"}
        self.connection.request("GET", f"/api/rooms/{room.id}/events{query}", None, headers)
        self.response = self.connection.getresponse()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()
        self.connection.close()

    def __iter__(self):
        return self

    def __next__(self):
        for line in self.response:
            if line.startswith(b"data: "):
                return json.loads(line[6:])
        raise StopIteration

    def until(self, wanted):
        """The events up to the first that is wanted, and that one."""
        events = [next(self)]
        while not wanted(events[-1]):
            events.append(next(self))
        return events


class Room:
    def __init__(self, server, seats=(None, None), rules="classic", owner=None, **more):
        self.server = server
        made = answer(call(server, "rooms", owner, {"seats": seats, "rules": rules} | more))
        self.id, self.invite, self.watch_invite = made["id"], made["invite"], made["watch"]
        self.host, self.guests = Guest(self, made["key"]), {}

    def knock(self, route, **body):
        return call(self.server, f"rooms/{self.id}/{route}", None, {"invite": self.invite} | body)

    def join(self, name, **more):
        joined = answer(self.knock("join", name=name, **more))
        self.guests[joined["seat"]] = Guest(self, joined["key"], joined["seat"])
        return self.guests[joined["seat"]]

    def seat(self, *names):
        return [self.join(name) for name in names]

    def watch(self, **more):
        return Guest(self, answer(self.knock("watch", invite=self.watch_invite, **more))["key"])

    def mover(self):
        """The guest who must move, once the bots have. In fog a watcher cannot always tell."""
        guests = self.guests.values()
        return eventually(lambda: next((guest for guest in guests if guest.state()["legal"]), None))

    def set_up(self):
        while self.mover().state()["position"]["phase"] in ("claim", "set-up"):
            self.mover().move()
        return self.mover()
