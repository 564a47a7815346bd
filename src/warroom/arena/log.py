"""Running a tournament's games, and keeping their results in eight bytes each."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from typing import NamedTuple

from warroom.arena.commands import Flags, flags_for, game_command
from warroom.arena.entrants import enter
from warroom.arena.guard import HangLimit, read_hang_limit
from warroom.arena.pool import open_pool, read_jobs
from warroom.arena.schedule import Schedule
from warroom.arena.slate import OUTCOME
from warroom.arena.table import FORFEITS_KEPT, Batch, Forfeit, Setup
from warroom.bots.loading import BotLike
from warroom.errors import InputError
from warroom.game.engine.board import board_for
from warroom.maps.loading import MapLike, load_map
from warroom.odds.sampling import read_seed
from warroom.pace import Progress
from warroom.reading import Count
from warroom.rules.loading import RulesLike, load_rules
from warroom.show.words import counted, printable

MOST_GAMES = 100_000_000


class Outcome(NamedTuple):
    winner: int
    seat: int
    forfeits: int
    turns: int


class Log:
    """A tournament's terms, and its first so many games with none missing."""

    def __init__(
        self,
        bots: Iterable[BotLike],
        rules: RulesLike,
        map: MapLike,
        seed: Count | None,
        hang_limit: HangLimit,
    ) -> None:
        limit = read_hang_limit(hang_limit)
        self.setup = Setup(enter(bots), load_map(map), load_rules(rules), read_seed(seed), limit)
        self.players = len(self.setup.entrants)
        board_for(self.setup.map, self.setup.rules, self.players)  # refuses before any work
        self.flags: Flags = flags_for(rules, map, limit)
        self.schedule = Schedule(self.setup.seed, self.players)
        self.outcomes = bytearray()
        self.forfeits: list[Forfeit] = []
        self.interrupted = False
        self._stalls: Counter[int] = Counter()
        self._lost = 0.0

    def __len__(self) -> int:
        return len(self.outcomes) // OUTCOME.size

    def __iter__(self) -> Iterator[Outcome]:
        return map(Outcome._make, OUTCOME.iter_unpack(self.outcomes))

    def winners(self, first: int = 0) -> bytearray:
        return self.outcomes[first * OUTCOME.size :: OUTCOME.size]

    def winning_seats(self) -> bytearray:
        return self.outcomes[1 :: OUTCOME.size]

    def forfeit_counts(self) -> list[int]:
        sets = Counter(memoryview(self.outcomes).cast("H")[1::4])
        return [
            sum(times for bits, times in sets.items() if bits >> player & 1)
            for player in range(self.players)
        ]

    def lengths(self) -> Counter[int]:
        return Counter(memoryview(self.outcomes).cast("I")[1::2])

    def command(self, game: int) -> str | None:
        seed, seating = self.schedule.game(game)
        seated = [self.setup.entrants[player] for player in seating]
        return game_command(seated, ["--seed", str(seed)], self.flags)

    def fill(
        self,
        games: int,
        jobs: Count,
        scheduler: str | None,
        progress: Progress | None,
        enough: Callable[[], int | None] = lambda: None,
    ) -> None:
        """Play the games, unless Ctrl-C comes first, or `enough` says how many to keep."""
        count = read_jobs(jobs)
        if scheduler is not None and count > 1:
            raise InputError("A scheduler uses every worker that it has. Leave out --jobs.")
        kept = None
        try:
            with ExitStack() as stack:
                for batch in open_pool(self.setup, min(count, games), scheduler, stack).batches(
                    games
                ):
                    self._add(batch, games)
                    if (kept := enough()) is not None:
                        break
                    if progress:
                        progress(len(self), games)
        except KeyboardInterrupt:
            self.interrupted = kept is None and len(self) < games
        except InputError as error:
            if not self.outcomes:
                raise
            _warn(f"{error} The results so far follow.")
            self.interrupted = True
        if kept is not None:
            del self.outcomes[kept * OUTCOME.size :]
        self.forfeits = [forfeit for forfeit in self.forfeits if forfeit.game <= len(self)]

    def _add(self, batch: Batch, games: int) -> None:
        for forfeit in batch.forfeits:
            if sum(kept.player == forfeit.player for kept in self.forfeits) < FORFEITS_KEPT:
                self.forfeits.append(forfeit)
        self.outcomes += batch.outcomes
        for stall in batch.stalls:
            self._stalls[stall.player] += 1
            self._lost += stall.seconds
            times, name = self._stalls[stall.player], self.setup.entrants[stall.player].name
            ahead = self._lost / len(self) * (games - len(self))
            if times == 1 or (str(times).rstrip("0") == "3" and ahead > 20):
                said = f"{name} forfeits game {stall.game:,}: it {stall.reason}."
                if ahead > 20:
                    said += (
                        f" That makes {times:,} of {counted(len(self), 'game')}, and at this rate "
                        f"the rest will lose {_duration(ahead)} more. Ctrl-C stops and reports."
                    )
                _warn(said)


def _duration(seconds: float) -> str:
    if seconds < 90:
        return counted(round(seconds), "second")
    if seconds < 5400:
        return counted(round(seconds / 60), "minute")
    return counted(round(seconds / 3600), "hour")


def _warn(message: str) -> None:
    import logging

    logging.getLogger("warroom").warning("%s", printable(message))
