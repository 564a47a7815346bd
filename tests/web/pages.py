"""What the tests of the server and its pages share."""

import functools
import http.client
import http.server
import json
import os
import re
import subprocess
import sys
import threading
from contextlib import closing, contextmanager

import pytest

import warroom

JSON = {"Content-Type": "application/json"}
PHONE, TABLET, DESKTOP = (360, 700), (820, 1180), (1280, 800)
STOPPED = set()
"""The ports of servers that a test has stopped, which a page that is still open may yet ask."""


def lacking(reason):
    (pytest.fail if os.environ.get("WARROOM_NEEDS_BROWSER") else pytest.skip)(reason)


class Server:
    def __init__(self, data, *arguments, command="serve", port=0):
        self.process = subprocess.Popen(
            [sys.executable, "-m", "warroom", command, "--no-open", f"--port={port}", *arguments],
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "WARROOM_DATA": str(data)},
        )
        self.first_line = self.process.stdout.readline()
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.first_line)
        self.url, self.port = found[0], int(found[1])
        STOPPED.discard(self.port)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        STOPPED.add(self.port)
        self.process.kill()
        self.process.communicate()

    def ask(self, path, method="GET", body=None, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            text = response.read().decode()
        is_json = response.getheader("content-type") == "application/json"
        return response.status, json.loads(text) if is_json else text

    def headers(self, path):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request("GET", path)
            return connection.getresponse().headers


def post(server, path, body):
    return server.ask(f"/api/play/{path}", "POST", json.dumps(body), **JSON)


class Page:
    """Holds a game's state as the game page does, and every answer that it was given."""

    def __init__(self, server, body, path="games"):
        status, self.state = post(server, path, body)
        assert status == 200, self.state
        self.server, self.heard = server, [self.state]

    def __getitem__(self, key):
        return self.state[key]

    def get(self, tail=""):
        return self.server.ask(f"/api/play/games/{self['id']}{tail}")[1]

    def tried(self, name, **body):
        reply = post(self.server, f"games/{self['id']}/{name}", {"version": self["version"]} | body)
        self.heard.append(reply[1])
        return reply

    def ask(self, name, **body):
        status, answer = self.tried(name, **body)
        assert status == 200, answer
        self.state = answer if "version" in answer else self.state
        return answer

    def move(self, move, **keys):
        return self.ask("move", move={"move": move, **keys})

    def set_up(self):
        """It is done by hand, or the game that follows would change whenever marshal does."""
        while not self["turn"] or self["waiting"] == "bot":
            if self["waiting"] == "person" and self["phase"] == "set-up":
                spot = min(self["places"], key=self["armies"].__getitem__)
                self.move("place", territory=spot, armies=min(self["most_to_place"], 5))
            else:
                self.step()
        return self

    def step(self):
        """One move, from nothing but what the state offers."""
        best = max(self["attacks"], key=lambda attack: attack["win"], default={"win": 0})
        if self["waiting"] == "bot":
            self.ask("bots")
        elif self["may_trade"]:
            state = self.ask("look", show=self["player"]) if self["covered"] else self.state
            self.move("trade", cards=state["sets"][0]["cards"])
        elif self["phase"] == "capital":
            self.move("capital", territory=self["places"][0])
        elif self["places"]:
            spot = max(self["places"], key=self["armies"].__getitem__)
            self.move("claim" if self["phase"] == "claim" else "place", territory=spot)
        elif self["occupy"]:
            self.move("occupy", armies=self["occupy"]["advised"])
        elif self["defend"]:
            self.move("defend", dice=self["defend"]["advised"])
        elif best["win"] > 0.6:
            self.move("attack", source=best["source"], target=best["target"])
        elif self["fortify_advice"]:
            self.move("fortify", **self["fortify_advice"])
        else:
            self.move("end-turn")

    def until(self, wanted):
        while not wanted(self):
            assert not self["over"]
            self.step()
        return self

    def game(self, tmp_path):
        (tmp_path / "copy.jsonl").write_text(self.get("/download"))
        return warroom.Game.load(tmp_path / "copy.jsonl")


@contextmanager
def static_host(folder):
    """Like many hosts, it redirects a folder's index.html to the folder."""

    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def do_GET(self):
            if not self.path.endswith("/index.html"):
                return super().do_GET()
            self.send_response(308)
            self.send_header("Location", self.path.removesuffix("index.html"))
            return self.end_headers()

    handler = functools.partial(Quiet, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        STOPPED.discard(host.server_port)
        try:
            yield f"http://127.0.0.1:{host.server_port}/odds/"
        finally:
            STOPPED.add(host.server_port)
            host.shutdown()


def assert_accessible(page):
    from axe_playwright_python.sync_playwright import Axe

    serious = [
        (fault["id"], [node["html"][:150] for node in fault["nodes"][:3]])
        for fault in Axe().run(page).response["violations"]
        if fault["impact"] in ("serious", "critical")
    ]
    assert serious == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
