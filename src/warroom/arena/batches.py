"""Playing a stretch of a tournament's games, on one `BulkGame`."""

import struct
from collections.abc import Callable, Iterable
from functools import lru_cache
from time import monotonic
from typing import NamedTuple

from warroom.arena.entrants import seed_shared_generators, timed_seats
from warroom.arena.isolation.memory import ENOUGH, GAME, RESULT_BYTES, TIMED, WorkerMemory
from warroom.arena.schedule import Schedule, Seating
from warroom.arena.setup import Setup
from warroom.bots.base import Bot
from warroom.game.bulk import BulkGame, watched
from warroom.game.faults import Fault, Slip, Watch

NOBODY = 255
RESULT = struct.Struct("BBHI")
"""One game: the winner, its seat, a bit for each bot that forfeited, and the turns.

The bots at the table are numbered in the order of the list, so a league's numbers are small too.
Of a team that wins, the first seat is noted.
"""
LARGEST_BATCH = RESULT_BYTES // RESULT.size
FAULTS_KEPT = 3
"""How many of each bot's forfeits keep their reason and traceback."""
_LONGEST_TRACEBACK = 8000
_LONGEST_SECONDS = 2.0
_TERRITORIES_IN_A_RUN = 1000
"""Compiled bots play several games in one call: this many, divided by the size of the map."""

Doomed = dict[tuple[int, int], tuple[str, str]]
"""The forfeits to write into a game when it is played again after a bot hung or crashed.

The key is the move and the seat, and the value is the reason and the traceback.
"""


class _TournamentFault(NamedTuple):
    game: int
    player: int
    reason: str
    traceback: str


class TournamentFault(_TournamentFault):
    """Why a bot forfeited a game of a tournament: the `reason`, and the `traceback` of its code.

    `game` counts from 1, `player` is the bot's place in the list, and `turn` is 0 during set-up.
    """

    turn = 0  # outside the tuple, which programs unpack into four


def _in_tournament(fault: Fault, game: int, player: int) -> TournamentFault:
    told = TournamentFault(game, player, fault.reason, shortened(fault.traceback))
    told.turn = fault.turn
    return told


class Stall(NamedTuple):
    """A forfeit by a bot that hung or crashed, so that its worker had to be replaced."""

    game: int
    player: int
    reason: str
    seconds: float


class GameSlips(NamedTuple):
    """The slips of one game, which counts from 1. Their players are places in the list of bots."""

    game: int
    slips: list[Slip]


Note = TournamentFault | GameSlips


class Batch(NamedTuple):
    """The games from `first` on. They may be fewer than were asked for, but are at least one."""

    first: int
    results: bytes
    faults: list[TournamentFault]
    seconds: float
    stalls: tuple[Stall, ...] = ()
    slips: tuple[GameSlips, ...] = ()

    def with_notes(self, notes: list[Note]) -> "Batch":
        return self._replace(
            faults=[note for note in notes if isinstance(note, TournamentFault)],
            slips=tuple(note for note in notes if isinstance(note, GameSlips)),
        )

    @property
    def stop(self) -> int:
        return self.first + len(self.results) // RESULT.size


def doom(doomed: Doomed, seat: int, move: int, why: tuple[str, str]) -> None:
    """Have a seat forfeit at a move when the game is played again.

    If it was doomed already, the game did not repeat itself: some bot plays by the clock, say.
    Then it forfeits at its first decision, so that the game is sure to end.
    """
    if any(seat == other for _, other in doomed):
        doomed.update({(earlier, seat): why for earlier in range(move)})
    doomed[move, seat] = why


def escaped(doomed: Doomed, faults: Iterable[Fault]) -> bool:
    """Whether a doomed seat did not forfeit. If so, it will when the game is played again."""
    before = len(doomed)
    out = {fault.seat for fault in faults}
    for seat, (move, why) in {seat: (move, why) for (move, seat), why in doomed.items()}.items():
        if seat not in out:
            doom(doomed, seat, move, why)
    return len(doomed) > before


def shortened(traceback: str) -> str:
    half = _LONGEST_TRACEBACK // 2
    return (
        traceback if len(traceback) <= 2 * half else f"{traceback[:half]}\n...\n{traceback[-half:]}"
    )


class BatchPlayer:
    def __init__(self, setup: Setup, bots: list[type[Bot]], memory: WorkerMemory) -> None:
        self._setup, self._bots, self._memory = setup, bots, memory
        for bot in bots:  # now, because a league may not seat one for many games
            bot._expect_map(setup.map)
        self._schedule = Schedule.of(setup)
        start = setup.start or setup.table_size
        self._game = BulkGame(start, rules=setup.rules, map=setup.map)
        self._seated = lru_cache(maxsize=1024)(self._seat)
        self._in_runs = self._game.plays_in_runs(bots)

    def _seat(self, seating: Seating) -> tuple[list[type[Bot]], tuple[str, ...], int, list[int]]:
        timed = timed_seats(self._setup.entrants[place] for place in seating)
        numbers = [sorted(set(seating)).index(place) for place in seating]
        return [self._bots[place] for place in seating], self._setup.names(seating), timed, numbers

    def play(self, first: int, stop: int, doomed: Doomed, note: Callable[[Note], None]) -> Batch:
        """Play from `first` towards `stop`, but stop early if the games turn out to be slow.

        `doomed` is for the first game. Each result goes to the shared memory, and faults and slips
        to `note`, as soon as they are known, so that a crash in a later game loses none.
        """
        if self._in_runs and not doomed:
            return self._play_in_runs(first, stop)
        game, marks, results = self._game, self._memory.marks, self._memory.results
        watched(game, Watch(self._memory.pulse, doomed))
        noted, size, began = [0] * len(self._bots), 0, monotonic()
        for number, seed, seating in self._schedule.games(first, stop):
            bots, names, timed, numbers = self._seated(seating)
            marks[GAME], marks[TIMED] = number, timed
            while True:
                if timed:
                    seed_shared_generators(seed)
                game.play_anew(seed, bots, names)
                if not doomed or not escaped(doomed, game.faults):
                    break
            doomed.clear()
            out = 0
            for fault in game.faults:
                player = seating[fault.seat]
                out |= 1 << numbers[fault.seat]
                noted[player] += 1
                if noted[player] <= FAULTS_KEPT:
                    note(_in_tournament(fault, number + 1, player))
            if timed and (slips := [s._replace(player=seating[s.player]) for s in game.slips]):
                note(GameSlips(number + 1, slips))
            if (seat := game.winner) is None:
                RESULT.pack_into(results, size, NOBODY, NOBODY, out, game.turns)
            else:
                RESULT.pack_into(results, size, numbers[seat], seat, out, game.turns)
            size += RESULT.size
            if marks[ENOUGH] or monotonic() - began > _LONGEST_SECONDS:
                break
        return Batch(first, bytes(results[:size]), [], monotonic() - began)

    def _play_in_runs(self, first: int, stop: int) -> Batch:
        """Compiled bots neither forfeit nor slip, and Python between games would slow them."""
        length = _TERRITORIES_IN_A_RUN // len(self._setup.map.territories) + 1
        marks, results, began = self._memory.marks, bytearray(), monotonic()
        marks[GAME], marks[TIMED] = first, 0
        for start in range(first, stop, length):
            games = self._schedule.games(start, min(start + length, stop))
            tables = [(seed, self._seated(seating)) for _, seed, seating in games]
            ends = self._game.play_run([(seed, table[0]) for seed, table in tables])
            for (_, (_, _, _, numbers)), (seat, turns) in zip(tables, ends, strict=True):
                if seat < 0:
                    results += RESULT.pack(NOBODY, NOBODY, 0, turns)
                else:
                    results += RESULT.pack(numbers[seat], seat, 0, turns)
            if marks[ENOUGH] or monotonic() - began > _LONGEST_SECONDS:
                break
        return Batch(first, bytes(results), [], monotonic() - began)
