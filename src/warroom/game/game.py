"""A game in progress, as programs hold it."""

import os
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from warroom.errors import InputError, LimitError
from warroom.game import moves, phases, record, standing
from warroom.game._play import play
from warroom.game._referee import Referee
from warroom.game.engine.board import MOST_PLAYERS, board_for
from warroom.game.engine.state import State
from warroom.game.faults import Fault
from warroom.game.view import View
from warroom.maps.loading import MapLike, load_map
from warroom.maps.map import Map
from warroom.odds.sampling import read_seed
from warroom.reading import Count, FilePath, blaming, quote, read_count, read_text
from warroom.rules.loading import RulesLike, load_rules
from warroom.rules.values import Rules
from warroom.show.report import Report, Result

if TYPE_CHECKING:
    from warroom.bots.base import Bot

LONGEST_NAME = 500


def _names(players: object) -> tuple[str, ...]:
    if not isinstance(players, list | tuple):
        count = read_count(players, "The number of players", MOST_PLAYERS, least=2)
        return _SEATS[:count]
    for name in players:
        if not isinstance(name, str):
            raise InputError(f"A player's name must be text, not {quote(name)}.")
        if len(name) > LONGEST_NAME:
            raise LimitError(f"The name {quote(name)} is past {LONGEST_NAME} characters.")
    return tuple(players)


_SEATS = tuple(f"Seat {seat}" for seat in range(MOST_PLAYERS))


class Game(Result):
    """A game for 2 to 10 `players`: a number, or their names in the order of play.

    The seed fixes the deal, the dice, the cards and every built-in bot's choices.
    """

    _header: record.Header | None

    def __init__(
        self,
        players: Count | Sequence[str],
        *,
        rules: RulesLike = None,
        map: MapLike = None,
        seed: Count | None = None,
    ) -> None:
        names = _names(players)
        state = State(board_for(load_map(map), load_rules(rules), len(names)))
        self._take(state, names, read_seed(seed))
        state.reset(self._seed)
        deal = [list(holding) for holding in state.land.holdings()]
        self._header = record.Header(names, self.rules, self.map, self._seed, deal, {})
        self._turn, self._playing = state.turns, state.playing
        state.battle.rolls = []
        state.on_move = self._note

    def _take(self, state: State, names: tuple[str, ...], seed: int) -> None:
        self._state = state
        self._names = names
        self._seed = seed
        self._referee = Referee(state)
        self._seated: list[Any] | None = None
        self._faults: list[Fault] = []
        self._header = None
        self._events: list[record.Event] = []
        self._path: str | None = None
        self._unsaved: list[str] = []

    @property
    def players(self) -> tuple[str, ...]:
        """Their names, by seat."""
        return self._names

    @property
    def rules(self) -> Rules:
        return self._state.board.rules

    @property
    def map(self) -> Map:
        return self._state.board.map

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def over(self) -> bool:
        return self._state.over

    @property
    def winner(self) -> int | None:
        """The winner's seat. None before the end, and after one that the round limit forced."""
        return None if self._state.winner < 0 else self._state.winner

    @property
    def turns(self) -> int:
        """The turns begun so far by all players."""
        return self._state.turns

    @property
    def player(self) -> int:
        """The seat whose decision it is."""
        return self._state.to_move()

    @property
    def faults(self) -> tuple[Fault, ...]:
        """For each bot that forfeited in `run`: its `seat`, `move`, `reason` and `traceback`."""
        return (*self._faults, *self._referee.faults)

    def view(self, seat: int | None = None) -> View:
        """What a seat may see: by default, the one whose decision it is."""
        if seat is None:
            return self._referee.view(self.player)
        return self._referee.view(read_count(seat, "The seat", len(self._names) - 1))

    def play(self, move: moves.Move) -> None:
        """Make a move for the seat whose decision it is.

        An illegal one raises `IllegalMoveError`, a malformed one `InputError`, and neither
        changes anything.
        """
        play(self._referee.pieces(), move)

    def run(
        self, bots: "type[Bot] | Sequence[type[Bot] | Bot | None]", turns: int | None = None
    ) -> "Game":
        """Let bots play on: one class for all, or for each seat a class, a bot or None.

        It stops at the end, when a seat with None must decide, or after so many `turns`, the
        present one included. There is no time limit here; `play_game` has one. Returns the game.
        """
        seated = list(bots) if isinstance(bots, list | tuple) else [bots] * len(self._names)
        if seated != self._seated:  # otherwise the same bots go on, with their notes
            earlier = self._referee.faults
            self._referee.seat(seated)
            self._faults += earlier
            self._seated = seated
        if turns is None:
            self._referee.run()
        else:
            more = read_count(turns, "The number of turns", 10**9, least=1)
            self._referee.run(max(self._state.turns, 1) + more - 1)
        return self

    def _note(self, player: int, move: moves.Move) -> None:
        state = self._state
        rolls = state.battle.rolls or ()
        if rolls:
            state.battle.rolls = []
        fought = isinstance(move, moves.Attack | moves.Defend) and state.phase == phases.DEFEND
        ended = isinstance(move, moves.Fortify | moves.EndTurn) and state.drawn >= 0
        took = bool(rolls) and state.land.owner_of(state.battle.target) == state.player
        out = took and self._playing != state.playing and not isinstance(move, moves.Forfeit)
        event = record.Event(
            player,
            move,
            rolls,
            state.battle.seen().hand if fought else (),
            state.board.card(state.drawn) if ended else None,
            self._turn,
            self.map.territories[state.battle.target] if took else None,
            (self._playing ^ state.playing).bit_length() - 1 if out else None,
        )
        self._turn, self._playing = state.turns, state.playing
        self._events.append(event)
        if self._path is not None:
            self._unsaved.append(record.event_line(event))
            self._write_on(self._path)

    def _write_on(self, path: str) -> None:
        if len(self._unsaved) == 1:
            record.append(path, self._unsaved[0])
        else:  # the last write failed, and may have left half a line
            record.write(path, self._record())
        self._unsaved.clear()

    def _record(self) -> str:
        if self._header is None:
            raise InputError("A sampled game has no record to save.")
        return record.header_line(self._header) + "".join(map(record.event_line, self._events))

    def save(self, path: FilePath) -> None:
        """Write the record, and add each later move to it as it is made.

        It replaces an earlier record of that name, but no other file.
        """
        full = os.path.realpath(os.path.expanduser(path))
        record.write(full, self._record())
        self._path = full
        self._unsaved.clear()

    @classmethod
    def load(cls, path: FilePath) -> "Game":
        """Replay a record, checking every move and result. To go on recording, `save` it."""
        text = read_text(path, "saved game", record.MOST_BYTES)
        with blaming(os.fspath(path)):
            return replayed(text)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is replayed from the record. It has no bots seated, and saves to no file."""
        if self._header is None:
            raise TypeError("A sampled game cannot be copied or pickled. Use view().sample().")
        return replayed, (self._record(),)

    def to_dict(self) -> dict[str, Any]:
        return standing.as_dict(self)

    def _report(self) -> Report:
        return standing.as_report(self)


def replayed(text: str, watch: Callable[[Game], None] | None = None) -> Game:
    """The game in a record. `watch` sees it before the first move and after each."""
    lines = record.read_lines(text)
    number, data = next(lines, (1, {}))
    with blaming(f"line {number}"):
        header = record.read_header(data)
        game = Game(header.players, rules=header.rules, map=header.map, seed=header.seed)
        if game._header is None or game._header.deal != header.deal:
            raise InputError("The deal is not the one that the seed gives.")
    game._header = header
    if watch is not None:
        watch(game)
    for number, data in lines:
        with blaming(f"line {number}"):
            game.play(record.read_move(data))
            made = record.event_data(game._events[-1])
            for key in ("player", "rolls", "seen", "drew"):
                if data.get(key) != made.get(key):
                    raise InputError(
                        f'Its "{key}" is {quote(data.get(key))}, where the seed and the moves '
                        f"before it give {quote(made.get(key))}."
                    )
        if watch is not None:
            watch(game)
    return game


def on_state(state: State, seed: int, names: tuple[str, ...] = ()) -> Game:
    """A game with no record, around a state that is already under way."""
    game = Game.__new__(Game)
    game._take(state, names or _SEATS[: state.board.players], seed)
    return game


def sampled(real: State, seat: int, seed: Count) -> Game:
    state = State(real.board)
    state.copy_from(real)
    number = read_seed(seed)
    state.reseed(number)
    state.cards.redeal(seat)
    return on_state(state, number)
