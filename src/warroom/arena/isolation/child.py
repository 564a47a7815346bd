"""What runs inside a worker process.

A request is a function and its arguments, and the function is given the `Child` first. The
answers are pairs: any number of "note", then one "done", "error" or "lost".
"""

import faulthandler
import gc
import os
import pickle
import re
import signal
import sys
import threading
import time
from contextlib import suppress
from traceback import FrameSummary, StackSummary, extract_tb
from typing import IO, Any

from warroom.arena.entrants import Entrant
from warroom.arena.isolation.memory import STOP, TIMED, WorkerMemory
from warroom.bots.base import Bot
from warroom.errors import InputError

_PR_SET_PDEATHSIG = 1
_OURS = (
    r"^<(string>|frozen )"
    r"|warroom/((arena|arena/isolation|game|bots/pascal(/machine)?)/\w+|bots/(classes|importing|loading)|pace)\.py$"
)
_exit = os._exit


class Child:
    def __init__(self, memory: WorkerMemory, answers: IO[bytes]) -> None:
        self.memory, self.answers = memory, answers
        self.bots: list[type[Bot]] = []
        self.kept: Any = None
        """Whatever one request leaves for the next, such as a game."""

    def send(self, kind: str, value: object) -> None:
        self.answers.write(pickle.dumps((kind, value)))
        self.answers.flush()

    def load(self, entrant: Entrant, limit: float | None) -> None:
        """The watchdog sees the loading as a call into seat 0. Only a command needs the `limit`."""
        self.memory.marks[TIMED] = not entrant.built_in
        self.memory.pulse[1] = 0
        self.bots.append(entrant.load(limit if entrant.is_command else None))
        self.memory.pulse[1] = -1


def serve(memory: WorkerMemory, requests: IO[bytes], answers: IO[bytes], parent: int) -> None:
    """Answer requests until there are no more."""
    try:
        _end_with_parent(parent, memory)
        child = Child(memory, answers)
        while True:
            function, arguments = pickle.load(requests)
            try:
                answer = function(child, *arguments)
            except InputError as error:
                child.send("error", error)
            except KeyboardInterrupt as error:  # Ctrl-C does not come here, so a bot raised it
                frames = [f for f in extract_tb(error.__traceback__) if not is_ours(f.filename)]
                child.send("lost", ("raised KeyboardInterrupt", as_traceback(frames)))
            else:
                flush_stderr()
                child.send("done", answer)
    except (EOFError, BrokenPipeError):
        pass
    except BaseException:
        sys.__excepthook__(*sys.exc_info())
        flush_stderr()
        _exit(1)


def is_ours(filename: str) -> bool:
    """Whether a frame belongs to the machinery round a bot, which tracebacks leave out."""
    return bool(re.search(_OURS, filename.replace("\\", "/")))


def as_traceback(frames: list[FrameSummary]) -> str:
    lines = StackSummary.from_list(frames).format()
    return "".join(["Traceback (most recent call last):\n", *lines]) if lines else ""


def flush_stderr() -> None:
    with suppress(Exception):
        sys.stderr.flush()


def _end_with_parent(parent: int, memory: WorkerMemory) -> None:
    """See to it that this process ends when its parent does, however that ends."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError):
            import ctypes

            # The kernel does this even to a bot that is stuck in C code.
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
            if os.getppid() != parent:
                _exit(1)
            return
    threading.Thread(target=_watch_parent, args=(parent, memory), daemon=True).start()


def _watch_parent(parent: int, memory: WorkerMemory) -> None:
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and not memory.marks[STOP]:
            time.sleep(0.1)
    os._exit(1)


def main(memory: str, parent: int) -> None:
    """Take the standard streams for the parent, and leave the bots only standard error.

    `memory` is the number of an open file, or on Windows its path.
    """
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    flags = os.O_RDWR | os.O_APPEND | getattr(os, "O_TEMPORARY", 0)
    file = int(memory) if memory.isdecimal() else os.open(memory, flags)
    # faulthandler needs no GIL, and writes a last traceback to the file after the shared memory.
    faulthandler.enable(file)
    if hasattr(faulthandler, "register"):
        faulthandler.register(signal.SIGUSR1, file, chain=True)

    def leave(status: int) -> Any:
        faulthandler.dump_traceback(file)
        _exit(status)

    os._exit = leave
    gc.freeze()  # modules are never garbage, and each full collection would search them again
    serve(WorkerMemory(file), requests, answers, parent)
