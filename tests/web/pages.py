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

PHONE, TABLET, DESKTOP = (360, 700), (820, 1180), (1280, 800)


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
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        self.url, self.port = found[0], int(found[1])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def ask(self, path, method="GET", body=None, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            text = response.read().decode()
        is_json = response.getheader("content-type") == "application/json"
        return response.status, json.loads(text) if is_json else text


@contextmanager
def static_host(folder):
    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = functools.partial(Quiet, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/odds/"
        finally:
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
