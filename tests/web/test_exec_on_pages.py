"""A page may seat a command that `warroom play` was given, and can neither name nor see one."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from pages import Page, Server, post
from programs import Program

import warroom

KEY = "sk-0123456789"


def form(*seats):
    return {"seats": [{"name": name, "bot": bot} for name, bot in seats], "seed": "1"}


def play_a_little(page):
    for _ in range(3):
        if page["waiting"] == "bot":
            page.ask("bots")


def test_no_request_starts_a_command(server, tmp_path):
    program = Program(tmp_path)
    status, refusal = post(server, "games", form(("A", program()), ("B", "greedy")))
    assert status == 400
    assert "A page cannot run a command" in str(refusal)
    play_a_little(Page(server, form(("exec:touch ran", "greedy"), ("B", "greedy"))))
    game = warroom.Game([program(), "B"], seed=1)
    play_a_little(Page(server, {"record": game.record()}, "games/open"))
    game = warroom.Game(2, seed=1)
    game.notes["bots"] = [f"exec:{KEY}", program()]
    page = Page(server, {"record": game.record()}, "games/open")
    play_a_little(page)
    assert page["version"] > 0
    assert KEY not in str(page.heard)
    assert not program.heard()


def test_an_offered_command_plays_unseen_and_ends_with_the_server(tmp_path):
    program = Program(tmp_path)
    bots = [f"{program(how)} {KEY}" for how in ("default", "hangs")]
    with Server(tmp_path / "data", *bots, "--hang-limit=0.5", command="play") as server:
        options = server.ask("/api/play/options")[1]
        names = ["my bot.py [exec]", "my bot.py [exec] (2)"]
        assert all(name in str(options) for name in names)
        page = Page(server, form(("", names[0]), ("", names[1]), ("", "greedy")))
        play_a_little(page)
        assert [bool(player["forfeited"]) for player in page["players"]] == [False, True, False]
        assert "0.5 s" in page["players"][1]["forfeited"]
        assert len(program.running()) == 1
        shown = str([options, page.heard, page.get("/download")])
        assert KEY not in shown
        assert str(program.path) not in shown
    program.wait_for(lambda: not program.running())


@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
def test_ctrl_c_stops_the_server_while_a_program_thinks(tmp_path):
    program, data = Program(tmp_path), tmp_path / "data"
    with (
        ThreadPoolExecutor() as threads,
        Server(data, program("breeds"), "--hang-limit=off", command="play") as server,
    ):
        page = Page(server, form(("", "my bot.py [exec]"), ("", "greedy")))
        threads.submit(page.tried, "bots")
        program.wait_for(lambda: program.heard("hanging"))
        server.process.send_signal(signal.SIGINT)
        server.process.wait(30)
    assert not program.running()
    [saved] = data.rglob("*.jsonl")
    assert not warroom.Game.load(saved).over
