"""The JavaScript starter and the language model example, at the table."""

import json
import os
import re
import shlex
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import warroom

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "language_model.py"
MODEL = "exec:" + shlex.join([sys.executable, str(EXAMPLE)])


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def node():
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("WARROOM_NEEDS_BROWSER") else pytest.skip)("needs node")


@pytest.mark.parametrize(
    ("name", "language", "file"),
    [
        ("My Bot", "JavaScript", "my_bot.js"),
        ("mine.js", None, "mine.js"),
        ("random", "javascript", "random.js"),
        ("nul.js", "javascript", "nul_bot.js"),
    ],
)
def test_the_starters_name(name, language, file):
    assert warroom.new_bot(name, language) == Path(file)
    assert "JSON.parse" in Path(file).read_text()


def test_an_unknown_language_writes_nothing(cli):
    assert "javascript" in cli.refusal("new-bot mine --language rust")
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("kind", ["commonjs", "module"])
def test_the_printed_command_works_and_the_starter_beats_random(cli, node, kind):
    Path("package.json").write_text(json.dumps({"type": kind}))
    said = cli.text("new-bot", "Ann's bots/mine", "--language", "javascript")
    _, *words = shlex.split(said.splitlines()[-1].replace("greedy", "random"))
    starter = cli.json("", *words, "--games", "8", "--seed", "1")["players"][0]
    assert starter["forfeits"] == 0
    assert starter["wins"] >= 6


def test_the_starter_plays_under_other_rules(node):
    bot = f"exec:node {warroom.new_bot('mine.js')}"
    for rules in ("dutch", "capitals", "risiko-game", "global-domination", "blizzards", "portals"):
        game = warroom.Game(3, rules=rules, seed=1).run([bot, bot, "greedy"], turns=20)
        assert game.faults == ()
        assert any(event.took for event in game.history if event.player == 0)


class StandIn(BaseHTTPRequestHandler):
    """Plays from the prose alone, in the ways that models write, after one wrong answer."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        text, asked = body["messages"][-1]["content"], self.server.asked
        asked.append((body["model"], self.headers["Authorization"], text))
        likely = re.findall(r'(?m)^- "(attack .*)": .* wins >?[7-9]\d%', text)
        move = likely[0] if likely else re.search(r'nothing else: "(.*)", for example', text)[1]
        forms = (f'"{move}"', f"Let me think.\n\n**{move}**\n", f'```json\n"{move}"\n```')
        reply = forms[len(asked) % 3] if len(asked) > 1 else "I would rather not."
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps({"choices": [{"message": {"content": reply}}]}).encode())

    def log_message(self, *_):
        pass


def test_a_model_plays_from_the_text(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1/chat/completions"
        given = {"MODEL_URL": url, "MODEL_NAME": "stand-in", "MODEL_KEY": "k", "no_proxy": "*"}
        for name, value in given.items():
            monkeypatch.setenv(name, value)
        try:
            game = warroom.Game(2, rules="turborisk", seed=1).run([MODEL, "greedy"], turns=8)
        finally:
            server.shutdown()
    assert game.faults == ()
    assert any(event.took for event in game.history if event.player == 0)
    assert {asked[:2] for asked in server.asked} == {("stand-in", "Bearer k")}
    assert [n for n, asked in enumerate(server.asked) if "was refused" in asked[2]] == [1]


class Refuser(StandIn):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(401)
        self.end_headers()
        self.wfile.write(b'{"message":\n "sk-secret has expired"}')


def test_a_refusal_gives_the_apis_reason_without_the_key(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Refuser) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        given = {"MODEL_URL": url, "MODEL_NAME": "m", "MODEL_KEY": "sk-secret", "no_proxy": "*"}
        for name, value in given.items():
            monkeypatch.setenv(name, value)
        try:
            (fault,) = warroom.Game(2, seed=1).run([MODEL, "greedy"]).faults
        finally:
            server.shutdown()
    assert fault.reason.endswith('401: Unauthorized: {"message": "... has expired"}')
    assert "sk-secret" not in fault.traceback


def test_the_example_has_no_default_address(monkeypatch):
    monkeypatch.delenv("MODEL_URL", raising=False)
    (fault,) = warroom.Game(2, seed=1).run([MODEL, "greedy"]).faults
    assert "Set MODEL_URL" in fault.reason


def test_the_manual_shows_the_example():
    code = EXAMPLE.read_text("utf-8").partition('"""\n\n')[2]
    assert f"```python\n{code}```" in (ROOT / "docs" / "protocol.md").read_text("utf-8")
