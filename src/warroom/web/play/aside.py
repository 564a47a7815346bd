"""A user's bot in a thread of its own, which the game can walk away from.

The hang limit cannot break into a sleep outside the main thread. Here the sleeper only ever
answers a question, and never moves, so it can do no harm when it wakes.
"""

import sys
import threading
import traceback
import weakref
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from warroom.arena.guard import Stopwatch, guarding, too_slow
from warroom.bots.base import Bot
from warroom.game._referee import Referee
from warroom.game.faults import TooSlow
from warroom.game.view import View

_GRACE = 0.5
"""Seconds for the guard to stop a busy bot, which also finds the line that it was on."""
_DECISIONS = [name for name, method in vars(Bot).items() if hasattr(method, "_by_pilot")]


class _Thread:
    """One for the bot's whole life, since what it opens may be tied to its thread."""

    def __init__(self, kind: type[Bot], referee: Referee, limit: float) -> None:
        self.kind, self.referee, self.limit = kind, referee, limit
        self.questions: SimpleQueue[tuple[str, View] | None] = SimpleQueue()
        self.answers: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()
        self.thread = threading.Thread(target=self._serve, daemon=True)
        self.thread.start()

    def _serve(self) -> None:
        bot = None
        while question := self.questions.get():
            decision, view = question
            try:
                with guarding(self.referee, view.me.__eq__, self.limit):
                    bot = self.kind() if bot is None else bot
                    answer = getattr(bot, decision)(view)
                self.answers.put((answer, None))
            except KeyboardInterrupt as error:  # the bot's own: Ctrl-C goes to the main thread
                self.answers.put((None, RuntimeError(repr(error))))
            except BaseException as error:
                self.answers.put((None, error))

    def ask(self, decision: str, view: View) -> Any:
        self.questions.put((decision, view))
        watch = Stopwatch(self.limit)
        while watch.lasted(decision) < self.limit + _GRACE:
            with suppress(Empty):
                answer, error = self.answers.get(timeout=watch.tick)
                break
        else:
            raise self._stuck()
        if error is not None:
            raise error
        return answer

    def _stuck(self) -> TooSlow:
        error = TooSlow(too_slow(self.limit))
        if frame := sys._current_frames().get(self.thread.ident or 0):
            error.add_note("It was waiting at:\n" + "".join(traceback.format_stack(frame)))
        return error


def set_aside(kind: type[Bot], referee: Referee, limit: float) -> Bot:
    """A bot that passes on to one of `kind` every decision that `kind` makes itself."""
    thread = _Thread(kind, referee, limit)

    def relay(decision: str) -> Any:
        return lambda _, view: thread.ask(decision, view)

    own = [name for name in _DECISIONS if not hasattr(getattr(kind, name), "_by_pilot")]
    methods = {name: relay(name) for name in own}
    bot: Bot = type(kind.__name__, (Bot,), {"_pilot": kind._pilot, **methods})()
    weakref.finalize(bot, thread.questions.put, None)
    return bot
