"""Games by the thousand, and the hook that lets a supervisor watch the bots in any game."""

from collections import deque
from collections.abc import Sequence
from typing import Any, NoReturn

from warroom.errors import InputError
from warroom.game import arranging
from warroom.game.engine.state import MoveCode, State
from warroom.game.faults import Watch
from warroom.game.game import Game
from warroom.game.history import Event
from warroom.game.new_table import empty_table
from warroom.game.position import Position
from warroom.game.referee import Referee
from warroom.maps.loading import MapLike, load_map
from warroom.rules.loading import RulesLike


class BulkGame(Game):
    """A game that is played again and again on the same state, and cannot be saved or undone.

    It notes only the moves that are not a pilot's, and none if no bot can ask for the `history`.
    If one does, a copy of the game makes those again, and lets the pilots repeat theirs.

    `start` is the number of players, or a position, which brings its own rules and map.
    """

    def __init__(self, start: int | Position, *, rules: RulesLike = None, map: MapLike = None):
        if isinstance(start, Position):
            self._take(arranging.state_for(start, 0), 0)
            self._start = start
        else:
            self._map = load_map(map)
            super().__init__(start, rules=rules, map=self._map, seed=0)
            self._draws_weather = self.map != self._map
        self._begin_noting()

    def play_anew(self, seed: int, bots: Sequence[Any], names: tuple[str, ...] = ()) -> None:
        """Play the game that a `Game` with this seed would, with classes or instances of bots."""
        self.set_up_anew(seed, bots, names)
        self._referee.run()

    def set_up_anew(self, seed: int, bots: Sequence[Any], names: tuple[str, ...] = ()) -> None:
        self._seed = seed
        if names:
            self._state.names = names
        if self._start is None and self._draws_weather:
            self._change_weather(seed)
        self._lay_out(self._state)
        self._referee.faults.clear()
        self._referee.slips.clear()
        self._referee.seat(bots)
        self._rewind_memories()
        self._begin_noting()

    def _lay_out(self, state: State) -> None:
        """Bring a state to the beginning of this game."""
        if self._start is None:
            state.reset(self._seed)
        else:
            arranging.arrange(state, self._start, self._seed)

    def _begin_noting(self) -> None:
        self._copy: Game | None = None
        self._unnoted = None
        self._noted: deque[MoveCode] = deque()
        noting = self._referee.quiet_pilots = self._referee.may_read_history()
        self._state.on_move = self._noted.append if noting else None

    @property
    def history(self) -> Sequence[Event]:
        if not self._referee.quiet_pilots:
            self._keep_history()
        if self._copy is None:
            state = State(self._state.board, self.players)
            self._lay_out(state)
            self._copy = self._around(state, self._seed)
            self._copy._keep_history()
        pilots = self._referee.compiled_bots()
        copy = self._copy
        while True:
            if pilots[copy.player] is not None:
                copy.run(pilots)
            if not self._noted:
                break
            copy._state.make(self._noted.popleft())
        return copy.history

    def plays_in_runs(self, bots: Sequence[Any]) -> bool:
        """Whether `play_run` can do: the bots are wholly compiled, and each game starts alike."""
        if self._start is not None or self._draws_weather:
            return False
        return all(self._is_compiled(bot) for bot in bots)

    def _is_compiled(self, bot: Any) -> bool:
        self._referee.seat([bot] * len(self.players))
        return self._referee.all_compiled()

    def play_run(self, games: list[tuple[int, Sequence[Any]]]) -> list[tuple[int, int]]:
        """As `play_anew` for each seed and bots. Returns each winner's seat or -1, and turns."""
        self._state.on_move, self._referee.quiet_pilots = None, False
        return self._referee.run_afresh(games)

    def _change_weather(self, seed: int) -> None:
        """Other blizzards and portals make another board, which needs a state of its own."""
        watch = Watch(self._referee.pulse, self._referee.doomed)
        state = empty_table(self._map, self.rules, self.players, seed)
        state.clear(seed)
        watched(self._take(state, seed), watch)

    def _begin_record(self, start: Position | None) -> Game:
        return self

    def _keep_history(self) -> NoReturn:
        raise InputError("A game played in bulk keeps no history.")


def referee_of(game: Game) -> Referee:
    """For compiled code that lets the bots move between moves of its own."""
    return game._referee


def throw_from(sample: Game, seed: int) -> None:
    """Give a sampled game the dice and cards of a seed, so that two trials can share them.

    From then on the game also counts the luck that `take_luck` gives.
    """
    sample._throw_from(seed)
    sample._state.battle.counts_luck = True


def take_luck(game: Game) -> list[float]:
    """By seat, about how many armies the dice have brought above their average since last asked."""
    return game._state.battle.take_luck()


def armies_in_play(game: Game) -> int:
    """The players' armies and reserves, whatever the fog hides. It is cheap, for every move."""
    state, seats = game._state, range(len(game.players))
    return sum([state.land.total(seat) + state.reserve_of(seat) for seat in seats])


def watched(game: Game, watch: Watch) -> None:
    """Have the game's referee report its calls into bots to `watch`."""
    game._referee.pulse, game._referee.doomed = watch.pulse, watch.doomed


def mirror_programs(game: Game, programs: tuple[str | None, ...]) -> None:
    """Have a copy of a game show the `Player.program` of each seat in the original."""
    game._referee.mirror(programs)
