import os
import random
import shlex
import subprocess
import sys
import threading
import time

import pytest

from warroom import Bot, load_bot
from warroom.arena.isolation.process import _read_dump
from warroom.arena.single import play_game
from warroom.arena.tournament import tournament
from warroom.bots.hang_limit import read_hang_limit
from warroom.game.game import Game

FAILURES = [
    ("Spins", "hang limit of 0.2 s", "while True: pass"),
    ("Sleeps", "hang limit", "time.sleep(1000)"),
    ("Catches", "hang limit", "in attack"),
    # Only a signal gets a traceback out of C code, and Windows has none.
    ("HoldsTheGil", "hang limit", "sum(range(10**15))" if os.name == "posix" else ""),
    ("SlowToMake", "hang limit", "in __init__"),
    ("Exits", "ended its process with status 0", "os._exit(0)"),
    ("Crashes", "ended its process", "os.abort()"),
    ("Interrupts", "raised KeyboardInterrupt", "raise KeyboardInterrupt"),
]


@pytest.mark.parametrize(("bot", "reason", "line"), FAILURES)
def test_the_tournament_goes_on_and_the_game_repeats(cli, write, bot, reason, line):
    bots = f"greedy misfits.py:{bot} greedy"
    result = cli.json(f"tournament {bots} --games 2 --seed 1 --jobs 2 --hang-limit 0.2")
    assert [player["forfeits"] for player in result["players"]] == [0, 2, 0]
    assert (result["games"], result["unfinished"]) == (2, 0)
    fault = result["faults"][1]
    assert reason in fault["reason"]
    assert line in fault["traceback"]
    assert "child.py" not in fault["traceback"]
    game = cli.json("", *shlex.split(fault["command"])[1:], "--save", "game.jsonl")
    [again] = game["forfeits"]
    assert (again["reason"], again["turn"]) == (fault["reason"], fault["turn"])
    assert line in again["traceback"]
    assert Game.load("game.jsonl").turns == game["turns"]


@pytest.mark.parametrize("bot", ["SometimesExits", "SometimesHangs"])
def test_a_lost_process_gives_the_same_games_as_an_exception(write, bot):
    def games(name, jobs):
        bots = [f"misfits.py:{name}", "greedy", "misfits.py:SometimesRaises"]
        result = tournament(bots, games=18, seed=2, jobs=jobs, hang_limit=0.3)
        return list(result.each_game()), [fault[:2] for fault in result.faults]

    wanted = games("SometimesRaises", 1)
    assert 1 < sum(0 in game["forfeits"] for game in wanted[0]) < 10
    assert games(bot, 1) == games(bot, 2) == wanted


@pytest.mark.parametrize("later", ["runs + 1", "1 if runs == 1 else 0"])
def test_a_bot_that_never_fails_the_same_way_twice_still_forfeits(write, later):
    write(
        "bot.py",
        f"""
        import os
        from warroom import Bot
        with open("runs", "a") as file:
            file.write("x")
        runs = os.path.getsize("runs")
        class Drifts(Bot):
            calls = 0
            def attack(self, view):
                self.calls += 1
                if self.calls == 4 * ({later}):
                    os._exit(1)
                return super().attack(view) if runs % 2 else None
        """,
    )
    assert tournament(["bot.py", "random"], games=1, seed=1).players[0].forfeits == 1


def test_the_limit_is_for_one_decision_of_a_bot_of_your_own(write, monkeypatch):
    class Ponders(Bot):
        calls = 0

        def attack(self, view):
            self.calls += 1
            time.sleep(0.02 if self.calls < 40 else 0)
            return super().attack(view)

    assert not tournament([Ponders, "random"], games=1, seed=1, hang_limit=0.5).faults
    assert not play_game([Ponders, "random"], seed=1, hang_limit=0.5).faults

    naps = [0.3]
    monkeypatch.setattr(
        load_bot("random"), "fortify", lambda *_: (naps and time.sleep(naps.pop())) or None
    )
    assert not play_game([Bot, "random"], seed=1, hang_limit=0.05).faults
    assert not naps


def test_the_user_is_told_what_hangs_will_cost(write, caplog):
    def stop(done, total):
        raise KeyboardInterrupt

    tournament(["misfits.py:Sleeps", "greedy"], games=10_000, hang_limit=0.1, progress=stop)
    assert "misfits.py:Sleeps forfeits game 1" in caplog.text
    assert "the rest will lose" in caplog.text


@pytest.mark.parametrize("bot", ["Spins", "Sleeps", "Catches", "SlowToMake"])
def test_the_guard_in_the_main_thread(write, bot):
    if sys.platform == "win32" and bot in ("Sleeps", "SlowToMake"):
        pytest.skip("Windows has no signal to end a sleep")
    tracer, state = sys.gettrace(), random.getstate()
    game = play_game(["greedy", load_bot(f"misfits.py:{bot}"), "greedy"], seed=1, hang_limit=0.05)
    assert [(fault.seat, "hang limit" in fault.reason) for fault in game.faults] == [(1, True)]
    assert game.over
    assert (sys.gettrace(), random.getstate()) == (tracer, state)


@pytest.mark.parametrize("bot", ["Spins", "Catches"])
def test_the_guard_in_another_thread(write, bot):
    games, bots = [], [load_bot(f"misfits.py:{bot}"), "greedy"]
    thread = threading.Thread(
        target=lambda: games.append(play_game(bots, seed=1, hang_limit=0.05)), daemon=True
    )
    thread.start()
    thread.join(60)
    [game] = games
    assert (game.winner, [fault.seat for fault in game.faults]) == (1, [0])
    assert "misfits.py" in game.faults[0].traceback


def test_limits_as_people_type_them():
    typed = ["10", "2,5", "0.5s", 3, "off", "OFF", "0", None]
    assert [read_hang_limit(limit) for limit in typed] == [10, 2.5, 0.5, 3, *[None] * 4]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_crash_dump_with_a_c_stack(line_end):
    dump = """Current thread 0x00007f [python] (most recent call first):
  File "bot.py", line 7 in attack

Current thread's C stack trace (most recent call first):
  Binary file "python", at _Py_DumpStack+0x4a [0x55]
"""
    told = _read_dump(dump.replace("\n", line_end))
    assert told == 'Traceback (most recent call last):\n  File "bot.py", line 7, in attack\n'


def test_a_debugger_still_works_after_a_bot_has_been_stopped():
    code = """
import sys, warroom
class Stuck(warroom.Bot):
    def claim(self, view):
        while True: pass
game = warroom.play_game([Stuck, "greedy", "greedy"], hang_limit=0.1)
sys.settrace(lambda *_: None)
print((lambda: len(game.faults))())
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True, timeout=60) == "1\n"
