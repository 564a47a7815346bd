"""Asks the bots for their decisions, makes their moves, and puts out those that fail."""

from array import array
from collections.abc import Sequence
from functools import partial
from typing import Any

from warroom.errors import IllegalMoveError, InputError
from warroom.game.arranging import outcome_of
from warroom.game.engine.battle import LONG_BATTLE
from warroom.game.engine.board import Board
from warroom.game.engine.state import MoveCode, State
from warroom.game.faults import Disqualified, Fault, SlipCounts, blame
from warroom.game.move_codes import as_move, code_of, move_of
from warroom.game.moves import Attack, Place
from warroom.game.phases import ATTACK, CAPITAL, CLAIM, DEFEND, FORTIFY, OCCUPY, OVER
from warroom.game.pieces import Pieces
from warroom.game.pilot import Pilot
from warroom.game.seats import program_of
from warroom.game.view import View
from warroom.pace import spend

_DECISIONS = ("claim", "trade", "place", "attack", "defend", "occupy", "fortify", "choose_capital")
_CLAIM, _TRADE, _PLACE, _ATTACK, _DEFEND, _OCCUPY, _FORTIFY, _CAPITAL = range(8)
_STEP_WORK = 5
"""For each territory."""
_REPORT_AT = 4_000_000
_LONG_BATTLE = LONG_BATTLE
_SECOND_STEP = "attack() started from land taken in the same turn, which trench forbids"


class _Seat:
    """`own` has a bit for each decision that the bot's class makes in Python, not its pilot.

    `coded` has those of them that the bot's `_coder(view)` answers with a move code in range.
    """

    def __init__(self, pilot: Pilot | None, own: int, program: str | None) -> None:
        self.coded = 0
        self.reads_history = False
        self.pilot = pilot
        self.own = own
        self.program = program


class Referee:
    """`pulse` and `doomed` are those of a `Watch`. A bot is made when it is first asked.

    With `quiet_pilots`, the state's listener is not told the moves of wholly compiled bots, which
    can be had again by letting them play.
    """

    def __init__(self, state: State, game: Any) -> None:
        self.state = state
        self._game = game
        self.quiet_pilots = False
        self.pulse = array("q", [0, -1, 0])
        self.doomed: dict[tuple[int, int], tuple[str, str]] = {}
        self.faults: list[Fault] = []
        self.slips: SlipCounts = {}
        self._pieces: Pieces | None = None
        self._views: list[View | None] = [None] * (state.board.players + 1)
        self._known: dict[Any, _Seat] = {None: _Seat(None, 0, None)}
        self._seats = [self._known[None]] * state.board.players
        self._bots: list[Any] = [None] * state.board.players
        self._coders: list[Any] = [None] * state.board.players
        self._mirrored: tuple[str | None, ...] = ()
        self._untold = 0
        self._asked = 0
        """A bit for each seat whose bot has been asked, and not yet dismissed."""

    def pieces(self) -> Pieces:
        if self._pieces is None:
            self._pieces = Pieces(self.state)
            self._name_programs()
        return self._pieces

    def _name_programs(self) -> None:
        if self._pieces is None and self.state.fog is None:
            return
        programs = self._mirrored or tuple([seated.program for seated in self._seats])
        self.pieces().programs = programs
        view: View | None
        for view in self._views:
            if view is not None:
                view._pieces.programs = programs

    def mirror(self, programs: tuple[str | None, ...]) -> None:
        """Show the programs of the game that this one copies, whoever is seated here."""
        self._mirrored = programs
        self._name_programs()

    def view(self, seat: int) -> View:
        """The view of a seat, or of the `SPECTATOR`, whose view is kept before seat 0's."""
        view = self._views[seat + 1]
        if view is None:
            fog = self.state.fog
            pieces = self.pieces() if fog is None else Pieces(fog.watch(seat), seat)
            view = self._views[seat + 1] = View(pieces, seat, self.slips, self._game)
            if fog is not None:
                self._name_programs()
        return view

    def seat(self, bots: Sequence[Any]) -> None:
        """For each seat a `Bot`, its class, a partial of that, or None for a person."""
        if len(bots) != self.state.board.players:
            raise InputError(f"The game has {self.state.board.players} seats, not {len(bots)}.")
        seats, bots = [], list(bots)
        for bot in bots:
            kind = bot
            if bot is not None and not isinstance(bot, type):
                kind = bot.func if isinstance(bot, partial) else bot
                kind = kind if isinstance(kind, type) else type(kind)
            if kind not in self._known:
                self._known[kind] = _seat_for(kind, self.state.board)
            seats.append(self._known[kind])
        if self._asked:
            self.dismiss()
        self._seats, self._bots, self._coders = seats, bots, [None] * len(bots)
        self._name_programs()

    def dismiss(self) -> None:
        """Tell the bots that have played that their game has ended, and how if it is over."""
        asked, self._asked = self._asked, 0
        outcome = outcome_of(self.state)
        for seat, bot in enumerate(self._bots):
            if asked >> seat & 1:
                bot._leave(self.view(seat), outcome)

    def all_compiled(self) -> bool:
        return not sum([seated.own for seated in self._seats])

    def may_read_history(self) -> bool:
        return True in [seated.reads_history for seated in self._seats]

    def compiled_bots(self) -> list[Any]:
        """By seat, each bot that is wholly compiled, and None for the others."""
        return [None if self._seats[n].own else bot for n, bot in enumerate(self._bots)]

    def went_back(self) -> None:
        """Forget what came after the move that the state has returned to."""
        self.faults = [fault for fault in self.faults if fault.move < self.state.moves]
        view: View | None
        for view in self._views:
            if view is not None:
                view._seeded = -1

    def run(self, last_turn: int = 0x7FFFFFFF) -> None:
        """Play until the game is over, a person must decide, or `last_turn` has ended."""
        try:
            self._play_until(last_turn)
        finally:
            if self._asked and self.state.phase == OVER:
                self.dismiss()

    def _play_until(self, last_turn: int) -> None:
        state = self.state
        while state.phase != OVER and state.turns <= last_turn:
            seat = state.to_move()
            seated: _Seat = self._seats[seat]
            if seated.pilot is None:
                return
            self._count_step()
            if seated.own:
                self._guarded_step(seated, seat)
            elif self.quiet_pilots:
                self._quiet_step(seated, seat)
            else:
                self._step(seated, seat)

    def _count_step(self) -> None:
        """A step may be a whole turn's attacks, so a large map reports its work more often."""
        size = self.state.board.size
        self._untold += size
        if self._untold * size > _REPORT_AT:
            work, self._untold = self._untold, 0
            spend(_STEP_WORK * work)

    def run_afresh(self, games: list[tuple[int, Sequence[Any]]]) -> list[tuple[int, int]]:
        """Play a game for each seed and its bots. Returns the winners' seats or -1, and turns."""
        ends = []
        for seed, bots in games:
            self.state.reset(seed)
            self.seat(bots)
            self.run()
            ends.append((self.state.winner, self.state.turns))
        return ends

    def _guarded_step(self, seated: _Seat, seat: int) -> None:
        try:
            self._step(seated, seat)
        except Disqualified:  # the supervisor tried to stop a bot that has since answered
            self.pulse[1] = -1

    def _quiet_step(self, seated: _Seat, seat: int) -> None:
        listener, self.state.on_move = self.state.on_move, None
        try:
            self._step(seated, seat)
        finally:
            self.state.on_move = listener

    def _known_to(self, seat: int) -> State:
        """The state that a pilot may read."""
        return self.state if self.state.fog is None else self.state.fog.believed(seat)

    def _step(self, seated: _Seat, seat: int) -> None:
        if self.state.phase == ATTACK:
            if self._attacks(seated, seat) and not self._decide(seated, seat, _FORTIFY):
                self.state.end_turn()
        elif self.state.phase == OCCUPY:
            self._decide(seated, seat, _OCCUPY)
        elif self.state.phase == CLAIM:
            self._decide(seated, seat, _CLAIM)
        elif self.state.phase == DEFEND:
            self._decide(seated, seat, _DEFEND)
        elif self.state.phase == FORTIFY:
            # A bot that would move armies to and fro for ever is not asked for ever.
            if self.state.fortified >= self.state.board.size or not self._decide(
                seated, seat, _FORTIFY
            ):
                self.state.end_turn()
        elif self.state.phase == CAPITAL:
            self._decide(seated, seat, _CAPITAL)
        elif not self.state.may_trade() or not self._decide(seated, seat, _TRADE):
            if self.state.reserve[seat]:
                self._decide(seated, seat, _PLACE)
            else:
                self.state.pass_up()

    def _attacks(self, seated: _Seat, seat: int) -> bool:
        """Attack and move in, and say whether the bot stopped of its own accord.

        Most moves are these two, so a pilot makes them without the detour of `_decide`.
        """
        state = self.state
        pilot: Any = seated.pilot
        if not seated.own and state.on_move is None and state.board.plain_dice:
            return self._attacks_unchecked(pilot)
        is_own = seated.own >> _ATTACK & 1
        while self._ask(seat, _ATTACK) if is_own else _attack(pilot, self._known_to(seat), state):
            self._count_step()
            if state.phase == OCCUPY and not seated.own >> _OCCUPY & 1:
                state.occupy(pilot.occupy(self._known_to(seat)))
            if state.phase != ATTACK or state.player != seat:  # no income, so no placing
                return False
        return True

    def _attacks_unchecked(self, pilot: Pilot) -> bool:
        """Make a pilot's attacks without checking that they are legal.

        That is safe because pilots are built in, and recorded games check the very same moves.
        """
        state = self.state
        while pilot.attack(state):
            if pilot.dice or pilot.once or state.land.armies[pilot.target] >= _LONG_BATTLE:
                self._count_step()
                state.attack(pilot.source, pilot.target, pilot.armies, pilot.dice, pilot.once)
            else:
                state.attack_unchecked(pilot.source, pilot.target, pilot.armies)
            if state.phase == OCCUPY:
                state.occupy_unchecked(pilot.occupy(state))
            if state.phase != ATTACK:
                return False
        return True

    def _decide(self, seated: _Seat, seat: int, decision: int) -> bool:
        """Make one decision, and say whether it led to a move."""
        if (seated.own >> decision) & 1:
            return self._ask(seat, decision)
        known = self._known_to(seat)
        pilot: Any = seated.pilot
        if decision == _OCCUPY:
            self.state.occupy(pilot.occupy(known))
        elif decision == _PLACE:
            pilot.place(known)
            self.state.place(pilot.target, self.state.cut_placement(pilot.armies))
        elif decision == _FORTIFY:
            if not pilot.fortifies(known):
                return False
            self.state.fortify(pilot.source, pilot.target, pilot.armies)
        elif decision == _TRADE:
            if not pilot.trade(known):
                return False
            self.state.trade(pilot.first, pilot.second, pilot.third)
        elif decision == _CLAIM:
            self.state.claim(pilot.claim(known))
        elif decision == _CAPITAL:
            self.state.choose_capital(pilot.choose_capital(known))
        else:
            self.state.defend(pilot.defend(known))
        return True

    def _ask(self, seat: int, decision: int) -> bool:
        state = self.state
        moves = state.moves
        name = _DECISIONS[decision]
        if self.doomed and (moves, seat) in self.doomed:
            return self._put_out(seat, self.doomed[moves, seat])
        self.pulse[0] += 1
        self.pulse[2] = moves
        try:
            try:
                self.pulse[1] = seat
                code = self._answer(seat, decision)
            finally:
                self.pulse[1] = -1
        except KeyboardInterrupt:
            self.pulse[1] = seat  # a worker gets no Ctrl-C, so its parent blames the bot
            raise
        except _IllegalAnswerError as error:
            return self._refuse(seat, decision, error.args)
        except Exception as error:
            spend(0)  # a limit on the caller's work, or a caller who has left, is not its fault
            return self._fail(seat, blame(f"{name}() raised", error))
        except BaseException as error:
            return self._put_out(seat, blame(f"{name}() raised", error))
        if code is None:
            return False
        try:
            state.make(code)
        except InputError as error:
            if state.moves != moves:  # the move was made, and it is the record that failed
                raise
            if code[0] is Attack and not state.land.may_attack_from(code[2]):
                return self._slip(seat, _SECOND_STEP)  # it may have been written without trench
            return self._refuse(seat, decision, _illegal(name, move_of(state.board, code), error))
        return True

    def _answer(self, seat: int, decision: int) -> MoveCode | None:
        """Reading an answer can run the bot's code too, such as its `__repr__`."""
        name = _DECISIONS[decision]
        seated: _Seat = self._seats[seat]
        if seated.coded >> decision & 1:
            if self._coders[seat] is None:
                coder = self._bot(seat)._coder(self.view(seat))
                self._coders[seat] = [getattr(coder, each, None) for each in _DECISIONS]
            code: MoveCode | None = self._coders[seat][decision]()
            return code
        bot = self._bot(seat)
        self._asked |= 1 << seat
        answer = getattr(bot, name)(self.view(seat))
        try:
            if answer is None and decision in (_TRADE, _ATTACK, _FORTIFY):
                if self.state.must_trade():
                    raise IllegalMoveError("You must trade now: see view.must_trade.")
                return None
            code = code_of(self.pieces(), as_move(name, answer))
        except InputError as error:
            raise _IllegalAnswerError(*_illegal(name, answer, error)) from None
        if code[0] is Place:  # bots need not know whether the rules have armies placed one by one
            return Place, code[1], code[2], self.state.cut_placement(code[3])
        return code

    def _bot(self, seat: int) -> Any:
        bot = self._bots[seat]
        if isinstance(bot, (type, partial)):
            bot = self._bots[seat] = bot()
        return bot

    def _refuse(self, seat: int, decision: int, why: tuple[str, ...]) -> bool:
        """`why` is as `_illegal` gives it. A bot that tries again keeps its own count of tries."""
        if self._bots[seat]._tries_again(self.view(seat), why[2]):
            return self._ask(seat, decision)
        return self._fail(seat, why[:2])

    def _fail(self, seat: int, why: tuple[str, ...]) -> bool:
        """Put out a bot that failed, and say whether it was put out.

        A bot may have been written for rules with one fortifying move a turn. So a failure at a
        later one only ends its turn.
        """
        if self.state.phase != FORTIFY:
            return self._put_out(seat, why)
        return self._slip(seat, why[0])

    def _slip(self, seat: int, cause: str) -> bool:
        """Count a mistake that only costs its move. Returns that no move was made."""
        self.view(seat)._slip(self._seats[seat].program or "", 0, cause)
        return False

    def _put_out(self, seat: int, why: tuple[str, ...]) -> bool:
        fault = Fault(seat, self.state.moves, *why)
        fault.turn = self.state.turns
        self.faults.append(fault)
        self.state.forfeit(seat, fault.reason)
        return True


def _attack(pilot: Pilot, known: State, state: State) -> bool:
    if not pilot.attack(known):
        return False
    state.attack(pilot.source, pilot.target, pilot.armies, pilot.dice, pilot.once)
    return True


class _IllegalAnswerError(Exception):
    pass


def _illegal(name: str, answer: object, error: InputError) -> tuple[str, str, str]:
    """The reason and traceback for a forfeit, and the bare explanation."""
    return f"{name}() was illegal: {error}", f"{name}() returned {answer!r:.200}", str(error)


def _seat_for(kind: Any, board: Board) -> _Seat:
    if not hasattr(kind, "_pilot"):
        raise InputError(f"{kind.__name__} is not a bot. Subclass warroom.Bot.")
    kind._expect_map(board.map)
    own = coded = 0
    for decision, name in enumerate(_DECISIONS):
        method = getattr(kind, name)
        if not getattr(method, "_by_pilot", False):
            own |= 1 << decision
        # A wrapper made with `functools.wraps` has the marks of the method that it wraps.
        if getattr(method, "_by_coder", None) is method:
            coded |= 1 << decision
    pilot: Pilot = kind._pilot()
    seated = _Seat(pilot.suited(board), own, program_of(kind))
    seated.coded = coded
    seated.reads_history = own != coded or bool(coded and getattr(kind, "_reads_history", True))
    return seated
