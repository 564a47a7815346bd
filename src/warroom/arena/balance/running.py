"""Playing the whole experiment on this machine's cores."""

from collections.abc import Iterable
from contextlib import ExitStack, suppress
from functools import partial
from time import monotonic
from typing import NamedTuple

from warroom.arena.balance.design import Design
from warroom.arena.balance.playing import Tally, play_table
from warroom.arena.balance.result import Balance
from warroom.arena.isolation.child import Child
from warroom.arena.isolation.worker import ProcessLostError, Worker
from warroom.arena.pool import Pool, Processes, read_jobs
from warroom.maps.loading import MapLike
from warroom.pace import Progress
from warroom.reading import Count
from warroom.rules.loading import RulesLike


class _Tables(NamedTuple):
    first: int
    stop: int
    tally: Tally
    seconds: float


def _play(design: Design, first: int, stop: int) -> _Tables:
    tally, began = Tally(), monotonic()
    for number in range(first, stop):
        tally.update(play_table(design, number))
    return _Tables(first, stop, tally, monotonic() - began)


def _keep(design: Design, child: Child) -> None:
    child.kept = design


def _play_there(child: Child, first: int, stop: int) -> _Tables:
    return _play(child.kept, first, stop)


class _TableWorker(Worker):
    def __init__(self, design: Design) -> None:
        super().__init__((), None, partial(_keep, design))

    def batch(self, first: int, stop: int) -> _Tables:
        while True:  # a worker that keeps losing its process raises InputError
            with suppress(ProcessLostError):
                played: _Tables = self.ask(_play_there, first, stop)
                return played


class _ThisProcess(Pool[_Tables]):
    def __init__(self, design: Design) -> None:
        super().__init__()
        self._design = design

    def submit(self, first: int, stop: int) -> None:
        self.answers.put(_play(self._design, first, stop))


def balance(
    map: MapLike = None,
    *,
    players: Count | None = None,
    games: Count | None = None,
    seed: Count | None = None,
    rules: RulesLike = None,
    bots: Iterable[str] | None = None,
    jobs: Count = "all",
    progress: Progress | None = None,
) -> Balance:
    """Play many games on a map, and return its seats' shares and its continents' fair bonuses.

    Bonuses are fair when players who each buy a whole continent at the start, for an army a
    territory, all win equally often. Most of the games try that, with bonuses drawn by chance.

    There are 4 `players` by default, and 8,000 `games`, or fewer on a map larger than the classic
    one. Each seat's bot is drawn from `bots`, the names of built-in ones, or from a mixed field.
    The seed fixes the result, whatever `jobs` (processes, or `"all"`).

    Ctrl-C is not raised: it returns the games so far, with `interrupted` set.
    `progress(done, games)` is called as it goes. A malformed argument raises `InputError`.
    """
    design = Design(map, players=players, games=games, seed=seed, rules=rules, bots=bots)
    count, tally = min(read_jobs(jobs), design.tables), Tally()
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        pool: Pool[_Tables] = _ThisProcess(design)
        if count > 1:
            pool = Processes(partial(_TableWorker, design), count, stack)
        for batch in pool.batches(design.tables):
            tally = tally + batch.tally  # a new one, so that Ctrl-C cannot leave half a batch
            if progress:
                progress(tally["games"], design.games)
    return Balance(design, tally, interrupted=tally["games"] < design.games)
