"""Sharing a tournament's games out in batches, and putting the results back in order."""

import heapq
import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from contextlib import ExitStack
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Generic, Protocol, TypeVar

from warroom.arena.batches import LARGEST_BATCH, Batch, BatchPlayer, Note
from warroom.arena.entrants import ending_commands, keeping_shared_generators
from warroom.arena.isolation.memory import WorkerMemory
from warroom.arena.setup import Setup
from warroom.bots.interrupting import interrupting
from warroom.pace import Progress
from warroom.reading import Count, read_count, tidy

MOST_JOBS = 256
_SECONDS_HELD_UP = 1.0


class Stretch(Protocol):
    """What a pool needs to know of a batch: which games it has, and how long they took."""

    @property
    def first(self) -> int: ...
    @property
    def stop(self) -> int: ...
    @property
    def seconds(self) -> float: ...


_B_co = TypeVar("_B_co", bound=Stretch, covariant=True)
_B = TypeVar("_B", bound=Stretch)


class _Worker(Protocol[_B_co]):
    def batch(self, first: int, stop: int) -> _B_co: ...
    def wind_down(self) -> None: ...
    def interrupt(self) -> None: ...
    def close(self) -> None: ...


class Pool(ABC, Generic[_B]):
    """Somewhere to play batches."""

    slots = 1
    """How many batches it plays at once."""
    seconds = 0.1
    """How long a batch should take: short ones share out evenly, and long ones cost less."""

    def __init__(self) -> None:
        self.answers: SimpleQueue[_B | BaseException] = SimpleQueue()

    @abstractmethod
    def submit(self, first: int, stop: int) -> None:
        """Have a batch played, and it or the error put among the answers."""

    def check(self) -> None:
        """Called while waiting. It raises if no answer is to be expected."""

    def wait(self) -> _B:
        while True:
            self.check()
            try:  # Windows delivers Ctrl-C only between waits
                answer = self.answers.get(timeout=0.25)
            except Empty:
                continue
            if isinstance(answer, BaseException):
                raise answer
            return answer

    def batches(self, games: int, progress: Progress | None = None) -> Generator[_B]:
        """The games in order, however they were shared out.

        `progress` counts those given so far, which are what an interruption keeps. While one long
        game holds them up, it counts the later games as they end.
        """
        waiting = [(0, games)]
        playing: dict[int, int] = {}
        early: dict[int, _B] = {}
        size, told, ended, counted, last_told = 1, 0, 0, 0, monotonic()
        while told < games:
            while waiting and len(playing) < self.slots:
                first, end = heapq.heappop(waiting)
                # Towards the end batches shrink, so that the workers finish together.
                fair = (games - first) // (2 * self.slots - 1) or 1
                stop = playing[first] = min(first + min(size, fair), end)
                if stop < end:
                    heapq.heappush(waiting, (stop, end))
                self.submit(first, stop)
            if told in early:
                batch = early.pop(told)
                told, last_told = batch.stop, monotonic()
                yield batch
                continue
            done = ended if monotonic() - last_told >= _SECONDS_HELD_UP else told
            if progress and done > counted:
                progress(counted := done, games)
            batch = self.wait()
            early[batch.first] = batch
            if batch.stop < (stop := playing.pop(batch.first)):
                heapq.heappush(waiting, (batch.stop, stop))
            played = batch.stop - batch.first
            ended += played
            fitting = int(played * self.seconds / max(batch.seconds, 1e-6))
            size = max(1, min(fitting, 4 * max(size, played), LARGEST_BATCH))
        if progress:
            progress(games, games)


class ThisProcess(Pool[Batch]):
    """This process, for built-in bots, for a debugger, and for a class that cannot leave it."""

    def __init__(self, setup: Setup, stack: ExitStack) -> None:
        super().__init__()
        bots = [entrant.load(setup.hang_limit) for entrant in setup.entrants]
        memory = WorkerMemory()
        self._player = BatchPlayer(setup, bots, memory)
        if not setup.trusted:
            stack.enter_context(ending_commands(setup.entrants))
            stack.enter_context(keeping_shared_generators())
            stack.enter_context(interrupting(memory.timed_call, setup.hang_limit))

    def submit(self, first: int, stop: int) -> None:
        self._next = first, stop

    def wait(self) -> Batch:
        notes: list[Note] = []
        return self._player.play(*self._next, {}, notes.append).with_notes(notes)


class Processes(Pool[_B]):
    """Worker processes on this machine, each with a thread that waits for it.

    When it closes, they have `grace` seconds to end their games.
    """

    def __init__(
        self, new_worker: Callable[[], _Worker[_B]], jobs: int, stack: ExitStack, grace: float = 0
    ) -> None:
        super().__init__()
        self.slots, self._grace = jobs, grace
        self._orders: SimpleQueue[tuple[int, int] | None] = SimpleQueue()
        self._workers: list[_Worker[_B]] = []
        self._threads: list[threading.Thread] = []
        stack.callback(self._close)
        for _ in range(jobs):
            self._workers.append(new_worker())
        for place in range(jobs):  # only now, because a process with threads cannot fork
            thread = threading.Thread(target=self._work, args=(place,), daemon=True)
            thread.start()
            self._threads.append(thread)

    def submit(self, first: int, stop: int) -> None:
        self._orders.put((first, stop))

    def _work(self, place: int) -> None:
        try:
            while order := self._orders.get():
                self.answers.put(self._workers[place].batch(*order))
        except BaseException as error:
            self.answers.put(error)
        finally:
            self._workers[place].close()

    def _close(self) -> None:
        """Users' bots get a moment to end their games, and so to close their files."""
        deadline = monotonic() + self._grace
        try:
            for worker in self._workers:
                worker.wind_down()
                self._orders.put(None)
            for thread in self._threads:
                thread.join(max(deadline - monotonic(), 0))
        finally:
            for worker in self._workers:
                worker.interrupt()
            for thread in self._threads:
                thread.join()
            for worker in self._workers:
                worker.close()


def read_jobs(jobs: Count) -> int:
    if isinstance(jobs, str) and tidy(jobs) in ("all", "auto"):
        cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
        return min(len(cores) if cores else os.cpu_count() or 1, MOST_JOBS)
    return read_count(jobs, "The number of jobs", MOST_JOBS, least=1, argument="jobs")
