"""A game in progress, as programs hold it."""

import os
from collections.abc import Callable, Sequence
from copy import deepcopy
from threading import RLock
from typing import Any, NamedTuple

from warroom import files
from warroom.errors import InputError
from warroom.game import arranging, moves, phases, record, standing
from warroom.game._play import code_of, event_of
from warroom.game._referee import Referee
from warroom.game.engine.board import board_for
from warroom.game.engine.set_up import DEALS
from warroom.game.engine.state import MoveCode, State
from warroom.game.faults import Fault, Slip, SlipCounts, slips_in
from warroom.game.history import Event, History
from warroom.game.phases import Outcome as Outcome
from warroom.game.position import Position
from warroom.game.seats import read_names
from warroom.game.view import View
from warroom.maps.loading import MapLike, load_map
from warroom.maps.map import Map
from warroom.maps.weather import weathered
from warroom.odds.sampling import read_seed
from warroom.reading import Count, FilePath, blaming, quote, read_count, read_text
from warroom.rules.loading import RulesLike, load_rules
from warroom.rules.values import Rules
from warroom.show.report import Report, Result


class _Rollout(NamedTuple):
    """A run of compiled bots. It goes the same way each time, so its moves need no noting."""

    bots: list[Any]
    last_turn: int

    def play(self, referee: Referee) -> None:
        referee.seat(self.bots)
        referee.run(self.last_turn)


class _PauseError(Exception):
    """Stops the referee between two moves."""


class Game(Result):
    """A game for 2 to 10 `players`: a number, or their names in the order of play.

    `rules` and `map` are anything that `load_rules` and `load_map` take. The `seed` fixes the
    deal, the weather, the dice, the cards and built-in bots' choices. `Position.game` starts one
    from the middle. Threads may share a game: one waits while another is moving.
    """

    def __init__(
        self,
        players: Count | Sequence[str],
        *,
        rules: RulesLike = None,
        map: MapLike = None,
        seed: Count | None = None,
    ) -> None:
        names, number = read_names(players), read_seed(seed)
        state = empty_table(load_map(map), load_rules(rules), names, number)
        state.reset(number)
        self._take(state, number)._begin_record(None)

    def _take(self, state: State, seed: int, history: History | None = None) -> "Game":
        self._state = state
        self._seed = seed
        self._lock = RLock()
        self._referee = Referee(state)
        self._seated: list[Any] | None = None
        self._header: record.Header | None = None
        self._history = History(state) if history is None else history
        # Events are only worked out once they are asked for, so that rollouts stay quick.
        self._unnoted: list[MoveCode | _Rollout] | None = []
        state.on_move = self._unnoted.append
        self._until: Callable[[Event], bool] | None = None
        self._path: str | None = None
        self._saved = False
        return self

    def _begin_record(self, start: Position | None) -> "Game":
        deal = [[owner, armies] for owner, armies, _ in self._state.land.holdings()]
        self._header = record.Header(self.players, self.rules, self.map, self.seed, deal, {}, start)
        self._keep_history()
        return self

    def _keep_history(self) -> History:
        """From now on, make an event of each move."""
        with self._lock:
            if self._unnoted is not None:
                unnoted, self._unnoted = self._unnoted, None
                self._history.restore(self._state)
                self._state.on_move, self._state.battle.rolls = self._note, []
                for made in unnoted:
                    if isinstance(made, _Rollout):
                        made.play(Referee(self._state))
                    else:
                        self._state.make_again(made)
            return self._history

    def _note(self, code: MoveCode) -> None:
        event = event_of(self._state, code, self._history.turn)
        self._history = History(self._state, (self._history, event, code))
        if self._path is not None:
            self._update_file(self._path, files.add_line, event)
        if self._until is not None and self._until(event):
            raise _PauseError

    @property
    def players(self) -> tuple[str, ...]:
        """Their names, by seat."""
        return self._state.names

    @property
    def rules(self) -> Rules:
        """The rules that it is played by."""
        return self._state.board.rules

    @property
    def map(self) -> Map:
        """The map that it is played on, with any blizzards and portals."""
        return self._state.board.map

    @property
    def seed(self) -> int:
        """The seed given, or the one that was drawn."""
        return self._seed

    @property
    def over(self) -> bool:
        """Whether the game has ended, with or without a winner."""
        return self._state.phase == phases.OVER

    @property
    def winner(self) -> int | None:
        """The winner's seat. None before the end, and if the round limit came with no winner."""
        return None if self._state.winner < 0 else self._state.winner

    @property
    def outcome(self) -> Outcome | None:
        """Who won and why, or None while the game goes on."""
        return arranging.outcome_of(self._state)

    @property
    def turns(self) -> int:
        """The turns begun so far by all players."""
        return self._state.turns

    @property
    def player(self) -> int:
        """The seat whose decision it is."""
        return self._state.to_move()

    @property
    def mover(self) -> int:
        """The seat whose turn it is. It differs from `player` while a defender picks dice."""
        return self._state.player

    @property
    def faults(self) -> tuple[Fault, ...]:
        """Why each bot that forfeited in `run` did so."""
        return tuple(self._referee.faults)

    @property
    def slips(self) -> tuple[Slip, ...]:
        """The illegal answers and errors in `run` that cost a bot no more than a move."""
        return slips_in(self._referee.slips)

    @property
    def history(self) -> Sequence[Event]:
        """An event for each move so far, secrets included. Later moves do not change it."""
        return self._keep_history()

    @property
    def notes(self) -> dict[str, Any]:
        """JSON values of your own, which `save` keeps with the game."""
        return self._recorded().notes

    def view(self, seat: int | None = None) -> View:
        """What a `seat` may see: by default, the one whose decision it is."""
        if seat is None:
            return self._referee.view(self.player)
        return self._referee.view(read_count(seat, "The seat", len(self.players) - 1))

    def position(self) -> Position:
        """All that the rules need to play on, with every secret, but not the dice to come."""
        with self._lock:
            return arranging.position_of(self._state)

    def play(self, move: moves.Move) -> None:
        """Make a move for the seat whose decision it is.

        An illegal one raises `IllegalMoveError`, a malformed one `InputError`, and neither
        changes anything.
        """
        with self._lock:
            self._state.make(code_of(self._referee.pieces(), move))

    def run(
        self, bots: Any, turns: int | None = None, *, until: Callable[[Event], bool] | None = None
    ) -> "Game":
        """Let `bots` play on, and return the game. Give one for all seats, or a list by seat.

        A bot is a name or file for `load_bot`, a `Bot` class or instance, or a
        `functools.partial` of a class. Play stops at the end, when a seat with None must decide,
        after so many `turns` (the present one included), or after a move for which
        `until(event)` is true. There is no time limit here; `play_game` has one.
        """
        seated = list(bots) if isinstance(bots, list | tuple) else [bots] * len(self.players)
        more = 10**12 if turns is None else read_count(turns, "The number of turns", 10**9, least=1)
        with self._lock:
            if until is not None:
                self._keep_history()
            state, referee = self._state, self._referee
            last_turn, listener = max(state.turns, 1) + more - 1, state.on_move
            if seated != self._seated:  # otherwise the same bots go on, with their notes
                referee.seat(seated)
                self._seated = seated
            if self._unnoted is not None and referee.all_compiled():
                self._unnoted.append(_Rollout(seated, last_turn))
                state.on_move = None
            self._until = until
            try:
                referee.run(last_turn)
            except _PauseError:
                pass
            finally:
                self._until, state.on_move = None, listener
        return self

    def undo(self) -> Event:
        """Take the last move back, with its dice and cards, and return its event.

        The same move then meets the same dice. Before the first move it raises `InputError`.
        """
        with self._lock:
            history = self._keep_history()
            if not history:
                raise InputError("There is no move to take back.")
            self._history = history.first(len(history) - 1)
            self._history.restore(self._state)
            self._referee.went_back()
            if self._path is not None:
                self._update_file(self._path, files.drop_line, history[-1])
            return history[-1]

    def at(self, moves: Count | None = None, *, turn: Count | None = None) -> "Game":
        """A copy of the game as it stood after so many `moves`, as a `turn` began, or else now.

        The copy has the same dice to come. It has no bots seated, and saves to no file.
        """
        history = self._keep_history()
        if turn is not None:
            if moves is not None:
                raise InputError("Give a number of moves or a turn, not both.", argument="turn")
            history = history.up_to_turn(_within(turn, "turn", history.first(0).turn, history.turn))
        elif moves is not None:
            history = history.first(_within(moves, "moves", 0, len(history)))
        state = State(self._state.board, self.players)
        history.restore(state)
        copy = around(state, self._seed, history)
        copy._header = self._header and self._header._replace(notes=deepcopy(self._header.notes))
        copy._referee.faults += [fault for fault in self.faults if fault.move < state.moves]
        copy._keep_history()
        return copy

    def _recorded(self) -> record.Header:
        if self._header is None:
            raise InputError("A sampled game has no record to save.")
        return self._header

    def record(self) -> str:
        """The text that `save` writes."""
        return record.header_line(self._recorded()) + "".join(map(record.event_line, self.history))

    def save(self, path: FilePath) -> None:
        """Write the record to `path`, and keep it up to date with each later move or undo.

        It replaces an earlier record of that name, but no other file.
        """
        with self._lock:
            files.write_whole(
                full := files.full_path(path), self.record(), "game", record.is_record
            )
            self._path, self._saved = full, True

    def _update_file(self, path: str, change: Callable[[str, str], None], event: Event) -> None:
        if self._saved:
            self._saved = False
            change(path, record.event_line(event))
            self._saved = True
        else:  # the last write failed, and may have left half a line
            self.save(path)

    @classmethod
    def load(cls, path: FilePath) -> "Game":
        """Replay a record, checking every move and result. To go on recording, `save` it."""
        text = read_text(path, "saved game", record.MOST_BYTES)
        with blaming(os.fspath(path)):
            return replayed(text)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is replayed from the record. It has no bots seated, and saves to no file."""
        if self._header is None:
            raise TypeError("A sampled game cannot be copied or pickled. Use at() for a copy.")
        return replayed, (self.record(),), (self.faults, self._referee.slips)

    def __setstate__(self, noted: tuple[tuple[Fault, ...], SlipCounts]) -> None:
        self._referee.faults += noted[0]
        self._referee.slips.update(noted[1])

    @property
    def caveats(self) -> tuple[str, ...]:
        """What had to be assumed in reading its map."""
        return self.map.caveats

    def to_dict(self) -> dict[str, Any]:
        return standing.as_dict(self)

    def _report(self) -> Report:
        return standing.as_report(self)


def empty_table(map: Map, rules: Rules, names: tuple[str, ...], seed: int) -> State:
    """A state to `reset`, on the map with the blizzards and portals that the seed gives it."""
    played = weathered(map, rules.game, seed % DEALS + 4 * DEALS)
    return State(board_for(played, rules, len(names)), names)


def _within(value: Count, argument: str, least: int, most: int) -> int:
    with blaming(argument=argument):
        number = read_count(value, f"The {argument}", 10**15)
        if not least <= number <= most:
            raise InputError(
                f"The {argument} must be from {least:,} to {most:,} in this game, not {number:,}."
            )
    return number


def around(state: State, seed: int, history: History | None = None) -> Game:
    """A game with no record, on a state that is already under way."""
    return Game.__new__(Game)._take(state, seed, history)


def started_from(position: Position, seed: int) -> Game:
    return around(arranging.state_for(position, seed), seed)._begin_record(position)


def replayed(text: str, watch: Callable[[Game], None] | None = None) -> Game:
    """The game in a record. `watch` sees it before the first move and after each."""
    lines = record.read_lines(text)
    number, data = next(lines, (1, {}))
    with blaming(f"line {number}"):
        header = record.read_header(data)
        if header.start is None:
            game = Game(header.players, rules=header.rules, map=header.map, seed=header.seed)
        else:
            game = started_from(header.start, header.seed)
        if game._recorded().deal != header.deal:
            raise InputError("The deal is not the one that the seed gives.")
    game._header = header
    if watch is not None:
        watch(game)
    for number, data in lines:
        with record.reading_line(number):
            game._state.make_again(code_of(game._referee.pieces(), record.read_move(data)))
            made = record.event_data(game.history[-1])
            for key in ("player", "rolls", "seen", "drew"):
                if data.get(key) != made.get(key):
                    raise InputError(
                        f'Its "{key}" is {quote(data.get(key))}, where the seed and the moves '
                        f"before it give {quote(made.get(key))}."
                    )
        if watch is not None:
            watch(game)
    return game
