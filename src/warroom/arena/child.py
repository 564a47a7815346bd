"""What runs inside a worker process.

A request is a function and its arguments, and the function is given the `Child` first. The
answers are pairs: any number of "note", then one "done", "error" or "last words".
"""

import faulthandler
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from traceback import FrameSummary, StackSummary, extract_tb
from typing import IO, Any

from warroom.arena.slate import STOP, Slate
from warroom.arena.table import Doomed, Setup, Table
from warroom.bots.base import Bot
from warroom.errors import InputError
from warroom.game._referee import Referee

_PR_SET_PDEATHSIG = 1
_exit = os._exit


class Child:
    setup: Setup
    bots: list[type[Bot]]
    table: Table | None = None
    referee: Referee | None = None

    def __init__(self, slate: Slate, answers: IO[bytes]) -> None:
        self.slate, self.answers = slate, answers

    def send(self, kind: str, value: object) -> None:
        self.answers.write(pickle.dumps((kind, value)))
        self.answers.flush()

    def load(self, setup: Setup) -> None:
        self.setup, self.bots = setup, []
        pulse = self.slate.pulse
        for place, entrant in enumerate(setup.entrants):
            pulse[0] += 1
            pulse[1] = place
            self.bots.append(entrant.load())
        pulse[1] = -1

    def play(self, first: int, stop: int, doomed: Doomed) -> tuple[bytes, float]:
        self.table = self.table or Table(self.setup, self.bots, self.slate)
        self.referee = self.table.referee
        started = time.monotonic()
        outcomes = self.table.play(first, stop, doomed, lambda note: self.send("note", note))
        return outcomes, time.monotonic() - started


def serve(slate: Slate, requests: IO[bytes], answers: IO[bytes], parent: int) -> None:
    """Answer requests until there are no more."""
    try:
        _follow(parent, slate)
        child = Child(slate, answers)
        while True:
            function, arguments = pickle.load(requests)
            try:
                answer = function(child, *arguments)
            except InputError as error:
                child.send("error", error)
            except KeyboardInterrupt as error:  # Ctrl-C does not come here, so a bot raised it
                if child.referee:
                    slate.pulse[1] = child.referee.state.to_move()
                frames = [f for f in extract_tb(error.__traceback__) if not is_ours(f.filename)]
                child.send("last words", ("raised KeyboardInterrupt", as_traceback(frames)))
            else:
                _flush()
                child.send("done", answer)
    except (EOFError, BrokenPipeError):
        pass
    except BaseException:
        sys.__excepthook__(*sys.exc_info())
        _flush()
        _exit(1)


def is_ours(filename: str) -> bool:
    """Whether a frame is the arena's, the referee's or Python's start, and so no news to a user."""
    folders = filename.replace("\\", "/").split("/")[-3:-1]
    return folders in (["warroom", "arena"], ["warroom", "game"]) or filename.endswith(
        ("<string>", os.path.join("warroom", "bots", "loading.py"))
    )


def as_traceback(frames: list[FrameSummary]) -> str:
    lines = StackSummary.from_list(frames).format()
    return "".join(["Traceback (most recent call last):\n", *lines]) if lines else ""


def _flush() -> None:
    with suppress(Exception):
        sys.stderr.flush()


def _follow(parent: int, slate: Slate) -> None:
    """See to it that this process ends when its parent does, however that ends."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError):
            import ctypes

            # The kernel does this even to a bot that is stuck in C code.
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
            if os.getppid() != parent:
                _exit(1)
            return
    threading.Thread(target=_look_back, args=(parent, slate), daemon=True).start()


def _look_back(parent: int, slate: Slate) -> None:
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and not slate.marks[STOP]:
            time.sleep(0.1)
    os._exit(1)


def main(slate: str, parent: int) -> None:
    """Take the standard streams for the supervisor, and leave the bots only standard error.

    `slate` is the number of an open file, or on Windows its path.
    """
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    flags = os.O_RDWR | os.O_APPEND | getattr(os, "O_TEMPORARY", 0)
    file = int(slate) if slate.isdecimal() else os.open(slate, flags)
    # Last words go after the slate. faulthandler writes them without needing the GIL.
    faulthandler.enable(file)
    if hasattr(faulthandler, "register"):
        faulthandler.register(signal.SIGUSR1, file, chain=True)

    def leave(status: int) -> Any:
        faulthandler.dump_traceback(file)
        _exit(status)

    os._exit = leave
    serve(Slate(file), requests, answers, parent)
