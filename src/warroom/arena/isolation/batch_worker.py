"""A worker that plays batches, and plays a game again when a bot costs it a process."""

from functools import partial
from time import monotonic

from warroom.arena.batches import RESULT, Batch, BatchPlayer, Doomed, Note, Stall, doom
from warroom.arena.isolation.child import Child
from warroom.arena.isolation.worker import ProcessLostError, Worker
from warroom.arena.schedule import Schedule
from warroom.arena.setup import Setup


class BatchWorker(Worker):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup.entrants, setup.hang_limit, partial(_prepare, setup))
        self._schedule = Schedule.of(setup)

    def batch(self, first: int, stop: int) -> Batch:
        """Play the games from `first` towards `stop`."""
        results, start, began = b"", first, monotonic()
        notes: list[Note] = []
        stalls: list[Stall] = []
        doomed: Doomed = {}
        while True:
            tried = monotonic()
            try:
                last: Batch = self.ask(_play, start, stop, doomed, note=notes.append)
                break
            except ProcessLostError as lost:
                # A process that died idle still shows a game of the last batch.
                game = lost.game if start <= lost.game < stop else start
                results += lost.results[: (game - start) * RESULT.size]
                notes[:] = [note for note in notes if note.game <= game]
                start, stop = game, game + 1
                if lost.seat >= 0:
                    doom(doomed, lost.seat, lost.move, (lost.reason, lost.traceback))
                    player = self._schedule.game(game)[1][lost.seat]
                    stalls.append(Stall(game + 1, player, lost.reason, monotonic() - tried))
        seconds = monotonic() - began if stalls else last.seconds
        return Batch(first, results + last.results, [], seconds, tuple(stalls)).with_notes(notes)


def _prepare(setup: Setup, child: Child) -> None:
    child.kept = BatchPlayer(setup, child.bots, child.memory)


def _play(child: Child, first: int, stop: int, doomed: Doomed) -> Batch:
    player: BatchPlayer = child.kept
    return player.play(first, stop, doomed, partial(child.send, "note"))
