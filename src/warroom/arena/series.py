"""Running a tournament's games, and keeping their results in eight bytes each."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from warroom.arena.batches import FAULTS_KEPT, RESULT, Batch, Stall, TournamentFault
from warroom.arena.entrants import CannotTravelError, packed
from warroom.arena.pool import Pool, Processes, ThisProcess, read_jobs
from warroom.arena.schedule import Schedule
from warroom.arena.setup import Setup
from warroom.errors import InputError
from warroom.game.faults import SlipCounts
from warroom.pace import Progress
from warroom.reading import Count, read_count
from warroom.show.words import counted, printable

MOST_GAMES = 100_000_000
_SECONDS_WORTH_A_WARNING = 20
"""A user is told how much time a hanging bot will cost, if it is more than this."""


def read_games(games: Count, most: int = MOST_GAMES) -> int:
    return read_count(games, "The number of games", most, least=1, argument="games")


def open_pool(setup: Setup, jobs: int, scheduler: str | None, stack: ExitStack) -> Pool[Batch]:
    """A pool that lasts as long as `stack`."""
    alone = jobs == 1 and scheduler is None
    if alone and (setup.trusted or setup.hang_limit is None):
        return ThisProcess(setup, stack)
    try:
        travelling = setup._replace(entrants=[packed(entrant) for entrant in setup.entrants])
    except CannotTravelError:
        if alone:
            return ThisProcess(setup, stack)
        raise
    if scheduler is None:
        from warroom.arena.isolation.batch_worker import BatchWorker
        from warroom.arena.isolation.process import GRACE_SECONDS

        grace = 0 if setup.trusted else GRACE_SECONDS
        return Processes(partial(BatchWorker, travelling), jobs, stack, grace)
    from warroom.arena.cluster import Cluster

    return Cluster(travelling, scheduler, stack)


class Series:
    """The results of a tournament's games, in order from the first."""

    def __init__(self, setup: Setup, games: Count) -> None:
        self.planned = read_games(games)
        self.setup = setup
        self.schedule = Schedule.of(setup)
        self.results = bytearray()
        self.faults: list[TournamentFault] = []
        self.slips: SlipCounts = {}
        self.interrupted = False
        self._stalls: Counter[int] = Counter()
        self._seconds_lost = 0.0

    def __len__(self) -> int:
        return len(self.results) // RESULT.size

    def winners(self, first: int = 0) -> bytearray:
        return self.results[first * RESULT.size :: RESULT.size]

    def winning_seats(self) -> bytearray:
        return self.results[1 :: RESULT.size]

    def forfeit_counts(self) -> list[int]:
        sets = Counter(memoryview(self.results).cast("H")[1::4])
        return [
            sum(times for bits, times in sets.items() if bits >> player & 1)
            for player in range(len(self.setup.entrants))
        ]

    def lengths(self) -> Counter[int]:
        return Counter(memoryview(self.results).cast("I")[1::2])

    def play(
        self,
        jobs: Count,
        scheduler: str | None,
        progress: Progress | None,
        enough: Callable[[], int | None] = lambda: None,
    ) -> None:
        """Play the games, unless Ctrl-C comes first, or `enough` says how many to keep."""
        count, games = read_jobs(jobs), self.planned
        if scheduler is not None and count > 1:
            raise InputError(
                "A scheduler uses every worker that it has. Leave out the jobs.", argument="jobs"
            )
        kept = None
        try:
            with ExitStack() as stack:
                pool = open_pool(self.setup, min(count, games), scheduler, stack)
                for batch in pool.batches(games, progress):
                    self._add(batch, games)
                    kept = enough()
                    self._count_slips(batch, games if kept is None else kept)
                    if kept is not None:
                        break
        except KeyboardInterrupt:
            self.interrupted = kept is None and len(self) < games
        except InputError as error:
            if not self.results:
                raise
            _warn(f"{error} The results so far follow.")
            self.interrupted = True
        if kept is not None:
            del self.results[kept * RESULT.size :]
        self.faults = [fault for fault in self.faults if fault.game <= len(self)]

    def _count_slips(self, batch: Batch, last_game: int) -> None:
        for game, slips in batch.slips:
            if game <= last_game:
                for slip in slips:
                    where = slip.player, slip.file, slip.line, slip.cause
                    self.slips[where] = self.slips.get(where, 0) + slip.times

    def _add(self, batch: Batch, games: int) -> None:
        for fault in batch.faults:
            if sum(kept.player == fault.player for kept in self.faults) < FAULTS_KEPT:
                self.faults.append(fault)
        self.results += batch.results
        for stall in batch.stalls:
            self._warn_of(stall, games)

    def _warn_of(self, stall: Stall, games: int) -> None:
        """Tell of a bot's first stall, and of its 3rd, 30th, 300th and so on if they are costly."""
        self._stalls[stall.player] += 1
        self._seconds_lost += stall.seconds
        times, name = self._stalls[stall.player], self.setup.entrants[stall.player].name
        seconds_ahead = self._seconds_lost / len(self) * (games - len(self))
        costly = seconds_ahead > _SECONDS_WORTH_A_WARNING
        if times == 1 or (costly and str(times).rstrip("0") == "3"):
            said = f"{name} forfeits game {stall.game:,}: it {stall.reason}."
            if costly:
                said += (
                    f" That makes {times:,} of {counted(len(self), 'game')}, and at this rate "
                    f"the rest will lose {_duration(seconds_ahead)} more. Ctrl-C stops and reports."
                )
            _warn(said)


def _duration(seconds: float) -> str:
    if seconds < 90:
        return counted(round(seconds), "second")
    if seconds < 90 * 60:
        return counted(round(seconds / 60), "minute")
    return counted(round(seconds / 3600), "hour")


def _warn(message: str) -> None:
    import logging

    logging.getLogger("warroom").warning("%s", printable(message))
