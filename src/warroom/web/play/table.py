"""A saved game with its people and bots."""

import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from warroom.arena.isolation import isolated
from warroom.bots.base import Bot
from warroom.errors import IllegalMoveError
from warroom.game import moves
from warroom.game.game import Game
from warroom.game.history import Event
from warroom.reading import quote
from warroom.show.words import printable
from warroom.web.play import limits
from warroom.web.play.shelf import Shelf

if TYPE_CHECKING:
    from warroom.plan.attack.result import Plan

STAND_IN = "greedy"
SECONDS = 1.0
"""After which a request stops making moves, and leaves the rest to the next."""

_UNDOABLE = (moves.Claim, moves.Place, moves.Trade, moves.Occupy)
_MOST_UNDONE = 10**9


class _PauseError(Exception):
    """Stops the referee between two moves."""


def notes_of(game: Game) -> dict[str, Any]:
    """The header's notes: `bots`, a name or null for each seat, and `undone`, a count of moves."""
    assert game._header is not None
    return game._header.notes


def public(forfeit: moves.Forfeit) -> moves.Forfeit:
    """Without any cards that a failing bot's message quotes, which may be cut short anywhere."""
    reason, cards, _ = forfeit.reason.partition("Card(")
    return moves.Forfeit(forfeit.player, reason + "(its cards)" * bool(cards))


def _wanted(game: Game, shelf: Shelf) -> list[str | None]:
    """The bot named for each seat. Without notes, names that are bots' or files' mean bots."""
    bots = notes_of(game).get("bots")
    if isinstance(bots, list) and len(bots) == len(game.players):
        return [None if bot is None else str(bot) for bot in bots]
    names = [re.sub(r" #\d+$", "", name) for name in game.players]
    return [name if shelf.bot_name(name) or ".py" in name.lower() else None for name in names]


class Table:
    """Only for use inside `Store.table`, which holds its lock."""

    def __init__(self, id: str, path: Path, game: Game, shelf: Shelf, hang_limit: float) -> None:
        self.id, self.path, self.game = id, path, game
        self.bots: list[str | None] = []
        """The name of the bot that plays each seat, or None for a person."""
        self.notices: list[str] = []
        for name, wanted in zip(game.players, _wanted(game, shelf), strict=True):
            found = None if wanted is None else shelf.bot_name(wanted)
            if wanted is not None and found is None:
                found = STAND_IN
                self.notices.append(
                    f"The bot {quote(wanted)} is not here, so {STAND_IN} plays for {name}. To use "
                    "a bot of your own, name its file after `warroom play`."
                )
            self.bots.append(found)
        self.plan: tuple[object, Plan] | None = None
        """The plan last shown, and what it answered."""
        self._shelf, self._hang_limit = shelf, hang_limit
        self._seated: list[Bot | None] = []
        self._forfeits: dict[int, str] = {}
        self._read = 0

    @property
    def _undone(self) -> int:
        count = notes_of(self.game).get("undone")
        return count if type(count) is int and 0 <= count <= _MOST_UNDONE else 0

    @property
    def version(self) -> int:
        """It rises with every move and every undo, so no two states share one."""
        return self.game._state.moves + 2 * self._undone

    @property
    def waiting(self) -> str | None:
        if self.game.over:
            return None
        return "person" if self.bots[self.game.player] is None else "bot"

    @property
    def forfeits(self) -> dict[int, str]:
        """The reason, for each seat that has forfeited."""
        for event in self.game.history[self._read :]:
            if isinstance(event.move, moves.Forfeit):
                self._forfeits[event.move.player] = public(event.move).reason or "left the game"
        self._read = len(self.game.history)
        return self._forfeits

    def expect_person(self) -> None:
        if self.game.over:
            raise IllegalMoveError("The game is over.")
        if self.waiting != "person":
            raise IllegalMoveError(f"It is for {self.game.players[self.game.player]} to move.")

    def check_size(self) -> None:
        limits.check_size(self.game)
        if self.path.stat().st_size > limits.MOST_RECORD_BYTES:
            raise limits.past(limits.MOST_RECORD_BYTES, "bytes")

    def play(self, move: moves.Move) -> None:
        """Make a person's move. A bot that must pick dice against it does so."""
        self.expect_person()
        self.game.play(move)
        view = self.game.view(0)
        if view.phase == "defend":
            self.run_bots(lambda: view.phase != "defend", time.monotonic() + SECONDS)

    def run_bots(self, enough: Callable[[], bool], deadline: float) -> None:
        """Until a person must decide, or after some move it is `enough` or past the `deadline`."""
        if self.waiting != "bot":
            return
        game = self.game
        self._seated = self._seated or [
            self._seat(name, seat) if name else None for seat, name in enumerate(self.bots)
        ]

        def pause(event: Event) -> bool:
            crowded = isinstance(event.move, moves.Place) and limits.crowded(game)
            return crowded or enough() or time.monotonic() > deadline

        known = len(game.faults)
        try:
            game.run(self._seated, until=pause)
        finally:
            for fault in game.faults[known:]:
                told = f"{game.players[fault.seat]} forfeited: {fault.reason}\n{fault.traceback}"
                print(printable(told), file=sys.stderr, flush=True)

    def _seat(self, name: str, seat: int) -> Bot:
        kind = self._shelf.bot(name)
        if name not in self._shelf.own_bots:
            return kind()
        return isolated(kind, self.game, seat, self._hang_limit)

    def _to_undo(self) -> int:
        """The moves back to a person's last, if none showed dice or a card; otherwise 0.

        Bots' moves are taken back only in set-up.
        """
        for count, event in enumerate(reversed(self.game.history), 1):
            if self.game.over or not isinstance(event.move, _UNDOABLE):
                break
            if self.bots[event.player] is None:
                return count
            if event.turn:
                break
        return 0

    @property
    def can_undo(self) -> bool:
        return self._to_undo() > 0

    def undo(self) -> None:
        count = self._to_undo()
        if not count:
            raise IllegalMoveError(
                "There is nothing to take back: dice have been rolled, or play has moved on."
            )
        game = self.game
        for _ in range(count):
            game.undo()
        self._read = min(self._read, len(game.history))
        notes_of(game)["undone"] = self._undone + count
        game.save(self.path)
