"""A worker: a process that plays games, and is replaced whenever a bot hangs or ends it."""

import os
import pickle
import re
import signal
import threading
from collections.abc import Callable
from time import monotonic
from typing import Any, NamedTuple

from warroom.arena.child import Child
from warroom.arena.guard import Stopwatch, too_slow
from warroom.arena.process import Forked, Process, Spawned, can_fork
from warroom.arena.schedule import Schedule
from warroom.arena.slate import ENOUGH, GAME, LOADING, OUTCOME
from warroom.arena.table import Batch, Doomed, Forfeit, Setup, Stall, doom, shortened
from warroom.bots.loading import exited, still_loading
from warroom.errors import InputError

IMPORT_GRACE = 12.0
"""The seconds that a file may take to load, on top of the hang limit."""
_MOST_MISHAPS = 3


class ClosedError(Exception):
    """The worker was told to stop."""


class Death(NamedTuple):
    """Where a process was when it ended."""

    game: int
    seat: int
    move: int
    reason: str
    traceback: str
    outcomes: bytes


class Worker:
    """One thread uses it. Any thread may wind it down or interrupt it."""

    def __init__(self, setup: Setup, *, single: bool = False, fork: bool = False) -> None:
        """`setup` has its entrants packed. In a `single` game they sit in the order given."""
        self.setup = setup
        self._schedule = None if single else Schedule(setup.seed, len(setup.entrants))
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._loaded = self._idle = False
        self._hung: tuple[int, int, int] | None = None
        self._mishaps = 0
        self._watcher: threading.Thread | None = None
        self._process: Process | None = self._start(fork and setup.trusted and can_fork())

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
        with self._lock:
            if self._process:
                self._process.slate.marks[ENOUGH] = 1

    def interrupt(self) -> None:
        with self._lock:
            self._closed.set()
            if self._process:
                self._process.kill()

    def close(self) -> None:
        """Call this only once no thread is using the worker."""
        with self._lock:
            self._closed.set()
            process, self._process = self._process, None
        if process:
            try:
                if self._idle and not self.setup.trusted:
                    process.let_go()
            finally:
                process.finish()

    def _player(self, game: int, seat: int) -> int:
        return self._schedule.game(game)[1][seat] if self._schedule and game != LOADING else seat

    def _suspect(self, game: int, seat: int) -> bool:
        return seat >= 0 and not self.setup.entrants[self._player(game, seat)].built_in

    def _keep_watch(self, limit: float) -> None:
        watch = Stopwatch(limit)
        while not self._closed.wait(watch.tick):
            with self._lock:
                if process := self._process:
                    game, (call, seat, move) = process.slate.marks[GAME], process.slate.pulse
                    suspect = self._suspect(game, seat)
                    lasted = watch.lasted((process.pid, game, call) if suspect else None)
                    if lasted >= limit + IMPORT_GRACE * (game == LOADING) and not self._hung:
                        self._hung = game, seat, move
                        process.ask_where()
                        process.kill()

    def ask(
        self, function: Callable[..., Any], *arguments: object, note: Callable[[Any], None] = print
    ) -> Any:
        """What `function(child, *arguments)` gives in the process, or a `Death`."""
        with self._lock:
            if self._closed.is_set():
                raise ClosedError
            process = self._process = self._process or self._start()
        if self._watcher is None and self.setup.hang_limit and not self.setup.trusted:
            self._watcher = threading.Thread(
                target=self._keep_watch, args=(self.setup.hang_limit,), daemon=True
            )
            self._watcher.start()
        if not self._loaded:
            if death := self._exchange(process, Child.load, (self.setup,), note):
                return death
            self._loaded = True
        return self._exchange(process, function, arguments, note)

    def _exchange(
        self, process: Process, function: object, arguments: object, note: Callable[[Any], None]
    ) -> Any:
        self._idle = False
        try:
            process.requests.write(pickle.dumps((function, arguments)))
            process.requests.flush()
            while (answer := pickle.load(process.answers))[0] == "note":
                note(answer[1])
        except (OSError, EOFError, pickle.UnpicklingError):
            return self._post_mortem(process)
        if self._hung:  # the answer came just too late
            return self._post_mortem(process)
        if answer[0] == "last words":
            return self._post_mortem(process, answer[1])
        self._idle = True
        if answer[0] == "error":
            raise answer[1]
        return answer[1]

    def _post_mortem(self, process: Process, words: tuple[str, str] | None = None) -> Death:
        with self._lock:
            if self._closed.is_set():
                raise ClosedError
            hung, self._hung, self._process, self._loaded = self._hung, None, None, False
            game, seat, move = hung or (process.slate.marks[GAME], *process.slate.pulse[1:])
            outcomes = bytes(process.slate.outcomes)
            status, traceback = process.finish()
        limit = self.setup.hang_limit or 0
        reason = too_slow(limit) if hung else f"ended its process {_how(status)}"
        reason, traceback = words or (reason, traceback)
        if not self._suspect(game, seat):
            self._mishaps += 1
            if self._mishaps >= _MOST_MISHAPS:
                raise InputError(
                    f"A worker process keeps ending {_how(status)}, and not during a decision of "
                    "any bot of yours. It may be short of memory: try fewer jobs."
                )
            return Death(game, -1, move, reason, "", outcomes)
        if game == LOADING:
            lines = re.findall(r'File "(.*)", line (\d+)', traceback)
            place = f", at line {lines[0][1]} of {os.path.basename(lines[0][0])}" if lines else ""
            name = self.setup.entrants[seat].name
            raise still_loading(name, limit + IMPORT_GRACE, place) if hung else exited(name, place)
        return Death(game, seat, move, reason, shortened(traceback), outcomes)

    def batch(self, first: int, stop: int) -> Batch:
        """Play the games from `first` towards `stop`."""
        outcomes, start, size = b"", first, OUTCOME.size
        forfeits: list[Forfeit] = []
        stalls: list[Stall] = []
        doomed: Doomed = {}
        began = tried = monotonic()
        while True:
            answer = self.ask(Child.play, start, stop, doomed, note=forfeits.append)
            if not isinstance(answer, Death):
                break
            # An idle process still shows a game of the last batch.
            game = answer.game if start <= answer.game < stop else start
            outcomes += answer.outcomes[: (game - start) * size]
            forfeits[:] = [forfeit for forfeit in forfeits if forfeit.game <= game]
            start, stop = game, game + 1
            if answer.seat >= 0:
                doom(doomed, answer.seat, answer.move, (answer.reason, answer.traceback))
                player = self._player(game, answer.seat)
                stalls.append(Stall(game + 1, player, answer.reason, monotonic() - tried))
            tried = monotonic()
        last, seconds = answer
        self._mishaps = 0
        seconds = monotonic() - began if stalls else seconds
        return Batch(first, outcomes + last, forfeits, seconds, tuple(stalls))


def _how(status: int) -> str:
    if status >= 0:
        return f"with status {status}"
    return f"with signal {-status} ({signal.strsignal(-status)})"
