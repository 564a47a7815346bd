import subprocess
import sys
import textwrap
import time

import psutil
import pytest

MISFITS = """
import os, random, sys, time
from warroom import Bot

class Spins(Bot):
    def attack(self, view):
        while True: pass

class Sleeps(Bot):
    def attack(self, view):
        time.sleep(1000)

class Catches(Bot):
    def attack(self, view):
        while True:
            try:
                time.sleep(0.01)
            except:
                pass

class HoldsTheGil(Bot):
    def attack(self, view):
        sum(range(10**15))

class SlowToMake(Bot):
    def __init__(self):
        time.sleep(1000)
    def attack(self, view):
        return None

class Exits(Bot):
    def attack(self, view):
        os._exit(0)

class Crashes(Bot):
    def attack(self, view):
        os.abort()

class Interrupts(Bot):
    def attack(self, view):
        raise KeyboardInterrupt

class Quits(Bot):
    def attack(self, view):
        sys.exit()

class Raises(Bot):
    def attack(self, view):
        return 1 / 0

class Cheats(Bot):
    def attack(self, view):
        return (0, 0)

class Unprintable(Exception):
    def __repr__(self):
        raise RuntimeError("no repr")
    __str__ = __repr__

class Mumbles(Bot):
    def attack(self, view):
        return Unprintable()

class Chokes(Bot):
    def attack(self, view):
        raise Unprintable

class Chatty(Bot):
    def fortify(self, view):
        print("hello")
        os.write(1, b"hello from below")

class Moody(Bot):
    def attack(self, view):
        return super().attack(view) if random.random() < 0.9 else None

class Fickle(Bot):
    \"""Fails in some games, in a way that each subclass picks.\"""
    def fortify(self, view):
        if view.random.random() < 0.03:
            self.fail()

class SometimesRaises(Fickle):
    def fail(self):
        raise ValueError("not today")

class SometimesExits(Fickle):
    def fail(self):
        os._exit(3)

class SometimesHangs(Fickle):
    def fail(self):
        time.sleep(1000)
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Saves a file in a new current folder, which already has misfits.py."""
    monkeypatch.chdir(tmp_path)

    def save(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding)
        return name

    save("misfits.py", MISFITS)
    return save


@pytest.fixture
def start():
    """Starts the real command, and kills it at the end if a test has left it running."""
    started = []

    def run(line):
        command = [sys.executable, "-P", "-m", "warroom", *line.split()]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        started.append(subprocess.Popen(command, text=True, **pipes))
        return started[-1]

    yield run
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def until():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait


@pytest.fixture(autouse=True)
def no_process_is_left():
    before = set(psutil.Process().children())
    yield
    assert set(psutil.Process().children()) <= before
