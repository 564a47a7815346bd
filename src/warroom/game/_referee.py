"""Asks the bots for their decisions, makes their moves, and puts out those that fail."""

from array import array
from collections.abc import Sequence
from typing import Any

from warroom.errors import IllegalMoveError, InputError
from warroom.game._play import as_move, play
from warroom.game.engine.state import State
from warroom.game.faults import Fault, TooSlow, fault_from
from warroom.game.phases import ATTACK, CLAIM, DEFEND, OCCUPY, OVER
from warroom.game.pieces import Pieces
from warroom.game.pilot import Pilot
from warroom.game.view import View
from warroom.pace import spend

_DECISIONS = ("claim", "trade", "place", "attack", "defend", "occupy", "fortify")
_CLAIM, _TRADE, _PLACE, _ATTACK, _DEFEND, _OCCUPY, _FORTIFY = range(7)


class _Seat:
    """`own` has a bit for each decision that the bot's class makes in Python, not its pilot."""

    def __init__(self, kind: Any, pilot: Pilot | None, own: int) -> None:
        self.kind = kind
        self.pilot = pilot
        self.own = own


class Referee:
    """A watchdog can follow `pulse`: the calls into bots so far, the seat now called or -1, and
    the moves made before that call. A bot in `doomed`, by move and seat, forfeits unasked.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self.pulse = array("q", [0, -1, 0])
        self.doomed: dict[tuple[int, int], tuple[str, str]] = {}
        self.faults: list[Fault] = []
        self._pieces: Pieces | None = None
        self._views: list[View | None] = [None] * state.board.players
        self._known: dict[Any, _Seat] = {None: _Seat(None, None, 0)}
        self._seats = [self._known[None]] * state.board.players
        self._bots: list[Any] = [None] * state.board.players

    def pieces(self) -> Pieces:
        if self._pieces is None:
            self._pieces = Pieces(self.state)
        return self._pieces

    def view(self, seat: int) -> View:
        view = self._views[seat]
        if view is None:
            view = self._views[seat] = View(self.pieces(), seat)
        return view

    def seat(self, bots: Sequence[Any]) -> None:
        """For each seat a `Bot` class or instance, or None for a person."""
        if len(bots) != self.state.board.players:
            raise InputError(f"The game has {self.state.board.players} seats, not {len(bots)}.")
        self.faults = []
        for seat in range(self.state.board.players):
            bot = bots[seat]
            made = bot is not None and not isinstance(bot, type)
            kind = type(bot) if made else bot
            if kind not in self._known:
                self._known[kind] = _seat_for(kind)
            self._seats[seat] = self._known[kind]
            self._bots[seat] = bot if made else None

    def run(self, last_turn: int = 0x7FFFFFFF) -> None:
        """Play until the game is over, a person must decide, or `last_turn` has ended."""
        state = self.state
        steps = 0
        while state.phase != OVER and state.turns <= last_turn:
            seat = state.to_move()
            seated: _Seat = self._seats[seat]
            if seated.pilot is None:
                return
            steps += 1
            if steps & 4095 == 0:
                spend(0)
            if seated.own:
                self._guarded_step(seated, seat)
            else:
                self._step(seated, seat)

    def _guarded_step(self, seated: _Seat, seat: int) -> None:
        try:
            self._step(seated, seat)
        except TooSlow:  # meant for a bot that has answered in the meantime
            self.pulse[1] = -1

    def _step(self, seated: _Seat, seat: int) -> None:
        state = self.state
        if state.phase == ATTACK:
            while self._decide(seated, seat, _ATTACK):
                if state.phase == OCCUPY:
                    self._decide(seated, seat, _OCCUPY)
                if state.phase != ATTACK:
                    return
            if not self._decide(seated, seat, _FORTIFY):
                state.end_turn()
        elif state.phase == OCCUPY:
            self._decide(seated, seat, _OCCUPY)
        elif state.phase == CLAIM:
            self._decide(seated, seat, _CLAIM)
        elif state.phase == DEFEND:
            self._decide(seated, seat, _DEFEND)
        elif not state.may_trade() or not self._decide(seated, seat, _TRADE):
            self._decide(seated, seat, _PLACE)

    def _decide(self, seated: _Seat, seat: int, decision: int) -> bool:
        """Make one decision, and say whether it led to a move."""
        if (seated.own >> decision) & 1:
            return self._ask(seated, seat, decision)
        state = self.state
        pilot: Any = seated.pilot
        if decision == _ATTACK:
            if not pilot.attack(state):
                return False
            state.attack(pilot.source, pilot.target, pilot.armies, pilot.dice, pilot.once)
        elif decision == _OCCUPY:
            state.occupy(pilot.occupy(state))
        elif decision == _PLACE:
            pilot.place(state)
            state.place(pilot.target, pilot.armies)
        elif decision == _FORTIFY:
            if not pilot.fortify(state):
                return False
            state.fortify(pilot.source, pilot.target, pilot.armies)
        elif decision == _TRADE:
            if not pilot.trade(state):
                return False
            state.trade(pilot.first, pilot.second, pilot.third)
        elif decision == _CLAIM:
            state.claim(pilot.claim(state))
        else:
            state.defend(pilot.defend(state))
        return True

    def _ask(self, seated: _Seat, seat: int, decision: int) -> bool:
        moves = self.state.moves
        name = _DECISIONS[decision]
        if self.doomed and (moves, seat) in self.doomed:
            return self._put_out(Fault(seat, moves, *self.doomed[moves, seat]))
        try:
            answer = self._call(seated, seat, name)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            return self._put_out(fault_from(seat, moves, f"{name}() raised", error))
        try:
            if answer is None and decision in (_TRADE, _ATTACK, _FORTIFY):
                if self.state.must_trade():
                    raise IllegalMoveError("You must trade now: see view.must_trade.")
                return False
            play(self.pieces(), as_move(name, answer))
        except InputError as error:
            if self.state.moves != moves:  # the move was made, and it is the record that failed
                raise
            told = f"{name}() returned {answer!r:.200}"
            return self._put_out(Fault(seat, moves, f"{name}() was illegal: {error}", told))
        return True

    def _call(self, seated: _Seat, seat: int, name: str) -> Any:
        view = self.view(seat)
        self.pulse[0] += 1
        self.pulse[2] = self.state.moves
        self.pulse[1] = seat
        try:
            if self._bots[seat] is None:
                self._bots[seat] = seated.kind()
            return getattr(self._bots[seat], name)(view)
        finally:
            self.pulse[1] = -1

    def _put_out(self, fault: Fault) -> bool:
        self.faults.append(fault)
        self.state.forfeit(fault.seat, fault.reason)
        return True


def _seat_for(kind: Any) -> _Seat:
    if not hasattr(kind, "_pilot"):
        raise InputError(f"{kind.__name__} is not a bot. Subclass warroom.Bot.")
    own = 0
    for decision, name in enumerate(_DECISIONS):
        if not getattr(getattr(kind, name), "_by_pilot", False):
            own |= 1 << decision
    return _Seat(kind, kind._pilot(), own)
