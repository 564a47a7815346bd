"""A bot that sits in a game in this process, and asks the real one in a worker."""

import weakref
from contextlib import ExitStack, closing, suppress
from typing import Any, NamedTuple

from warroom.arena.entrants import entrant_for, packed, seed_shared_generators
from warroom.arena.isolation.child import Child
from warroom.arena.isolation.memory import TIMED
from warroom.arena.isolation.worker import ProcessLostError, Worker
from warroom.bots.base import Bot, Pilot
from warroom.bots.classes import DECISIONS
from warroom.bots.hang_limit import HANG_LIMIT
from warroom.bots.naming import BotLike
from warroom.errors import InputError
from warroom.game.bulk import mirror_programs, watched
from warroom.game.faults import Disqualified, Fault, Watch
from warroom.game.game import Game
from warroom.game.history import History
from warroom.game.memory import as_values
from warroom.game.moves import Forfeit, Move
from warroom.game.seats import program_of
from warroom.game.view import View


class BotOutline(NamedTuple):
    """What can be known of a bot without running it in this process."""

    name: str
    summary: str
    """The first line of its docstring, or nothing."""
    decisions: list[str]
    """Those that it overrides."""
    pilot: type[Pilot]
    program: str
    """As in `Player.program`."""


def check_bot(spec: BotLike, limit: float | None = HANG_LIMIT) -> BotOutline:
    """Load a bot in a worker. One that fails, exits or hangs there raises `InputError`."""
    with closing(Worker([packed(entrant_for(spec))], limit)) as worker:
        return _outline_from(worker)


def isolated(spec: BotLike, game: Game, seat: int, limit: float | None = HANG_LIMIT) -> Bot:
    """Return a bot for `seat` in `game.run`, which has the real one decide in a worker process.

    The seat forfeits if the real bot fails to load, raises, moves illegally, takes longer than
    `limit` seconds or ends its process. That process ends when the stand-in is collected.
    """
    with ExitStack() as stack:
        try:
            worker = stack.enter_context(closing(Worker([packed(entrant_for(spec))], limit)))
            outline = _outline_from(worker)
        except InputError as error:
            return _Unloadable(str(error))
        members: dict[str, Any] = {"_pilot": outline.pilot, "file_name": outline.program}
        members |= dict.fromkeys(outline.decisions, _StandIn._ask)
        bot: Bot = type(outline.name, (_StandIn,), members)(worker, game, seat)
        weakref.finalize(bot, stack.pop_all().close)
    return bot


class _Unloadable(Bot):
    def __init__(self, why: str) -> None:
        self._why = why

    def _forfeit(self, view: View) -> Any:
        raise Disqualified(f"could not be loaded: {self._why}", "")

    claim = choose_capital = trade = place = attack = defend = occupy = fortify = _forfeit


class _Step(NamedTuple):
    """A move, and what the bot in the worker had its seat remember with it."""

    move: Move
    remembered: dict[str, Any]


class _StandIn(Bot):
    def __init__(self, worker: Worker, game: Game, seat: int) -> None:
        self._worker, self._game, self._seat = worker, game, seat
        self._mirrored: History | None = None
        """The history of the worker's copy of the game before its `_answer`, if it has a copy."""
        self._answer: _Step | None = None

    def _ask(self, view: View) -> Move:
        """Get the seat's next move, which the referee accepts whatever it asked."""
        history, mirrored, self._mirrored = self._game._keep_history(), self._mirrored, None
        shared = len(history) if mirrored is None else min(len(history), len(mirrored))
        while mirrored and shared and history.first(shared) is not mirrored.first(shared):
            shared -= 1  # that move has been taken back
        whole = self._game if mirrored is None else None
        steps = [_last_step(step, self._seat) for step in history.since(shared)]
        if mirrored is not None and shared == len(mirrored) and steps[:1] == [self._answer]:
            shared, steps = shared + 1, steps[1:]  # the copy has made that move already
        programs = tuple(player.program for player in view.players)
        try:
            answer: _Step | Fault = self._worker.ask(
                _next_move, whole, shared, steps, self._seat, programs
            )
        except ProcessLostError as lost:
            if lost.seat < 0:  # the process ended between questions, through no fault of the bot
                return self._ask(view)
            raise Disqualified(lost.reason, lost.traceback) from None
        self._mirrored, self._answer = history, None
        if isinstance(answer, Fault):
            raise Disqualified(answer.reason, answer.traceback)
        self._answer = answer
        view._memory().update(answer.remembered)
        return answer.move


def _last_step(history: History, seat: int) -> _Step:
    own = history.event.player == seat
    return _Step(history.event.move, as_values(history.remembered) if own else {})


def _outline_from(worker: Worker) -> BotOutline:
    while True:  # the worker raises `InputError` after a few losses
        with suppress(ProcessLostError):
            outline: BotOutline = worker.ask(_outline)
            return outline


def _outline(child: Child) -> BotOutline:
    [bot] = child.bots
    own = [name for name in DECISIONS if not hasattr(getattr(bot, name), "_by_pilot")]
    summary = str(bot.__doc__ or "").strip().partition("\n")[0]
    return BotOutline(bot.__name__, summary, own, bot._pilot, program_of(bot))


def _next_move(
    child: Child,
    whole: Game | None,
    shared: int,
    steps: list[_Step],
    seat: int,
    programs: tuple[str | None, ...],
) -> _Step | Fault:
    """Bring the worker's copy of the game up to date, and have the bot make one move in it."""
    if whole is not None:
        child.kept = whole
        child.memory.marks[TIMED] = 1 << seat
        watched(whole, Watch(child.memory.pulse, {}))
        seed_shared_generators(whole.seed)
    game: Game = child.kept
    mirror_programs(game, programs)
    while len(game.history) > shared:
        game.undo()
    for move, remembered in steps:
        game.view(seat)._memory().update(remembered)
        game.play(move)
    bots = [child.bots[0] if other == seat else None for other in range(len(game.players))]
    step = _last_step(game.run(bots, until=lambda _: True)._keep_history(), seat)
    return game.faults[-1] if isinstance(step.move, Forfeit) else step
