"""A bot that asks a process for each move."""

import os
import re
import weakref
from functools import cached_property
from typing import Any, ClassVar

from warroom.bots.base import Bot, as_move
from warroom.bots.protocol import bench
from warroom.bots.protocol.command import Command
from warroom.bots.protocol.messages import Conversation, read_answer
from warroom.bots.protocol.process import BotProcess, EndedError, ProcessError
from warroom.errors import InputError
from warroom.game.faults import Disqualified
from warroom.game.moves import EndTurn, Move, Pass
from warroom.game.phases import Outcome
from warroom.game.view import View
from warroom.show.words import printable

MOST_ILLEGAL = 3
_LONGEST_QUOTE = 200
_DECISION_IN = {
    "claim": "claim",
    "capital": "choose_capital",
    "defend": "defend",
    "occupy": "occupy",
}


def _telling_line(stderr: str) -> str:
    """The last line that names an error, since many languages print the stack after it."""
    errors = re.findall(r"(?im)^(?=\S).*(?:error|exception|panic).*", stderr)
    return errors[-1] if errors else stderr.rpartition("\n")[2]


class ProcessSeat:
    """One process in one seat of one game."""

    def __init__(self, command: Command, limit: float | None) -> None:
        self._command, self._edition, self._limit = command, bench.edition_of(command), limit
        self._process: BotProcess | None = None
        self._conversation = Conversation()
        self._owner = os.getpid()
        self._illegal = 0
        self.error: str | None = None
        """Why its last answer was refused, if it was."""

    def move(self, view: View) -> Move | None:
        """Its next move, which the rules may yet refuse, or None for the default."""
        try:
            while True:
                error, self.error = self.error, None
                self._illegal = 0 if error is None else self._illegal + 1
                if self._illegal == MOST_ILLEGAL:
                    raise ProcessError(f"gave {MOST_ILLEGAL} illegal answers in a row", error or "")
                try:
                    return read_answer(self._ask(view, error), view)
                except InputError as refusal:
                    self.error = str(refusal)
        except ProcessError as failure:
            raise self._forfeit(failure) from None
        except (
            BaseException
        ):  # after Ctrl-C, its answer could be taken for that to a later question
            self._drop()
            raise

    def _ask(self, view: View, error: str | None) -> bytes:
        if self._process is not None:
            return self._process.ask(self._conversation.move(view, error), self._limit)
        process = self._process = bench.take(self._command, self._edition)
        self._conversation = Conversation()
        lines = self._conversation.start(view) + self._conversation.move(view, error)
        try:
            return process.ask(lines, self._limit)
        except EndedError:
            if not process.answers:
                raise
        self._drop()  # it ended after an earlier game, which is no fault in this one
        return self._ask(view, error)

    def _drop(self) -> str:
        process, self._process = self._process, None
        return process.stop() if process else ""

    def _forfeit(self, failure: ProcessError) -> Disqualified:
        """What follows the reason's colon is the bot's own, which other seats are not shown."""
        stderr = self._command.masked(self._drop())
        said = self._command.masked(failure.said) or _telling_line(stderr)
        said = printable(" ".join(said.split())[:_LONGEST_QUOTE])
        reason = f"{failure.cause}: {said}" if said else failure.cause
        return Disqualified(reason, stderr and f"The end of its stderr:\n{stderr}\n")

    def leave(self, outcome: Outcome | None) -> None:
        process, self._process = self._process, None
        if process is not None and self._owner == os.getpid():
            process.tell(self._conversation.end(outcome))
            bench.put_back(process, self._edition)


class ProtocolBot(Bot):
    """`protocol_bot` makes the subclasses. The referee takes any move, whatever it asked."""

    file_name: ClassVar[str]
    _command: ClassVar[Command]
    _limit: ClassVar[float | None]

    @cached_property
    def _seats(self) -> dict[View, tuple[ProcessSeat, Any]]:
        """One instance may be given several seats, or games, and each has a process of its own."""
        return {}

    def _move(self, view: View) -> Any:
        if view not in self._seats:
            seat = ProcessSeat(self._command, self._limit)
            # A game may simply be left unfinished.
            self._seats[view] = seat, weakref.finalize(self, seat.leave, None)
        return self._seats[view][0].move(view) or self._default_move(view)

    claim = choose_capital = trade = place = attack = defend = occupy = fortify = _move

    def _default_move(self, view: View) -> Move:
        if decision := _DECISION_IN.get(view.phase):
            return as_move(decision, self._default(decision, view))
        if view.phase in ("attack", "fortify"):
            attack = self._default("attack", view) if view.phase == "attack" else None
            return attack or self._default("fortify", view) or EndTurn()
        if view.may_trade and (cards := self._default("trade", view)):
            return as_move("trade", cards)
        return as_move("place", self._default("place", view)) if view.reserve else Pass()

    def _tries_again(self, view: View, error: str) -> bool:
        self._seats[view][0].error = error
        return True

    def _leave(self, view: View, outcome: Outcome | None) -> None:
        if view in self._seats:
            seat, finalizer = self._seats.pop(view)
            finalizer.detach()
            seat.leave(outcome)


def protocol_bot(command: Command, limit: float | None) -> type[Bot]:
    """The class for a command, which keeps the hang `limit` itself. No process starts yet."""
    members = {"file_name": command.label, "_command": command.here(), "_limit": limit}
    return type(command.label, (ProtocolBot,), members | {"__doc__": "A program of your own."})
