"""A program for `exec:` bots, which behaves or misbehaves as its first argument says."""

import json
import sys
import time
from pathlib import Path

import psutil

PROGRAM = r"""
import json, os, subprocess, sys, time

how, log = sys.argv[1], open(os.path.join(os.path.dirname(__file__), "log"), "a", buffering=1)
def note(**facts): log.write(json.dumps({"pid": os.getpid(), **facts}) + "\n")
def say(line): print(line, flush=True)

note(ask="born", words=sys.argv[2:])
print("\x1b[2Jlast words", *sys.argv[2:], file=sys.stderr, flush=True)
if how == "breeds":
    for detached in (False, True):
        sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
        note(ask="born", pid=subprocess.Popen(sleeper, start_new_session=detached).pid)
if how == "deaf":
    time.sleep(600)
while how == "babbles":
    say("null"); time.sleep(0.05)
refused = 0
for line in sys.stdin:
    told = json.loads(line)
    note(**{key: told[key] for key in ("ask", "seat", "error", "outcome") if key in told})
    if told["ask"] == "end" and how == "once": sys.exit()
    if told["ask"] != "move" and how != "eager": continue
    refused = refused + 1 if "error" in told else 0
    if how in ("hangs", "breeds"): note(ask="hanging"); time.sleep(600)
    if how == "slow" and not refused: time.sleep(0.4); how = "default"
    if how == "dies": sys.exit(3)
    if how == "closes": os.close(1); time.sleep(600)
    while how == "floods": sys.stdout.write("x" * 9999)
    while how == "blanks": sys.stdout.write("\n" * 9999)
    while how == "shouts": sys.stderr.write("last words" * 9999)
    if how == "chats": sys.stderr.write("x" * 200_000)
    if how == "nonsense": os.write(1, b"\xff\x1b[2J\n")
    elif how == "twice": os.write(1, b"null\nnull\n")
    elif how == "cheats" or (how == "learns" and refused < 2):
        say(['{"move": "defend", "dice": 1}', '{"move": "place", "territory": "Oz"}'][refused % 2])
    elif how == "last": say(json.dumps(told["legal"][-1]))
    else: say("null")
"""


class Program:
    def __init__(self, folder):
        self.path, self._log = Path(folder, "my bot.py"), Path(folder, "log")
        self.path.write_text(PROGRAM)
        self._log.touch()

    def __call__(self, how="default"):
        return f'exec:"{sys.executable}" -S "{self.path}" {how}'

    def heard(self, ask=None):
        notes = map(json.loads, self._log.read_text().split("\n")[:-1])
        return [note for note in notes if ask in (None, note["ask"])]

    def running(self):
        return [note["pid"] for note in self.heard("born") if _runs(note["pid"])]

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)


def _runs(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
