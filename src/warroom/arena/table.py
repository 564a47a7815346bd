"""Playing a stretch of a tournament's games, on one state that is used again for each."""

from collections.abc import Callable, Iterable
from time import monotonic
from typing import NamedTuple

from warroom.arena.entrants import Entrant, seed_shared_generators
from warroom.arena.schedule import Schedule, Seating
from warroom.arena.slate import ENOUGH, GAME, NOBODY, OUTCOME, Slate
from warroom.bots.base import Bot
from warroom.game._referee import Referee
from warroom.game.engine.board import board_for
from warroom.game.engine.state import DEALS, State
from warroom.game.faults import Fault
from warroom.game.seats import SEATS
from warroom.maps.map import Map
from warroom.rules.values import Rules

FORFEITS_KEPT = 3
"""How many of each bot's forfeits keep their reason and traceback."""
_LONGEST_TRACEBACK = 8000
_LONGEST_STRETCH = 2.0

Doomed = dict[tuple[int, int], tuple[str, str]]
"""By move and seat, the reason and traceback of each forfeit that stopped a process."""


class Setup(NamedTuple):
    """All that decides a tournament's games."""

    entrants: list[Entrant]
    map: Map
    rules: Rules
    seed: int
    hang_limit: float | None

    @property
    def trusted(self) -> bool:
        return all(entrant.built_in for entrant in self.entrants)


class Forfeit(NamedTuple):
    """Why a bot forfeited a game of a tournament."""

    game: int
    """The game's number, from 1."""
    player: int
    """The bot's place in the list, from 0."""
    reason: str
    traceback: str


class Stall(NamedTuple):
    """A forfeit that cost a process."""

    game: int
    player: int
    reason: str
    seconds: float


class Batch(NamedTuple):
    """The games from `first` on. They may be fewer than were asked for, but are at least one."""

    first: int
    outcomes: bytes
    forfeits: list[Forfeit]
    seconds: float
    stalls: tuple[Stall, ...] = ()

    @property
    def stop(self) -> int:
        return self.first + len(self.outcomes) // OUTCOME.size


def doom(doomed: Doomed, seat: int, move: int, why: tuple[str, str]) -> None:
    """Have a seat forfeit at a move when the game is played again.

    If it was doomed already, the game did not repeat itself: some bot plays by the clock, say.
    Then it forfeits at its first decision, so that the game is sure to end.
    """
    again = any(seat == other for _, other in doomed)
    doomed.update({(at, seat): why for at in range(0 if again else move, move + 1)})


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


class Table:
    def __init__(self, setup: Setup, bots: list[type[Bot]], slate: Slate) -> None:
        self.setup, self.bots, self.slate = setup, bots, slate
        self.schedule = Schedule(setup.seed, len(bots))
        self.state = State(board_for(setup.map, setup.rules, len(bots)), SEATS[: len(bots)])
        self.referee = Referee(self.state)
        self.referee.pulse = slate.pulse
        self._kept = [0] * len(bots)

    def play(self, first: int, stop: int, doomed: Doomed, note: Callable[[Forfeit], None]) -> bytes:
        """The outcomes of the games from `first` towards `stop`, which are on the slate too.

        `doomed` is for the first game. It stops early where games turn out to be slow.
        """
        state, referee, bots = self.state, self.referee, self.bots
        marks, outcomes, write = self.slate.marks, self.slate.outcomes, OUTCOME.pack_into
        players, trusted, size = len(bots), self.setup.trusted, OUTCOME.size
        self._kept = [0] * players
        deadline = monotonic() + _LONGEST_STRETCH
        referee.doomed = doomed
        deal, game = -1, first
        while game < stop:
            if game // players != deal:
                deal = game // players
                deal_seed, seatings = self.schedule.deal(deal)
            seating, seed = seatings[game % players], deal_seed + game % players * DEALS
            marks[GAME] = game
            if not trusted:
                seed_shared_generators(seed)
            state.reset(seed)
            referee.faults.clear()
            referee.seat([bots[player] for player in seating])
            referee.run()
            if doomed:
                if escaped(doomed, referee.faults):
                    continue
                referee.doomed = doomed = {}
            out = self._forfeits(game, seating, note) if referee.faults else 0
            seat = state.winner
            if seat < 0:
                write(outcomes, (game - first) * size, NOBODY, NOBODY, out, state.turns)
            else:
                write(outcomes, (game - first) * size, seating[seat], seat, out, state.turns)
            game += 1
            if marks[ENOUGH] or monotonic() > deadline:
                break
        return bytes(outcomes[: (game - first) * size])

    def _forfeits(self, game: int, seating: Seating, note: Callable[[Forfeit], None]) -> int:
        out = 0
        for fault in self.referee.faults:
            player = seating[fault.seat]
            out |= 1 << player
            if self._kept[player] < FORFEITS_KEPT:
                self._kept[player] += 1
                note(Forfeit(game + 1, player, fault.reason, shortened(fault.traceback)))
        return out

    def watches(self, seat: int) -> bool:
        return not self.setup.entrants[self.schedule.game(self.slate.marks[GAME])[1][seat]].built_in

    def batch(self, first: int, stop: int) -> Batch:
        forfeits: list[Forfeit] = []
        started = monotonic()
        outcomes = self.play(first, stop, {}, forfeits.append)
        return Batch(first, outcomes, forfeits, monotonic() - started)
