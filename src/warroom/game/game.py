"""A game in progress, as programs hold it."""

import os
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace
from threading import RLock
from typing import Any, Literal

from warroom import files
from warroom.errors import IllegalMoveError, InputError
from warroom.game import arranging, move_data, moves, phases, record, results, standing, words
from warroom.game.by_turn import rows_by_turn
from warroom.game.engine.real_dice import RealResult
from warroom.game.engine.state import MoveCode, State
from warroom.game.faults import Fault, Slip, SlipCounts, slips_in
from warroom.game.history import Event, History, Remembered
from warroom.game.memory import Memory
from warroom.game.move_codes import code_of, event_of
from warroom.game.new_table import empty_table, use_real_dice
from warroom.game.phases import Outcome as Outcome
from warroom.game.position import Position, trusted_position
from warroom.game.positions.players import seat_of
from warroom.game.referee import Referee
from warroom.game.referents import referents_of
from warroom.game.seats import read_names
from warroom.game.seeds import PLAY, read_game_seed, seed_for
from warroom.game.sight import SPECTATOR
from warroom.game.unnoted import NewDice, Remembering, Rollout
from warroom.game.view import View
from warroom.maps.loading import MapLike, load_map
from warroom.maps.map import Card, Map
from warroom.reading import Count, FilePath, blaming, quote, read_count, read_text
from warroom.rules.loading import RulesLike, load_rules
from warroom.rules.values import Rules
from warroom.show.report import Report, Result


class _PauseError(Exception):
    """Stops the referee between two moves."""


class Game(Result):
    """A game for 2 to 10 `players`: a number, or their names in the order of play.

    `rules` and `map` are anything that `load_rules` and `load_map` take. The `seed` fixes the
    deal, the weather, the dice, the cards and built-in bots' choices. `Position.game` starts one
    from the middle. With `dice="real"` the game throws no dice and draws no cards, and `play` is
    told each result. Threads may share a game: one waits while another is moving.
    """

    def __init__(
        self,
        players: Count | Sequence[str],
        *,
        rules: RulesLike = None,
        map: MapLike = None,
        seed: Count | None = None,
        dice: Literal["seed", "real"] = "seed",
    ) -> None:
        names, number = read_names(players), read_game_seed(seed)
        state = empty_table(load_map(map), load_rules(rules), names, number)
        state.reset(number)
        if record.read_dice(dice) == "real":
            use_real_dice(state)
        self._take(state, number)._begin_record(None)

    def _take(self, state: State, seed: int, history: History | None = None) -> "Game":
        self._state = state
        self._seed = seed
        self._lock = RLock()
        self._referee = Referee(state, self)
        self._seated: list[Any] | None = None
        self._header: record.Header | None = None
        self._start: Position | None = None
        self._history = History(state) if history is None else history
        self._put_off_events()
        self._until: Callable[[Event], bool] | None = None
        self._path: str | None = None
        self._saved = False
        self._memories: dict[int, Memory] = {}
        return self

    @staticmethod
    def _around(state: State, seed: int, history: History | None = None) -> "Game":
        """A game with no record, on a state that is already under way."""
        return Game.__new__(Game)._take(state, seed, history)

    def _begin_record(self, start: Position | None) -> "Game":
        deal = [[owner, armies] for owner, armies, _ in self._state.land.holdings()]
        self._header = record.Header(
            self.players, self.rules, self.map, self.seed, deal, {}, self.dice
        )
        self._start = start
        self._keep_history()
        return self

    def _put_off_events(self) -> None:
        """Work events out only once they are asked for, so that rollouts and scripts stay quick."""
        self._unnoted: list[MoveCode | Rollout | NewDice | Remembering] | None = []
        self._state.on_move, self._state.battle.rolls = self._unnoted.append, None

    def _keep_history(self) -> History:
        """From now on, make an event of each move."""
        with self._lock:
            if self._unnoted is not None:
                if self._unnoted:
                    self._work_out_events()
                self._state.on_move, self._state.battle.rolls = self._note, []
                self._unnoted = None
            return self._history

    def _work_out_events(self) -> None:
        """The moves are made again on a copy, so that an interruption leaves this game whole."""
        copy = self._copy_at(self._history)
        for made in self._unnoted or ():
            if isinstance(made, Rollout | NewDice | Remembering):
                made.play(copy._referee)
            else:
                copy._state.make(made)
        self._history = copy._history
        for seat, memory in self._memories.items():
            memory.before = copy._memory_of(seat).before

    def _copy_at(self, history: History) -> "Game":
        state = State(self._state.board, self.players)
        state.cards.real = self._state.cards.real
        history.restore(state)
        copy = self._around(state, self._seed, history)
        copy._keep_history()
        return copy

    def _memory_of(self, seat: int) -> Memory:
        if seat not in self._memories:
            lasting = self._header is not None
            self._memories[seat] = Memory(seat, self._history, lasting, self._note_remembering)
        return self._memories[seat]

    def _note_remembering(self, seat: int, texts: Remembered) -> None:
        if self._unnoted is not None:
            self._unnoted.append(Remembering(seat, texts))

    def _rewind_memories(self) -> None:
        for memory in self._memories.values():
            memory.go_back(self._history)

    def _throw_from(self, seed: int) -> None:
        if self._unnoted is not None:
            self._unnoted.append(NewDice(seed))
        self._state.reseed(seed)

    def _note(self, code: MoveCode) -> None:
        event = event_of(self._state, code, self._history.turn)
        memory = self._memories.get(event.player)
        changes = None if memory is None else memory.take_changes()
        self._history = History(self._state, (self._history, event, code, changes))
        if self._path is not None:
            self._update_file(self._path, files.add_line, self._history)
        if self._until is not None and self._until(event):
            raise _PauseError

    def _rename(self, players: Sequence[str]) -> None:
        """No rule reads a name, so the record is as good with the new ones."""
        with self._lock:
            self._state.names = names = read_names(players)
            self._header = self._recorded()._replace(players=names)
            self._start = self._start and replace(self._start, players=names)
            if self._state.fog is not None:
                self._state.fog.changed()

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
    def dice(self) -> Literal["seed", "real"]:
        """Where its rolls and cards come from."""
        return "real" if self._state.cards.real else "seed"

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
        # Without the lock where it can be, since a bot may ask from a thread of its own.
        return self._history if self._unnoted is None else self._keep_history()

    @property
    def notes(self) -> dict[str, Any]:
        """JSON values of your own, which `save` keeps with the game."""
        return self._recorded().notes

    def view(self, seat: int | str | None = None) -> View:
        """What a `seat`, or the player so named, may see: by default, whoever must decide."""
        if seat is None:
            return self._referee.view(self.player)
        if isinstance(seat, str):
            return self._referee.view(seat_of(seat, self.players))
        return self._referee.view(read_count(seat, "The seat", len(self.players) - 1))

    def public_view(self) -> View:
        """What a spectator may see, which is nobody's secrets."""
        return self._referee.view(SPECTATOR)

    def position(self) -> Position:
        """All that the rules need to play on, with every secret, but not the dice to come."""
        with self._lock:
            return self._position()

    def _position(self) -> Position:
        return trusted_position(arranging.position_fields(self._state))

    def _position_in(self, state: State, seat: int) -> Position:
        """A seat's position, from the state that its view stands on."""
        return trusted_position(arranging.position_fields(state, seat))._without_secrets(seat)

    def play(
        self,
        move: moves.Move | str | Mapping[str, Any],
        *,
        lost: Count | None = None,
        killed: Count | None = None,
        rolls: Sequence[Sequence[Count]] | None = None,
        drew: Card | str | None = None,
    ) -> None:
        """Make a move for the seat whose decision it is.

        It is a `Move`, words such as `"place 8 on Siam"`, or a line of a saved game such as
        `{"move": "end-turn"}`. An illegal one raises `IllegalMoveError`, a malformed one
        `InputError`, and neither changes anything.

        With real dice, an attack needs the armies that it `lost` and `killed` in all, or those two
        numbers for each of its `rolls`. A move that ends a turn may name the card that it `drew`.
        """
        with self._lock:
            state, made = self._state, move
            if isinstance(move, str):
                made = words.read_words(move, referents_of(self.view()))
            elif not isinstance(move, moves.AnyMove) and isinstance(move, Mapping):
                made = self._read_line(move)
            code = code_of(self._referee.pieces(), made)
            if state.cards.real:
                given = dict(move) if isinstance(move, Mapping) else {}
                told = {"lost": lost, "killed": killed, "rolls": rolls, "drew": drew}
                given |= {key: value for key, value in told.items() if value is not None}
                code = RealResult, code, results.read_result(given, state.board)
            elif not (lost is killed is rolls is drew is None):
                raise IllegalMoveError(
                    "This game throws its own dice and draws its own cards. Only one with real "
                    "dice can be told results."
                )
            memory = self._memories.get(state.player)
            is_own_turn = state.phase != phases.DEFEND
            if memory and is_own_turn and memory.asked_at != self.view()._engine().moves:
                memory.note_stranger()
            state.make(code)
            if state.phase == phases.OVER:
                self._referee.dismiss()

    def _read_line(self, line: Mapping[str, Any]) -> moves.Move:
        move = move_data.read_move(line, strictly=True)
        player = line.get("player", self.player)
        if player != self.player and not isinstance(move, moves.Forfeit):
            raise IllegalMoveError(f"It is for seat {self.player} to move, not {quote(player)}.")
        return move

    def run(
        self, bots: Any, turns: int | None = None, *, until: Callable[[Event], bool] | None = None
    ) -> "Game":
        """Let `bots` play on, and return the game. Give one for all seats, or a list by seat.

        A bot is a name or file for `load_bot`, a `Bot` class or instance, or a
        `functools.partial` of a class. Play stops at the end, when a seat with None must decide,
        after so many `turns` (the present one included), or after a move for which
        `until(event)` is true. Only an `exec:` bot has a time limit here, which `load_bot` can
        raise; in `play_game` all of yours have one.
        """
        if self.dice == "real":
            raise InputError(
                "Bots cannot play a game that has real dice. To let them play on, start a new "
                "game from its position."
            )
        seated = list(bots) if isinstance(bots, list | tuple) else [bots] * len(self.players)
        more = 10**12 if turns is None else read_count(turns, "The number of turns", 10**9, least=1)
        with self._lock:
            state, referee = self._state, self._referee
            if seated != self._seated:  # otherwise the same bots go on, with their notes
                referee.seat([*map(_loaded, seated)])
                self._seated = seated
                for memory in self._memories.values():
                    memory.note_stranger()
            self._choose_noting(until is not None)
            last_turn, listener, quiet = max(state.turns, 1) + more - 1, state.on_move, False
            if self._unnoted is not None and (quiet := referee.all_compiled()):
                self._unnoted.append(Rollout(referee.compiled_bots(), last_turn))
                state.on_move = None
            self._until = until
            try:
                referee.run(last_turn)
            except _PauseError:
                pass
            finally:
                self._until = None
                if quiet:
                    state.on_move = listener
        return self

    def _choose_noting(self, is_watched: bool) -> None:
        """A recorded game puts off its events only for scripts that never read them."""
        referee = self._referee
        if self._header is None and not is_watched:
            return
        if is_watched or self._path or referee.all_compiled() or referee.may_read_history():
            self._keep_history()
        elif self._unnoted is None and not self._history and not self._memories:
            self._put_off_events()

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
            self._rewind_memories()
            if self._path is not None:
                self._update_file(self._path, files.drop_line, history)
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
        copy = self._copy_at(history)
        copy._start = self._start
        copy._header = self._header and self._header._replace(notes=deepcopy(self._header.notes))
        copy._referee.faults += [fault for fault in self.faults if fault.move < copy._state.moves]
        return copy

    def by_turn(self) -> list[dict[str, Any]]:
        """How each player stood at the end of each turn, as rows for `pandas.DataFrame`.

        A row has `turn`, `player`, `territories`, `armies`, `income` and `cards`. The `player` is
        a name, with the seat added if two are alike. A turn under way counts as it stands, and a
        player who is out has zeros. Under fog these are the true figures.
        """
        history = self._keep_history()
        return rows_by_turn(self._copy_at(history.first(0))._state, history)

    def _recorded(self) -> record.Header:
        if self._header is None:
            raise InputError("A sampled game has no record to save.")
        return self._header

    def record(self) -> str:
        """The text that `save` writes."""
        header = record.header_line(self._recorded(), self._start)
        return header + "".join(map(record.last_line, self._keep_history().since(0)))

    def save(self, path: FilePath) -> None:
        """Write the record to `path`, and keep it up to date with each later move or undo.

        It replaces an earlier record of that name, but no other file.
        """
        with self._lock:
            files.write_whole(
                full := files.full_path(path), self.record(), "game", record.is_record
            )
            self._path, self._saved = full, True

    def _update_file(self, path: str, change: Callable[[str, str], None], step: History) -> None:
        if self._saved:
            self._saved = False
            change(path, record.last_line(step))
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
        """What had to be assumed in reading its map, and the position that it starts from."""
        return (*self.map.caveats, *(self._start.caveats if self._start else ()))

    def to_dict(self) -> dict[str, Any]:
        return self._standing().as_dict()

    def _report(self) -> Report:
        return self._standing().as_report()

    def _standing(self) -> standing.Summary:
        view = self.public_view()
        return standing.Summary(
            self.position() if self.over else view.position(),
            view.players,
            self.player,
            self.history,
            self.faults,
            self.seed,
            self._start,
            self.dice == "real",
        )


def _loaded(bot: Any) -> Any:
    if isinstance(bot, type) or not isinstance(bot, str | os.PathLike):
        return bot
    # Bots are built on games, so this is the one import that goes up. The linter lists it.
    from warroom.bots.loading import load_bot

    return load_bot(bot)


def _within(value: Count, argument: str, least: int, most: int) -> int:
    with blaming(argument=argument):
        number = read_count(value, f"The {argument}", 10**15)
        if not least <= number <= most:
            raise InputError(
                f"The {argument} must be from {least:,} to {most:,} in this game, not {number:,}."
            )
    return number


def started_from(position: Position, seed: int, dice: record.Dice = "seed") -> Game:
    state = arranging.state_for(position, seed_for(PLAY, seed), record.read_dice(dice) == "real")
    return Game._around(state, seed)._begin_record(position)


def replayed(text: str, watch: Callable[[Game], None] | None = None) -> Game:
    """The game in a record. `watch` sees it before the first move and after each."""
    lines = record.read_lines(text)
    number, data = next(lines)
    with blaming(f"line {number}"):
        header, start = record.read_header(data)
        if start is None:
            game = Game(
                header.players,
                rules=header.rules,
                map=header.map,
                seed=header.seed,
                dice=header.dice,
            )
        else:
            game = started_from(Position(**start), header.seed, header.dice)
        if game._recorded().deal != header.deal:
            raise InputError("The deal is not the one that the seed gives.")
    game._header = header
    if watch is not None:
        watch(game)
    for number, data in lines:
        with record.reading_line(number):
            told = {key: data.get(key) for key in results.KEYS} if header.dice == "real" else {}
            if remembered := record.memory_in(data):
                game._memory_of(game.player).update(remembered)
            game.play(move_data.read_move(data), **told)
            record.check_line(data, game.history[-1])
        if watch is not None:
            watch(game)
    return game
