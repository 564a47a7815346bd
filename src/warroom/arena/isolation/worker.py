"""A worker: a process that holds bots, and is replaced whenever one hangs or ends it."""

import os
import pickle
import re
import signal
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import Any

from warroom.arena.entrants import Entrant
from warroom.arena.isolation.child import Child
from warroom.arena.isolation.memory import ENOUGH, GAME
from warroom.arena.isolation.process import Forked, Process, Spawned, can_fork
from warroom.bots import hang_limit
from warroom.bots.loading import exited, still_loading
from warroom.errors import InputError

_MOST_MISHAPS = 3


class ClosedError(Exception):
    """The worker was told to stop."""


class ProcessLostError(Exception):
    """A worker's process ended. `seat` is the bot to blame, or -1 if there is none."""

    def __init__(self, process: Process, reason: str, traceback: str) -> None:
        memory = process.memory
        self.game, self.results = memory.marks[GAME], bytes(memory.results)
        self.seat, self.move = process.blamed or (-1, 0)
        self.hung, self.reason, self.traceback = process.hung, reason, traceback


class Worker:
    """One thread at a time asks it. Any thread may wind it down or interrupt it."""

    def __init__(
        self,
        entrants: Sequence[Entrant],
        limit: float | None,
        prepare: Callable[[Child], None] | None = None,
    ) -> None:
        """Each new process loads the `entrants`, which must be packed, and calls `prepare`."""
        self._entrants, self._prepare = entrants, prepare
        self._trusted = all(entrant.built_in for entrant in entrants)
        self._limit = None if self._trusted else limit
        self._lock = threading.Lock()
        self._closed = self._loaded = self._idle = False
        self._mishaps = 0
        self._process: Process | None = self._start(self._trusted and can_fork())

    @staticmethod
    def _start(fork: bool = False) -> Process:
        try:
            return Forked() if fork else Spawned()
        except OSError as error:
            raise InputError(
                f"Cannot start a worker process: {error.strerror or error}. Use fewer jobs."
            ) from None

    def wind_down(self) -> None:
        """Have the batch end with the game in play."""
        if process := self._process:
            process.memory.marks[ENOUGH] = 1

    def interrupt(self) -> None:
        with self._lock:
            self._closed = True
            if self._process:
                self._process.kill()

    def close(self) -> None:
        """Call this only once no thread is asking the worker."""
        with self._lock:
            self._closed = True
            process, self._process = self._process, None
        if process:
            try:
                if self._idle and not self._trusted:
                    process.let_go()
            finally:
                process.finish()

    def ask(
        self, function: Callable[..., Any], *arguments: object, note: Callable[[Any], None] = print
    ) -> Any:
        """Return what `function(child, *arguments)` gives there, or raise `ProcessLostError`."""
        process = self._running()
        if not self._loaded:
            for entrant in self._entrants:
                self._load(process, entrant)
            if self._prepare:
                self._exchange(process, (self._prepare, ()), None, note)
            self._loaded = True
        answer = self._exchange(process, (function, arguments), self._limit, note)
        self._mishaps = 0
        return answer

    def load_problem(self, entrant: Entrant) -> str | None:
        """Why an entrant does not load, if it does not."""
        while True:
            try:
                self._load(self._running(), entrant)
            except InputError as error:
                return str(error)
            except ProcessLostError:  # no bot is to blame; a few such losses raise InputError
                continue
            return None

    def _running(self) -> Process:
        with self._lock:
            if self._closed:
                raise ClosedError
            self._process = self._process or self._start()
            return self._process

    def _load(self, process: Process, entrant: Entrant) -> None:
        seconds = self._limit and self._limit + hang_limit.LOADING_SECONDS
        try:
            self._exchange(process, (Child.load, (entrant, self._limit)), seconds, print)
        except ProcessLostError as lost:
            if lost.seat < 0:
                raise
            lines = re.findall(r'File "(.*)", line (\d+)', lost.traceback)
            place = f", at line {lines[0][1]} of {os.path.basename(lines[0][0])}" if lines else ""
            if lost.hung:
                raise still_loading(entrant.name, seconds or 0, place) from None
            raise exited(entrant.name, place) from None

    def _exchange(
        self, process: Process, request: object, limit: float | None, note: Callable[[Any], None]
    ) -> Any:
        self._idle = False
        kind = "lost"
        value: Any = None
        with ExitStack() as stack, suppress(OSError, EOFError, pickle.UnpicklingError):
            if limit:
                stack.enter_context(
                    hang_limit.watchdog(process.memory.timed_call, limit, process.stop)
                )
            process.requests.write(pickle.dumps(request))
            process.requests.flush()
            while (answer := pickle.load(process.answers))[0] == "note":
                note(answer[1])
            kind, value = answer
        if kind == "lost" or process.hung:  # an answer may have come just too late
            raise self._bury(process, value if kind == "lost" else None)
        self._idle = True
        if kind == "error":
            raise value
        return value

    def _bury(self, process: Process, last_words: tuple[str, str] | None) -> Exception:
        with self._lock:
            if self._closed:
                return ClosedError()
            self._process, self._loaded = None, False
            process.blame()
            status, traceback = process.finish()
        how = f"status {status}"
        if status < 0:
            how = f"signal {-status} ({signal.strsignal(-status)})"
        self._mishaps += process.blamed is None
        if self._mishaps >= _MOST_MISHAPS:
            return InputError(
                f"A worker process keeps ending with {how}, and not during a decision of any bot "
                "of yours. It may be short of memory: try fewer jobs."
            )
        reason = f"ended its process with {how}"
        if process.hung:
            reason = hang_limit.too_slow(self._limit or 0)
        return ProcessLostError(process, *last_words or (reason, traceback))
